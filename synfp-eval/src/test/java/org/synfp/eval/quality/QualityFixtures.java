package org.synfp.eval.quality;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.synfp.api.GreyImage;
import org.synfp.encoding.Images;

/**
 * Three generated prints, the last with heavy noise added, and NFIQ 2.3.0's output for them and for
 * a blank fourth image: {@code scores.csv} with {@code -F}, and {@code measures.csv} with {@code -F
 * -v}.
 */
final class QualityFixtures {
  static final Path DIRECTORY =
      Path.of("src/test/resources/org/synfp/eval/quality").toAbsolutePath();
  static final GreyImage BLANK = createImage(300, 400, (x, y) -> 255);
  static final List<GreyImage> PRINTS =
      IntStream.range(0, 3).mapToObj(QualityFixtures::readPrint).toList();

  private QualityFixtures() {}

  static GreyImage createImage(int width, int height, IntBinaryOperator greyFunction) {
    byte[] pixels = new byte[width * height];
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] = (byte) greyFunction.applyAsInt(i % width, i / width);
    }
    return GreyImage.of(width, height, pixels);
  }

  static double[] readRecordedScores() throws IOException {
    return Nfiq2Row.read(DIRECTORY.resolve("scores.csv")).stream()
        .mapToDouble(Nfiq2Row::score)
        .toArray();
  }

  private static GreyImage readPrint(int index) {
    try {
      return Images.read(DIRECTORY.resolve(index + ".png"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
