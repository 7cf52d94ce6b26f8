package org.synfp.core.appearance;

import org.synfp.core.math.FloatGrid;

/**
 * The skin condition in one impression, in standard deviations of typical impressions.
 *
 * @param pressure the mean pressure
 * @param moisture the mean moisture
 * @param localPressure each cell's difference from the mean, excluding the fall-off at the boundary
 * @param localMoisture each cell's difference from the mean
 * @param noise the contact's noise
 */
record SkinCondition(
    double pressure,
    double moisture,
    FloatGrid localPressure,
    FloatGrid localMoisture,
    double noise) {
  /** The standard deviations of log pressure and of moisture in typical impressions. */
  private static final double PRESSURE_SIGMA = 0.18;

  private static final double MOISTURE_SIGMA = 0.3;

  static SkinCondition of(CellRegion print, FloatGrid pressure, FloatGrid moisture, double noise) {
    double meanPressure =
        Math.max(PixelPipeline.CONTACT_THRESHOLD, print.computeInteriorMean(pressure));
    double meanMoisture = print.computeInteriorMean(moisture);
    return new SkinCondition(
        StrictMath.log(meanPressure) / PRESSURE_SIGMA,
        meanMoisture / MOISTURE_SIGMA,
        pressure.zip(
            print.interior(),
            (value, interior) -> interior * (value / meanPressure - 1) / PRESSURE_SIGMA),
        moisture.map(value -> (value - meanMoisture) / MOISTURE_SIGMA),
        noise);
  }
}
