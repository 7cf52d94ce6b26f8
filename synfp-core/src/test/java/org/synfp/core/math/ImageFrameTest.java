package org.synfp.core.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Point;
import org.synfp.api.Template;
import org.synfp.encoding.Templates;

class ImageFrameTest {
  @Property(seed = "1", tries = 50)
  void templateEqualsResampledTemplate(
      @ForAll @IntRange(min = 250, max = 1000) int ppi,
      @ForAll @IntRange(min = 32, max = 3200) int width,
      @ForAll @IntRange(min = 32, max = 3200) int height) {
    Template template =
        Template.of(
            width,
            height,
            List.of(
                Minutia.of(0, 0, 1, Minutia.Type.ENDING),
                Minutia.of(width - 1, height - 1, 2, Minutia.Type.BIFURCATION)));
    assertThat(ImageFrame.ofStandardSize(width, height, ppi).mapTemplate(template))
        .isEqualTo(Templates.resample(template, ppi));
  }

  @Property(seed = "2", tries = 40)
  void exactImageSizeIsKept(
      @ForAll @IntRange(min = 250, max = 1000) int ppi,
      @ForAll @IntRange(min = 32, max = 64) int width,
      @ForAll @IntRange(min = 32, max = 64) int height) {
    ImageFrame frame = ImageFrame.ofImageSize(width, height, ppi);
    GreyImage standard =
        GreyImage.of(
            frame.standardWidth(),
            frame.standardHeight(),
            new byte[frame.standardWidth() * frame.standardHeight()]);
    assertThat(List.of(frame.mapImage(standard), frame.mapMask(standard)))
        .containsOnly(GreyImage.of(width, height, ppi, new byte[width * height]));
  }

  @Test
  void pointsBeyondAnExactImageSizeAreRemoved() {
    ImageFrame frame = ImageFrame.ofImageSize(33, 33, 1000);
    assertThat(frame.mapPoints(List.of(new Point(15, 0), new Point(16.2, 0))))
        .containsExactly(new Point(30.5, 0.5));
  }

  /** The value of the field is its x coordinate, so each pixel shows where it was sampled. */
  @Property(seed = "3", tries = 40)
  void fieldsAreAlignedWithCoordinates(@ForAll @IntRange(min = 250, max = 1000) int ppi) {
    ImageFrame frame = ImageFrame.ofStandardSize(64, 32, ppi);
    FloatGrid ramp = FloatGrid.of(64, 32, (x, y) -> x);
    FloatGrid smooth = frame.mapGrid(ramp);
    FloatGrid nearest = FloatGrid.of(frame.mapNearest(ramp.toScalarField()));
    for (int x = 4; x < frame.imageWidth() - 4; x++) {
      assertThat(frame.mapCoordinate(smooth.at(x, 8))).isCloseTo(x, within(0.03));
      assertThat(frame.mapCoordinate(nearest.at(x, 8)))
          .isCloseTo(x, within(frame.scale() / 2 + 1e-6));
    }
  }

  /** Point sampling would keep the amplitude of 100 at an aliased frequency. */
  @Test
  void frequencyAboveNyquistIsAttenuated() {
    ImageFrame frame = ImageFrame.ofStandardSize(64, 32, 250);
    FloatGrid wave = FloatGrid.of(64, 32, (x, y) -> 128 + 100 * Math.cos(0.85 * Math.PI * x));
    byte[] pixels = new byte[wave.values.length];
    VectorOps.toBytes(wave.values.clone(), pixels, 0);
    FloatGrid field = frame.mapGrid(wave);
    GreyImage image = frame.mapImage(GreyImage.of(64, 32, pixels));
    assertThat(IntStream.range(4, 28))
        .allMatch(x -> Math.abs(field.at(x, 8) - 128) < 5 && Math.abs(image.get(x, 8) - 128) < 5);
  }

  @Test
  void frameAboveALimitIsRejected() {
    ImageFrame.ofStandardSize(3200, 3200, 508).validateLimits();
    ImageFrame.ofStandardSize(2000, 2000, 1000).validateLimits();
    ImageFrame.ofImageSize(3200, 3200, 1000).validateLimits();
    assertThatIllegalArgumentException()
        .isThrownBy(ImageFrame.ofStandardSize(2001, 2000, 1000)::validateLimits)
        .withMessageContainingAll("4002x4000", "16000000");
    assertThatIllegalArgumentException()
        .isThrownBy(ImageFrame.ofImageSize(32, 1601, 250)::validateLimits)
        .withMessageContainingAll("64x3202", "3200");
  }
}
