package org.synfp.torch.gan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.synfp.api.Chance;
import org.synfp.api.GreyImage;
import org.synfp.torch.gan.Augmentation.Filter;

class AugmentationTest {
  private static GreyImage createNoiseImage(int width, int height, long seed) {
    Chance random = new Chance(seed);
    byte[] pixels = new byte[width * height];
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] = (byte) random.bits();
    }
    return GreyImage.of(width, height, 1000, pixels);
  }

  private static IntStream augmentUniformImage(Augmentation augmentation) {
    byte[] uniformPixels = new byte[200 * 200];
    Arrays.fill(uniformPixels, (byte) 128);
    byte[] pixels =
        augmentation.apply(GreyImage.of(200, 200, uniformPixels), new Chance(1)).pixels();
    return IntStream.range(0, pixels.length).map(i -> pixels[i] & 0xff);
  }

  private static double computeRmsDeviation(Augmentation augmentation) {
    return Math.sqrt(
        augmentUniformImage(augmentation).map(g -> (g - 128) * (g - 128)).average().orElseThrow());
  }

  @Test
  void paperAugmentationsProduceTwelveDistinctImages() {
    GreyImage image = createNoiseImage(32, 32, 1);
    assertThat(Augmentation.PAPER.stream().map(a -> a.at(1000).apply(image, new Chance(1))))
        .hasSize(12)
        .doesNotHaveDuplicates()
        .doesNotContain(image);
  }

  @Test
  void noiseAmplitudeMatchesStrength() {
    assertThat(computeRmsDeviation(new Augmentation(Filter.GAUSSIAN_NOISE, 5)))
        .isCloseTo(12.75, withinPercentage(3));
    assertThat(computeRmsDeviation(new Augmentation(Filter.ADDITIVE_NOISE, 9)))
        .isCloseTo(22.95 / Math.sqrt(3), withinPercentage(3));
    for (int extreme : List.of(0, 255)) {
      assertThat(
              augmentUniformImage(new Augmentation(Filter.SALT_AND_PEPPER, 9))
                  .filter(g -> g == extreme)
                  .count())
          .isCloseTo(1800, withinPercentage(8));
    }
  }

  @Test
  void halvingResolutionHalvesNoiseAmplitude() {
    for (Filter filter :
        List.of(Filter.ADDITIVE_NOISE, Filter.GAUSSIAN_NOISE, Filter.SALT_AND_PEPPER)) {
      Augmentation unscaled = new Augmentation(filter, 9);
      assertThat(computeRmsDeviation(unscaled.at(500)))
          .isCloseTo(computeRmsDeviation(unscaled) / 2, withinPercentage(6));
    }
  }

  @Property(tries = 30, seed = "1")
  void medianFilterReturnsMedianOfWindow(
      @ForAll @IntRange(min = 1, max = 12) int width,
      @ForAll @IntRange(max = 4) int radius,
      @ForAll long seed) {
    GreyImage image = createNoiseImage(width, 7, seed);
    int windowSize = 2 * radius + 1;
    GreyImage filtered = new Augmentation(Filter.MEDIAN, windowSize).apply(image, new Chance(1));
    for (int pixelIndex = 0; pixelIndex < width * 7; pixelIndex++) {
      int x = pixelIndex % width;
      int y = pixelIndex / width;
      int[] window =
          IntStream.range(0, windowSize * windowSize)
              .map(
                  i ->
                      image.get(
                          Math.max(0, Math.min(width - 1, x + i % windowSize - radius)),
                          Math.max(0, Math.min(6, y + i / windowSize - radius))))
              .sorted()
              .toArray();
      assertThat(filtered.get(x, y)).isEqualTo(window[window.length / 2]);
    }
  }

  @Test
  void samplerYieldsEachPatchUnchangedAugmentedAndFlipped() {
    List<Augmentation> medians = List.of(new Augmentation(Filter.MEDIAN, 3));
    AugmentedPatchSampler patchSampler =
        new AugmentedPatchSampler(
            List.of(createNoiseImage(8, 8, 1), createNoiseImage(8, 8, 2)), medians, new Chance(1));
    assertThat(patchSampler.sampleBatch(0, 100).stream().distinct()).hasSize(8);
  }
}
