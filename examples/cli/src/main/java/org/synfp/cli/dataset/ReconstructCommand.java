package org.synfp.cli.dataset;

import static org.synfp.cli.dataset.GenerateCommand.formatCount;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.synfp.api.GreyImage;
import org.synfp.cli.support.GeneratorOptions;
import org.synfp.cli.support.ReaderOptions;
import org.synfp.cli.support.RecipeOptions;
import org.synfp.cli.support.TerminalProgress;
import org.synfp.cli.support.ThreadsOption;
import org.synfp.core.Recipe;
import org.synfp.core.Reconstructor;
import org.synfp.core.dataset.GroundTruthMap;
import org.synfp.core.dataset.RebuiltWriter;
import org.synfp.encoding.StoredPrint;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "reconstruct",
    description = "Reconstructs prints from minutiae templates.",
    footer =
        "%nThe images are not anonymous: each matches the finger that its template came from. "
            + "Repeat the command to resume an interrupted run.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class ReconstructCommand implements Callable<Integer> {
  @Parameters(
      index = "0",
      paramLabel = "TEMPLATES",
      description = "A template file or a directory.")
  Path templatePath;

  @Parameters(index = "1", paramLabel = "OUT", description = "A new or empty directory.")
  Path outputDirectory;

  @Option(
      names = "--impressions",
      paramLabel = "N",
      description =
          "Impressions per template: the first is aligned with it, the rest are mated (default:"
              + " 1).")
  int impressionCount = 1;

  @Option(
      names = "--preset",
      paramLabel = "NAME",
      completionCandidates = RecipeOptions.PresetNames.class,
      description = "How mated impressions vary: ${COMPLETION-CANDIDATES} (default: the first).")
  @Nullable String presetName;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description =
          "Random seed for finger contact and texture; does not affect the ridges (default: 1).")
  @Nullable Long seed;

  @Option(
      names = "--output-ppi",
      paramLabel = "N",
      description = "The resolution of the images, 250 to 1000 (default: 500).")
  int outputPpi = GreyImage.STANDARD_PPI;

  @Option(
      names = "--labels",
      paramLabel = "NAME",
      split = ",",
      description = GenerateCommand.LABELS_HELP)
  List<String> labels = new ArrayList<>();

  @Mixin GeneratorOptions generatorOptions;

  @Mixin ReaderOptions readerOptions;

  @Mixin ThreadsOption threadsOption;

  @Spec CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    List<StoredPrint> templates =
        readerOptions.getReader().withFittedFrames().templates(templatePath);
    try (TerminalProgress progress = new TerminalProgress()) {
      RebuiltWriter.of(createReconstructor())
          .withLabels(GroundTruthMap.parseLabels(labels))
          .withThreads(threadsOption.threadCount)
          .withProgress(progress)
          .write(templates, outputDirectory);
    }
    String summary =
        formatCount((long) templates.size() * impressionCount, "image")
            + " from "
            + formatCount(templates.size(), "template");
    spec.commandLine().getOut().println(outputDirectory + ": " + summary + "; not anonymous");
    return 0;
  }

  private Reconstructor createReconstructor() throws IOException {
    Recipe recipe =
        generatorOptions
            .createPresetRecipe(presetName)
            .withImpressions(impressionCount)
            .withPpi(outputPpi);
    return Reconstructor.of(seed == null ? recipe : recipe.withSeed(seed));
  }
}
