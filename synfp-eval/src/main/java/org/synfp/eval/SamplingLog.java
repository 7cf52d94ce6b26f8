package org.synfp.eval;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.synfp.encoding.support.AtomicFile;
import org.synfp.encoding.support.Csv;
import org.synfp.eval.AnonymityFilter.Finding;
import org.synfp.eval.AnonymityFilter.Outcome;

/** The log of all attempted samples, one row each, which also records the progress of sampling. */
final class SamplingLog {
  private static final List<String> COLUMNS =
      List.of("sample", "outcome", "quality", "score", "nearest", "remark");

  /** The placeholder for a missing value. */
  private static final String NONE = "none";

  private final Path file;
  private final List<List<String>> rows = new ArrayList<>();
  private final Map<Outcome, Long> counts = new EnumMap<>(Outcome.class);

  SamplingLog(Path file) throws IOException {
    this.file = file;
    if (Files.exists(file)) {
      try (Csv.Reader reader = Csv.openReader(file, COLUMNS)) {
        for (Optional<Csv.Row> row = reader.readRow(); row.isPresent(); row = reader.readRow()) {
          readRow(row.get());
        }
      }
    }
  }

  private void readRow(Csv.Row row) throws IOException {
    List<String> cells = new ArrayList<>();
    for (String column : COLUMNS) {
      cells.add(row.getText(column));
    }
    add(
        Arrays.stream(Outcome.values())
            .filter(outcome -> outcome.label().equals(cells.get(1)))
            .findAny()
            .orElseThrow(() -> row.createException("unknown outcome")),
        cells);
  }

  void add(Finding finding, String remark) {
    Optional<Audit.Entry> audit = finding.audit();
    add(
        finding.outcome(),
        List.of(
            String.valueOf(rows.size()),
            finding.outcome().label(),
            formatNumber(finding.quality()),
            formatNumber(audit.map(Audit.Entry::score).orElse(Double.NaN)),
            replaceBlank(audit.map(Audit.Entry::nearest).orElse("")),
            replaceBlank(remark)));
  }

  private void add(Outcome outcome, List<String> cells) {
    rows.add(cells);
    counts.merge(outcome, 1L, Long::sum);
  }

  private static String formatNumber(double value) {
    return Double.isNaN(value) ? NONE : String.valueOf((float) value);
  }

  private static String replaceBlank(String text) {
    return text.isBlank() ? NONE : text;
  }

  Yield getYield() {
    return new Yield(counts);
  }

  void save() throws IOException {
    AtomicFile.write(
        file,
        out -> {
          Csv.Writer csv = Csv.createWriter(out, COLUMNS);
          for (List<String> row : rows) {
            csv.writeRow(row.toArray());
          }
          csv.flush();
        });
  }
}
