package org.synfp.core.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.synfp.api.Chance;
import org.synfp.api.Contact;
import org.synfp.api.Generator;
import org.synfp.api.GreyImage;
import org.synfp.api.Options;
import org.synfp.core.GeneratorProviderLoader;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.Recipe.Step;
import org.synfp.core.support.DirectoryLock;

class OutputDirectoryValidatorTest {
  @TempDir Path directory;
  @TempDir Path serviceDirectory;

  /**
   * A generator of constant grey images, whose model checksum is the last character of its {@code
   * model} option.
   */
  public static final class ConstantGenerator implements Generator {
    static int greyLevel;

    private Optional<String> modelChecksum = Optional.empty();

    @Override
    public String name() {
      return "flat";
    }

    @Override
    public Generator with(Options options) {
      modelChecksum = options.text("model").map(path -> path.substring(path.length() - 1));
      return this;
    }

    @Override
    public Optional<String> modelChecksum() {
      return modelChecksum;
    }

    @Override
    public GreyImage render(Contact contact, Chance random) {
      byte[] pixels =
          new byte[DatasetFixtures.SMALL_RECIPE.width() * DatasetFixtures.SMALL_RECIPE.height()];
      Arrays.fill(pixels, (byte) greyLevel);
      return GreyImage.of(
          DatasetFixtures.SMALL_RECIPE.width(), DatasetFixtures.SMALL_RECIPE.height(), pixels);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"notes.txt", "manifest.csv", "images/1_2_1.png", ".git/HEAD"})
  void writeRejectsDirectoryWithOtherContent(String name) throws IOException {
    Files.createDirectories(directory.resolve(name).getParent());
    Files.writeString(directory.resolve(name), "mine");
    assertRejected(DatasetFixtures.SMALL_RECIPE, "holds other content");
  }

  @Test
  void writeRejectsDirectoryWithHandWrittenRecipe() throws IOException {
    Files.writeString(directory.resolve("recipe.json"), "{\"subjects\": 2}");
    assertRejected(DatasetFixtures.SMALL_RECIPE, "synfp did not write");
  }

  @Test
  void writeRejectsDifferentRecipe() throws IOException {
    Files.createFile(directory.resolve(".DS_Store"));
    Dataset.write(DatasetFixtures.SMALL_RECIPE, directory);
    assertRejected(DatasetFixtures.SMALL_RECIPE.withSeed(2), "seed 1, not 2");
    assertRejected(DatasetFixtures.SMALL_RECIPE.withImpressions(4), "impressions 3, not 4");
    assertRejected(
        DatasetFixtures.SMALL_RECIPE.withSubjects(1), "holds 2 subjects, and cannot shrink to 1");
    assertRejected(
        Dataset.writer(Population.of(DatasetFixtures.SMALL_RECIPE))
            .withOutput(Output.STANDARD.with(GroundTruthMap.MASKS)),
        "masks false, not true");
  }

  @Test
  void writeRejectsEditedRecipeFile() throws IOException {
    Dataset.write(DatasetFixtures.SMALL_RECIPE, directory);
    Path file = directory.resolve("recipe.json");
    DatasetFixtures.editFile(file, text -> text.replace("\"subjects\": 2", "\"subjects\": 1"));
    assertRejected(DatasetFixtures.SMALL_RECIPE.withSubjects(1), "cannot shrink");
    DatasetFixtures.editFile(file, text -> text.replace("\"seed\": 1", "\"seed\": 2"));
    assertRejected(DatasetFixtures.SMALL_RECIPE.withSeed(2), "was edited");
  }

  @Test
  void writeRejectsDifferentRelease() throws IOException {
    Path file = directory.resolve("recipe.json");
    Dataset.write(DatasetFixtures.SMALL_RECIPE, directory);
    DatasetFixtures.editFile(file, text -> text.replace(ReleaseVersion.current(), "0.0.1"));
    RecipeFile.read(file).write(file);
    assertRejected(DatasetFixtures.SMALL_RECIPE, "release 0.0.1, not " + ReleaseVersion.current());
  }

  @Test
  void writeRejectsDifferentModelButAcceptsDifferentPathOrDevice() throws IOException {
    Step generatorStep = Step.of("flat");
    Dataset.writer(createPopulation(generatorStep.with("model", "here/a").with("device", "cuda")))
        .write(directory);
    assertThat(directory.resolve("recipe.json")).content().doesNotContain("cuda");

    Population otherPopulation = createPopulation(generatorStep.with("model", "here/b"));
    assertRejected(Dataset.writer(otherPopulation), "model_checksum a, not b");
    assertThatIllegalArgumentException()
        .isThrownBy(
            () ->
                RecipeFile.read(directory.resolve("recipe.json"))
                    .checkReproducedBy(otherPopulation))
        .withMessageContaining("another model");
    ConstantGenerator.greyLevel++; // Simulates the rounding of another device.
    Dataset moved =
        Dataset.writer(createPopulation(generatorStep.with("model", "there/a"))).write(directory);
    assertThat(moved.verify().isValid()).isTrue();
  }

  @Test
  void writeRejectsPluginWhoseOutputChanged() throws IOException {
    Dataset.writer(createPopulation(Step.of("flat"))).write(directory);
    ConstantGenerator.greyLevel++;
    assertRejected(Dataset.writer(createPopulation(Step.of("flat"))), "another build");
  }

  @Test
  void writeRejectsLockedDirectory() throws IOException {
    DirectoryLock lock = DirectoryLock.acquireExclusive(directory);
    try (lock) {
      assertRejected(DatasetFixtures.SMALL_RECIPE, "another run is writing");
    }
    assertThat(Dataset.write(DatasetFixtures.SMALL_RECIPE, directory).verify().isValid()).isTrue();
  }

  private Population createPopulation(Step step) throws IOException {
    return GeneratorProviderLoader.callWithGenerators(
        serviceDirectory,
        List.of(ConstantGenerator.class),
        () -> Population.of(DatasetFixtures.SMALL_RECIPE.withGenerator(step)));
  }

  private void assertRejected(Recipe recipe, String expectedMessage) throws IOException {
    assertRejected(Dataset.writer(Population.of(recipe)), expectedMessage);
  }

  private void assertRejected(DatasetWriter writer, String expectedMessage) throws IOException {
    Map<String, String> checksumsBefore = DatasetFixtures.computeChecksums(directory);
    Files.setLastModifiedTime(directory, FileTime.fromMillis(0));
    assertThatIOException()
        .isThrownBy(() -> writer.write(directory))
        .withMessageContaining(expectedMessage);
    assertThat(DatasetFixtures.computeChecksums(directory)).isEqualTo(checksumsBefore);
    assertThat(Files.getLastModifiedTime(directory).toMillis()).isZero();
  }
}
