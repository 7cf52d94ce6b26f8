package org.synfp.core.render;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.synfp.api.Chance;
import org.synfp.api.Contact;
import org.synfp.api.GreyImage;
import org.synfp.core.Impression;
import org.synfp.core.Population;
import org.synfp.core.Recipe;

class RandomSensorGeneratorTest {
  private static final Impression IMPRESSION =
      Population.of(Recipe.preset("easy").withGenerator("random-sensor").withSize(96, 96))
          .impressions()
          .findFirst()
          .orElseThrow();

  @Test
  void ridgesAreDarkerThanValleysAtWidelyVaryingLevels() {
    Contact contact = IMPRESSION.contact();
    byte[] ridges = IMPRESSION.truth().ridges().pixels();
    DoubleSummaryStatistics valleyLevels = new DoubleSummaryStatistics();
    DoubleSummaryStatistics contrasts = new DoubleSummaryStatistics();

    for (int seed = 1; seed <= 40; seed++) {
      GreyImage image = new RandomSensorGenerator().render(contact, new Chance(seed));
      double valleyLevel = computeMeanLevel(image, ridges, false);
      valleyLevels.accept(valleyLevel);
      contrasts.accept(valleyLevel - computeMeanLevel(image, ridges, true));
    }

    assertThat(contrasts.getMin()).isBetween(3.0, 30.0);
    assertThat(contrasts.getMax()).isGreaterThan(100);
    assertThat(valleyLevels.getMin()).isLessThan(100);
    assertThat(valleyLevels.getMax()).isGreaterThan(220);
  }

  @Test
  void imageDependsOnlyOnContactAndSeed() {
    RandomSensorGenerator generator = new RandomSensorGenerator();
    Contact contact = IMPRESSION.contact();

    assertThat(generator.render(contact, new Chance(1)))
        .isEqualTo(generator.render(contact, new Chance(1)))
        .isNotEqualTo(generator.render(contact, new Chance(2)));
  }

  private static double computeMeanLevel(GreyImage image, byte[] ridges, boolean isRidge) {
    byte[] pixels = image.pixels();
    return IntStream.range(0, pixels.length)
        .filter(i -> (Byte.toUnsignedInt(ridges[i]) > 127) == isRidge)
        .map(i -> Byte.toUnsignedInt(pixels[i]))
        .average()
        .orElseThrow();
  }
}
