package org.synfp.core.reconstruction;

import static org.synfp.core.synthesis.MasterPrint.STEP;

import java.util.Comparator;
import java.util.List;
import org.synfp.api.Chance;
import org.synfp.api.Minutia;
import org.synfp.api.Point;
import org.synfp.core.anatomy.FingerOrientationField;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.synthesis.MasterPrint;
import org.synfp.core.synthesis.ReliefAttenuation;
import org.synfp.core.synthesis.RidgeHeightMap;
import org.synfp.core.synthesis.RidgePatternSynthesizer;
import org.synfp.core.synthesis.SkeletonMinutiaeDetector;

/**
 * Builds a {@link MasterPrint} whose ridges contain the given minutiae, and few others within their
 * hull.
 */
public final class MasterPrintReconstructor {
  /** The limits of the margin of skin around the hull, for further impressions, in pixels. */
  private static final int MIN_MARGIN = 56;

  private static final int MAX_MARGIN = 100;

  /**
   * The factor of the heights before they are clamped. The wave's amplitude falls at a minutia,
   * where skin texture would otherwise move the edges by several pixels.
   */
  private static final float HEIGHT_GAIN = 1.6f;

  private MasterPrintReconstructor() {}

  /** Returns a master print centred on the centre of {@code hull}. */
  public static MasterPrint reconstruct(
      List<Minutia> inputMinutiae, MinutiaeHull hull, Chance random) {
    Point radii = hull.getRadii();
    Point centre = new Point(computeHalfSize(radii.x()), computeHalfSize(radii.y()));
    int width = 2 * (int) centre.x();
    int height = 2 * (int) centre.y();
    // Sorted from the centre outwards, so that each minutia has neighbours that are already
    // processed.
    List<Minutia> centredMinutiae =
        translate(inputMinutiae, -hull.getCentre().x(), -hull.getCentre().y()).stream()
            .sorted(Comparator.comparingDouble(m -> m.x() * m.x() + m.y() * m.y()))
            .toList();
    List<Minutia> minutiae = translate(centredMinutiae, centre.x(), centre.y());

    OrientationEstimate estimate = OrientationEstimate.findBest(centredMinutiae, hull);
    RidgePhaseSolver phaseSolver = estimate.createPhaseSolver(centre, STEP);
    FloatGrid phases =
        phaseSolver.solvePhases(
            (x, y) -> hull.computeSignedDistance(x - centre.x(), y - centre.y()));
    RidgePatternSynthesizer synthesizer =
        new RidgePatternSynthesizer(
            phaseSolver.angles, phases.map(phase -> RidgePhaseSolver.RIDGE_PERIOD));
    List<MinutiaLine> lines = MinutiaLine.traceAll(minutiae, phaseSolver.angles);
    synthesizer.setPhases(MinutiaPhaseCorrector.correctPhases(lines, phaseSolver.angles, phases));
    RidgeHeightMap heightMap = synthesizer.toHeightMap(width, height);
    minutiae.stream()
        .filter(minutia -> minutia.type() != Minutia.Type.OTHER)
        .forEach(minutia -> SkeletonMinutiaeDetector.reinforceType(minutia, heightMap));

    FingerOrientationField orientationField =
        new FingerOrientationField(
            phaseSolver.angles,
            translate(estimate.getCores(), centre),
            translate(estimate.getDeltas(), centre));
    MasterPrint master =
        MasterPrint.fromHeightMap(
            radii, sharpenEdges(heightMap, width, height), orientationField, List.of(), 0, random);
    // The template's positions and directions already include the effect of the real finger's
    // relief.
    return ReliefAttenuation.smoothAround(
        master, lines.stream().flatMap(line -> line.computeChordEnds().stream()).toList());
  }

  private static RidgeHeightMap sharpenEdges(RidgeHeightMap heightMap, int width, int height) {
    return RidgeHeightMap.of(FloatGrid.of(width, height, heightMap::get), HEIGHT_GAIN);
  }

  private static int computeHalfSize(double radius) {
    return (int) (radius + FloatGrid.clamp(radius / 4, MIN_MARGIN, MAX_MARGIN));
  }

  static List<Minutia> translate(List<Minutia> minutiae, double dx, double dy) {
    return minutiae.stream()
        .map(m -> Minutia.of(m.x() + dx, m.y() + dy, m.direction(), m.type()))
        .toList();
  }

  private static List<Point> translate(List<Point> points, Point offset) {
    return points.stream().map(p -> new Point(p.x() + offset.x(), p.y() + offset.y())).toList();
  }
}
