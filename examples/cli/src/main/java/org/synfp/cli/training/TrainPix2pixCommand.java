package org.synfp.cli.training;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.synfp.api.Extractor;
import org.synfp.api.Matcher;
import org.synfp.api.Options;
import org.synfp.api.Plugins;
import org.synfp.cli.support.MatcherOptions;
import org.synfp.cli.support.PairingOptions;
import org.synfp.cli.support.ReaderOptions;
import org.synfp.torch.pix2pix.Pix2pixTraining;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "pix2pix",
    description = "Trains the paper's network, which renders a print from its minutiae.",
    footer =
        "%nThe defaults are those of the paper and require a GPU; use --preset cpu without one. "
            + "Repeat the command to resume interrupted training.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class TrainPix2pixCommand implements Callable<Integer> {
  private static final String DEFAULT_VALUE_SUFFIX = " (default: ${DEFAULT-VALUE}).";

  @Parameters(
      index = "0",
      paramLabel = "PRINTS",
      description = "A generated dataset, or a directory of <finger>_<impression> images.")
  Path printDirectory;

  @Parameters(
      index = "1",
      paramLabel = "OUT",
      description = "The directory for snapshots, readable only by its owner.")
  Path outputDirectory;

  @Option(
      names = "--encoder",
      paramLabel = "NAME",
      description =
          "pointing-minutiae, directed-line, gray-square or a plug-in" + DEFAULT_VALUE_SUFFIX)
  String encoderName = Pix2pixTraining.DEFAULT_ENCODER;

  @Mixin Pix2pixPresetOptions presetOptions;

  @Option(
      names = "--extractor",
      paramLabel = "NAME",
      description = "The minutiae extractor for prints without ground truth" + DEFAULT_VALUE_SUFFIX)
  String extractorName = "sourceafis";

  @Mixin MatcherOptions matcherOptions;

  @Option(
      names = "--threshold",
      paramLabel = "SCORE",
      description = "The score threshold for a successful reconstruction (default: the matcher's).")
  @Nullable Double threshold;

  @Option(
      names = "--include-real-images",
      description = "Show held-out prints and their reconstructions on the sample sheets.")
  boolean includeRealImages;

  @Mixin ReaderOptions readerOptions;

  @Mixin PairingOptions pairingOptions;

  @Mixin TrainingOptions trainingOptions;

  @Spec CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    Pix2pixTraining training =
        trainingOptions
            .applyTo(new Pix2pixTraining(), spec.commandLine().getErr())
            .preset(presetOptions.createPreset())
            .reader(pairingOptions.configureReader(readerOptions.getReader()))
            .encoder(encoderName)
            .includeRealImages(includeRealImages);
    if (threshold != null) {
      training.threshold(threshold);
    }
    Extractor extractor = Plugins.find(Extractor.class, extractorName).with(Options.NONE);
    try (Matcher<?> matcher = matcherOptions.openMatcher()) {
      Pix2pixTraining.Result result =
          training.train(printDirectory, extractor, matcher, outputDirectory);
      spec.commandLine()
          .getOut()
          .printf(
              Locale.ROOT,
              "%s: epoch %d, type 1 rate %.0f%% (%d of %d held-out prints)%n",
              result.model(),
              result.best().epoch(),
              100 * result.best().rate(),
              result.best().matched(),
              result.best().prints())
          .flush();
    }
    return 0;
  }
}
