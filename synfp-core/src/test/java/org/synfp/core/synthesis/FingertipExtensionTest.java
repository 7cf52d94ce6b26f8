package org.synfp.core.synthesis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.synfp.api.Chance;
import org.synfp.api.Minutia;
import org.synfp.api.Options;
import org.synfp.core.anatomy.FingerParameters;
import org.synfp.core.anatomy.RidgePattern;

class FingertipExtensionTest {
  private static FingerParameters sampleParameters(RidgePattern pattern, Chance random) {
    return FingerParameters.sample(
        Options.NONE.with("wear", 2), 2, pattern, random.derive(1), random.derive(2));
  }

  @ParameterizedTest
  @EnumSource(names = {"ARCH", "LEFT_LOOP", "DOUBLE_LOOP"})
  void containsThePadWithItsSurfaceAndMinutiaIds(RidgePattern pattern) {
    Chance random = new Chance(pattern.name().length());
    FingerParameters parameters = sampleParameters(pattern, random);
    MasterPrint pad = MasterPrint.synthesize(parameters, random.derive("pair"), random);
    MasterPrint whole = MasterPrint.synthesizeWhole(parameters, random.derive("pair"), random);
    int margin = (int) (whole.centre().x() - pad.centre().x());

    assertThat(whole.size().x()).isGreaterThan(4 * pad.padRadii().x());
    assertThat(whole.size().y()).isGreaterThan(whole.centre().y() + whole.jointOffset() + 300);
    assertThat(countDifferences(pad.surface().copyHeights(), whole.surface().copyHeights(), margin))
        .isZero();
    assertThat(
            countDifferences(pad.surface().copyChannel(1), whole.surface().copyChannel(1), margin))
        .isZero();
    Map<Integer, Minutia> expected = new LinkedHashMap<>();
    pad.minutiaeById()
        .forEach(
            (id, minutia) -> {
              if (Math.abs(minutia.x() - pad.centre().x()) < pad.centre().x() - 18
                  && minutia.y() < pad.size().y() - 18) {
                expected.put(id, MasterPrint.translate(minutia, margin, 0));
              }
            });
    assertThat(expected).hasSizeGreaterThan(30);
    assertThat(whole.minutiaeById())
        .containsAllEntriesOf(expected)
        .hasSizeGreaterThan(expected.size() + 20);
  }

  @Test
  void ridgesCrossTheSidesOfThePadWithoutASeamOfMinutiae() {
    int seamCount = 0;
    int innerCount = 0;
    for (int seed = 0; seed < 6; seed++) {
      Chance random = new Chance(seed);
      FingerParameters parameters = sampleParameters(RidgePattern.RIGHT_LOOP, random);
      MasterPrint whole = MasterPrint.synthesizeWhole(parameters, random.derive("pair"), random);
      // The pad's rectangle has the same margin at its top as at its sides.
      double padHalfWidth =
          whole.centre().y() - (int) whole.padRadii().y() + (int) whole.padRadii().x();
      for (Minutia minutia : whole.minutiaeById().values()) {
        double distance = Math.abs(minutia.x() - whole.centre().x());
        seamCount += Math.abs(distance - padHalfWidth) < 12 ? 1 : 0;
        innerCount += Math.abs(distance - 100) < 12 ? 1 : 0;
      }
    }
    assertThat(seamCount).isBetween(innerCount / 3, 3 * innerCount / 2);
  }

  private static int countDifferences(RidgeHeightMap pad, RidgeHeightMap whole, int margin) {
    int count = 0;
    for (int y = 0; y < pad.height - 8; y++) {
      for (int x = 8; x < pad.width - 8; x++) {
        count += pad.get(x, y) == whole.get(x + margin, y) ? 0 : 1;
      }
    }
    return count;
  }
}
