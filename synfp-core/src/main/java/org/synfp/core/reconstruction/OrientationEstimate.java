package org.synfp.core.reconstruction;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.synfp.api.Minutia;
import org.synfp.api.Point;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.reconstruction.KrigingInterpolator.CovarianceKernel;
import org.synfp.core.reconstruction.KrigingInterpolator.Site;

/**
 * A dictionary orientation field fitted to the minutiae of a print. Positions are relative to the
 * print's centre.
 *
 * <p>Minutiae constrain the field in two ways. Their directions are parallel to it. Each also adds
 * a ridge on one side, so the field's divergence must match the minutiae, which constrains the core
 * and delta positions.
 */
final class OrientationEstimate {
  /**
   * The covariance of the difference between a real field and the nearest dictionary entry, in
   * radians and pixels: over the whole pad, and around a misplaced core or a cluster of minutiae.
   */
  private static final CovarianceKernel GLOBAL_KERNEL = new CovarianceKernel(0.2, 90);

  private static final CovarianceKernel LOCAL_KERNEL = new CovarianceKernel(0.25, 32);

  /**
   * The distance in pixels along a minutia's line at which its direction applies: the middle of the
   * segment over which directions are measured. Unlike the tip, it is never at a core.
   */
  private static final double DIRECTION_OFFSET = 10;

  /** The standard deviation of a minutia's direction, in radians. */
  private static final double DIRECTION_SIGMA = 0.08;

  /**
   * The maximum distance in pixels by which a core is shifted onto a minutia, and the kernel that
   * warps the field around it.
   */
  private static final double MAX_CORE_SHIFT = 14;

  private static final CovarianceKernel CORE_SHIFT_KERNEL = new CovarianceKernel(1, 50);

  /** The node spacing in pixels for evaluating a candidate. */
  private static final int EVALUATION_STEP = 12;

  /** The correction is interpolated at every third node. */
  private static final int CORRECTION_STRIDE = 3;

  /** The weight of the ridge strain relative to the minutiae's residual cost. */
  private static final double STRAIN_WEIGHT = 0.08;

  /**
   * The best estimate is refined with each move of its alignment, first at full and then at half
   * step size.
   */
  private static final int REFINEMENT_MOVE_COUNT = 2 * FieldAlignment.MOVE_COUNT;

  /**
   * This many minutiae cover a dictionary entry; more would not constrain its alignment further.
   */
  private static final int MAX_SEARCH_MINUTIA_COUNT = 120;

  private record Candidate(OrientationEstimate estimate, double cost) {}

  private record CoreShift(Point core, Minutia coreMinutia) {}

  private final FieldAlignment alignment;
  private final List<Minutia> minutiae;
  private final List<CoreShift> coreShifts = new ArrayList<>();

  /** The {@linkplain #computeResidual residual} of each minutia. */
  private final double[] residuals;

  private OrientationEstimate(FieldAlignment alignment, List<Minutia> minutiae) {
    this.alignment = alignment;
    this.minutiae = minutiae;
    alignment.getCores().forEach(this::snapCoreToMinutia);
    residuals = minutiae.stream().mapToDouble(this::computeResidual).toArray();
  }

  /**
   * Returns the estimate with the lowest cost. {@code minutiae} must be sorted from the centre
   * outwards.
   */
  static OrientationEstimate findBest(List<Minutia> minutiae, MinutiaeHull hull) {
    if (minutiae.size() > MAX_SEARCH_MINUTIA_COUNT) {
      List<Minutia> centralMinutiae = minutiae.subList(0, MAX_SEARCH_MINUTIA_COUNT);
      return new OrientationEstimate(
          findBest(centralMinutiae, MinutiaeHull.aroundOrigin(centralMinutiae)).alignment,
          minutiae);
    }
    Point radii = hull.getRadii();
    FloatGrid signedDistances =
        FloatGrid.of(
            FloatGrid.countNodes((int) (2 * radii.x()), EVALUATION_STEP),
            FloatGrid.countNodes((int) (2 * radii.y()), EVALUATION_STEP),
            (x, y) ->
                hull.computeSignedDistance(
                    (x + 0.5) * EVALUATION_STEP - radii.x(),
                    (y + 0.5) * EVALUATION_STEP - radii.y()));
    Function<FieldAlignment, Candidate> evaluator =
        alignment -> new OrientationEstimate(alignment, minutiae).evaluate(radii, signedDistances);
    Candidate best =
        AlignmentSearch.findCandidates(minutiae).stream()
            .map(evaluator)
            .min(Comparator.comparingDouble(Candidate::cost))
            .orElseThrow();
    for (int i = 0; i < REFINEMENT_MOVE_COUNT; i++) {
      double stepScale = i < FieldAlignment.MOVE_COUNT ? 1 : 0.5;
      Candidate moved =
          evaluator.apply(
              best.estimate.alignment.applyMove(i % FieldAlignment.MOVE_COUNT, stepScale));
      best = moved.cost < best.cost ? moved : best;
    }
    return best.estimate;
  }

  /** Uses only the first pass of the correction, and a coarse grid. */
  private Candidate evaluate(Point radii, FloatGrid signedDistances) {
    double cost = alignment.computePriorCost();
    for (double residual : residuals) {
      cost += FieldAlignment.computeResidualCost(residual);
    }
    RidgePhaseSolver phaseSolver =
        createPhaseSolver(fitCorrection(site -> 0), radii, EVALUATION_STEP);
    return new Candidate(this, cost + STRAIN_WEIGHT * phaseSolver.computeStrain(signedDistances));
  }

