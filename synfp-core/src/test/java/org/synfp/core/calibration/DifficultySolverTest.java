package org.synfp.core.calibration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.synfp.core.calibration.CalibrationStatistic.DENSITY;
import static org.synfp.core.calibration.CalibrationStatistic.DETAIL_CORRELATION;
import static org.synfp.core.calibration.CalibrationStatistic.RIDGE_CORRELATION;
import static org.synfp.core.calibration.CalibrationStatistic.STRAIN;
import static org.synfp.core.calibration.CalibrationStatistic.TEXTURE_GENUINE;

import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.synfp.api.Options;
import org.synfp.core.parameter.RecipeParameter;

class DifficultySolverTest {
  private static final ToDoubleFunction<RecipeParameter> DEFAULTS =
      parameter -> parameter.getValue(Options.NONE);

  @Test
  void equalDistributionsKeepDefaults() {
    assertThat(DifficultySolver.solveParameters(DEFAULTS, statistic -> 0))
        .isNotEmpty()
        .allSatisfy(
            (parameter, value) -> assertThat(value).isEqualTo(DEFAULTS.applyAsDouble(parameter)));
  }

  @Test
  void lostDetailIsAttributedToSweat() {
    Map<RecipeParameter, Double> changes =
        solveChanges(
            Map.of(TEXTURE_GENUINE, -0.3, DETAIL_CORRELATION, -0.2, RIDGE_CORRELATION, -0.12));
    assertThat(changes.get(RecipeParameter.SWEAT)).isGreaterThan(0.15);
    assertThat(changes.get(RecipeParameter.SOIL)).isCloseTo(0, within(0.01));
    assertThat(changes.get(RecipeParameter.STRETCH)).isCloseTo(0, within(0.7));
  }

  @Test
  void strainIsAttributedToStretch() {
    Map<RecipeParameter, Double> changes =
        solveChanges(Map.of(STRAIN, 0.25, RIDGE_CORRELATION, -0.17));
    assertThat(changes.get(RecipeParameter.STRETCH)).isGreaterThan(2);
  }

  @Test
  void onlyPairsAreSolvedWithoutMates() {
    assertThat(
            DifficultySolver.solveParameters(
                DEFAULTS, statistic -> statistic == DENSITY ? 0.2 : Double.NaN))
        .containsOnlyKeys(RecipeParameter.PAIRS);
  }

  private static Map<RecipeParameter, Double> solveChanges(
      Map<CalibrationStatistic, Double> rankShifts) {
    Map<RecipeParameter, Double> values =
        DifficultySolver.solveParameters(
            DEFAULTS, statistic -> rankShifts.getOrDefault(statistic, 0.0));
    values.replaceAll((parameter, value) -> value - DEFAULTS.applyAsDouble(parameter));
    return values;
  }
}
