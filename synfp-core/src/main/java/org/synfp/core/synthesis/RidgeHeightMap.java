package org.synfp.core.synthesis;

import org.synfp.api.Point;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.VectorOps;

/** The skin height at each pixel of a master print, from -1 in a valley to 1 at a ridge centre. */
public final class RidgeHeightMap {
  /** Computes a pixel's new height. */
  interface HeightFunction {
    double at(int x, int y, double height);
  }

  /** A rectangle of pixels, whose bounds are inclusive. */
  record Region(int left, int top, int right, int bottom) {
    static final Region EMPTY = new Region(0, 0, -1, -1);

    boolean contains(Region other) {
      return left <= other.left
          && top <= other.top
          && right >= other.right
          && bottom >= other.bottom;
    }
  }

  static final float QUANTIZATION_SCALE = 126;

  final int width;
  final int height;
  final byte[] levels;

  private final int originX;
  private final int originY;
  private final Region hiddenRegion;

  RidgeHeightMap(int width, int height) {
    this(width, height, new byte[width * height], 0, 0, Region.EMPTY);
  }

  private RidgeHeightMap(
      int width, int height, byte[] levels, int originX, int originY, Region hiddenRegion) {
    this.width = width;
    this.height = height;
    this.levels = levels;
    this.originX = originX;
    this.originY = originY;
    this.hiddenRegion = hiddenRegion;
  }

  /**
   * Returns a view whose {@link #transformRegion} has its origin at the pixel ({@code x}, {@code
   * y}).
   */
  RidgeHeightMap withOrigin(int x, int y) {
    return new RidgeHeightMap(width, height, levels, x, y, hiddenRegion);
  }

  /**
   * Returns a view that skips the edits that lie inside {@code region}, which the caller overwrites
   * later.
   */
  RidgeHeightMap withHiddenRegion(Region region) {
    return new RidgeHeightMap(width, height, levels, originX, originY, region);
  }

  /** Returns a map of {@code scale} times {@code heights}, clamped to [-1, 1]. */
  public static RidgeHeightMap of(FloatGrid heights, float scale) {
    RidgeHeightMap map = new RidgeHeightMap(heights.width, heights.height);
    float[] row = new float[heights.width];
    for (int y = 0; y < heights.height; y++) {
      System.arraycopy(heights.values, y * row.length, row, 0, row.length);
      map.writeRow(y, row, scale);
    }
    return map;
  }

  RidgeHeightMap copyMap() {
    return new RidgeHeightMap(width, height, levels.clone(), originX, originY, hiddenRegion);
  }

  /** Returns the height at a pixel inside the map. */
  public float get(int x, int y) {
    return levels[y * width + x] * (1 / QUANTIZATION_SCALE);
  }

  /**
   * Sets the pixel at the offset ({@code left}, {@code top}) from each node of a master print to
   * that node's element of {@code heights}, which it overwrites.
   */
  void setStrided(int left, int top, float[] heights, int columnCount) {
    for (int i = 0; i < heights.length; i++) {
      heights[i] *= QUANTIZATION_SCALE;
    }
    int count = (width - left + MasterPrint.STEP - 1) / MasterPrint.STEP;
    for (int y = top, row = 0; y < height; y += MasterPrint.STEP, row += columnCount) {
      for (int i = 0, start = y * width + left; i < count; i++) {
        levels[start + i * MasterPrint.STEP] = FloatGrid.toByte(heights[row + i]);
      }
    }
  }

  /**
   * Applies {@code function} to the rectangle within {@code radiusX} and {@code radiusY} of {@code
   * centre}.
   */
  void transformRegion(Point centre, double radiusX, double radiusY, HeightFunction function) {
    Region region = clipRegion(centre, radiusX, radiusY);
    for (int y = region.top; y <= region.bottom; y++) {
      for (int x = region.left; x <= region.right; x++) {
        double previous = get(x, y);
        updateHeight(x, y, previous, function.at(x - originX, y - originY, previous));
      }
    }
  }

  /**
   * Moves the heights towards {@code target}, by the fraction {@code weight} at {@code centre}. A
   * finger has over a thousand discs, so this avoids the virtual call of {@link #transformRegion}.
   */
  void blendDisc(Point centre, double radius, double target, double weight) {
    Region region = clipRegion(centre, radius, radius);
    for (int y = region.top; y <= region.bottom; y++) {
      double dy = y - originY - centre.y();
      for (int x = region.left; x <= region.right; x++) {
        double dx = x - originX - centre.x();
        double squaredDistance = dx * dx + dy * dy;
        if (squaredDistance < radius * radius) {
          double falloff = 1 - squaredDistance / (radius * radius);
          double previous = get(x, y);
          updateHeight(x, y, previous, previous + weight * falloff * falloff * (target - previous));
        }
      }
    }
  }

  private Region clipRegion(Point centre, double radiusX, double radiusY) {
    Region region =
        new Region(
            Math.max(0, (int) (originX + centre.x() - radiusX)),
            Math.max(0, (int) (originY + centre.y() - radiusY)),
            Math.min(width - 1, (int) (originX + centre.x() + radiusX)),
            Math.min(height - 1, (int) (originY + centre.y() + radiusY)));
    return hiddenRegion.contains(region) ? Region.EMPTY : region;
  }

  private void updateHeight(int x, int y, double previous, double updated) {
    if (updated != previous) {
      levels[y * width + x] =
          FloatGrid.toByte(QUANTIZATION_SCALE * (float) FloatGrid.clamp(updated, -1, 1));
    }
  }

  /**
   * Displaces the map by a random vector field, to first order. The components are {@code sigma}
   * pixels times the rows of {@code noise} one and two thirds of its height away, so they are
   * independent of each other and of the noise at the same pixel.
   */
  void displace(FloatGrid noise, float sigma) {
    float[] above = readLevels(0, new float[width]);
    float[] row = readLevels(0, new float[width]);
    float[] below = new float[width];
    float[] left = new float[width];
    float[] right = new float[width];
    float[] offsets = new float[width];
    float[] sum = new float[width];
    for (int y = 0; y < height; y++) {
      readLevels(Math.min(y + 1, height - 1), below);
      System.arraycopy(noise.values, (y + height / 3) % height * width, offsets, 0, width);
      addDifferences(
          row, sigma, offsets, VectorOps.shift(row, -1, left), VectorOps.shift(row, 1, right), sum);
      System.arraycopy(noise.values, (y + 2 * height / 3) % height * width, offsets, 0, width);
      addDifferences(sum, sigma, offsets, above, below, sum);
      writeRow(y, sum, 1 / QUANTIZATION_SCALE);
      float[] reused = above;
      above = row;
      row = below;
      below = reused;
    }
  }

  private static void addDifferences(
      float[] base, float sigma, float[] offsets, float[] before, float[] after, float[] output) {
    for (int x = 0; x < output.length; x++) {
      output[x] = base[x] + 0.5f * sigma * offsets[x] * (after[x] - before[x]);
    }
  }

  private float[] readLevels(int y, float[] output) {
    for (int x = 0; x < width; x++) {
      output[x] = levels[y * width + x];
    }
    return output;
  }

  /** Stores {@code scale} times {@code heights}, which it overwrites, clamped to [-1, 1]. */
  private void writeRow(int y, float[] heights, float scale) {
    for (int x = 0; x < width; x++) {
      heights[x] = QUANTIZATION_SCALE * FloatGrid.clampToSignedUnit(scale * heights[x]);
    }
    VectorOps.toBytes(heights, levels, y * width);
  }
}