  /** The innermost line of a loop ends at the core, and extractors report that as a minutia. */
  private void snapCoreToMinutia(Point core) {
    minutiae.stream()
        .filter(
            m -> squaredNorm(m.x() - core.x(), m.y() - core.y()) < MAX_CORE_SHIFT * MAX_CORE_SHIFT)
        .filter(m -> opensTowards(core, m.direction()) && !getCoreMinutiae().contains(m))
        .min(Comparator.comparingDouble(m -> squaredNorm(m.x() - core.x(), m.y() - core.y())))
        .ifPresent(coreMinutia -> coreShifts.add(new CoreShift(core, coreMinutia)));
  }

  private boolean opensTowards(Point core, double direction) {
    double orientation =
        alignment.sampleOrientation(
            core.x() + 16 * FastTrigonometry.cos(direction),
            core.y() - 16 * FastTrigonometry.sin(direction));
    return FastTrigonometry.cos(2 * (orientation - direction)) > 0.8;
  }

  /** Returns the minutiae that coincide with cores. Ridges end there without a phase spiral. */
  List<Minutia> getCoreMinutiae() {
    return coreShifts.stream().map(CoreShift::coreMinutia).toList();
  }

  List<Point> getCores() {
    List<Point> cores = new ArrayList<>(alignment.getCores());
    coreShifts.forEach(
        p -> cores.set(cores.indexOf(p.core), new Point(p.coreMinutia.x(), p.coreMinutia.y())));
    return cores;
  }

  List<Point> getDeltas() {
    return alignment.getDeltas();
  }

  private double sampleWarpedOrientation(double x, double y) {
    double sourceX = x;
    double sourceY = y;
    for (CoreShift coreShift : coreShifts) {
      double weight =
          CORE_SHIFT_KERNEL.evaluate(
              squaredNorm(x - coreShift.coreMinutia.x(), y - coreShift.coreMinutia.y()));
      sourceX += weight * (coreShift.core.x() - coreShift.coreMinutia.x());
      sourceY += weight * (coreShift.core.y() - coreShift.coreMinutia.y());
    }
    return alignment.sampleOrientation(sourceX, sourceY);
  }

  private static Site createSite(Minutia minutia) {
    return Site.ofScalar(
        minutia.x() + DIRECTION_OFFSET * FastTrigonometry.cos(minutia.direction()),
        minutia.y() - DIRECTION_OFFSET * FastTrigonometry.sin(minutia.direction()));
  }

  /** Returns the smallest signed angle from the uncorrected field to the minutia's direction. */
  private double computeResidual(Minutia minutia) {
    Site site = createSite(minutia);
    double orientation = sampleWarpedOrientation(site.x(), site.y());
    return FastTrigonometry.wrap(2 * (minutia.direction() - orientation)) / 2;
  }

  /**
   * Fits a smooth angular correction to the minutiae's directions. Those that are far from {@code
   * previousCorrection} are down-weighted as outliers.
   */
  private TiledKrigingInterpolator fitCorrection(ToDoubleFunction<Site> previousCorrection) {
    TiledKrigingInterpolator kriging =
        new TiledKrigingInterpolator(new Point(0, 0), GLOBAL_KERNEL, LOCAL_KERNEL);
    for (int i = 0; i < residuals.length; i++) {
      Site site = createSite(minutiae.get(i));
      double scaledResidual =
          (residuals[i] - previousCorrection.applyAsDouble(site)) / (2 * DIRECTION_SIGMA);
      kriging.addObservation(
          site, residuals[i], DIRECTION_SIGMA * Math.sqrt(1 + scaledResidual * scaledResidual));
    }
    return kriging;
  }

  /**
   * Returns a phase solver for this field and its minutiae, on a rectangle centred on the print's
   * centre.
   */
  RidgePhaseSolver createPhaseSolver(Point centre, int step) {
    return createPhaseSolver(fitCorrection(fitCorrection(site -> 0)::predictValue), centre, step);
  }

  private RidgePhaseSolver createPhaseSolver(
      TiledKrigingInterpolator correction, Point centre, int step) {
    int width = (int) (2 * centre.x());
    int height = (int) (2 * centre.y());
    int correctionStep = CORRECTION_STRIDE * step;
    FloatGrid zeros =
        new FloatGrid(
            FloatGrid.countNodes(width, correctionStep),
            FloatGrid.countNodes(height, correctionStep));
    FloatGrid corrections =
        correction.interpolateField(
            zeros.map(zero -> 1), zeros, new Point(-centre.x(), -centre.y()), correctionStep);
    double ratio = 1.0 / CORRECTION_STRIDE;
    FloatGrid orientations =
        FloatGrid.of(
            FloatGrid.countNodes(width, step),
            FloatGrid.countNodes(height, step),
            (x, y) ->
                sampleWarpedOrientation(x * step - centre.x(), y * step - centre.y())
                    + corrections.sample(x * ratio, y * ratio));
    List<Minutia> spiralMinutiae = new ArrayList<>(minutiae);
    spiralMinutiae.removeAll(getCoreMinutiae());
    return new RidgePhaseSolver(
        orientations,
        step,
        MasterPrintReconstructor.translate(spiralMinutiae, centre.x(), centre.y()));
  }

  private static double squaredNorm(double x, double y) {
    return x * x + y * y;
  }
}
