package org.synfp.eval.metrics;

/**
 * How well an extractor's detections agree with the true minutiae. Lengths are in pixels at 500
 * ppi. A mean is over the pairs of a detection and a true minutia, and NaN if there is none.
 *
 * @param precision the fraction of the detections that are paired, without the ignored ones
 * @param recall the fraction of the true minutiae that are paired
 * @param ignoredCount the number of detections of real minutiae that the ground truth omits
 * @param meanDistance the mean distance between the two minutiae of a pair
 * @param meanAngleDegrees the mean absolute difference between their directions
 * @param meanOffsetX the mean of the detection's x minus the true x
 * @param meanOffsetY the same for y
 * @param correctType the fraction of the pairs with equal types, of those whose detection has one
 */
public record ExtractionMetrics(
    Rate precision,
    Rate recall,
    long ignoredCount,
    double meanDistance,
    double meanAngleDegrees,
    double meanOffsetX,
    double meanOffsetY,
    Rate correctType) {
  /** The harmonic mean of precision and recall; NaN without detections and true minutiae. */
  public double f1() {
    return 2.0 * recall.count() / (precision.trials() + recall.trials());
  }
}
