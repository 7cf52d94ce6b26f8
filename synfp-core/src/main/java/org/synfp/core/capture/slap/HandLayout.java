package org.synfp.core.capture.slap;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import org.synfp.api.Point;

/**
 * The positions of a slap's fingers, from left to right. The mean lengths and gaps were measured on
 * real inked slaps; their persistence is assumed.
 *
 * @param fingers for each finger, the transform from its pad coordinates
 * @param boundaries for each pair of neighbours, the transform whose y axis separates them
 */
record HandLayout(List<RigidTransform> fingers, List<RigidTransform> boundaries) {
  /** The mean pad radius along the finger, for which all lengths here are given in pixels. */
  private static final double NOMINAL_PAD_RADIUS = 230;

  /** The distance of each fingertip below the middle finger's, from index to little finger. */
  private static final double[] TIP_OFFSETS = {250, 0, 130, 560};

  private static final double[] TIP_OFFSET_SIGMAS = {45, 0, 35, 55};

  /** The distance from a pad to the knuckle, about which a finger is abducted. */
  private static final double KNUCKLE_DISTANCE = 1500;

  /** The gap between the pads of parallel fingers. */
  private static final double PARALLEL_GAP = 40;

  /** Below this gap, fingers that are pressed together are not compressed further. */
  private static final double MIN_GAP = -12;

  /** The standard deviation of a distal phalanx's deviation from its finger's axis. */
  private static final double DEVIATION_SIGMA = Math.toRadians(2.3);

  /** The two thumbs belong to different hands, so their positions are less constrained. */
  private static final double THUMB_ROTATION_SIGMA = Math.toRadians(5);

  private static final double THUMB_OFFSET_SIGMA = 40;

  /** Samples the layout of fingers that have {@code padRadii}, from left to right. */
  static HandLayout sampleLayout(
      HandKind kind, List<Point> padRadii, double meanGap, ScoreSampler scores) {
    return switch (kind) {
      case RIGHT_FINGERS -> sampleRightHand(padRadii, meanGap, scores);
      case LEFT_FINGERS ->
          sampleRightHand(Lists.reverse(padRadii), meanGap, scores).mirrorHorizontally();
      case THUMBS -> sampleThumbs(padRadii, meanGap, scores);
    };
  }

  /** Returns this layout as {@code transform} maps it. */
  HandLayout applyTransform(RigidTransform transform) {
    return new HandLayout(
        fingers.stream().map(finger -> finger.andThen(transform)).toList(),
        boundaries.stream().map(boundary -> boundary.andThen(transform)).toList());
  }

  private static HandLayout sampleRightHand(
      List<Point> padRadii, double meanGap, ScoreSampler scores) {
    double handScale = computeHandScale(padRadii);
    double spreadScore = scores.sampleScore(0.55);
    double[] ys = new double[padRadii.size()];
    double[] rotations = new double[ys.length];
    double[] gaps = new double[ys.length - 1];
    double abduction = 0;
    for (int i = 0; i < ys.length; i++) {
      double tipOffset = TIP_OFFSETS[i] + TIP_OFFSET_SIGMAS[i] * scores.sampleScore(0.96);
      ys[i] = handScale * tipOffset + padRadii.get(i).y();
      rotations[i] = DEVIATION_SIGMA * scores.sampleScore(0.85) - abduction;
      if (i < gaps.length) {
        double gap = Math.max(MIN_GAP, meanGap + 30 * spreadScore + 22 * scores.sampleScore(0.65));
        gaps[i] = handScale * gap;
        abduction += (gap - PARALLEL_GAP) / KNUCKLE_DISTANCE;
      }
    }
    for (int i = 0; i < rotations.length; i++) {
      rotations[i] += abduction / 2;
    }
    return arrangeFingers(padRadii, ys, rotations, gaps);
  }

  private static HandLayout sampleThumbs(
      List<Point> padRadii, double meanGap, ScoreSampler scores) {
    double handScale = computeHandScale(padRadii);
    double convergence = THUMB_ROTATION_SIGMA * scores.sampleScore(0.6);
    return arrangeFingers(
        padRadii,
        new double[] {0, handScale * THUMB_OFFSET_SIGMA * scores.sampleScore(0.3)},
        new double[] {-convergence, convergence},
        new double[] {handScale * Math.max(MIN_GAP, 2.2 * meanGap + 70 * scores.sampleScore(0.5))});
  }

  private static double computeHandScale(List<Point> padRadii) {
    double radiusSum = 0;
    for (Point radii : padRadii) {
      radiusSum += radii.y();
    }
    return radiusSum / padRadii.size() / NOMINAL_PAD_RADIUS;
  }

  /**
   * Places each pad centre in row {@code ys[i]}. Each of {@code gaps} applies in the row of the
   * shorter neighbour's pad centre.
   */
  private static HandLayout arrangeFingers(
      List<Point> padRadii, double[] ys, double[] rotations, double[] gaps) {
    List<RigidTransform> fingers = new ArrayList<>();
    List<RigidTransform> boundaries = new ArrayList<>();
    double x = 0;
    fingers.add(new RigidTransform(new Point(x, ys[0]), rotations[0]));
    for (int i = 0; i < gaps.length; i++) {
      double y = Math.max(ys[i], ys[i + 1]);
      x += (y - ys[i]) * StrictMath.tan(rotations[i]) + padRadii.get(i).x() + gaps[i] / 2;
      boundaries.add(new RigidTransform(new Point(x, y), (rotations[i] + rotations[i + 1]) / 2));
      x += gaps[i] / 2 + padRadii.get(i + 1).x();
      x -= (y - ys[i + 1]) * StrictMath.tan(rotations[i + 1]);
      fingers.add(new RigidTransform(new Point(x, ys[i + 1]), rotations[i + 1]));
    }
    return new HandLayout(fingers, boundaries);
  }

  private HandLayout mirrorHorizontally() {
    return new HandLayout(
        Lists.reverse(fingers).stream().map(RigidTransform::mirrorHorizontally).toList(),
        Lists.reverse(boundaries).stream().map(RigidTransform::mirrorHorizontally).toList());
  }
}
