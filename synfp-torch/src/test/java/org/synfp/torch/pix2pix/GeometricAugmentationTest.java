package org.synfp.torch.pix2pix;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.synfp.api.Chance;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Template;

class GeometricAugmentationTest {
  @Test
  void everyAugmentationKeepsMinutiaOnItsRidge() {
    // A ridge that ends at (30, 70), and runs from there up and to the right.
    byte[] pixels = new byte[100 * 120];
    Arrays.fill(pixels, (byte) 255);
    for (int offset = 0; offset < 25; offset++) {
      for (int k = 0; k < 9; k++) {
        pixels[(70 - offset + k / 3 - 1) * 100 + 30 + offset + k % 3 - 1] = 0;
      }
    }
    GreyImage image = GreyImage.of(100, 120, pixels);
    Template template =
        Template.of(100, 120, List.of(Minutia.of(30, 70, Math.PI / 4, Minutia.Type.ENDING)));
    Set<Long> directionsInDegrees = new HashSet<>();
    for (int k = 0; k < GeometricAugmentation.AUGMENTATION_COUNT; k++) {
      GeometricAugmentation augmentation =
          GeometricAugmentation.of(image, k, 128, 0, new Chance(1));
      GreyImage augmented = augmentation.apply(image);
      Minutia minutia = augmentation.apply(template).minutiae().get(0);
      directionsInDegrees.add(Math.round(Math.toDegrees(minutia.direction())));
      assertThat(getPixelAlongDirection(augmented, minutia, 0)).isLessThan(64);
      assertThat(getPixelAlongDirection(augmented, minutia, 30)).isLessThan(64);
      assertThat(getPixelAlongDirection(augmented, minutia, -5)).isEqualTo(255);
    }
    assertThat(directionsInDegrees).hasSize(18).contains(25L, 45L, 65L, 115L, 135L, 155L);
  }

  @Test
  void marginMovesCropBeyondImageByAtMostMargin() {
    GreyImage image = GreyImage.of(100, 160, new byte[100 * 160]);
    Chance random = new Chance(1);
    List<GeometricAugmentation> crops =
        Stream.generate(() -> GeometricAugmentation.of(image, 0, 128, 5, random))
            .limit(500)
            .toList();

    assertThat(crops.stream().mapToDouble(GeometricAugmentation::centreX).summaryStatistics())
        .extracting("min", "max")
        .containsExactly(44.5, 54.5);
    assertThat(crops.stream().mapToDouble(GeometricAugmentation::centreY).summaryStatistics())
        .extracting("min", "max")
        .containsExactly(58.5, 100.5);
  }

  private static int getPixelAlongDirection(GreyImage image, Minutia minutia, double distance) {
    return image.get(
        (int) Math.round(minutia.x() + distance * Math.cos(minutia.direction())),
        (int) Math.round(minutia.y() - distance * Math.sin(minutia.direction())));
  }
}
