package org.synfp.core.appearance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.google.common.hash.Hashing;
import com.google.common.io.ByteSource;
import com.google.common.io.Resources;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.synfp.api.Chance;
import org.synfp.api.Contact;
import org.synfp.api.Generator;
import org.synfp.api.GreyImage;
import org.synfp.api.Options;
import org.synfp.api.Plugins;
import org.synfp.api.Point;
import org.synfp.api.ScalarField;
import org.synfp.api.SkinDetail;
import org.synfp.api.Template;
import org.synfp.core.Impression;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.analysis.RidgeAnalysis;
import org.synfp.core.contact.PoreField;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.LazyScalarField;
import org.synfp.core.math.TextureNoise;
import org.synfp.core.synthesis.Pore;

class LearnedGeneratorTest {
  private static final Generator GENERATOR =
      Plugins.find(Generator.class, "learned").with(Options.NONE.with("device", "cpu"));

  private static ScalarField createConstantField(int width, int height, double value) {
    return FloatGrid.of(width, height, (x, y) -> value).toScalarField();
  }

  /** Returns vertical ridges with a period of nine pixels over the whole frame. */
  private static Contact createStripes(
      int width, int height, double pressure, double moisture, double noise, List<Point> pores) {
    return new Contact(
        FloatGrid.of(width, height, (x, y) -> Math.cos(2 * Math.PI * x / 9)).toScalarField(),
        new SkinDetail(
            TextureNoise.sampleGrid(width, height, new Chance(5)).toScalarField(),
            new PoreField(
                pores.stream().map(centre -> new Pore(centre, 2, 1, 0)).toList(), width, height),
            LazyScalarField.of(width, height, (x, y) -> x),
            LazyScalarField.of(width, height, (x, y) -> y),
            0,
            1),
        createConstantField(width, height, pressure),
        createConstantField(width, height, moisture),
        pores,
        noise,
        Template.of(width, height, List.of()));
  }

  private static double averageMetric(
      double pressure, double moisture, double noise, ToDoubleFunction<GreyImage> metric) {
    Contact contact = createStripes(128, 128, pressure, moisture, noise, List.of());
    return IntStream.range(0, 4)
        .mapToObj(seed -> GENERATOR.render(contact, new Chance(seed)))
        .mapToDouble(metric)
        .average()
        .orElseThrow();
  }

  private static double computeMeanGrey(GreyImage image) {
    byte[] pixels = image.pixels();
    return IntStream.range(0, pixels.length).map(i -> pixels[i] & 0xff).average().orElseThrow();
  }

  /** Returns the mean absolute difference between adjacent pixels along the ridge centres. */
  private static double measureRoughness(GreyImage image) {
    return IntStream.range(0, 14 * 127)
        .map(i -> Math.abs(image.get(i % 14 * 9, i / 14) - image.get(i % 14 * 9, i / 14 + 1)))
        .average()
        .orElseThrow();
  }

  /**
   * Returns the fraction of light pixels in the columns {@code offset} pixels from the ridge
   * centres.
   */
  private static double computeLightFraction(GreyImage image, int offset) {
    return IntStream.range(0, 14 * 128)
        .map(i -> image.get(i % 14 * 9 + offset, i / 14) > 200 ? 1 : 0)
        .average()
        .orElseThrow();
  }

  @Test
  void rendersInputRidgesOnBlankBackground() {
    Impression impression =
        Population.of(Recipe.preset("easy")).impressions().findFirst().orElseThrow();
    Contact contact = impression.contact();
    GreyImage image = GENERATOR.render(contact, new Chance(1));
    byte[] pixels = image.pixels();
    float[] pressure = contact.pressure().toArray();
    float[] expectedHeights = contact.ridges().toArray();
    float[] actualHeights = RidgeAnalysis.of(image).computeHeightMap().toArray();
    assertThat(
            IntStream.range(0, pixels.length)
                .filter(i -> pressure[i] == 0)
                .map(i -> pixels[i])
                .distinct())
        .containsExactly(-1);
    double agreement =
        IntStream.range(0, pixels.length)
            .filter(i -> pressure[i] > 0.7 && Math.abs(expectedHeights[i]) > 0.5)
            .map(i -> expectedHeights[i] * actualHeights[i] > 0 ? 1 : 0)
            .average()
            .orElseThrow();
    assertThat(agreement).isGreaterThan(0.98);
  }

  @Test
  void higherPressureDarkensImage() {
    double baseline = averageMetric(1, 0, 1, LearnedGeneratorTest::computeMeanGrey);
    assertThat(averageMetric(0.6, 0, 1, LearnedGeneratorTest::computeMeanGrey))
        .isGreaterThan(baseline + 20);
    assertThat(averageMetric(1.4, 0, 1, LearnedGeneratorTest::computeMeanGrey))
        .isLessThan(baseline - 20);
  }

