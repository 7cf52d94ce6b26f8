package org.synfp.core.synthesis;

import java.util.ArrayList;
import java.util.List;
import org.synfp.api.Chance;
import org.synfp.api.Point;
import org.synfp.core.anatomy.FingerOrientationField;
import org.synfp.core.anatomy.FingerParameters;
import org.synfp.core.math.FastTrigonometry;

/** Samples the flexion crease of a finger's distal joint, and the creases that come with wear. */
final class CreaseSampler {
  /** The mean number of creases on a finger with a wear of 1. */
  static final double NOMINAL_CREASE_COUNT = 1.5;

  /** The probability that a crease enters from a side of the pad; the others run along it. */
  private static final double TRANSVERSE_PROBABILITY = 0.82;

  private final Point padRadii;
  private final Point padCentre;
  private final double skinWidth;
  private final double meanAngle;
  private final int dominantSide;

  /** The creases of one sampler are nearly parallel, and most enter from the same side. */
  CreaseSampler(Point padRadii, Point padCentre, double skinWidth, Chance random) {
    this.padRadii = padRadii;
    this.padCentre = padCentre;
    this.skinWidth = skinWidth;
    meanAngle = random.normal(0, 0.1);
    dominantSide = 2 * random.integer(0, 1) - 1;
  }

  /** Samples the creases of a master print with the orientation field {@code field}. */
  static List<LinearDefect> sampleCreases(
      FingerParameters parameters,
      FingerOrientationField field,
      int width,
      int height,
      Chance random) {
    List<LinearDefect> creases = new ArrayList<>();
    double jointY = field.computeJointY(parameters.padRadii(), height);
    creases.add(sampleJointCrease(new Point(width / 2.0, jointY), random));
    int creaseCount =
        (int)
            (NOMINAL_CREASE_COUNT * parameters.wear() * random.uniform(0.3, 1.7)
                + random.uniform());
    CreaseSampler sampler =
        new CreaseSampler(
            parameters.padRadii(), new Point(width / 2.0, height / 2.0), width, random);
    for (int i = 0; i < creaseCount; i++) {
      creases.add(sampler.sampleWearCrease(i, creaseCount, random));
    }
    return creases;
  }

  /**
   * Samples a crease in one of {@code stratumCount} horizontal strata. Stratified sampling keeps
   * many creases from merging into one region without ridges.
   */
  LinearDefect sampleWearCrease(int stratum, int stratumCount, Chance random) {
    double halfLength = random.uniform(22, 75);
    double relativeY = -0.15 + (stratum + random.uniform(0.1, 0.9)) / stratumCount;
    double y = padCentre.y() + padRadii.y() * relativeY;
    if (random.uniform() < TRANSVERSE_PROBABILITY) {
      int side = random.uniform() < 0.75 ? dominantSide : -dominantSide;
      double outerEnd = padRadii.x() * random.uniform(0.6, 1.3);
      return sampleCrease(
          new Point(padCentre.x() + side * (outerEnd - halfLength), y),
          random.normal(meanAngle, 0.1),
          halfLength,
          random.uniform(1.6, 4.2),
          side * random.uniform(0.35, 0.85),
          random);
    }
    return sampleCrease(
        new Point(padCentre.x() - skinWidth / 2 + skinWidth * random.uniform(0.2, 0.8), y),
        random.normal(Math.PI / 2, 0.2),
        halfLength,
        random.uniform(1.2, 2.6),
        random.uniform(0, 0.6),
        random);
  }

  private static LinearDefect sampleJointCrease(Point centre, Chance random) {
    double angle = random.normal(0, 0.04);
    return new LinearDefect(
        centre,
        FastTrigonometry.cos(angle),
        FastTrigonometry.sin(angle),
        centre.x() * random.uniform(1.1, 1.5),
        random.uniform(5, 11),
        random.normal(0, 6),
        2,
        random.uniform(-0.5, 0.5));
  }

  private static LinearDefect sampleCrease(
      Point centre,
      double angle,
      double halfLength,
      double halfWidth,
      double widthGradient,
      Chance random) {
    return new LinearDefect(
        centre,
        FastTrigonometry.cos(angle),
        FastTrigonometry.sin(angle),
        halfLength,
        halfWidth,
        random.normal(0, 0.05 * halfLength),
        random.uniform(1.75, 2),
        widthGradient);
  }
}
