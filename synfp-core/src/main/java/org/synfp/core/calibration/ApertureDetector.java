package org.synfp.core.calibration;

import static java.util.Comparator.comparingInt;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.synfp.api.Options;
import org.synfp.api.Point;
import org.synfp.core.Recipe.Step;
import org.synfp.core.appearance.SensorResponse;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.Quantiles;
import org.synfp.core.neural.TextureNetwork;

/**
 * Detects the edges of a sensor's aperture within its frame: straight lines at which many prints
 * end and which none crosses. The natural outlines of that many fingers never coincide.
 */
public final class ApertureDetector {
  static final String NAME = "aperture";

  private static final double MIN_PRINT_FRACTION = 0.2;
  private static final double DISTANCE_TOLERANCE = 2;
  private static final double INK_THRESHOLD = 0.4;

  /** A line that crops fewer pixels than this is treated as the frame's own edge. */
  private static final double MIN_CROP_PIXELS = 12;

  private static final int MIN_SEPARATION_DEGREES = 20;

  private record Edge(int degrees, double distance, int printCount) {}

  private ApertureDetector() {}

  /**
   * Returns the perturbation that crops prints to the aperture, or empty if the aperture covers the
   * whole frame.
   */
  public static Optional<Step> detectAperture(SensorTrainingSet trainingSet) {
    if (!trainingSet.hasUniformFrameSize()) {
      return Optional.empty();
    }
    List<List<Point>> outlines =
        trainingSet.examples().stream()
            .map(example -> extractOutline(example, trainingSet.response()))
            .toList();
    double halfWidth = trainingSet.examples().get(0).image().width() / 2.0;
    double halfHeight = trainingSet.examples().get(0).image().height() / 2.0;
    List<Edge> allEdges =
        IntStream.range(0, 360).mapToObj(degrees -> fitEdge(degrees, outlines)).toList();
    List<Edge> candidates =
        allEdges.stream()
            .filter(edge -> edge.printCount >= MIN_PRINT_FRACTION * outlines.size())
            .sorted(comparingInt(edge -> -edge.printCount))
            .toList();
    List<Point> frameCorners =
        List.of(
            new Point(halfWidth, halfHeight),
            new Point(-halfWidth, halfHeight),
            new Point(halfWidth, -halfHeight),
            new Point(-halfWidth, -halfHeight));
    List<Edge> selected = new ArrayList<>();
    Options options = Options.NONE;
    for (Edge edge : candidates) {
      if (selected.stream()
          .allMatch(other -> computeAngleDifference(edge, other) >= MIN_SEPARATION_DEGREES)) {
        selected.add(edge);
        if (!isCorner(edge, allEdges)
            && edge.distance > 0
            && edge.distance < computeExtent(frameCorners, edge.degrees) - MIN_CROP_PIXELS) {
          options = options.with(Integer.toString(edge.degrees), Math.rint(edge.distance));
        }
      }
    }
    return options.values().isEmpty() ? Optional.empty() : Optional.of(new Step(NAME, options));
  }

  /** Detects a corner: prints that fill one end at every line through it. */
  private static boolean isCorner(Edge edge, List<Edge> allEdges) {
    int angleOffset = MIN_SEPARATION_DEGREES / 2;
    Edge before = allEdges.get(Math.floorMod(edge.degrees - angleOffset, allEdges.size()));
    Edge after = allEdges.get((edge.degrees + angleOffset) % allEdges.size());
    return edge.printCount < 1.5 * Math.min(before.printCount, after.printCount);
  }

  private static int computeAngleDifference(Edge first, Edge second) {
    return 180 - Math.abs(Math.abs(first.degrees - second.degrees) - 180);
  }

  private static Edge fitEdge(int degrees, List<List<Point>> outlines) {
    double[] extents =
        outlines.stream().mapToDouble(value -> computeExtent(value, degrees)).toArray();
    double distance = Quantiles.computeQuantile(Arrays.stream(extents), 0.97);
    long printCount =
        Arrays.stream(extents)
            .filter(value -> Math.abs(value - distance) < DISTANCE_TOLERANCE)
            .count();
    return new Edge(degrees, distance, (int) printCount);
  }

  private static double computeExtent(List<Point> points, int degrees) {
    double cos = FastTrigonometry.cos(Math.toRadians(degrees));
    double sin = FastTrigonometry.sin(Math.toRadians(degrees));
    return points.stream().mapToDouble(point -> point.x() * cos - point.y() * sin).max().orElse(0);
  }

  /**
   * Returns the first and last ink pixel of each row of a print, relative to the frame's centre.
   */
  private static List<Point> extractOutline(TrainingExample example, SensorResponse response) {
    FloatGrid ink = response.computeInk(example.image());
    FloatGrid coverage = example.print().region().coverage();
    List<Point> points = new ArrayList<>();
    for (int row = 0; row < ink.height; row++) {
      int y = row;
      IntSummaryStatistics inkColumns =
          IntStream.range(0, ink.width)
              .filter(x -> ink.at(x, y) > INK_THRESHOLD)
              .filter(
                  x ->
                      coverage.at(x / TextureNetwork.CELL_SIZE, y / TextureNetwork.CELL_SIZE) > 0.1)
              .summaryStatistics();
      if (inkColumns.getCount() > 0) {
        points.add(new Point(inkColumns.getMin() - ink.width / 2.0, y - ink.height / 2.0));
        points.add(new Point(inkColumns.getMax() - ink.width / 2.0, y - ink.height / 2.0));
      }
    }
    return points;
  }
}
