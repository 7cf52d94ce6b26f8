package org.synfp.cli.dataset;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.synfp.core.Population;
import org.synfp.core.dataset.GroundTruthMap;
import org.synfp.core.dataset.Output;
import org.synfp.encoding.Format;
import picocli.CommandLine.Option;

/** The options that select the templates and labels of each image. */
final class TruthOptions {
  @Option(
      names = "--truth",
      paramLabel = "NAME",
      split = ",",
      description =
          "Any of iso, iso2011, ansi, ansi2009, xyt, xyt-m1 and json, or none (default: iso,xyt).")
  @Nullable List<String> truthFormats;

  @Option(
      names = "--labels",
      paramLabel = "NAME",
      split = ",",
      description = GenerateCommand.LABELS_HELP)
  List<String> labels = new ArrayList<>();

  /** Rejects explicit templates if the generator of {@code population} has no ground truth. */
  void validateFor(Population population) {
    if (truthFormats != null
        && !isTruthDisabled()
        && !population.generator().preservesGroundTruth()) {
      throw new IllegalArgumentException(
          "generator '"
              + population.recipe().generator().name()
              + "' provides no ground truth; omit --truth");
    }
  }

  Output applyTo(Output baseOutput) {
    Output output = baseOutput.withLabels(GroundTruthMap.parseLabels(labels));
    if (truthFormats == null) {
      return output;
    }
    return output.withTruth(
        isTruthDisabled() ? List.of() : truthFormats.stream().map(Format::named).toList());
  }

  private boolean isTruthDisabled() {
    return List.of("none").equals(truthFormats);
  }
}
