package org.synfp.core.contact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.synfp.api.Chance;
import org.synfp.api.Minutia;
import org.synfp.api.Point;
import org.synfp.api.Touch;
import org.synfp.core.anatomy.FingerParameters;
import org.synfp.core.anatomy.RidgePattern;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.synthesis.MasterPrint;

class JunctionChangesTest {
  private static final Touch TOUCH =
      new FingerTouch(
          MasterPrint.synthesize(
              new FingerParameters(RidgePattern.ARCH, true, false, new Point(110, 130), 9, 0, 3),
              new Chance(1)),
          1,
          new Chance(2));

  @Test
  void changeConnectsTipsAndUpdatesGroundTruth() {
    TouchProjection unchanged = projectTouch(TOUCH);
    TouchProjection changed = projectTouch(TOUCH.changeMinutiaTypes(1));

    int minutiaCount = unchanged.tips().size();
    assertThat(changed.getMinutiaIds()).isEqualTo(unchanged.getMinutiaIds());
    List<Minutia> before = unchanged.getTemplate().minutiae();
    List<Minutia> after = changed.getTemplate().minutiae();
    assertThat(
            IntStream.range(0, minutiaCount)
                .filter(i -> before.get(i).type() != after.get(i).type())
                .count())
        .isGreaterThan(3 * minutiaCount / 4);
    assertThat(countConnectedTips(unchanged, before)).isLessThan(minutiaCount / 4);
    assertThat(countConnectedTips(changed, before)).isGreaterThan(3 * minutiaCount / 4);
  }

  @Test
  void probabilityOutsideUnitIntervalIsRejected() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TOUCH.changeMinutiaTypes(1.5))
        .withMessage("probability must be from 0 to 1, not 1.5");
  }

  private static TouchProjection projectTouch(Touch touch) {
    return new TouchProjection((FingerTouch) touch, 240, 280);
  }

  /** Counts the tips that a straight ridge or valley joins to an adjacent one. */
  private static long countConnectedTips(TouchProjection projection, List<Minutia> minutiae) {
    FloatGrid heights = FloatGrid.of(projection.createContact().ridges());
    return IntStream.range(0, minutiae.size())
        .filter(
            i ->
                isConnected(heights, minutiae.get(i), projection.tips().get(i), 0.57)
                    || isConnected(heights, minutiae.get(i), projection.tips().get(i), -0.57))
        .count();
  }

  private static boolean isConnected(FloatGrid heights, Minutia minutia, Point tip, double turn) {
    double angle = minutia.direction() + Math.PI + turn;
    double sign = minutia.type() == Minutia.Type.ENDING ? 1 : -1;
    return IntStream.rangeClosed(0, 12)
        .mapToDouble(
            step ->
                heights.sample(tip.x() + step * Math.cos(angle), tip.y() - step * Math.sin(angle)))
        .allMatch(height -> sign * height > 0);
  }
}
