package org.synfp.torch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.api.Chance;
import org.synfp.api.Contact;
import org.synfp.api.Generator;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Options;
import org.synfp.api.Plugins;
import org.synfp.api.ScalarField;
import org.synfp.api.Template;
import org.synfp.core.Recipe;
import org.synfp.core.Recipe.Step;
import org.synfp.encoding.Images;
import org.synfp.torch.gan.GanKind;
import org.synfp.torch.gan.GanSampler;
import org.synfp.torch.gan.GanShape;
import org.synfp.torch.learned.LearnedModel;

/**
 * Tests models of format 1, which every release must run. They are tiny, and were trained only on
 * generated prints. Never regenerate them: a failure here means that users' files would fail too.
 */
class FormatOneModelsTest {
  private static final Path FIXTURE_DIRECTORY = Path.of("src/test/resources/format-1");
  private static final Path LEARNED_MODEL_FILE = FIXTURE_DIRECTORY.resolve("learned.safetensors");
  private static final int IMAGE_SIZE = 64;

  /** Vertical ridges with a period of eight pixels, in contact in the right half of the frame. */
  private static final Contact STRIPES =
      new Contact(
          createField((x, y) -> x % 8 < 4 ? 1 : -1),
          createField((x, y) -> x < IMAGE_SIZE / 2 ? 0 : 1),
          createField((x, y) -> 0),
          List.of(),
          1,
          Template.of(
              IMAGE_SIZE,
              IMAGE_SIZE,
              List.of(
                  Minutia.of(20, 20, 0.5, Minutia.Type.ENDING),
                  Minutia.of(44, 40, 4, Minutia.Type.BIFURCATION))));

  @Test
  void learnedModelPreservesRecipeAppearanceAndChecksum() throws IOException {
    Recipe recipe = LearnedModel.recipe(LEARNED_MODEL_FILE);
    Generator generator = loadGenerator("learned");
    GreyImage image = generator.render(STRIPES, new Chance(1));

    assertThat(LearnedModel.load(LEARNED_MODEL_FILE).knowsDifficulty()).isTrue();
    assertThat(List.of(recipe.width(), recipe.height())).containsExactly(128, 96);
    assertThat(recipe.build()).isEqualTo(Options.NONE.with("period", 1.1));
    assertThat(recipe.perturbations()).containsExactly(Step.of("physical").with("stretch", 9));
    assertThat(computeColumnMean(image, 0)).as("background").isEqualTo(204);
    assertThat(computeColumnMean(image, 49)).as("a ridge").isBetween(40.0, 110.0);
    assertThat(computeColumnMean(image, 53)).as("a valley").isBetween(160.0, 215.0);
    assertThat(generator.modelChecksum())
        .contains(Hashing.sha256().hashBytes(Files.readAllBytes(LEARNED_MODEL_FILE)).toString());
  }

  @Test
  void pix2pixModelReproducesReferenceImage() throws IOException {
    GreyImage actual = loadGenerator("pix2pix").render(STRIPES, new Chance(1));
    GreyImage expected = Images.read(FIXTURE_DIRECTORY.resolve("pix2pix.png"));

    for (int i = 0; i < IMAGE_SIZE * IMAGE_SIZE; i++) {
      assertThat(actual.get(i % IMAGE_SIZE, i / IMAGE_SIZE))
          .isCloseTo(expected.get(i % IMAGE_SIZE, i / IMAGE_SIZE), within(1));
    }
  }

  @Test
  void ganSnapshotSamplesDeterministically() throws IOException {
    try (GanSampler sampler =
        GanSampler.load(FIXTURE_DIRECTORY.resolve("gan.safetensors"), Device.CPU)) {
      GreyImage sample = sampler.sample(0);

      assertThat(sampler.shape()).isEqualTo(new GanShape(GanKind.STYLEGAN2, 16, 4, 4));
      assertThat(List.of(sample.width(), sample.height(), sample.ppi()))
          .containsExactly(16, 16, 500);
      assertThat(sample).isEqualTo(sampler.sample(0)).isNotEqualTo(sampler.sample(1));
    }
  }

  @Test
  void loadRejectsNewerFormat(@TempDir Path directory) throws IOException {
    String newerContent =
        Files.readString(LEARNED_MODEL_FILE, ISO_8859_1)
            .replace("\"synfp.format\":\"1\"", "\"synfp.format\":\"3\"");
    Path file = Files.writeString(directory.resolve("later.safetensors"), newerContent, ISO_8859_1);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> LearnedModel.load(file))
        .withMessageContainingAll("later.safetensors has model format 3", "newer synfp");
  }

  private static Generator loadGenerator(String name) {
    return Plugins.find(Generator.class, name)
        .with(
            Options.NONE
                .with("model", FIXTURE_DIRECTORY.resolve(name + ".safetensors").toString())
                .with("device", "cpu"));
  }

  private static double computeColumnMean(GreyImage image, int x) {
    return IntStream.range(0, IMAGE_SIZE).map(y -> image.get(x, y)).average().orElseThrow();
  }

  private static ScalarField createField(IntBinaryOperator value) {
    float[] values = new float[IMAGE_SIZE * IMAGE_SIZE];
    for (int i = 0; i < values.length; i++) {
      values[i] = value.applyAsInt(i % IMAGE_SIZE, i / IMAGE_SIZE);
    }
    return ScalarField.of(IMAGE_SIZE, IMAGE_SIZE, values);
  }
}
