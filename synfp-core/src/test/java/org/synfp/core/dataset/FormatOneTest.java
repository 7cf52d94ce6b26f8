package org.synfp.core.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.synfp.core.FingerPosition.LEFT_LITTLE;
import static org.synfp.core.FingerPosition.RIGHT_INDEX;
import static org.synfp.core.FingerPosition.RIGHT_THUMB;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Options;
import org.synfp.core.Mark;
import org.synfp.core.PatternClass;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.Recipe.Step;
import org.synfp.encoding.Format;
import org.synfp.encoding.PrintReader;

/**
 * Tests files of format 1, which every release must open. An earlier build wrote the datasets, so
 * their prints differ from those that their seeds generate now. Never regenerate them: a failure
 * here means that users' files would fail too.
 */
class FormatOneTest {
  private static final Path FIXTURE_DIRECTORY = Path.of("src/test/resources/format-1");

  @TempDir Path directory;

  @Test
  void datasetOpensWithExpectedPixelsAndGroundTruth() throws IOException {
    Dataset dataset = Dataset.open(FIXTURE_DIRECTORY.resolve("prints"));
    List<Entry> entries = DatasetFixtures.readEntries(dataset);

    assertThat(dataset.verify()).isEqualTo(new VerificationResult(2, 0, List.of()));
    assertThat(dataset.recipe().seed()).isEqualTo(11);
    assertThat(dataset.output().truth()).containsExactly(Format.JSON, Format.ISO_2005, Format.XYT);
    assertThat(dataset.output().extras())
        .containsExactly(GroundTruthMap.MASKS, GroundTruthMap.ORIENTATIONS);
    assertThat(entries).map(Entry::name).containsExactly("1_2_1", "1_2_2");
    Entry first = entries.get(0);
    assertThat(first.position()).isEqualTo(RIGHT_INDEX);
    assertThat(first.pattern()).isEqualTo(PatternClass.WHORL);
    assertThat(first.pose().rotation()).isCloseTo(Math.toRadians(1.8295), within(1e-9));
    assertThat(List.of(first.pose().shiftX(), first.pose().shiftY()))
        .containsExactly(15.1573, 40.0515);
    assertThat(List.of(first.image().width(), first.image().height())).containsExactly(96, 112);
    assertThat(sumPixels(first.image())).isEqualTo(1237609);
    assertThat(first.template().minutiae())
        .hasSize(14)
        .endsWith(Minutia.of(51.971, 100.491, Math.toRadians(271.875), Minutia.Type.BIFURCATION));
    assertThat(PrintReader.standard().mated(dataset.folder()).get(0).template())
        .isEqualTo(first.template());
  }

  @Test
  void latentDatasetWithTransactionsOpens() throws IOException {
    Dataset dataset = Dataset.open(FIXTURE_DIRECTORY.resolve("latents"));
    List<Entry> entries = DatasetFixtures.readEntries(dataset);

    assertThat(dataset.verify()).isEqualTo(new VerificationResult(2, 0, List.of()));
    assertThat(dataset.recipe().latents()).contains(Options.NONE.with("surfaces", "wood"));
    assertThat(entries).map(Entry::name).containsExactly("101_1", "101_2");
    assertThat(entries.get(0).mark()).isEmpty();
    assertThat(entries.get(1).mark())
        .contains(
            new Mark(Mark.Grade.UGLY, Mark.Development.BLACK_POWDER, Mark.Surface.WOOD, false));
    assertThat(sumPixels(entries.get(1).image())).isEqualTo(467493);
    assertThat(entries.get(1).template().minutiae()).hasSize(1);
  }

  @Test
  void recipeWithEveryKeyParsesToSameSettings() throws IOException {
    RecipeFile file = RecipeFile.read(FIXTURE_DIRECTORY.resolve("by-hand.json"));
    Recipe recipe = file.recipe();

    assertThat(
            List.of(
                recipe.seed(),
                recipe.subjects(),
                recipe.impressions(),
                recipe.width(),
                recipe.height()))
        .isEqualTo(List.of(-7L, 3, 2, 120, 140));
    assertThat(recipe.fingers()).containsExactly(RIGHT_THUMB, LEFT_LITTLE);
    assertThat(recipe.build().values()).hasSize(6).containsEntry("period", "1.2");
    assertThat(recipe.perturbations())
        .map(Step::name)
        .containsExactly("physical", "paper", "fixed");
    assertThat(file.output())
        .isEqualTo(
            new Output(
                Format.WSQ,
                OptionalDouble.of(2.25),
                List.of(Format.ANSI_2009, Format.XYT_M1),
                FileNamingScheme.FVC,
                Set.of(GroundTruthMap.ORIENTATIONS)));
    assertThat(Population.of(recipe).subject(1).finger(RIGHT_THUMB).pattern())
        .isEqualTo(PatternClass.TENTED_ARCH);
  }

  @Test
  void datasetOfOlderReleaseIsNotRegenerated() throws IOException {
    Dataset oldDataset = Dataset.open(copyFixture("prints"));

    assertThatIllegalArgumentException()
        .isThrownBy(oldDataset::population)
        .withMessageContaining("release 0.1.0-pre");
    assertThatIOException()
        .isThrownBy(
            () ->
                Dataset.writer(Population.of(oldDataset.recipe()))
                    .withOutput(oldDataset.output())
                    .write(directory))
        .withMessageContaining("release 0.1.0-pre");
  }

  @Test
  void verifyDetectsCorruptionInDatasetOfOlderRelease() throws IOException {
    Path transactions = copyFixture("latents").resolve("transactions");
    Files.copy(
        transactions.resolve("1_1.an2"),
        transactions.resolve("1_2.an2"),
        StandardCopyOption.REPLACE_EXISTING);

    assertThat(Dataset.open(directory).verify().firstFaults())
        .singleElement()
        .asString()
        .contains("1_2.an2 does not match");
  }

  @Test
  void bothReadersRejectNewerFormat() throws IOException {
    DatasetFixtures.editFile(
        copyFixture("prints").resolve("recipe.json"),
        text -> text.replace("\"format\": 1", "\"format\": 2, \"new\": true"));
    String expectedMessage = "format 2 needs a newer release";

    assertThatIOException()
        .isThrownBy(() -> Dataset.open(directory))
        .withMessageContaining(expectedMessage);
    assertThatIOException()
        .isThrownBy(() -> PrintReader.standard().images(directory))
        .withMessageContaining(expectedMessage);
  }

  private Path copyFixture(String fixtureName) throws IOException {
    Path source = FIXTURE_DIRECTORY.resolve(fixtureName);
    try (Stream<Path> files = Files.walk(source)) {
      for (Path file : files.skip(1).toList()) {
        Files.copy(file, directory.resolve(source.relativize(file)));
      }
    }
    return directory;
  }

  private static int sumPixels(GreyImage image) {
    byte[] pixels = image.pixels();
    return IntStream.range(0, pixels.length).map(i -> pixels[i] & 0xff).sum();
  }
}
