package org.synfp.core.calibration;

import static org.synfp.core.calibration.CalibrationStatistic.DENSITY;
import static org.synfp.core.calibration.CalibrationStatistic.DETAIL_CORRELATION;
import static org.synfp.core.calibration.CalibrationStatistic.GENUINE;
import static org.synfp.core.calibration.CalibrationStatistic.GREY_DEVIATION;
import static org.synfp.core.calibration.CalibrationStatistic.RIDGE_CORRELATION;
import static org.synfp.core.calibration.CalibrationStatistic.STRAIN;
import static org.synfp.core.calibration.CalibrationStatistic.TEXTURE_GENUINE;
import static org.synfp.core.calibration.CalibrationStatistic.TYPE_CHANGE;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.ImmutableDoubleArray;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.synfp.api.Options;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.parameter.RecipeParameter;

/**
 * Updates the parameters that set the matching difficulty. Each affects several statistics, so they
 * are solved together, by one Gauss-Newton step with a fixed Jacobian.
 *
 * <p>The step minimizes the weighted squared discrepancies, plus each parameter's squared distance
 * from its default. That penalty decides between causes that the statistics cannot tell apart.
 */
final class DifficultySolver {
  /** A statistic, and the discrepancy in its standard deviations that has a cost of 1. */
  private record Target(CalibrationStatistic statistic, double tolerance) {}

  /**
   * A parameter and its effects.
   *
   * @param tolerance the distance from the default that has a cost of 1
   * @param slopes the change of each of the {@link #TARGETS}, in standard deviations, per unit of
   *     the parameter. They were measured on {@code optical}; an error in them slows convergence.
   */
  private record Cause(RecipeParameter parameter, double tolerance, ImmutableDoubleArray slopes) {
    Cause(RecipeParameter parameter, double tolerance, double... slopes) {
      this(parameter, tolerance, ImmutableDoubleArray.copyOf(slopes));
    }
  }

  private static final ImmutableList<Target> TARGETS =
      ImmutableList.of(
          new Target(GENUINE, 0.07),
          new Target(TEXTURE_GENUINE, 0.15),
          new Target(RIDGE_CORRELATION, 0.2),
          new Target(DETAIL_CORRELATION, 0.3),
          new Target(STRAIN, 0.2),
          new Target(TYPE_CHANGE, 0.5),
          new Target(DENSITY, 0.25),
          new Target(GREY_DEVIATION, 0.12));

  private static final ImmutableList<Cause> CAUSES =
      ImmutableList.of(
          new Cause(RecipeParameter.STRETCH, 8, -0.08, -0.08, -0.17, -0.11, 0.25, 0, 0, 0),
          new Cause(RecipeParameter.SWEAT, 0.5, -0.4, -4, -1.6, -2.8, 0, 0.3, 0, 0),
          new Cause(RecipeParameter.TYPE_CHANGE, 0.2, -2.5, -1.2, -0.4, -0.5, 0, 8, 0, 0),
          new Cause(RecipeParameter.SOIL, 0.015, -5, -18, -12, -13, 0, 4, 0, 0),
          new Cause(RecipeParameter.MOISTURE, 0.1, -2, -2.5, -2, -1.5, 0, 1, 0, 2),
          new Cause(RecipeParameter.PAIRS, 1, 1.1, 0, 0, 0, 0, 0, 1.8, 0));

  private static final int SWEEP_COUNT = 100;

  /** The mean rank shift of a normal distribution that is moved by one standard deviation. */
  private static final double RANK_SHIFT_PER_SIGMA = 0.27;

  /** The discrepancies that the linear model predicts, in tolerances; NaN where unmeasured. */
  private final double[] residuals;

  private final Map<RecipeParameter, Double> values = new EnumMap<>(RecipeParameter.class);

  private DifficultySolver(ToDoubleFunction<CalibrationStatistic> rankShifts) {
    residuals =
        TARGETS.stream()
            .mapToDouble(
                target ->
                    rankShifts.applyAsDouble(target.statistic)
                        / (RANK_SHIFT_PER_SIGMA * target.tolerance))
            .toArray();
  }

  /**
   * Returns the parameter values that are predicted to remove the discrepancies. It omits the
   * parameters on which no measured statistic depends.
   *
   * @param rankShifts the {@linkplain EmpiricalDistribution#computeRankShift rank shift} of the
   *     real prints from those generated with {@code currentValues}, or NaN if it is unmeasured
   */
  static Map<RecipeParameter, Double> solveParameters(
      ToDoubleFunction<RecipeParameter> currentValues,
      ToDoubleFunction<CalibrationStatistic> rankShifts) {
    DifficultySolver solver = new DifficultySolver(rankShifts);
    for (int sweep = 0; sweep < SWEEP_COUNT; sweep++) {
      for (Cause cause : CAUSES) {
        solver.minimizeAlong(cause, currentValues.applyAsDouble(cause.parameter));
      }
    }
    return solver.values;
  }

  /** One step of coordinate descent, within the parameter's range. */
  private void minimizeAlong(Cause cause, double initialValue) {
    RecipeParameter parameter = cause.parameter;
    double value = values.getOrDefault(parameter, initialValue);
    double penalty = 1 / (cause.tolerance * cause.tolerance);
    double curvature = 0;
    double descent = penalty * (parameter.getValue(Options.NONE) - value);
    for (int i = 0; i < residuals.length; i++) {
      if (!Double.isNaN(residuals[i])) {
        descent += getSlope(cause, i) * residuals[i];
        curvature += getSlope(cause, i) * getSlope(cause, i);
      }
    }
    if (curvature == 0) {
      return; // No measured statistic depends on the parameter.
    }
    double updated =
        FloatGrid.clamp(value + descent / (curvature + penalty), parameter.min, parameter.max);
    for (int i = 0; i < residuals.length; i++) {
      residuals[i] -= getSlope(cause, i) * (updated - value);
    }
    values.put(parameter, updated);
  }

  private static double getSlope(Cause cause, int targetIndex) {
    return cause.slopes.get(targetIndex) / TARGETS.get(targetIndex).tolerance;
  }
}
