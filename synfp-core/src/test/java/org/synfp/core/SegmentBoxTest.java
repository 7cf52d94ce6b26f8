package org.synfp.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Point;
import org.synfp.api.Template;

class SegmentBoxTest {
  private static final GreyImage IMAGE =
      GreyImage.of(4, 3, new byte[] {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12});

  /** The fingertip points left: the finger is rotated 90 degrees counter-clockwise. */
  private static final SegmentBox ROTATED = createBox(1, 1, 1, 0, 3, 1, 3, 0);

  private static SegmentBox createBox(double... values) {
    return new SegmentBox(
        new Point(values[0], values[1]),
        new Point(values[2], values[3]),
        new Point(values[4], values[5]),
        new Point(values[6], values[7]));
  }

  @Test
  void axisAlignedCropCopiesPixelsAndIsWhiteOutsideImage() {
    assertThat(createBox(2, 1, 4, 1, 2, 2, 4, 2).crop(IMAGE))
        .isEqualTo(GreyImage.of(3, 2, new byte[] {7, 8, -1, 11, 12, -1}));
  }

  @Test
  void rotatedCropIsUpright() {
    assertThat(ROTATED.crop(IMAGE)).isEqualTo(GreyImage.of(2, 3, new byte[] {6, 2, 7, 3, 8, 4}));
  }

  @Test
  void templateCropRotatesMinutiaeAndOmitsThoseOutsideBox() {
    Minutia inside = Minutia.of(3, 0, Math.PI, Minutia.Type.ENDING).withQuality(40);
    Minutia outside = Minutia.of(0, 0, 0, Minutia.Type.ENDING);

    assertThat(ROTATED.crop(Template.of(4, 3, List.of(outside, inside))).minutiae())
        .singleElement()
        .satisfies(
            minutia -> {
              assertThat(minutia.x()).isCloseTo(1, within(1e-9));
              assertThat(minutia.y()).isCloseTo(2, within(1e-9));
              assertThat(minutia.direction()).isCloseTo(Math.PI / 2, within(1e-9));
              assertThat(minutia.quality()).isEqualTo(40);
            });
  }

  @Test
  void invalidBoxesAreRejected() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SegmentBox.of(ROTATED.corners().subList(0, 3)))
        .withMessageContaining("4 corners, not 3");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> createBox(0, 0, 1e6, 0, 0, 9, 1e6, 9).crop(IMAGE))
        .withMessageContaining("maximum side length");
  }
}
