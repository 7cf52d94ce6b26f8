package org.synfp.core.anatomy;

import static org.synfp.core.anatomy.OrientationModel.BASIS_COLUMN_COUNT;
import static org.synfp.core.anatomy.OrientationModel.BASIS_ROW_COUNT;

import java.util.List;
import org.synfp.api.Point;
import org.synfp.core.anatomy.OrientationModel.Family;
import org.synfp.core.math.FastTrigonometry;

/** Samples the right-hand {@link OrientationModel} of each {@link RidgePattern}. */
final class OrientationModelSampler {
  /** The fraction of a loop's left-right asymmetry that a tented arch retains. */
  private static final double TENTED_ARCH_ASYMMETRY = 0.2;

  /**
   * A circle on which a whorl's pitch is measured and corrected.
   *
   * @param margin the distance from the cores to the circle, in pixels
   * @param falloffRadius the radius in pixels at which the correction has decayed to 0
   */
  private record PitchCircle(double margin, double falloffRadius) {}

  private static final List<PitchCircle> PITCH_CIRCLES =
      List.of(new PitchCircle(70, 280), new PitchCircle(18, 100));

  private static final int PITCH_SAMPLE_COUNT = 12;
  private static final int PITCH_ITERATION_COUNT = 3;

  /** Less than 1, since the bend at the cores amplifies a rotation of the field. */
  private static final double PITCH_STEP_SIZE = 0.7;

  /** The approximate sum of all basis functions at any point. */
  private static final double BASIS_SUM = 3.6;

  private static final double TRACE_STEP = 4;

  private OrientationModelSampler() {}

  static OrientationModel sampleModel(RidgePattern pattern, CorrelatedNormalSampler sampler) {
    CorrelatedNormalSampler shape = sampler.derive("shape");
    return switch (pattern) {
      case ARCH -> new OrientationModel(Family.ARCH, OrientationPrior.ARCH.sample(sampler));
      case TENTED_ARCH -> sampleTentedArch(sampler, shape);
      case LEFT_LOOP, RIGHT_LOOP -> sampleLoop(sampler);
      case WHORL -> sampleWhorl(sampler, shape, 24, 0.25, shape.sampleNormal(0.03, 0.04));
      case SPIRAL -> sampleWhorl(sampler, shape, 13, 0.35, shape.sampleNormal(0.14, 0.035));
      case DOUBLE_LOOP -> sampleWhorl(sampler, shape, 42, 0.6, shape.sampleNormal(0.34, 0.05));
      case CENTRAL_POCKET_LOOP -> sampleCentralPocketLoop(sampler, shape);
      case ACCIDENTAL -> sampleAccidental(sampler, shape);
    };
  }

  /**
   * Resamples if the delta lies almost below the core, since that pattern would be classified as a
   * tented arch.
   */
  private static OrientationModel sampleLoop(CorrelatedNormalSampler sampler) {
    OrientationModel model =
        new OrientationModel(Family.LOOP, OrientationPrior.LOOP.sample(sampler));
    Point delta = model.getDeltas().get(0);
    return -delta.x() > Math.max(35, 0.25 * delta.y()) ? model : sampleLoop(sampler);
  }

  /** Samples a small loop with the delta below the core, and removes most of its asymmetry. */
  private static OrientationModel sampleTentedArch(
      CorrelatedNormalSampler sampler, CorrelatedNormalSampler shape) {
    double[] loopParameters =
        OrientationPrior.LOOP.sample(
            sampler, sampleLogDistance(shape, 86, 0.2), shape.sampleNormal(-0.01, 0.025));
    double[] archParameters = loopParameters.clone();
    int firstWeightIndex = Family.LOOP.getFirstWeightIndex();
    for (int i = 0; i < BASIS_COLUMN_COUNT * BASIS_ROW_COUNT; i++) {
      int mirroredIndex = i + BASIS_COLUMN_COUNT - 1 - 2 * (i % BASIS_COLUMN_COUNT);
      archParameters[firstWeightIndex + i] -=
          (1 - TENTED_ARCH_ASYMMETRY)
              * (loopParameters[firstWeightIndex + i]
                  + loopParameters[firstWeightIndex + mirroredIndex])
              / 2;
    }
    return new OrientationModel(Family.LOOP, archParameters);
  }

  /**
   * Samples a whorl whose ridges cross the confocal ellipses of its cores at the angle {@code
   * pitch}, in radians. With no pitch they are closed; with more, they spiral, and with distant
   * cores they pass between the cores as two interlocking loops.
   *
   * @param medianCoreDistance the median distance from the pattern centre to each core, in pixels
   * @param meanBearing the mean bearing of the lower core, in radians
   */
  private static OrientationModel sampleWhorl(
      CorrelatedNormalSampler sampler,
      CorrelatedNormalSampler shape,
      double medianCoreDistance,
      double meanBearing,
      double pitch) {
    double[] parameters =
        OrientationPrior.WHORL.sample(
            sampler,
            sampleLogDistance(shape, medianCoreDistance, 0.27),
            shape.sampleNormal(meanBearing, 0.22));
    for (int iteration = 0; iteration < PITCH_ITERATION_COUNT; iteration++) {
      for (PitchCircle circle : PITCH_CIRCLES) {
        double pitchError =
            pitch - measurePitch(new OrientationModel(Family.WHORL, parameters), circle.margin());
        addPitch(parameters, PITCH_STEP_SIZE * pitchError, circle.falloffRadius());
      }
    }
    return new OrientationModel(Family.WHORL, parameters);
  }

