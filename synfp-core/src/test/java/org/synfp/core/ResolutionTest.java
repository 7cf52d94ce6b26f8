package org.synfp.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.synfp.core.FingerPosition.RIGHT_INDEX;

import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Template;
import org.synfp.encoding.Templates;

/** Tests images and their ground truth over the ranges of resolution and frame size. */
class ResolutionTest {
  @Provide
  Arbitrary<Recipe> recipes() {
    return Arbitraries.of(Recipe.presets())
        .map(Recipe::preset)
        .filter(recipe -> recipe.slapImpressions() == 0);
  }

  @Property(seed = "1", tries = 20)
  void imageAndGroundTruthHaveTheExactImageSize(
      @ForAll("recipes") Recipe preset,
      @ForAll @IntRange(min = 250, max = 1000) int ppi,
      @ForAll @IntRange(min = 32, max = 90) int width,
      @ForAll @IntRange(min = 32, max = 90) int height) {
    assertFrame(
        createImpression(preset.withImageSize(width, height).withPpi(ppi)), width, height, ppi);
  }

  @ParameterizedTest
  @CsvSource({"gabor, 32, 3200", "ink, 3200, 32", "learned, 32, 3200"})
  void narrowestFrameIsRendered(String generator, int width, int height) {
    Recipe recipe = Recipe.preset("optical").withGenerator(generator).withSize(width, height);
    assertFrame(createImpression(recipe), width, height, 500);
  }

  /** An ending is at a fork of the light valleys, and a bifurcation at one of the dark ridges. */
  @Property(seed = "2", tries = 8)
  void minutiaeLieOnTheSkeletons(@ForAll @IntRange(min = 250, max = 1000) int ppi) {
    Recipe recipe = Recipe.preset("easy").withGenerator("gabor").withSize(240, 300);
    Impression standard = createImpression(recipe);
    Impression print = createImpression(recipe.withPpi(ppi));
    Template template = print.truth().template();
    assertThat(template).isEqualTo(Templates.resample(standard.truth().template(), ppi));
    assertThat(print.truth().minutiaIds()).isEqualTo(standard.truth().minutiaIds());
    GreyImage image = print.image();
    assertThat(computeMeanLevel(image, template, Minutia.Type.ENDING))
        .isGreaterThan(computeMeanLevel(image, template, Minutia.Type.BIFURCATION) + 70);
  }

  @Property(seed = "3", tries = 4)
  void latentKeepsItsGradeAndMinutiae(@ForAll @IntRange(min = 250, max = 1000) int ppi) {
    Recipe recipe = Recipe.preset("latent").withSize(240, 240);
    Impression standard = createImpression(recipe);
    Impression print = createImpression(recipe.withPpi(ppi));
    Template expected = Templates.resample(standard.truth().template(), ppi);
    assertThat(print.mark()).isPresent().isEqualTo(standard.mark());
    assertThat(print.truth().template()).isEqualTo(expected);
    assertFrame(print, expected.width(), expected.height(), ppi);
  }

  @Test
  void reconstructionAtTheTemplatesResolutionKeepsItsFrame() {
    Minutia minutia = Minutia.of(100, 150, 1, Minutia.Type.ENDING);
    RebuiltImpression print =
        Reconstructor.of(Recipe.preset("optical").withGenerator("gabor").withPpi(508))
            .rebuild(Template.of(256, 360, 508, List.of(minutia)))
            .impression(1);
    GreyImage image = print.image();
    assertThat(List.of(image.width(), image.height(), image.ppi())).containsExactly(256, 360, 508);
    assertThat(print.truth().template().minutiae())
        .anySatisfy(
            m -> assertThat(Math.hypot(m.x() - 100, m.y() - 150)).isCloseTo(0, within(5.0)));
  }

  @Test
  @EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
  void widestReconstructionHasRidgesAtItsFarEnd() {
    List<Minutia> minutiae =
        List.of(
            Minutia.of(20, 16, Math.PI / 2, Minutia.Type.ENDING),
            Minutia.of(3180, 16, Math.PI / 2, Minutia.Type.ENDING));
    GreyImage image =
        Reconstructor.of(Recipe.preset("optical").withGenerator("gabor"))
            .rebuild(Template.of(3200, 32, minutiae))
            .impression(1)
            .image();
    assertThat(IntStream.range(0, 20).map(i -> image.get(3170 + i, 6 + i)).boxed())
        .anyMatch(level -> level < 130)
        .anyMatch(level -> level > 230);
  }

  private static void assertFrame(Impression print, int width, int height, int ppi) {
    GroundTruth truth = print.truth();
    GreyImage mask = truth.mask();
    Template template = truth.template();
    List<Integer> expected = List.of(width, height, ppi);
    assertThat(List.of(print.image(), mask))
        .map(image -> List.of(image.width(), image.height(), image.ppi()))
        .containsOnly(expected);
    assertThat(List.of(template.width(), template.height(), template.ppi())).isEqualTo(expected);
    assertThat(truth.orientation().toArray()).hasSize(width * height);
    assertThat(truth.minutiaIds()).hasSameSizeAs(template.minutiae());
    assertThat(template.minutiae()).allMatch(minutia -> getLevel(mask, minutia) == 255);
  }

  private static double computeMeanLevel(GreyImage image, Template template, Minutia.Type type) {
    return template.minutiae().stream()
        .filter(minutia -> minutia.type() == type)
        .mapToInt(minutia -> getLevel(image, minutia))
        .average()
        .orElseThrow();
  }

  private static int getLevel(GreyImage image, Minutia minutia) {
    return image.get((int) Math.round(minutia.x()), (int) Math.round(minutia.y()));
  }

  /** Returns a second impression, which is a mark if {@code recipe} has latents. */
  private static Impression createImpression(Recipe recipe) {
    return Population.of(recipe).subject(1).finger(RIGHT_INDEX).impression(2);
  }
}
