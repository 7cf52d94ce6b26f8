package org.synfp.eval;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.synfp.eval.report.ReportDirectory;
import org.synfp.eval.report.ReportKind;

/** A result of an {@link Evaluation}, which can be formatted as text or written to a directory. */
public sealed interface ReportableResult
    permits Report,
        PerturbationSweep,
        ReconstructionMetrics,
        Audit,
        Resemblance,
        SearchResult,
        PersonSearchResult,
        SegmentationResult,
        ExtractionResult {
  /** The main results as lines of plain text. */
  String summary();

  /**
   * Writes {@code report.json}, {@code report.html} and any score files into {@code directory},
   * which is created if necessary. The unchanged files of a previous report there are replaced; no
   * others are modified.
   *
   * @throws IOException if it would replace an input of this run, or any other file
   */
  void write(Path directory) throws IOException;

  /**
   * Creates {@code directory} and checks that a report can be written to it, so that the failure
   * occurs before a long run.
   *
   * @throws IOException if it is not writable, or a report would replace an unrelated file
   */
  static void prepare(Path directory) throws IOException {
    prepare(directory, Report.class, List.of());
  }

  /** As {@link #prepare(Path)}, for a report of {@code type} on a run that reads {@code inputs}. */
  static void prepare(
      Path directory, Class<? extends ReportableResult> type, Collection<Path> inputs)
      throws IOException {
    Map<Class<?>, ReportKind> kinds =
        Map.of(
            Report.class,
            ReportKind.EVALUATION,
            SegmentationResult.class,
            ReportKind.SEGMENTATION,
            ExtractionResult.class,
            ReportKind.EXTRACTION,
            Audit.class,
            ReportKind.AUDIT,
            SearchResult.class,
            ReportKind.SEARCH,
            PersonSearchResult.class,
            ReportKind.SEARCH);
    ReportDirectory.validateWritable(directory, kinds.getOrDefault(type, ReportKind.OTHER), inputs);
  }
}
