package org.synfp.core.calibration;

import static org.synfp.core.math.FloatGrid.clamp;

import com.google.common.collect.ImmutableList;
import java.util.function.ToDoubleBiFunction;
import org.synfp.core.parameter.RecipeParameter;

/**
 * Updates one recipe parameter from the statistic that it mainly affects.
 *
 * @param discrepancy the signed difference of the real distribution from the synthetic one
 * @param gain the approximate parameter change that removes a discrepancy of 1
 * @param multiplicative whether {@code gain} applies to the parameter's logarithm
 */
record CalibrationRule(
    RecipeParameter parameter,
    CalibrationStatistic statistic,
    ToDoubleBiFunction<EmpiricalDistribution, EmpiricalDistribution> discrepancy,
    double gain,
    boolean multiplicative) {
  static final ImmutableList<CalibrationRule> RULES =
      ImmutableList.of(
          createMultiplicative(
              RecipeParameter.PERIOD,
              CalibrationStatistic.PERIOD,
              CalibrationRule::computeLogMeanRatio,
              1.1),
          createMultiplicative(
              RecipeParameter.VARIETY,
              CalibrationStatistic.PERIOD,
              CalibrationRule::computeLogVariationRatio,
              0.4),
          createMultiplicative(
              RecipeParameter.WIDTH,
              CalibrationStatistic.WIDTH,
              CalibrationRule::computeLogMeanRatio,
              1.3),
          createMultiplicative(
              RecipeParameter.HEIGHT,
              CalibrationStatistic.HEIGHT,
              CalibrationRule::computeLogMeanRatio,
              1.3),
          createAdditive(
              RecipeParameter.AIM_X,
              CalibrationStatistic.CENTRE_X,
              CalibrationRule::computeMeanDifference,
              1.3),
          createAdditive(
              RecipeParameter.AIM_Y,
              CalibrationStatistic.CENTRE_Y,
              CalibrationRule::computeMeanDifference,
              1.3),
          createMultiplicative(
              RecipeParameter.SHIFT,
              CalibrationStatistic.STRAY,
              CalibrationRule::computeLogMeanRatio,
              0.9),
          createAdditive(
              RecipeParameter.TILT,
              CalibrationStatistic.CORE_DROP,
              CalibrationRule::computeMeanDifference,
              0.8),
          createMultiplicative(
              RecipeParameter.ROTATION,
              CalibrationStatistic.ROTATION,
              CalibrationRule::computeLogMeanRatio,
              1),
          createMultiplicative(
              RecipeParameter.ROLL,
              CalibrationStatistic.ROLL,
              CalibrationRule::computeLogMeanRatio,
              1),
          createMultiplicative(
              RecipeParameter.PITCH,
              CalibrationStatistic.PITCH,
              CalibrationRule::computeLogMeanRatio,
              1),
          createAdditive(
              RecipeParameter.AREA_SPREAD,
              CalibrationStatistic.AREA_CHANGE,
              CalibrationRule::computeMeanDifference,
              1.2),
          createAdditive(
              RecipeParameter.PERSISTENCE,
              CalibrationStatistic.GREY_CHANGE,
              CalibrationRule::computeLogMeanRatio,
              -0.6));

  /** The rules for the dispersion of the scores, which apply once the geometry is fitted. */
  static final ImmutableList<CalibrationRule> DISPERSION_RULES =
      ImmutableList.of(
          createAdditive(
              RecipeParameter.CARELESSNESS,
              CalibrationStatistic.GENUINE,
              EmpiricalDistribution::computeRankDispersion,
              2.5),
          createAdditive(
              RecipeParameter.CARELESSNESS,
              CalibrationStatistic.TEXTURE_GENUINE,
              EmpiricalDistribution::computeRankDispersion,
              0.5));

  private static CalibrationRule createMultiplicative(
      RecipeParameter parameter,
      CalibrationStatistic statistic,
      ToDoubleBiFunction<EmpiricalDistribution, EmpiricalDistribution> discrepancy,
      double gain) {
    return new CalibrationRule(parameter, statistic, discrepancy, gain, true);
  }

  private static CalibrationRule createAdditive(
      RecipeParameter parameter,
      CalibrationStatistic statistic,
      ToDoubleBiFunction<EmpiricalDistribution, EmpiricalDistribution> discrepancy,
      double gain) {
    return new CalibrationRule(parameter, statistic, discrepancy, gain, false);
  }

  /**
   * Returns {@code value} after the fraction {@code stepSize} of the full correction, or unchanged
   * if either set has too few values of the statistic.
   */
  double updateValue(
      double value, PrintSetStatistics real, PrintSetStatistics synthetic, double stepSize) {
    double change =
        stepSize
            * gain
            * discrepancy.applyAsDouble(
                real.getDistribution(statistic), synthetic.getDistribution(statistic));
    if (!Double.isFinite(change)) {
      return value;
    }
    double updated = multiplicative ? value * StrictMath.exp(clamp(change, -1, 1)) : value + change;
    return clamp(updated, parameter.min, parameter.max);
  }

  private static double computeMeanDifference(
      EmpiricalDistribution real, EmpiricalDistribution synthetic) {
    return real.mean() - synthetic.mean();
  }

  private static double computeLogMeanRatio(
      EmpiricalDistribution real, EmpiricalDistribution synthetic) {
    return StrictMath.log(real.mean() / synthetic.mean());
  }

  private static double computeLogVariationRatio(
      EmpiricalDistribution real, EmpiricalDistribution synthetic) {
    return StrictMath.log(real.estimateStandardDeviation() / synthetic.estimateStandardDeviation())
        - computeLogMeanRatio(real, synthetic);
  }
}
