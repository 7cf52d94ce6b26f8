package org.synfp.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntBinaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.synfp.api.GreyImage;
import org.synfp.core.Impression;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.support.HorizontalFlip;
import org.synfp.encoding.Images;
import org.synfp.eval.Audit.Entry;
import org.synfp.eval.Audit.Status;
import org.synfp.eval.process.ExternalProgram;

/**
 * Tests the audit with real matchers, on transformed copies of "real" prints that are submitted as
 * synthetic.
 */
@EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
class TransformedCopyAuditTest {
  private static final List<GreyImage> MATES =
      Population.of(
              Recipe.preset("easy")
                  .withGenerator("gabor")
                  .withSubjects(1)
                  .withFingers(1)
                  .withImpressions(2))
          .impressions()
          .map(Impression::image)
          .toList();

  @ParameterizedTest
  @ValueSource(strings = {"sourceafis", "nbis"})
  void everyTransformedCopyIsFlagged(String matcherName) throws IOException {
    assumeTrue(!matcherName.equals("nbis") || ExternalProgram.isInstalled("bozorth3"));
    assertCopiesAreFlagged(matcherName, MATES.get(0), MATES.get(1));
  }

  @Test
  void everyTransformedCopyOfRealPrintIsFlagged() throws IOException {
    Path real = Path.of(System.getProperty("synfp.shared", "absent"), "prints/crossmatch");
    assumeTrue(Files.exists(real));
    assertCopiesAreFlagged(
        "sourceafis",
        Images.read(real.resolve("012_3_1.png")),
        Images.read(real.resolve("012_3_2.png")));
  }

  @Test
  void rejectsScaleMismatchThatPreventsCopyDetection() {
    GreyImage print = MATES.get(0);
    Prints real = Prints.of(Map.of("a", print));
    GreyImage halved =
        createImage(print.width() / 2, print.height() / 2, 500, (x, y) -> print.get(2 * x, 2 * y));
    for (GreyImage untagged : List.of(upscaleByTwo(print, 500), halved)) {
      assertThatIllegalArgumentException()
          .isThrownBy(
              () -> Evaluation.of("sourceafis").audit(Prints.of(Map.of("b", untagged)), real))
          .withMessageContaining("true resolution");
    }
  }

  private static void assertCopiesAreFlagged(String matcherName, GreyImage print, GreyImage mate)
      throws IOException {
    int width = print.width();
    int height = print.height();
    Map<String, GreyImage> copies = new LinkedHashMap<>();
    copies.put("rotated", rotateImage(print, 0.6));
    copies.put("mirrored", HorizontalFlip.of(print));
    copies.put(
        "cropped", createImage(width, height * 4 / 5, 500, (x, y) -> print.get(x, y + height / 5)));
    copies.put("mate", mate);
    copies.put("1000 ppi", upscaleByTwo(print, 1000));
    copies.put(
        "scrap", createImage(70, 70, 500, (x, y) -> print.get(x + width / 2, y + height / 2)));
    copies.put("blank", createImage(200, 200, 500, (x, y) -> 255));

    Audit audit =
        Evaluation.of(matcherName).audit(Prints.of(copies), Prints.of(Map.of("real", print)));
    assertThat(audit.entries(Status.ANONYMOUS)).isEmpty();
    assertThat(audit.entries(Status.LINKABLE))
        .extracting(Entry::name)
        .startsWith("rotated", "mirrored", "cropped", "mate", "1000 ppi");
    assertThat(audit.entries().subList(0, 5).stream().filter(Entry::mirrored).map(Entry::name))
        .containsExactly("mirrored");
  }

  private static GreyImage upscaleByTwo(GreyImage print, int ppi) {
    return createImage(
        2 * print.width(), 2 * print.height(), ppi, (x, y) -> print.get(x / 2, y / 2));
  }

  private static GreyImage rotateImage(GreyImage print, double radians) {
    int width = print.width();
    int height = print.height();
    double cos = Math.cos(radians);
    double sin = Math.sin(radians);
    return createImage(
        width,
        height,
        500,
        (x, y) -> {
          int u = (int) (width / 2.0 + cos * (x - width / 2.0) - sin * (y - height / 2.0));
          int v = (int) (height / 2.0 + sin * (x - width / 2.0) + cos * (y - height / 2.0));
          return u < 0 || v < 0 || u >= width || v >= height ? 255 : print.get(u, v);
        });
  }

  private static GreyImage createImage(
      int width, int height, int ppi, IntBinaryOperator pixelFunction) {
    byte[] pixels = new byte[width * height];
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] = (byte) pixelFunction.applyAsInt(i % width, i / width);
    }
    return GreyImage.of(width, height, ppi, pixels);
  }
}
