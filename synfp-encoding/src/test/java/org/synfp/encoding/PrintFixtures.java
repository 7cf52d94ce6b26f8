package org.synfp.encoding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Template;
import org.synfp.encoding.record.Compression;

/** Test fixtures for images and templates, and methods that compare them. */
public final class PrintFixtures {
  private PrintFixtures() {}

  /** Returns an image of concentric ridges whose physical period is independent of {@code ppi}. */
  public static GreyImage createRidgeImage(int width, int height, int ppi) {
    byte[] pixels = new byte[width * height];
    for (int i = 0; i < pixels.length; i++) {
      double radius = Math.hypot(i % width + 0.5, Math.floorDiv(i, width) + 0.5) * 500 / ppi;
      pixels[i] = (byte) Math.round(128 + 100 * Math.sin(radius * 0.7));
    }
    return GreyImage.of(width, height, ppi, pixels);
  }

  static Template createTemplate(long seed, int minutiaCount, int width, int height, int ppi) {
    Random random = new Random(seed);
    return Template.of(
        width,
        height,
        ppi,
        Stream.generate(
                () ->
                    Minutia.of(
                        random.nextDouble(width - 1),
                        random.nextDouble(height - 1),
                        random.nextDouble(7),
                        Minutia.Type.values()[random.nextInt(3)]))
            .limit(minutiaCount)
            .toList());
  }

  public static FingerRepresentation createFinger(int position) {
    return FingerRepresentation.of(createRidgeImage(90 + position, 100, 500))
        .with(createTemplate(position, 5, 90 + position, 100, 500))
        .withPosition(position);
  }

  public static Path writeFile(Path file, Format format, FingerRepresentation... views)
      throws IOException {
    Files.createDirectories(file.getParent());
    return Files.write(file, format.encode(List.of(views), Compression.DEFAULT));
  }

  public static double computePsnr(GreyImage a, GreyImage b) {
    assertThat(List.of(a.width(), a.height())).containsExactly(b.width(), b.height());
    byte[] first = a.pixels();
    byte[] second = b.pixels();
    double squaredErrorSum = 0;
    for (int i = 0; i < first.length; i++) {
      int error = (first[i] & 0xff) - (second[i] & 0xff);
      squaredErrorSum += error * error;
    }
    return 10 * Math.log10(255.0 * 255 * first.length / squaredErrorSum);
  }

  public static void assertClose(
      Template actual, Template expected, double pixelTolerance, double degreeTolerance) {
    assertThat(List.of(actual.width(), actual.height(), actual.ppi()))
        .containsExactly(expected.width(), expected.height(), expected.ppi());
    assertThat(actual.minutiae())
        .zipSatisfy(
            expected.minutiae(),
            (a, b) -> {
              assertThat(a.x()).isCloseTo(b.x(), within(pixelTolerance));
              assertThat(a.y()).isCloseTo(b.y(), within(pixelTolerance));
              assertThat(Math.IEEEremainder(Math.toDegrees(a.direction() - b.direction()), 360))
                  .isCloseTo(0, within(degreeTolerance));
            });
  }
}
