package org.synfp.core.reconstruction;

import static org.synfp.core.synthesis.MasterPrint.STEP;

import java.util.List;
import org.synfp.api.Minutia;
import org.synfp.api.Point;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;

/**
 * The centre line of the ridge that leads into an ending, or of the valley that leads into a
 * bifurcation. It is a parabolic arc with the curvature of the orientation field. The minutia's
 * direction is that of its chord, since directions are measured over about two ridge periods.
 *
 * @param curvature in radians per pixel, positive if the line turns counter-clockwise
 * @param length the distance in pixels from the tip over which the line is known
 */
record MinutiaLine(Minutia minutia, double curvature, double length) {
  private static final double CHORD_LENGTH = 22;

  /** Longer than the chord, so that the line does not bend at its end. */
  private static final double MAX_LENGTH = 28;

  /** The distance from the tip at which the orientation field is defined, even at a core. */
  private static final double MIN_SAMPLE_DISTANCE = 6;

  private static final double MAX_CURVATURE = 0.03;

  /** A line may end at another minutia that is within this many pixels of it. */
  private static final double CLEARANCE = 3;

  /** Returns the line of each of {@code minutiae} in the orientation field {@code angles}. */
  static List<MinutiaLine> traceAll(List<Minutia> minutiae, FloatGrid angles) {
    return minutiae.stream().map(minutia -> trace(minutia, minutiae, angles)).toList();
  }

  private static MinutiaLine trace(Minutia minutia, List<Minutia> minutiae, FloatGrid angles) {
    double length = MAX_LENGTH;
    MinutiaLine chord = new MinutiaLine(minutia, 0, length);
    double turn =
        chord.sampleOrientation(angles, length)
            - chord.sampleOrientation(angles, MIN_SAMPLE_DISTANCE);
    double curvature = FastTrigonometry.wrap(2 * turn) / 2 / (length - MIN_SAMPLE_DISTANCE);
    double cos = FastTrigonometry.cos(minutia.direction());
    double sin = FastTrigonometry.sin(minutia.direction());
    for (Minutia other : minutiae) {
      double dx = other.x() - minutia.x();
      double dy = other.y() - minutia.y();
      double distance = dx * cos - dy * sin;
      if (distance > CLEARANCE && Math.abs(dx * sin + dy * cos) < CLEARANCE) {
        length = Math.min(length, distance - CLEARANCE);
      }
    }
    return new MinutiaLine(
        minutia, FloatGrid.clamp(curvature, -MAX_CURVATURE, MAX_CURVATURE), length);
  }

  /** Returns the point at {@code distance} pixels from the tip, measured along the chord. */
  Point computePoint(double distance) {
    double cos = FastTrigonometry.cos(minutia.direction());
    double sin = FastTrigonometry.sin(minutia.direction());
    double offset = curvature / 2 * distance * (CHORD_LENGTH - distance);
    return new Point(
        minutia.x() + distance * cos + offset * sin, minutia.y() - distance * sin + offset * cos);
  }

  /** Returns the two points that define the minutia's position and direction. */
  List<Point> computeChordEnds() {
    return List.of(computePoint(0), computePoint(CHORD_LENGTH));
  }

  private double sampleOrientation(FloatGrid angles, double distance) {
    Point point = computePoint(distance);
    return angles.at((int) Math.round(point.x() / STEP), (int) Math.round(point.y() / STEP));
  }
}
