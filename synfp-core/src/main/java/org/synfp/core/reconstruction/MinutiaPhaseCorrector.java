package org.synfp.core.reconstruction;

import static org.synfp.core.synthesis.MasterPrint.STEP;

import java.util.List;
import org.synfp.api.Point;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.OrientationField;
import org.synfp.core.reconstruction.KrigingInterpolator.CovarianceKernel;
import org.synfp.core.reconstruction.KrigingInterpolator.Site;

/**
 * Displaces ridges along their normal, as smoothly as possible, so that a ridge leads into each
 * ending and a valley into each bifurcation, from the minutia's direction. The phase singularities
 * do not move.
 */
final class MinutiaPhaseCorrector {
  /** The distance in pixels from a minutia's tip at which the phase is first constrained. */
  private static final double NEAR_DISTANCE = 3.2;

  /** The spacing in pixels at which the phase is unwrapped along a minutia's line. */
  private static final double TRACE_STEP = 3;

  private static final int TRACE_STEPS_PER_CONSTRAINT = 3;

  /**
   * The maximum rotation of a constrained line, expressed as the phase change along it, in radians.
   */
  private static final double MAX_PHASE_DRIFT = 4;

  /** The standard deviation of a phase constraint, in radians. */
  private static final double CONSTRAINT_SIGMA = 0.3;

  /** The distance from a core or delta over which the displacement fades out, in nodes. */
  private static final double COHERENCE_BLUR_SIGMA = 1.5;

  private final FloatGrid angles;
  private final FloatGrid phases;

  /** Falls to 0 at cores and deltas, where the ridge normal is undefined. */
  private final FloatGrid coherence;

  private final TiledKrigingInterpolator displacement;

  private MinutiaPhaseCorrector(
      List<MinutiaLine> lines, FloatGrid angles, FloatGrid coherence, FloatGrid phases) {
    // Large regions may shift by any phase, neighbouring minutiae differ by about one radian, and
    // adjacent ridges by less.
    displacement =
        new TiledKrigingInterpolator(
            new Point(STEP * angles.width / 2.0, STEP * angles.height / 2.0),
            new CovarianceKernel(2, 150),
            new CovarianceKernel(1.2, 30),
            new CovarianceKernel(0.4, 9));
    this.angles = angles;
    this.coherence = coherence;
    this.phases = phases;
    lines.forEach(this::addConstraints);
  }

  /** Returns the corrected phases. */
  static FloatGrid correctPhases(List<MinutiaLine> lines, FloatGrid angles, FloatGrid phases) {
    FloatGrid coherence =
        OrientationField.of(angles)
            .blur(COHERENCE_BLUR_SIGMA)
            .computeMagnitude()
            .map(magnitude -> magnitude * magnitude);
    // No displacement changes the ridge at a core into a valley, so the inverted pattern is also
    // evaluated.
    MinutiaPhaseCorrector positive = new MinutiaPhaseCorrector(lines, angles, coherence, phases);
    MinutiaPhaseCorrector negative =
        new MinutiaPhaseCorrector(lines, angles, coherence, phases.map(phase -> phase + Math.PI));
    return (positive.displacement.computeChiSquare() <= negative.displacement.computeChiSquare()
            ? positive
            : negative)
        .computeCorrectedPhases();
  }

  private FloatGrid computeCorrectedPhases() {
    FloatGrid normalX =
        angles.zip(coherence, (angle, length) -> length * FastTrigonometry.sin(angle));
    FloatGrid normalY =
        angles.zip(coherence, (angle, length) -> length * FastTrigonometry.cos(angle));
    return phases.zip(
        displacement.interpolateField(normalX, normalY, new Point(0, 0), STEP), Double::sum);
  }

  private void addConstraints(MinutiaLine line) {
    double direction = line.minutia().direction();
    Site nearSite = createSite(line.computePoint(NEAR_DISTANCE), direction);
    double phase = interpolatePhase(nearSite.x(), nearSite.y(), direction);
    double predictedShift = displacement.predictValue(nearSite);
    double shiftToRidge = -phase - predictedShift;
    double extraShift =
        switch (line.minutia().type()) {
          case ENDING -> FastTrigonometry.wrap(shiftToRidge);
          case BIFURCATION -> FastTrigonometry.wrap(shiftToRidge + Math.PI);
          case OTHER -> FastTrigonometry.wrap(2 * shiftToRidge) / 2;
        };
    displacement.addObservation(nearSite, predictedShift + extraShift, CONSTRAINT_SIGMA);

    double drift = 0;
    for (int i = 1; NEAR_DISTANCE + i * TRACE_STEP <= line.length(); i++) {
      Point point = line.computePoint(NEAR_DISTANCE + i * TRACE_STEP);
      double nextPhase = interpolatePhase(point.x(), point.y(), direction);
      drift += FastTrigonometry.wrap(nextPhase - phase);
      phase = nextPhase;
      if (i % TRACE_STEPS_PER_CONSTRAINT == 0) {
        displacement.addObservation(
            createSite(point, direction),
            predictedShift + extraShift - FloatGrid.clamp(drift, -MAX_PHASE_DRIFT, MAX_PHASE_DRIFT),
            CONSTRAINT_SIGMA);
      }
    }
  }

  /**
   * Returns the site that observes the phase change, measured to the right of {@code direction}.
   */
  private Site createSite(Point point, double direction) {
    double x = point.x();
    double y = point.y();
    double angle = angles.at((int) Math.round(x / STEP), (int) Math.round(y / STEP));
    double length =
        Math.copySign(
            coherence.sample(x / STEP, y / STEP), FastTrigonometry.cos(angle - direction));
    return new Site(
        x, y, length * FastTrigonometry.sin(angle), length * FastTrigonometry.cos(angle));
  }

  /**
   * Returns the interpolated phase, with the sign that increases to the right of {@code direction}.
   */
  private double interpolatePhase(double x, double y, double direction) {
    double cos = 0;
    double sin = 0;
    for (int corner = 0; corner < 4; corner++) {
      int column = (int) (x / STEP) + corner % 2;
      int row = (int) (y / STEP) + corner / 2;
      double dx = x - column * STEP;
      double dy = y - row * STEP;
      double angle = angles.at(column, row);
      double normalOffset = dx * FastTrigonometry.sin(angle) + dy * FastTrigonometry.cos(angle);
      double phase =
          phases.at(column, row)
              + FastTrigonometry.TWO_PI * normalOffset / RidgePhaseSolver.RIDGE_PERIOD;
      double weight = (STEP - Math.abs(dx)) * (STEP - Math.abs(dy));
      cos += weight * FastTrigonometry.cos(phase);
      sin +=
          Math.copySign(weight, FastTrigonometry.cos(angle - direction))
              * FastTrigonometry.sin(phase);
    }
    return FastTrigonometry.atan2(sin, cos);
  }
}
