package org.synfp.encoding.record;

import java.util.List;
import java.util.OptionalInt;
import org.synfp.api.Point;

/**
 * The region of one finger in a slap, as a transaction stores it.
 *
 * @param position the finger's position code, from 1 to 10
 * @param vertices from 3 to 99 vertices of a simple polygon, in the slap's pixels and in their
 *     order around the perimeter
 * @param quality the finger's quality from 0 to 100, if one was measured
 */
public record FingerSegment(int position, List<Point> vertices, OptionalInt quality) {
  /** Throws {@link IllegalArgumentException} if a component is out of range. */
  public FingerSegment {
    vertices = List.copyOf(vertices);
    checkRange("position", position, 1, 10);
    checkRange("vertex count", vertices.size(), 3, 99);
    checkRange("quality", quality.orElse(0), 0, 100);
  }

  private static void checkRange(String name, int value, int min, int max) {
    if (value < min || value > max) {
      throw new IllegalArgumentException(
          "a segment's %s must be from %s to %s, not %s".formatted(name, min, max, value));
    }
  }
}
