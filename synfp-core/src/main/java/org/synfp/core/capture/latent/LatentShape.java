package org.synfp.core.capture.latent;

import java.util.function.DoubleBinaryOperator;
import org.synfp.api.Chance;
import org.synfp.api.Point;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.SmoothNoise;

/**
 * The shape of a latent's contact, at any size: an irregular ellipse, which may be elongated, bent
 * into a crescent, and clipped by the object's edge. Coordinates are those of the pad.
 */
final class LatentShape {
  private final Point centre;

  /** The direction of the major axis. */
  private final double axisX;

  private final double axisY;

  /** The square root of the ratio of the major axis to the minor axis. */
  private final double elongation;

  /** The signed radius of curvature of the major axis in pixels, or 0 if it is straight. */
  private final double bendRadius;

  private final DoubleBinaryOperator irregularity;
  private final DoubleBinaryOperator edgeDistance;

  /** Samples a shape that is typical for {@code region}, of a pad that is {@code padWidth} wide. */
  LatentShape(
      FingertipRegion region, Point centre, double padWidth, double degradation, Chance random) {
    this.centre = centre;
    boolean isCrescent = random.uniform() < getCrescentProbability(region);
    // A narrow object, such as a pen or a rim, touches a strip that has any direction.
    boolean isStrip = random.uniform() < 0.15;
    double axisAngle =
        switch (region) {
          case PAD -> random.normal(Math.PI / 2, isStrip || isCrescent ? 0.7 : 0.2);
          case TIP -> random.normal(1.6 * centre.x() / padWidth, 0.2);
          case SIDE -> random.normal(Math.PI / 2 - Math.copySign(0.08, centre.x()), 0.14);
          case JOINT -> random.normal(Math.PI / 2, isStrip ? 0.5 : 0.2);
        };
    axisX = FastTrigonometry.cos(axisAngle);
    axisY = FastTrigonometry.sin(axisAngle);
    double minAspectRatio =
        isStrip || isCrescent ? 2.6 : region == FingertipRegion.SIDE ? 1.7 : 1.1;
    elongation = Math.sqrt(minAspectRatio * random.uniform(1, 1.65));
    // A crescent curves around the centre of the pad.
    double inwardOffset = centre.x() * axisY - centre.y() * axisX;
    bendRadius = isCrescent ? Math.copySign(padWidth * random.uniform(0.45, 0.8), inwardOffset) : 0;
    irregularity = sampleIrregularity(degradation, random);
    edgeDistance = sampleObjectEdge(centre, random);
  }

  private static double getCrescentProbability(FingertipRegion region) {
    return switch (region) {
      case PAD -> 0.15;
      case TIP -> 0.5;
      case SIDE -> 0.25;
      case JOINT -> 0;
    };
  }

  private static DoubleBinaryOperator sampleIrregularity(double degradation, Chance random) {
    SmoothNoise coarseNoise = new SmoothNoise(95, random);
    SmoothNoise fineNoise = new SmoothNoise(28, random);
    double coarseAmplitude = random.uniform(5, 12) + 12 * degradation;
    return (x, y) ->
        coarseAmplitude * coarseNoise.applyAsDouble(x, y) + 3.5 * fineNoise.applyAsDouble(x, y);
  }

  /** Returns the signed distance inside the object, whose edge crosses one contact in four. */
  private static DoubleBinaryOperator sampleObjectEdge(Point centre, Chance random) {
    double direction = random.uniform(0, FastTrigonometry.TWO_PI);
    double cos = FastTrigonometry.cos(direction);
    double sin = FastTrigonometry.sin(direction);
    double offset = random.uniform() < 0.25 ? random.uniform(35, 90) : Double.POSITIVE_INFINITY;
    return (x, y) -> offset - (x - centre.x()) * cos - (y - centre.y()) * sin;
  }

  /** Returns the radius at which the shape reaches a point: that of a circle of equal area. */
  double computeRadiusAt(double x, double y) {
    double along = (x - centre.x()) * axisX + (y - centre.y()) * axisY;
    double across = (y - centre.y()) * axisX - (x - centre.x()) * axisY;
    if (bendRadius != 0) {
      double radius = Math.abs(bendRadius);
      double fromBendCentre = radius - Math.signum(bendRadius) * across;
      across = radius - Math.sqrt(along * along + fromBendCentre * fromBendCentre);
      along = radius * FastTrigonometry.atan2(Math.abs(along), fromBendCentre);
    }
    double scaledAlong = along / elongation;
    double scaledAcross = across * elongation;
    return Math.sqrt(scaledAlong * scaledAlong + scaledAcross * scaledAcross)
        + irregularity.applyAsDouble(x, y);
  }

  /** Returns the signed distance of a point inside the object's edge. */
  double computeEdgeDepth(double x, double y) {
    return edgeDistance.applyAsDouble(x, y);
  }

  /** Returns the radius at which the shape extends {@code halfWidth} to each side of its centre. */
  double computeRadiusForWidth(double halfWidth) {
    double majorExtent = axisX * elongation;
    double minorExtent = axisY / elongation;
    return halfWidth / Math.sqrt(majorExtent * majorExtent + minorExtent * minorExtent);
  }
}