  @Test
  void drynessBreaksRidgesAndMoistureFillsValleys() {
    ToDoubleFunction<GreyImage> lightRidgeFraction = image -> computeLightFraction(image, 0);
    ToDoubleFunction<GreyImage> lightValleyFraction = image -> computeLightFraction(image, 4);
    assertThat(averageMetric(1, -0.9, 1, lightRidgeFraction))
        .isGreaterThan(averageMetric(1, 0, 1, lightRidgeFraction) + 0.15);
    assertThat(averageMetric(1, 0.9, 1, lightValleyFraction))
        .isLessThan(averageMetric(1, 0, 1, lightValleyFraction) - 0.15);
  }

  @Test
  void noiseIncreasesRoughness() {
    double baseline = averageMetric(1, 0, 1, LearnedGeneratorTest::measureRoughness);
    assertThat(averageMetric(1, 0, 0, LearnedGeneratorTest::measureRoughness))
        .isLessThan(0.8 * baseline);
    assertThat(averageMetric(1, 0, 12, LearnedGeneratorTest::measureRoughness))
        .isGreaterThan(1.5 * baseline);
  }

  @Test
  void rendersPoresAtInputPositions() {
    List<Point> pores = List.of(new Point(45, 40), new Point(63, 81), new Point(90, 58));
    ToDoubleFunction<List<Point>> greyAtPores =
        inputPores ->
            IntStream.range(0, 4)
                .mapToObj(
                    s ->
                        GENERATOR.render(
                            createStripes(128, 128, 1, 0, 1, inputPores), new Chance(s)))
                .flatMapToInt(i -> pores.stream().mapToInt(p -> i.get((int) p.x(), (int) p.y())))
                .average()
                .orElseThrow();
    assertThat(greyAtPores.applyAsDouble(pores))
        .isGreaterThan(greyAtPores.applyAsDouble(List.of()) + 30);
  }

  @Test
  void rendersAnyFrameSize() {
    for (int[] size : new int[][] {{1, 1}, {3, 70}, {65, 67}, {2000, 64}}) {
      GreyImage image =
          GENERATOR.render(createStripes(size[0], size[1], 1, 0, 1, List.of()), new Chance(1));
      assertThat(new int[] {image.width(), image.height()}).isEqualTo(size);
      assertThat(computeMeanGrey(image)).isLessThan(250);
    }
    assertThat(
            computeMeanGrey(
                GENERATOR.render(createStripes(64, 64, 0, 0, 1, List.of()), new Chance(1))))
        .isEqualTo(255);
  }

  @Test
  void outputIsIdenticalAcrossThreads() {
    Contact contact = createStripes(200, 160, 1, 0, 1, List.of());
    GreyImage expected = GENERATOR.render(contact, new Chance(7));
    assertThat(GENERATOR.render(contact, new Chance(8))).isNotEqualTo(expected);
    List<CompletableFuture<GreyImage>> futures =
        Arrays.stream(new int[4])
            .mapToObj(
                unused ->
                    CompletableFuture.supplyAsync(
                        () -> GENERATOR.render(contact, new Chance(7)),
                        task -> new Thread(task).start()))
            .toList();
    assertThat(futures).map(CompletableFuture::join).containsOnly(expected);
  }

  @Test
  void bundledModelIsSmallAndReportsFileChecksum() throws IOException {
    ByteSource file =
        Resources.asByteSource(Resources.getResource(TextureModel.class, "optical.safetensors"));
    assertThat(file.size()).isLessThan(2_000_000);
    assertThat(GENERATOR.modelChecksum()).contains(file.hash(Hashing.sha256()).toString());
  }

  @ParameterizedTest
  @ValueSource(strings = {"capacitive", "desktop"})
  void sensorPresetHasFrameOfItsModel(String name) {
    Recipe preset = Recipe.preset(name);
    FittedSensor sensor = TextureModel.getBundled(name).getFittedSensor().orElseThrow();
    assertThat(preset.width()).isEqualTo(sensor.width());
    assertThat(preset.height()).isEqualTo(sensor.height());
    assertThat(
            computeMeanGrey(Population.of(preset).impressions().findFirst().orElseThrow().image()))
        .isBetween(80.0, 230.0);
  }

  @Test
  void errorNamesInvalidOption() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new LearnedGenerator().with(Options.NONE.with("encoder", "gray-square")))
        .withMessageContaining("no option 'encoder'");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new LearnedGenerator().with(Options.NONE.with("model", "absent")))
        .withMessage("there is no model file absent");
  }
}
