package org.synfp.core.synthesis;

import java.util.ArrayList;
import java.util.List;
import org.synfp.api.Minutia;
import org.synfp.api.Point;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.synthesis.RidgeSkeleton.Pixel;

/**
 * Detects minutiae in noise-free ridges. An ending is an endpoint of the ridge skeleton, and a
 * bifurcation is an endpoint of the valley skeleton.
 */
public final class SkeletonMinutiaeDetector {
  /**
   * The number of steps traced along a line to estimate a minutia's direction: about two ridge
   * periods.
   */
  private static final int DIRECTION_STEP_COUNT = 20;

  /** A line of fewer steps, about one ridge width, is a spur or a dot and has no direction. */
  private static final int MIN_STEP_COUNT = 6;

  /** Endpoints within this many pixels of the master print's border are artefacts of the border. */
  private static final int BORDER_WIDTH = 6;

  /** The height change in front of a minutia that reinforces its type. */
  private static final double REINFORCEMENT_AMPLITUDE = 0.7;

  /**
   * The offsets of the eight neighbours in circular order; even indices are the 4-connected ones.
   */
  private static final int[] NEIGHBOUR_X = {1, 1, 0, -1, -1, -1, 0, 1};

  private static final int[] NEIGHBOUR_Y = {0, 1, 1, 1, 0, -1, -1, -1};

  private SkeletonMinutiaeDetector() {}

  static List<Minutia> detectMinutiae(RidgeSkeleton ridges, RidgeSkeleton valleys) {
    List<Minutia> minutiae = new ArrayList<>();
    addEndpointMinutiae(ridges, Minutia.Type.ENDING, minutiae);
    addEndpointMinutiae(valleys, Minutia.Type.BIFURCATION, minutiae);
    return minutiae;
  }

  /**
   * Widens the gap in front of an ending, or thickens the junction of a bifurcation. A synthesised
   * minutia may be intermediate between the two types, so that a small change of pressure would
   * change its type.
   */
  public static void reinforceType(Minutia minutia, RidgeHeightMap heightMap) {
    double offset = 4;
    double radius = 7;
    double heightChange =
        (minutia.type() == Minutia.Type.ENDING ? -1 : 1) * REINFORCEMENT_AMPLITUDE;
    Point centre =
        new Point(
            minutia.x() - offset * FastTrigonometry.cos(minutia.direction()),
            minutia.y() + offset * FastTrigonometry.sin(minutia.direction()));
    heightMap.transformRegion(
        centre,
        radius,
        radius,
        (x, y, height) -> {
          double dx = (x - centre.x()) / radius;
          double dy = (y - centre.y()) / radius;
          double falloff = Math.max(0, 1 - dx * dx - dy * dy);
          return height + heightChange * falloff * falloff;
        });
  }

  private static void addEndpointMinutiae(
      RidgeSkeleton skeleton, Minutia.Type type, List<Minutia> minutiae) {
    for (Pixel endpoint : skeleton.findEndpoints()) {
      if (Math.min(endpoint.x(), skeleton.width - 1 - endpoint.x()) < BORDER_WIDTH
          || Math.min(endpoint.y(), skeleton.height - 1 - endpoint.y()) < BORDER_WIDTH) {
        continue;
      }
      List<Pixel> line = traceLine(skeleton, endpoint);
      if (line.size() > MIN_STEP_COUNT) {
        Pixel lastPixel = line.get(line.size() - 1);
        double direction =
            FastTrigonometry.atan2(endpoint.y() - lastPixel.y(), lastPixel.x() - endpoint.x());
        minutiae.add(Minutia.of(endpoint.x(), endpoint.y(), direction, type));
      }
    }
  }

  /**
   * Traces a line from {@code endpoint} until it branches or ends, for at most {@link
   * #DIRECTION_STEP_COUNT} steps.
   */
  private static List<Pixel> traceLine(RidgeSkeleton skeleton, Pixel endpoint) {
    List<Pixel> line = new ArrayList<>(List.of(endpoint));
    for (int step = 0; step < DIRECTION_STEP_COUNT && step < line.size(); step++) {
      Pixel current = line.get(step);
      int branchCount = 0;
      int nextIndex = -1;
      for (int i = 0; i < 8; i++) {
        Pixel next = getNeighbour(current, i);
        if (skeleton.isSet(next.x(), next.y())) {
          Pixel previous = getNeighbour(current, (i + 7) % 8);
          branchCount += skeleton.isSet(previous.x(), previous.y()) ? 0 : 1;
          if ((nextIndex < 0 || i % 2 == 0) && !containsPixel(line, next)) {
            nextIndex = i;
          }
        }
      }
      if (branchCount <= 2 && nextIndex >= 0) {
        line.add(getNeighbour(current, nextIndex));
      }
    }
    return line;
  }

  /**
   * Compares fields directly: in a cold JVM, linking a record's {@code equals} takes longer than
   * synthesising a finger.
   */
  private static boolean containsPixel(List<Pixel> line, Pixel pixel) {
    for (int i = line.size() - 1; i >= 0; i--) {
      if (line.get(i).x() == pixel.x() && line.get(i).y() == pixel.y()) {
        return true;
      }
    }
    return false;
  }

  private static Pixel getNeighbour(Pixel pixel, int index) {
    return new Pixel(pixel.x() + NEIGHBOUR_X[index], pixel.y() + NEIGHBOUR_Y[index]);
  }
}
