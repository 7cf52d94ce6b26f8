package org.synfp.core.calibration;

import static java.util.Comparator.comparingDouble;
import static java.util.Comparator.comparingInt;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.synfp.api.Minutia;
import org.synfp.api.Point;
import org.synfp.core.math.FastTrigonometry;

/**
 * The paired minutiae of two prints of one finger, and the rigid transform that best maps the first
 * onto the second. Pairing grows outwards from the most similar neighbourhoods, so it tolerates
 * elastic distortion.
 */
final class MinutiaeAlignment {
  private record Pair(Minutia source, Minutia target) {}

  private record SeedPair(Pair pair, int support) {}

  private static final int NEIGHBOUR_COUNT = 7;
  private static final int SEED_PAIR_COUNT = 4;

  /** Fewer pairs can occur between non-mated prints. */
  private static final int MIN_PAIR_COUNT = 9;

  /**
   * The maximum distance of a minutia from its predicted position: a constant in pixels, plus a
   * fraction of the distance to the anchor pair.
   */
  private static final double DISTANCE_TOLERANCE = 7;

  private static final double RELATIVE_DISTANCE_TOLERANCE = 0.1;
  private static final double ANGLE_TOLERANCE = Math.toRadians(25);

  private static final double MAX_INTERPOLATION_DISTANCE = 50;

  private final List<Pair> pairs;
  private final Point sourceCentroid;
  private final Point targetCentroid;
  private final double rotation;

  private MinutiaeAlignment(List<Pair> pairs) {
    this.pairs = pairs;
    sourceCentroid = new Point(mean(pair -> pair.source.x()), mean(pair -> pair.source.y()));
    targetCentroid = new Point(mean(pair -> pair.target.x()), mean(pair -> pair.target.y()));
    double cos = 0;
    double sin = 0;
    for (Pair pair : pairs) {
      double ax = pair.source.x() - sourceCentroid.x();
      double ay = pair.source.y() - sourceCentroid.y();
      double bx = pair.target.x() - targetCentroid.x();
      double by = pair.target.y() - targetCentroid.y();
      // Each direction is weighted as a 10-pixel vector, which dominates while pairs are few.
      double angle = pair.target.direction() - pair.source.direction();
      cos += ax * bx + ay * by + 100 * FastTrigonometry.cos(angle);
      sin += ay * bx - ax * by + 100 * FastTrigonometry.sin(angle);
    }
    rotation = FastTrigonometry.atan2(sin, cos);
  }

  /**
   * Aligns {@code source} to {@code target}; empty if fewer than {@code MIN_PAIR_COUNT} minutiae
   * pair.
   */
  static Optional<MinutiaeAlignment> of(List<Minutia> source, List<Minutia> target) {
    List<List<Minutia>> targetNeighbours =
        target.stream().map(minutia -> findNeighbours(minutia, target)).toList();
    List<SeedPair> seedPairs = new ArrayList<>();
    for (Minutia minutia : source) {
      List<Minutia> sourceNeighbours = findNeighbours(minutia, source);
      for (int i = 0; i < target.size(); i++) {
        Pair pair = new Pair(minutia, target.get(i));
        double angle = pair.target.direction() - minutia.direction();
        int support = 0;
        for (Minutia neighbour : sourceNeighbours) {
          support += findMate(neighbour, pair, angle, targetNeighbours.get(i)).isPresent() ? 1 : 0;
        }
        seedPairs.add(new SeedPair(pair, support));
      }
    }
    return seedPairs.stream()
        .sorted(comparingInt(seedPair -> -seedPair.support))
        .limit(SEED_PAIR_COUNT)
        .map(seedPair -> growFromSeed(seedPair.pair, source, target))
        .max(comparingInt(MinutiaeAlignment::size))
        .filter(alignment -> alignment.size() >= MIN_PAIR_COUNT);
  }

  int size() {
    return pairs.size();
  }

  /** Returns the counter-clockwise rotation, in radians. */
  double rotation() {
    return rotation;
  }

  /** Maps a point of the source print to the target print. */
  Point transformPoint(double x, double y) {
    return rotateAndTranslate(
        x - sourceCentroid.x(),
        y - sourceCentroid.y(),
        rotation,
        targetCentroid.x(),
        targetCentroid.y());
  }

