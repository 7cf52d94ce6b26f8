package org.synfp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.machinezoo.sourceafis.FingerprintCompatibility;
import com.machinezoo.sourceafis.FingerprintImage;
import com.machinezoo.sourceafis.FingerprintMatcher;
import com.machinezoo.sourceafis.FingerprintTemplate;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.synfp.api.GreyImage;
import org.synfp.core.PatternClass;
import org.synfp.core.Recipe;
import org.synfp.core.dataset.Dataset;
import org.synfp.encoding.Images;

class DatasetCommandsTest {
  private static final String SMALL_DATASET_OPTIONS =
      "--generator gabor --subjects 2 --impressions 2 --size 160x200";

  @TempDir Path directory;

  @Test
  void generatesVerifiesAndReproducesFromTheRecipe() throws IOException {
    assertThat(
            run(
                "generate @a --pattern whorl --fingers 2 --seed -5 --masks --labels skin,ridges "
                    + SMALL_DATASET_OPTIONS))
        .isEqualTo(
            new CommandResult(
                0,
                directory.resolve("a") + ": 8 images (2 subjects x 2 fingers x 2 impressions)\n",
                ""));
    assertThat(Dataset.open(directory.resolve("a")).recipe())
        .isEqualTo(
            Recipe.preset("optical")
                .withGenerator("gabor")
                .withSubjects(2)
                .withImpressions(2)
                .withSize(160, 200)
                .withFingers(2)
                .withSeed(-5)
                .withPatterns(PatternClass.WHORL));
    assertThat(run("verify @a").out()).contains("is valid: 8 images");

    assertThat(run("generate @b --recipe @a/recipe.json --threads 1").status()).isZero();
    assertThat(directory.resolve("b/manifest.csv"))
        .hasSameBinaryContentAs(directory.resolve("a/manifest.csv"));

    assertThat(directory.resolve("b/skin/000/2_7_1.npy")).isNotEmptyFile();
    assertThat(directory.resolve("b/ridges/000/2_7_1.png")).isNotEmptyFile();

    Files.delete(directory.resolve("b/masks/000/2_7_1.png"));
    CommandResult damaged = run("verify @b");
    assertThat(damaged.status()).isEqualTo(1);
    assertThat(damaged.err()).hasLineCount(1).contains("1 fault", "2_7_1.png is missing");
  }

