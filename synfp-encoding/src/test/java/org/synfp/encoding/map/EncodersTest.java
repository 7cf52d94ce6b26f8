package org.synfp.encoding.map;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.synfp.api.Minutia.Type.BIFURCATION;
import static org.synfp.api.Minutia.Type.ENDING;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.synfp.api.Encoder;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Options;
import org.synfp.api.Plugins;
import org.synfp.api.Template;

class EncodersTest {
  private static final Options PUBLISHED = Options.NONE.with("sizes", "published");

  /** Each marker's geometry is given as its left, top, width, height and area. */
  @ParameterizedTest
  @CsvSource({
    "directed-line,     paper,     0,  50 48 15 4 60",
    "directed-line,     paper,     90, 48 36 4 15 60",
    "directed-line,     published, 0,  50 49 14 3 42",
    "pointing-minutiae, paper,     0,  47 47 18 7 93",
    "pointing-minutiae, published, 0,  47 47 17 6 69",
    "gray-square,       paper,     90, 44 44 13 13 169",
    "gray-square,       published, 90, 44 44 12 12 144"
  })
  void markersHaveExpectedSizes(
      String encoderName, String sizes, int degrees, String expectedGeometry) {
    assertThat(
            measureMarker(
                renderMinutia(encoderName, Options.NONE.with("sizes", sizes), degrees, ENDING)))
        .isEqualTo(expectedGeometry);
  }

  @ParameterizedTest
  @ValueSource(strings = {"directed-line", "pointing-minutiae"})
  void endingsAreBlackAndBifurcationsAreWhite(String encoderName) {
    assertThat(renderMinutia(encoderName, Options.NONE, 45, ENDING).get(58, 42)).isZero();
    assertThat(renderMinutia(encoderName, Options.NONE, 45, BIFURCATION).get(58, 42))
        .isEqualTo(255);
    assertThat(renderMinutia(encoderName, Options.NONE, 45, ENDING).get(58, 58)).isEqualTo(128);
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "270, 32", "180, 64", "90, 96", "1, 127"})
  void greyLevelIncreasesClockwise(int degrees, int expectedLevel) {
    assertThat(renderMinutia("gray-square", PUBLISHED, degrees, ENDING).get(50, 50))
        .isEqualTo(expectedLevel);
    assertThat(renderMinutia("gray-square", PUBLISHED, degrees, BIFURCATION).get(50, 50))
        .isEqualTo(128 + expectedLevel);
  }

  @ParameterizedTest
  @ValueSource(strings = {"directed-line", "pointing-minutiae", "gray-square"})
  void oppositeDirectionRotatesMarkerBy180Degrees(String encoderName) {
    assertThat(renderMinutia(encoderName, PUBLISHED.with("direction", "opposite"), 30, ENDING))
        .isEqualTo(renderMinutia(encoderName, PUBLISHED, 210, ENDING));
  }

  @Test
  void markersAreClippedToImageAndScaledToResolution() {
    List<Minutia> minutiae =
        List.of(Minutia.of(0, 99, 0, ENDING), Minutia.of(-1e12, 1e12, 0, ENDING));
    GreyImage map =
        Plugins.find(Encoder.class, "gray-square").encode(Template.of(100, 100, 1000, minutiae));
    assertThat(measureMarker(map)).isEqualTo("0 86 13 14 182");
  }

  @Test
  void encoderRejectsInvalidOptionValue() {
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> renderMinutia("gray-square", Options.NONE.with("sizes", "big"), 0, ENDING))
        .withMessage("option 'sizes' must be paper or published, not 'big'");
  }

  private static GreyImage renderMinutia(
      String encoderName, Options options, int degrees, Minutia.Type type) {
    Minutia minutia = Minutia.of(50, 50, Math.toRadians(degrees), type);
    return Plugins.find(Encoder.class, encoderName)
        .with(options)
        .encode(Template.of(100, 100, List.of(minutia)));
  }

  private static String measureMarker(GreyImage map) {
    int[] markerIndices =
        IntStream.range(0, 10_000).filter(i -> map.get(i % 100, i / 100) != 128).toArray();
    var xStatistics = Arrays.stream(markerIndices).map(i -> i % 100).summaryStatistics();
    var yStatistics = Arrays.stream(markerIndices).map(i -> i / 100).summaryStatistics();
    return IntStream.of(
            xStatistics.getMin(),
            yStatistics.getMin(),
            xStatistics.getMax() - xStatistics.getMin() + 1,
            yStatistics.getMax() - yStatistics.getMin() + 1,
            markerIndices.length)
        .mapToObj(Integer::toString)
        .collect(Collectors.joining(" "));
  }
}
