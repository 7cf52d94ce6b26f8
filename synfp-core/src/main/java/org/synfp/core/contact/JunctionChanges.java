package org.synfp.core.contact;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.synfp.api.Chance;
import org.synfp.api.Minutia;
import org.synfp.api.Point;
import org.synfp.api.ScalarField;
import org.synfp.core.contact.ContactSource.HeightChange;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.LazyScalarField;

/**
 * The minutiae whose type changes in one impression. The gap at a ridge's end is narrow and the
 * neck of a bifurcation is low, so sweat readily closes the one and light contact opens the other.
 * The minutia keeps its ID.
 */
final class JunctionChanges {
  /** The offset in pixels from a tip to the adjacent ridge or valley: forwards, and sideways. */
  private static final double FORWARD_OFFSET = 11;

  private static final double LATERAL_OFFSET = 7;

  /** The position of the new fork, as a fraction of the link's length from the tip. */
  private static final double FORK_POSITION = 0.35;

  /** The distance in pixels from a link's axis at which its effect ends. */
  private static final double RADIUS = 4.2;

  /** A line segment along which the height is moved to {@code height}. */
  private record Link(Point start, double dx, double dy, float height) {
    boolean crossesRow(int y) {
      return Math.abs(y - start.y() - dy / 2) < Math.abs(dy) / 2 + RADIUS;
    }

    void applyToRow(int y, float[] row, int width) {
      if (!crossesRow(y)) {
        return;
      }
      int endX = Math.min(width - 1, (int) (start.x() + Math.max(0, dx) + RADIUS));
      for (int x = Math.max(0, (int) (start.x() + Math.min(0, dx) - RADIUS)); x <= endX; x++) {
        row[x] += computeWeight(x - start.x(), y - start.y()) * (height - row[x]);
      }
    }

    private float computeWeight(double x, double y) {
      double position = FloatGrid.clamp((x * dx + y * dy) / (dx * dx + dy * dy), 0, 1);
      double distanceX = x - position * dx;
      double distanceY = y - position * dy;
      double falloff =
          Math.max(0, 1 - (distanceX * distanceX + distanceY * distanceY) / (RADIUS * RADIUS));
      return (float) Math.min(1, 1.5 * falloff * falloff);
    }
  }

  private final List<Link> links = new ArrayList<>();
  private final double probability;
  private final Chance random;

  /** Creates an empty set of changes, to which each minutia is added with {@code probability}. */
  JunctionChanges(double probability, Chance random) {
    this.probability = probability;
    this.random = random;
  }

  /**
   * Returns {@code minutia} as this impression shows it: unchanged, or with the other type, at the
   * fork that its link makes.
   *
   * @param tip the tip of the minutia's ridge or valley
   * @param isVisible whether a fork can be seen at a position; if not, the minutia is unchanged
   */
  Minutia sampleChange(Minutia minutia, Point tip, Predicate<Point> isVisible) {
    double lateralOffset = random.uniform() < 0.5 ? LATERAL_OFFSET : -LATERAL_OFFSET;
    if (random.uniform() >= probability) {
      return minutia;
    }
    double cos = FastTrigonometry.cos(minutia.direction());
    double sin = FastTrigonometry.sin(minutia.direction());
    double dx = lateralOffset * sin - FORWARD_OFFSET * cos;
    double dy = lateralOffset * cos + FORWARD_OFFSET * sin;
    Point fork = new Point(tip.x() + FORK_POSITION * dx, tip.y() + FORK_POSITION * dy);
    if (!isVisible.test(fork)) {
      return minutia;
    }
    boolean ending = minutia.type() == Minutia.Type.ENDING;
    links.add(new Link(tip, dx, dy, ending ? 1 : -1));
    return Minutia.of(
        fork.x(),
        fork.y(),
        minutia.direction(),
        ending ? Minutia.Type.BIFURCATION : Minutia.Type.ENDING);
  }

  /** Returns the height map {@code ridges} with the changes. */
  ScalarField applyTo(ScalarField ridges) {
    return new LazyScalarField(
        ridges.width(),
        ridges.height(),
        (y, output) -> {
          ridges.row(y, output);
          for (int i = 0; i < links.size(); i++) {
            links.get(i).applyToRow(y, output, ridges.width());
          }
        });
  }

  /**
   * Returns the effect of {@link #applyTo} on each pixel that it changes. The effect is affine, so
   * the results for heights of 0 and 1 determine it.
   */
  List<HeightChange> listHeightChanges(int width, int height) {
    List<HeightChange> changes = new ArrayList<>();
    float[] zeros = new float[width];
    float[] ones = new float[width];
    for (int y = 0; y < height; y++) {
      if (!crossesRow(y)) {
        continue;
      }
      Arrays.fill(zeros, 0);
      Arrays.fill(ones, 1);
      for (Link link : links) {
        link.applyToRow(y, zeros, width);
        link.applyToRow(y, ones, width);
      }
      for (int x = 0; x < width; x++) {
        if (zeros[x] != 0 || ones[x] != 1) {
          changes.add(new HeightChange(y * width + x, zeros[x], ones[x] - zeros[x]));
        }
      }
    }
    return changes;
  }

  private boolean crossesRow(int y) {
    return links.stream().anyMatch(link -> link.crossesRow(y));
  }
}
