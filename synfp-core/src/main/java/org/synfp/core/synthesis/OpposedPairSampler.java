package org.synfp.core.synthesis;

import java.util.List;
import java.util.function.ToDoubleFunction;
import org.synfp.api.Chance;
import org.synfp.api.Point;

/**
 * Adds the minutiae that the orientation field does not force: about two in five on a real finger.
 */
final class OpposedPairSampler {
  /** The skin area per opposed minutia pair, in square pixels. */
  private static final double AREA_PER_PAIR = 9500;

  /** The range of a pair's separation along the ridges, in pixels. */
  private static final double MIN_PAIR_LENGTH = 20;

  private static final double MAX_PAIR_LENGTH = 46;

  /** The standard deviation of a pair's separation across the ridges, in pixels. */
  private static final double PAIR_OFFSET_SIGMA = 12;

  /**
   * The probability that a pair adds a ridge between its minutiae, as a short ridge or a lake does.
   */
  private static final double FACING_PAIR_PROBABILITY = 0.65;

  /** The largest density of pairs around the pad, relative to the mean density on it. */
  private static final double MAX_PERIPHERAL_DENSITY = 4;

  private OpposedPairSampler() {}

  static void addToPad(
      RidgePatternSynthesizer synthesizer,
      List<Point> cores,
      double pairDensity,
      int width,
      int height,
      Chance random) {
    double pairCount = pairDensity * width * height / AREA_PER_PAIR;
    for (int i = 0; i < pairCount; i++) {
      // The mean of two uniform samples: pair density peaks at the pad centre and decreases towards
      // the edge.
      Point centre =
          new Point(
              width * (random.uniform() + random.uniform()) / 2,
              height * (random.uniform() + random.uniform()) / 2);
      double pairLength = random.uniform(MIN_PAIR_LENGTH, MAX_PAIR_LENGTH);
      if (cores.stream().anyMatch(core -> core.distance(centre) < pairLength)) {
        continue; // A pair needs parallel ridges between its minutiae.
      }
      addPair(synthesizer, centre, pairLength, random);
    }
  }

  /** Adds pairs with {@code relativeDensity} times the mean density on the pad at each point. */
  static void addToPeriphery(
      RidgePatternSynthesizer synthesizer,
      ToDoubleFunction<Point> relativeDensity,
      double pairDensity,
      int width,
      int height,
      Chance random) {
    for (int i = 0;
        i < MAX_PERIPHERAL_DENSITY * pairDensity * width * height / AREA_PER_PAIR;
        i++) {
      Point centre = new Point(random.uniform(0, width), random.uniform(0, height));
      if (random.uniform(0, MAX_PERIPHERAL_DENSITY) < relativeDensity.applyAsDouble(centre)) {
        addPair(synthesizer, centre, random.uniform(MIN_PAIR_LENGTH, MAX_PAIR_LENGTH), random);
      }
    }
  }

  private static void addPair(
      RidgePatternSynthesizer synthesizer, Point centre, double pairLength, Chance random) {
    synthesizer.addOpposedPair(
        centre,
        random.uniform() < FACING_PAIR_PROBABILITY ? pairLength : -pairLength,
        random.normal(0, PAIR_OFFSET_SIGMA));
  }
}
