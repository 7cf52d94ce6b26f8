package org.synfp.eval.extraction;

import org.synfp.api.Minutia;

/**
 * Counts of minutiae by outcome, and sums of errors over their pairs.
 *
 * @param typedCount the number of pairs whose detection has a type
 */
public record MinutiaTally(
    long pairCount,
    long missedCount,
    long falseCount,
    long ignoredCount,
    long typedCount,
    long correctTypeCount,
    double distanceSum,
    double angleSum,
    double offsetSumX,
    double offsetSumY) {
  static final MinutiaTally EMPTY = ofUnpaired(0, 0, 0);
  static final MinutiaTally MISSED = ofUnpaired(1, 0, 0);
  static final MinutiaTally FALSE = ofUnpaired(0, 1, 0);
  static final MinutiaTally IGNORED = ofUnpaired(0, 0, 1);

  private static MinutiaTally ofUnpaired(int missedCount, int falseCount, int ignoredCount) {
    return new MinutiaTally(0, missedCount, falseCount, ignoredCount, 0, 0, 0, 0, 0, 0);
  }

  static MinutiaTally ofPair(MinutiaPairing.Pair pair) {
    Minutia.Type type = pair.detection().type();
    return new MinutiaTally(
        1,
        0,
        0,
        0,
        type == Minutia.Type.OTHER ? 0 : 1,
        type == pair.truth().type() ? 1 : 0,
        pair.computeDistance(),
        pair.computeAngleDegrees(),
        pair.getOffsetX(),
        pair.getOffsetY());
  }

  MinutiaTally plus(MinutiaTally other) {
    return new MinutiaTally(
        pairCount + other.pairCount,
        missedCount + other.missedCount,
        falseCount + other.falseCount,
        ignoredCount + other.ignoredCount,
        typedCount + other.typedCount,
        correctTypeCount + other.correctTypeCount,
        distanceSum + other.distanceSum,
        angleSum + other.angleSum,
        offsetSumX + other.offsetSumX,
        offsetSumY + other.offsetSumY);
  }
}
