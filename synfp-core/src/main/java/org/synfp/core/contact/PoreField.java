package org.synfp.core.contact;

import static org.synfp.core.synthesis.Pore.MAX_RADIUS;

import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.synfp.api.ScalarField;
import org.synfp.core.synthesis.Pore;

/** The depth of a list of pores at each pixel of a frame, and 0 between them. */
public final class PoreField implements ScalarField {
  /** Shallower pores are invisible. */
  static final float MIN_DEPTH = 0.1f;

  private final int width;
  private final int height;

  /** The first of the pores whose centre is in each row. */
  private final @Nullable Disc[] firstDiscs;

  /** A pore in single precision, in a linked list of those of one row. */
  private record Disc(float x, float y, float inverseRadius, float depth, @Nullable Disc next) {
    void addToRow(int rowIndex, float[] row, int width) {
      float dy = (rowIndex - y) * inverseRadius;
      float limit = 1 - dy * dy;
      if (limit <= 0) {
        return;
      }
      int end = Math.min(width - 1, (int) x + MAX_RADIUS);
      for (int column = Math.max(0, (int) x - MAX_RADIUS + 1); column <= end; column++) {
        float dx = (column - x) * inverseRadius;
        float falloff = limit - dx * dx;
        falloff += Math.abs(falloff);
        row[column] += 0.25f * depth * falloff * falloff;
      }
    }
  }

  /** Creates the field of those {@code pores} whose centre is in the frame. */
  public PoreField(List<Pore> pores, int width, int height) {
    this.width = width;
    this.height = height;
    firstDiscs = new Disc[height];
    for (Pore pore : pores) {
      float x = (float) pore.centre().x();
      float y = (float) pore.centre().y();
      float depth = (float) pore.computeDepth();
      if (y >= 0 && y < height && depth > MIN_DEPTH) {
        firstDiscs[(int) y] =
            new Disc(x, y, (float) (1 / pore.radius()), depth, firstDiscs[(int) y]);
      }
    }
  }

  /** Returns the x, y, inverse radius and depth of each open pore, as four consecutive values. */
  public float[] packPores() {
    List<Disc> discs = new ArrayList<>();
    for (Disc firstDisc : firstDiscs) {
      for (Disc disc = firstDisc; disc != null; disc = disc.next) {
        discs.add(disc);
      }
    }
    FloatBuffer values = FloatBuffer.allocate(4 * discs.size());
    discs.forEach(disc -> values.put(disc.x).put(disc.y).put(disc.inverseRadius).put(disc.depth));
    return values.array();
  }

  @Override
  public int width() {
    return width;
  }

  @Override
  public int height() {
    return height;
  }

  @Override
  public void row(int y, float[] output) {
    Objects.checkIndex(y, height);
    Arrays.fill(output, 0, width, 0);
    for (int row = Math.max(0, y - MAX_RADIUS); row < Math.min(height, y + MAX_RADIUS); row++) {
      for (Disc disc = firstDiscs[row]; disc != null; disc = disc.next) {
        disc.addToRow(y, output, width);
      }
    }
  }
}
