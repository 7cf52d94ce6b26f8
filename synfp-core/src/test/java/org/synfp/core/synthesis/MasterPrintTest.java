package org.synfp.core.synthesis;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.synfp.api.Chance;
import org.synfp.api.Minutia;
import org.synfp.api.Point;
import org.synfp.core.anatomy.FingerOrientationField;
import org.synfp.core.anatomy.FingerParameters;
import org.synfp.core.anatomy.RidgePattern;

class MasterPrintTest {
  private static final int SIZE = 240;
  private static final FingerParameters WHORL =
      new FingerParameters(RidgePattern.WHORL, true, false, new Point(64, 64), 9, 0, 1);

  @Test
  void scarChangesNoIdOfOtherMinutiae() {
    Map<Integer, Minutia> undamaged = synthesizeMinutiae(List.of());
    Minutia occluded = undamaged.get(2);
    LinearDefect scar =
        new LinearDefect(new Point(occluded.x(), occluded.y()), 1, 0, 20, 4, 0, 2, 0);

    assertThat(synthesizeMinutiae(List.of(scar)))
        .doesNotContainKey(2)
        .hasSizeGreaterThan(5)
        .isEqualTo(Maps.filterValues(undamaged, minutia -> !scar.occludesMinutia(minutia)));
  }

  private static Map<Integer, Minutia> synthesizeMinutiae(List<SkinDefect> defects) {
    FingerOrientationField field =
        FingerOrientationField.sample(
            WHORL, SIZE, SIZE, MasterPrint.STEP, new Chance(0), new Chance(1));
    RidgePatternSynthesizer synthesizer =
        new RidgePatternSynthesizer(field.orientations(), field.orientations().map(angle -> 9));
    synthesizer.growRidges(field.cores(), new Chance(2));
    return MasterPrint.fromHeightMap(
            WHORL.padRadii(), synthesizer.toHeightMap(SIZE, SIZE), field, defects, 1, new Chance(3))
        .minutiaeById();
  }
}
