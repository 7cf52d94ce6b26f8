package org.synfp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.encoding.Images;

@EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
class AnonymizeCommandTest {
  private static final String MINIMAL_GAN_OPTIONS =
      " --gan stylegan2 --patch-size 128 --patch-ppi 250 --width 2 --batch 2 --images 2 --samples 2"
          + " --device cpu";

  @TempDir Path directory;

  private CommandResult run(String commandLine) {
    return CommandResult.of(directory, commandLine);
  }

  @BeforeEach
  void writeRealPrint() throws IOException {
    Population population =
        Population.of(Recipe.preset("optical").withGenerator("gabor").withSize(288, 288));
    Images.write(
        population.impressions().findFirst().orElseThrow().image(),
        Files.createDirectory(directory.resolve("real")).resolve("a.png"));
  }

  @Test
  void untrainedNetworkOutputsNoPrintsAndWorkDirectoryIsPrivate() throws IOException {
    CommandResult firstRun =
        run("anonymize @real @out --count 2 --tries 3 --quality 100" + MINIMAL_GAN_OPTIONS);
    assertThat(firstRun.status()).as(firstRun.err()).isEqualTo(3);
    assertThat(firstRun.err())
        .containsSubsequence(
            "training will take about", "training 2/2", "only 0 of 2 prints passed in 3 attempts");
    assertThat(directory.resolve("out")).isEmptyDirectory();
    assertThat(directory.resolve("out.work/samples/poor/2.png")).exists();
    assertThat(directory.resolve("out.work/scores/report.html"))
        .content()
        .doesNotContain("After 2 images");
    if (directory.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      assertThat(
              PosixFilePermissions.toString(
                  Files.getPosixFilePermissions(directory.resolve("out.work"))))
          .isEqualTo("rwx------");
    }

    CommandResult secondRun =
        run(
            "train gan @real @out.work --include-real-images --name-pattern (.)"
                + MINIMAL_GAN_OPTIONS);
    assertThat(secondRun.status()).as(secondRun.err()).isZero();
    assertThat(secondRun.err()).contains("training is already complete").doesNotContain("cutting");
    assertThat(secondRun.out()).contains("snapshot-000000002.safetensors");
    assertThat(directory.resolve("out.work/scores/report.html"))
        .content()
        .contains("After 2 images");
  }

  @Test
  void cpuPresetOutputsPrints() {
    CommandResult result =
        run(
            "anonymize @real @out --preset cpu --images 16 --samples 2 --count 2 --tries 6 --device"
                + " cpu");
    assertThat(result.status()).as(result.err()).isZero();
    assertThat(directory.resolve("out").toFile().list())
        .containsExactlyInAnyOrder("000001_1.png", "000002_1.png");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gan" + MINIMAL_GAN_OPTIONS, "pix2pix --width 1 --batch 1 --device cpu"})
  void trainingReportsNameOfUnreadableFile(String subcommand) throws IOException {
    byte[] png = Files.readAllBytes(directory.resolve("real/a.png"));
    Files.write(directory.resolve("real/truncated.png"), Arrays.copyOf(png, png.length / 2));
    CommandResult result = run("train " + subcommand + " @real @out");
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("truncated.png: cannot read the image");
  }

  @ParameterizedTest
  @CsvSource({
    "@out --work @out/work, must be disjoint",
    "@work/patches --work @work, must be disjoint",
    "@real/out, must be disjoint",
    "@out --work @real, must be disjoint",
    "@out --count 5 --tries 4, the tries must be from the count",
    "@out --gan dcgan, 'known: progressive, stylegan, stylegan2'",
    "@out --patch-size 500, power of two",
    "@out --matcher none, unknown Matcher",
    "@out --preset gpu, 'known: paper, cpu'",
    "@out --preset cpu --patch-ppi 250, '500 ppi, not 250'",
    "@out --preset cpu --phase 100, does not grow",
    "@out --preset cpu --width 64, must be trained from scratch",
  })
  void rejectsInvalidArgumentsBeforeWritingFiles(String arguments, String expectedMessage) {
    CommandResult result = run("anonymize @real " + arguments);
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).hasLineCount(1).contains(expectedMessage);
    assertThat(directory.toFile().list()).containsExactly("real");
  }
}