  /**
   * Maps a point of the source print to the target print, and adds the distortion of the pairs
   * around it; empty if no pair is within {@code MAX_INTERPOLATION_DISTANCE}.
   */
  Optional<Point> interpolatePosition(Point source) {
    if (pairs.stream()
        .allMatch(pair -> distance(source, pair.source) > MAX_INTERPOLATION_DISTANCE)) {
      return Optional.empty();
    }
    double x = 0;
    double y = 0;
    double weightSum = 0;
    for (Pair pair : pairs) {
      Point estimate =
          rotateAndTranslate(
              source.x() - pair.source.x(),
              source.y() - pair.source.y(),
              rotation,
              pair.target.x(),
              pair.target.y());
      double radius = distance(source, pair.source) / MAX_INTERPOLATION_DISTANCE;
      double weight = StrictMath.exp(-2 * radius * radius);
      x += weight * estimate.x();
      y += weight * estimate.y();
      weightSum += weight;
    }
    return Optional.of(new Point(x / weightSum, y / weightSum));
  }

  /** Returns the fraction of the pairs whose two minutiae differ in type. */
  double computeTypeChangeFraction() {
    return mean(pair -> pair.source.type() == pair.target.type() ? 0 : 1);
  }

  private static MinutiaeAlignment growFromSeed(
      Pair seedPair, List<Minutia> source, List<Minutia> target) {
    List<Pair> pairs = new ArrayList<>(List.of(seedPair));
    List<Minutia> unpaired = new ArrayList<>(target);
    unpaired.remove(seedPair.target);
    MinutiaeAlignment alignment = new MinutiaeAlignment(List.copyOf(pairs));
    for (Minutia minutia : sortOthersByDistance(seedPair.source, source)) {
      Pair nearest =
          pairs.stream().min(comparingDouble(pair -> distance(minutia, pair.source))).orElseThrow();
      Optional<Minutia> mate = findMate(minutia, nearest, alignment.rotation, unpaired);
      if (mate.isPresent()) {
        unpaired.remove(mate.get());
        pairs.add(new Pair(minutia, mate.get()));
        alignment = new MinutiaeAlignment(List.copyOf(pairs));
      }
    }
    return alignment;
  }

  /**
   * Returns the candidate nearest to the position that {@code anchor} predicts for {@code minutia}.
   */
  private static Optional<Minutia> findMate(
      Minutia minutia, Pair anchor, double angle, List<Minutia> candidates) {
    double dx = minutia.x() - anchor.source.x();
    double dy = minutia.y() - anchor.source.y();
    Point expected = rotateAndTranslate(dx, dy, angle, anchor.target.x(), anchor.target.y());
    double minDistance =
        DISTANCE_TOLERANCE + RELATIVE_DISTANCE_TOLERANCE * Math.sqrt(dx * dx + dy * dy);
    Minutia best = null;
    for (Minutia candidate : candidates) {
      double residual = distance(expected, candidate);
      if (residual < minDistance
          && Math.abs(FastTrigonometry.wrap(candidate.direction() - minutia.direction() - angle))
              < ANGLE_TOLERANCE) {
        minDistance = residual;
        best = candidate;
      }
    }
    return Optional.ofNullable(best);
  }

  private static List<Minutia> findNeighbours(Minutia centre, List<Minutia> minutiae) {
    List<Minutia> others = sortOthersByDistance(centre, minutiae);
    return others.subList(0, Math.min(NEIGHBOUR_COUNT, others.size()));
  }

  private static List<Minutia> sortOthersByDistance(Minutia centre, List<Minutia> minutiae) {
    return minutiae.stream()
        .sorted(comparingDouble(other -> distance(centre, other)))
        .skip(1)
        .toList();
  }

  private static Point rotateAndTranslate(double dx, double dy, double angle, double x, double y) {
    double cos = FastTrigonometry.cos(angle);
    double sin = FastTrigonometry.sin(angle);
    return new Point(x + cos * dx + sin * dy, y - sin * dx + cos * dy);
  }

  private static double distance(Minutia source, Minutia target) {
    return distance(new Point(source.x(), source.y()), target);
  }

  private static double distance(Point source, Minutia target) {
    return source.distance(new Point(target.x(), target.y()));
  }

  private double mean(ToDoubleFunction<Pair> value) {
    return pairs.stream().mapToDouble(value).average().orElseThrow();
  }
}