  /** Rotates the field of the whorl {@code parameters} clockwise by {@code angle} at its centre. */
  private static void addPitch(double[] parameters, double angle, double falloffRadius) {
    for (int i = 0; i < BASIS_COLUMN_COUNT * BASIS_ROW_COUNT; i++) {
      double x = i % BASIS_COLUMN_COUNT - BASIS_COLUMN_COUNT / 2;
      double y = i / BASIS_COLUMN_COUNT - BASIS_ROW_COUNT / 2;
      double distance = Math.sqrt(x * x + y * y) * OrientationModel.BASIS_SPACING / falloffRadius;
      parameters[Family.WHORL.getFirstWeightIndex() + i] -=
          angle * Math.max(0, 1 - distance * distance) / BASIS_SUM;
    }
  }

  /** Returns the mean clockwise angle from the confocal ellipses of the cores to the ridges. */
  private static double measurePitch(OrientationModel whorl, double margin) {
    Point core = whorl.getCores().get(1);
    double radius = core.distance(new Point(0, 0)) + margin;
    double sumRe = 0;
    double sumIm = 0;
    for (int i = 0; i < PITCH_SAMPLE_COUNT; i++) {
      double x = radius * FastTrigonometry.cos(i * FastTrigonometry.TWO_PI / PITCH_SAMPLE_COUNT);
      double y = radius * FastTrigonometry.sin(i * FastTrigonometry.TWO_PI / PITCH_SAMPLE_COUNT);
      double doubledAngle =
          Math.PI
              + FastTrigonometry.atan2(core.y() - y, x - core.x())
              + FastTrigonometry.atan2(-core.y() - y, x + core.x())
              - 2 * whorl.computeOrientation(x, y);
      sumRe += FastTrigonometry.cos(doubledAngle);
      sumIm += FastTrigonometry.sin(doubledAngle);
    }
    return FastTrigonometry.atan2(sumIm, sumRe) / 2;
  }

  /** Samples a loop whose innermost ridges recurve at a second core, with a delta behind it. */
  private static OrientationModel sampleCentralPocketLoop(
      CorrelatedNormalSampler sampler, CorrelatedNormalSampler shape) {
    OrientationModel loop = sampleLoopWithDelta(sampler, shape, 175, -0.6);
    double coreDistance = shape.sampleNormal(34, 6);
    Point delta = traceLoopAxis(loop, coreDistance + shape.sampleNormal(52, 10));
    return loop.withSingularPair(
        traceLoopAxis(loop, coreDistance),
        new Point(delta.x() + shape.sampleNormal(8, 4), delta.y() - 4));
  }

  /** Samples a loop over a tented arch, which rises from the base ridges beside its delta. */
  private static OrientationModel sampleAccidental(
      CorrelatedNormalSampler sampler, CorrelatedNormalSampler shape) {
    OrientationModel loop = sampleLoopWithDelta(sampler, shape, 115, -0.95);
    Point delta =
        new Point(
            shape.sampleNormal(-45, 10), loop.getDeltas().get(0).y() + shape.sampleNormal(90, 6));
    double archHeight = shape.sampleNormal(48, 5);
    // The tented arch is perpendicular to the ridges from which it rises.
    double baseAngle =
        FastTrigonometry.wrap(2 * loop.computeOrientation(delta.x(), delta.y() - archHeight / 2))
            / 2;
    return loop.withSingularPair(
        new Point(
            delta.x() - archHeight * FastTrigonometry.sin(baseAngle),
            delta.y() - archHeight * FastTrigonometry.cos(baseAngle)),
        delta);
  }

  /** Samples a loop whose delta has the given median distance and mean bearing from its core. */
  private static OrientationModel sampleLoopWithDelta(
      CorrelatedNormalSampler sampler,
      CorrelatedNormalSampler shape,
      double medianDeltaDistance,
      double meanDeltaBearing) {
    return new OrientationModel(
        Family.LOOP,
        OrientationPrior.LOOP.sample(
            sampler,
            sampleLogDistance(shape, medianDeltaDistance, 0.12),
            shape.sampleNormal(meanDeltaBearing, 0.1)));
  }

  /** Returns the point {@code distance} pixels along the ridge that ends at the core. */
  private static Point traceLoopAxis(OrientationModel loop, double distance) {
    double direction = loop.computeAxisDirection(loop.getCores().get(0), 1);
    double x = 0;
    double y = 0;
    for (int i = 0; i < distance / TRACE_STEP; i++) {
      x += TRACE_STEP * FastTrigonometry.cos(direction);
      y -= TRACE_STEP * FastTrigonometry.sin(direction);
      direction += FastTrigonometry.wrap(2 * (loop.computeOrientation(x, y) - direction)) / 2;
    }
    return new Point(x, y);
  }

  private static double sampleLogDistance(
      CorrelatedNormalSampler shape, double median, double logSigma) {
    return shape.sampleNormal(StrictMath.log(median), logSigma);
  }
}
