package org.synfp.encoding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.synfp.api.GreyImage;

class ColourImageTest {
  private static GreyImage createNoise(int width, long seed) {
    byte[] pixels = new byte[width * 7];
    new Random(seed).nextBytes(pixels);
    return GreyImage.of(width, 7, pixels);
  }

  @Test
  void imageIoReadsEachPlaneBack() throws IOException {
    List<GreyImage> planes = List.of(createNoise(13, 1), createNoise(13, 2), createNoise(13, 3));
    byte[] png = new ColourImage(planes.get(0), planes.get(1), planes.get(2)).toPng();

    BufferedImage decoded = ImageIO.read(new ByteArrayInputStream(png));
    for (int i = 0; i < 3 * 13 * 7; i++) {
      int x = i / 3 % 13;
      int y = i / 3 / 13;
      assertThat(decoded.getRaster().getSample(x, y, i % 3)).isEqualTo(planes.get(i % 3).get(x, y));
    }
  }

  @Test
  void rejectsPlanesOfDifferentSizes() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new ColourImage(createNoise(4, 1), createNoise(4, 1), createNoise(5, 1)));
  }
}
