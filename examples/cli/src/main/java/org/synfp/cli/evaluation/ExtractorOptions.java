package org.synfp.cli.evaluation;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.synfp.api.Extractor;
import org.synfp.api.Options;
import org.synfp.api.Plugins;
import org.synfp.encoding.PrintReader;
import org.synfp.eval.ExtractorEvaluation;
import picocli.CommandLine.Option;

/** The options with which {@code evaluate} scores an extractor instead of a matcher. */
final class ExtractorOptions {
  private static final List<String> TOLERANCE_OPTIONS = List.of("--max-distance", "--max-angle");

  @Option(
      names = "--score-extractor",
      paramLabel = "NAME",
      description =
          "Score this extractor's minutiae against the ground truth instead: sourceafis, nbis or a"
              + " plug-in, configured by --option.")
  @Nullable String extractorName;

  @Option(
      names = "--minutiae",
      paramLabel = "DIR",
      description = "The same for your own program's templates, named like the images.")
  @Nullable Path templateDirectory;

  @Option(
      names = "--max-distance",
      paramLabel = "PIXELS",
      description =
          "The largest distance at 500 ppi between a detection and its true minutia (default: "
              + ExtractorEvaluation.DEFAULT_MAX_DISTANCE
              + ").")
  double maxDistance = ExtractorEvaluation.DEFAULT_MAX_DISTANCE;

  @Option(
      names = "--max-angle",
      paramLabel = "DEGREES",
      description =
          "The largest difference between their directions (default: "
              + ExtractorEvaluation.DEFAULT_MAX_ANGLE
              + ").")
  double maxAngle = ExtractorEvaluation.DEFAULT_MAX_ANGLE;

  boolean isSelected() {
    return extractorName != null || templateDirectory != null;
  }

  /** Rejects the options that the selected mode would ignore. */
  void validateOptions(OptionConflicts conflicts) {
    if (!isSelected()) {
      for (String option : TOLERANCE_OPTIONS) {
        if (conflicts.isSpecified(option)) {
          throw new IllegalArgumentException(option + " requires --score-extractor or --minutiae");
        }
      }
      return;
    }
    boolean readsFiles = templateDirectory != null;
    conflicts.rejectOtherOptions(
        readsFiles ? "--minutiae" : "--score-extractor",
        List.of(
            readsFiles ? "--xyt" : "--option",
            "--max-distance",
            "--max-angle",
            "--report",
            "--threads"));
  }

  ExtractorEvaluation createEvaluation(Options pluginOptions, PrintReader reader)
      throws IOException {
    ExtractorEvaluation evaluation =
        templateDirectory != null
            ? ExtractorEvaluation.ofTemplates(templateDirectory, reader)
            : ExtractorEvaluation.of(
                Plugins.find(Extractor.class, Objects.requireNonNull(extractorName))
                    .with(pluginOptions));
    return evaluation.withTolerance(maxDistance, maxAngle);
  }
}
