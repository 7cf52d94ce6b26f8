package org.synfp.core.capture.slap;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;

/**
 * How the hand presses one of its fingers onto the platen.
 *
 * @param force a factor for the pressure
 * @param flatness the contact of the second phalanx: from 0 for none to 1 for its full width
 * @param roll the offset of the contact region to the right of the pad centre, in pad radii
 */
record FingerLoad(double force, double flatness, double roll) {
  /** The mean logarithm of the force, from index to little finger. */
  private static final double[] LOG_FORCES = {0.02, 0.03, 0, -0.06};

  /** The hand is arched, so the outer fingers lie less flat. */
  private static final double[] FLATNESSES = {0.7, 0.8, 0.75, 0.55};

  /** The outer fingers lean towards the middle of the hand. */
  private static final double[] ROLLS = {0.06, 0, 0, -0.08};

  /** A thumb is opposed to the fingers, so it meets the platen with its outer side. */
  private static final double THUMB_ROLL = 0.16;

  private static final double THUMB_FLATNESS = 0.4;

  /** Samples the load of each finger, from left to right. */
  static List<FingerLoad> sampleLoads(HandKind kind, double phalanxContact, ScoreSampler scores) {
    double logForce = 0.08 * scores.sampleScore(0.5);
    double logForceSlope = 0.06 * scores.sampleScore(0.4);
    double flatnessOffset = 0.3 * scores.sampleScore(0.6) + logForce;
    boolean isThumbs = kind == HandKind.THUMBS;
    int fingerCount = isThumbs ? 2 : LOG_FORCES.length;
    List<FingerLoad> loads = new ArrayList<>();
    for (int i = 0; i < fingerCount; i++) {
      double tilt = logForceSlope * (i - (fingerCount - 1) / 2.0);
      double flatness =
          (isThumbs ? THUMB_FLATNESS : FLATNESSES[i])
              + flatnessOffset
              + tilt
              + 0.14 * scores.sampleScore(0.6);
      double roll = isThumbs ? THUMB_ROLL * (2 * i - 1) : ROLLS[i];
      loads.add(
          new FingerLoad(
              StrictMath.exp(logForce + tilt + (isThumbs ? 0 : LOG_FORCES[i])),
              Math.min(1.15, phalanxContact * flatness),
              kind == HandKind.LEFT_FINGERS ? -roll : roll));
    }
    return kind == HandKind.LEFT_FINGERS ? Lists.reverse(loads) : loads;
  }
}