  @Test
  void summaryCountsSlapsAndAbsentImages() {
    assertThat(
            run("generate @a --preset tenprint --generator gabor --subjects 2 --people missing=1")
                .out())
        .endsWith(
            ": 0 images (2 subjects x 10 fingers x 1 impression + 2 subjects x 3 slaps x 1"
                + " impression - 26 of missing or bandaged fingers)\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          generate                                    | 2 | Missing required parameter: 'OUT'
          generate @out --subject 3                   | 2 | '--subject'
          generate @out --subjects ten                | 2 | 'ten' is not an int
          generate @out --subjects 0                  | 2 | subjects must be from 1
          generate @out --fingers 11                  | 2 | fingers must be from 1 to 10
          generate @out --threads 0 --generator gabor | 2 | threads must be from 1
          generate @out --size 300                    | 2 | not a size such as 300x420
          generate @out --size 9999x300               | 2 | width must be from
          generate @out --preset papr                 | 2 | known: optical, easy, hard, paper
          generate @out --pattern circle              | 2 | whorl
          generate @out --generator nope              | 2 | gabor
          generate @out --generator gabor --model m   | 2 | 'gabor' has no option 'model'
          generate @out --recipe @none.json           | 1 | none.json: no such file
          generate @out --recipe @r --preset easy     | 2 | not both
          verify @out                                 | 1 | out: no such file
          verify @                                    | 1 | is not a dataset
          encode @none.xyt @out.png                   | 1 | none.xyt: no such file
          encode @a.iso @out.png --encoder dots       | 2 | known: directed-line
          generate @out --format min                  | 2 | read, but not written
          generate @out --format gif                  | 2 | known: png, tif
          generate @out --truth xyt,xyt-m1            | 2 | one file
          generate @out --bitrate 2                   | 2 | a bit rate is for wsq
          generate @out --layout nist                 | 2 | known: synfp, fvc
          convert @none.png @out.wsq                  | 1 | none.png: no such file
          convert @a.xyt @out.iso --xyt m2            | 2 | default or m1
          show @none.png                              | 1 | none.png: no such file
          frobnicate                                  | 2 | 'frobnicate'; known: generate,
          """)
  void invalidCommandPrintsOneLineAndWritesNothing(
      String commandLine, int expectedStatus, String expectedMessage) {
    CommandResult result = run(commandLine);
    assertThat(result.status()).isEqualTo(expectedStatus);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).hasLineCount(1).startsWith("synfp: ").contains(expectedMessage);
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void modelOptionSelectsLearnedGeneratorIfRecipeNamesNone() throws IOException {
    Files.writeString(directory.resolve("r.json"), "{\"subjects\": 1}");
    assertThat(run("generate @out --recipe @r.json --model @none").err())
        .contains("there is no model file");
  }

  @Test
  void encodeOverwritesExistingFileOnlyWithForce() throws IOException {
    Files.writeString(directory.resolve("a.xyt"), "50 70 180 90\n");
    String commandLine = "encode @a.xyt @map.png --size 100x120 --encoder directed-line";

    assertThat(run(commandLine).status()).isZero();
    assertThat(Images.read(directory.resolve("map.png")).get(64, 50)).isZero();
    assertThat(run(commandLine).err()).contains("exists");
    assertThat(run(commandLine + " --force --option sizes=published").status()).isZero();
    assertThat(Images.read(directory.resolve("map.png")).get(64, 50)).isEqualTo(128);
  }

  @Test
  void convertReportsEachDataLossOnce() throws IOException {
    run("generate @a --layout fvc --truth iso2011 --fingers 1 " + SMALL_DATASET_OPTIONS);

    CommandResult result = run("convert @a @b --format jpg --truth xyt");

    assertThat(result.out()).isEqualTo(directory.resolve("b") + ": 8 files\n");
    assertThat(result.err()).containsOnlyOnce("jpg is lossy").containsOnlyOnce("no minutia types");
    assertThat(listFiles("b")).contains("101_1.jpg", "102_2.xyt");
  }

  @Test
  void showDrawsMinutiaeAtTheirPositionsAndPreservesInput() throws IOException {
    Images.write(GreyImage.of(100, 120, new byte[100 * 120]), directory.resolve("a.png"));
    Files.writeString(directory.resolve("a.xyt"), "50 90 270 90\n"); // At (50, 30), pointing up.

    assertThat(run("show @a.png -o @b.png").status()).isZero();

    BufferedImage overlay = ImageIO.read(directory.resolve("b.png").toFile());
    assertThat(overlay.getRGB(2 * 50, 2 * 20)).isNotEqualTo(overlay.getRGB(0, 0));
    assertThat(overlay.getRGB(2 * 50, 2 * 40)).isEqualTo(overlay.getRGB(0, 0));
    assertThat(run("show @a.png @a.xyt -o @a.png --force").err()).contains("is an input");
  }

  /** SourceAFIS imports the files itself, so a wrong convention cannot cancel out. */
  @Test
  void sourceAfisMatchesEachTemplateFormatAgainstRotatedImpression() throws IOException {
    List<String> formats = List.of("iso", "iso2011", "ansi", "ansi2009");
    run(
        "generate @a --generator gabor --preset paper --subjects 1 --fingers 2 --impressions 2"
            + (" --truth " + String.join(",", formats)));
    GreyImage image = Images.read(directory.resolve("a/images/000/1_2_1.png"));
    FingerprintMatcher matcher =
        new FingerprintMatcher(
            new FingerprintTemplate(
                new FingerprintImage(image.width(), image.height(), image.pixels())));

    for (String format : formats) {
      assertThat(computeScore(matcher, "1_2_2." + format)).as(format).isGreaterThan(80);
      assertThat(computeScore(matcher, "1_7_2." + format)).as(format).isLessThan(40);
    }
  }

  private double computeScore(FingerprintMatcher matcher, String name) throws IOException {
    byte[] record = Files.readAllBytes(directory.resolve("a/images/000/" + name));
    return matcher.match(FingerprintCompatibility.importTemplate(record));
  }

  @Test
  void pathArgumentExpandsTildeAndRejectsEmptyString() {
    Path home = Path.of(System.getProperty("user.home"));

    assertThat(run("verify ~/synfp-absent").err()).contains(home.resolve("synfp-absent") + ": no");
    assertThat(run("generate @out --recipe=").err()).hasLineCount(1).contains("the path is empty");
  }

  @Test
  void listsPlugins() {
    assertThat(run("plugins").out())
        .containsPattern("Generator +gabor")
        .containsPattern("Encoder +gray-square");
  }

  @Test
  @Timeout(120)
  @EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
  void generateLocksDirectoryAndResumesAfterKill() throws Exception {
    String options = " --generator gabor --subjects 3 --impressions 100 --size 64x64 --threads 2";
    try (InterpretedCommandProcess otherProcess =
        new InterpretedCommandProcess(directory, "generate @killed" + options)) {
      otherProcess.waitForFile(directory.resolve("killed/images/000/1_2_1.png"));
      assertThat(run("generate @killed" + options).err()).contains("another run is writing");
    }
    assertThat(run("verify @killed").err()).contains("unfinished");

    assertThat(run("generate @whole" + options).status()).isZero();
    assertSameFiles(
        listFiles("killed").stream().filter(name -> !name.contains(".synfp-")).toList());
    assertThat(run("generate @killed" + options).status()).isZero();
    assertThat(listFiles("killed")).isEqualTo(listFiles("whole"));
    assertSameFiles(listFiles("whole"));
  }

  private void assertSameFiles(List<String> names) throws IOException {
    for (String name : names) {
      assertThat(
              Files.mismatch(
                  directory.resolve("killed/" + name), directory.resolve("whole/" + name)))
          .as(name)
          .isEqualTo(-1);
    }
  }

  private List<String> listFiles(String name) throws IOException {
    Path root = directory.resolve(name);
    try (Stream<Path> files = Files.walk(root)) {
      return files
          .filter(Files::isRegularFile)
          .map(f -> root.relativize(f).toString())
          .sorted()
          .toList();
    }
  }

  private CommandResult run(String commandLine) {
    return CommandResult.of(directory, commandLine);
  }
}
