package org.synfp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.api.GreyImage;
import org.synfp.api.Matcher;
import org.synfp.api.Plugins;
import org.synfp.encoding.PrintReader;
import org.synfp.encoding.StoredPrint;
import org.synfp.eval.Evaluation;
import org.synfp.eval.Prints;
import org.synfp.eval.ReconstructionMetrics;

@EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
class BundledPix2pixTest {
  private static final String RECIPE_OPTIONS =
      " --preset paper --subjects 1 --impressions 1 --seed 77";

  @TempDir Path directory;

  @Test
  void printsMatchTheirFingersAndHaveOutline() throws IOException {
    assertThat(CommandResult.of(directory, "generate @originals" + RECIPE_OPTIONS).status())
        .isZero();
    assertThat(
            CommandResult.of(directory, "generate @out --generator pix2pix" + RECIPE_OPTIONS)
                .status())
        .isZero();

    try (Matcher<?> matcher = Plugins.find(Matcher.class, "sourceafis")) {
      ReconstructionMetrics metrics =
          Evaluation.of(matcher)
              .reconstruction(
                  Prints.open(directory.resolve("out")),
                  Prints.open(directory.resolve("originals")));
      assertThat(metrics.type1().toString()).endsWith("8 of 8");
    }
    for (StoredPrint print : PrintReader.standard().images(directory.resolve("out"))) {
      GreyImage image = print.image();
      assertThat(image.get(0, 0)).as("corner of %s", print.name()).isGreaterThan(245);
    }
  }

  @Test
  void otherEncoderIsRefused() {
    CommandResult result =
        CommandResult.of(
            directory, "generate @out --generator pix2pix --encoder gray-square" + RECIPE_OPTIONS);

    assertThat(result.err())
        .contains("the bundled model was trained with the encoder 'pointing-minutiae'");
    assertThat(directory.resolve("out")).doesNotExist();
  }

  @Test
  void trainingRefusesUnknownPreset() {
    assertThat(CommandResult.of(directory, "train pix2pix @prints @run --preset gpu").err())
        .contains("preset must be paper or cpu, not 'gpu'");
  }
}
