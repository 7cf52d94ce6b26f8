package org.synfp.core.synthesis;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * The ridge heights and the texture of a master print, interleaved so that one load fetches both
 * for two adjacent pixels. Warping them into a frame is the most expensive step of an impression.
 */
public final class SkinSurface {
  /** The number of levels per unit of height or texture. */
  public static final float LEVEL_SCALE = RidgeHeightMap.QUANTIZATION_SCALE;

  /** The unsigned level of a height of -1. */
  public static final int LOWEST_LEVEL = 128 - (int) RidgeHeightMap.QUANTIZATION_SCALE;

  private static final VarHandle PIXEL_PAIR_VIEW =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  final int width;
  final int height;

  /** For each pixel, the unsigned levels of its height and of its texture. */
  final byte[] levels;

  SkinSurface(RidgeHeightMap heights, RidgeHeightMap texture) {
    this(heights, new byte[2 * heights.levels.length]);
    writeChannel(texture.levels, 1);
  }

  /** Stores {@code heights} in {@code levels}, and leaves its texture unchanged. */
  private SkinSurface(RidgeHeightMap heights, byte[] levels) {
    width = heights.width;
    height = heights.height;
    this.levels = levels;
    writeChannel(heights.levels, 0);
  }

  /** Returns the width in pixels. */
  public int getWidth() {
    return width;
  }

  /** Returns the height in pixels. */
  public int getHeight() {
    return height;
  }

  /** Returns the interleaved levels in row-major order. They must not be modified. */
  public byte[] getLevels() {
    return levels;
  }

  /** Returns a surface with this texture and {@code heights}. */
  SkinSurface withHeights(RidgeHeightMap heights) {
    return new SkinSurface(heights, levels.clone());
  }

  private void writeChannel(byte[] signedLevels, int channel) {
    for (int i = 0; i < signedLevels.length; i++) {
      levels[2 * i + channel] = (byte) (signedLevels[i] + 128);
    }
  }

  /** Returns the signed height level of the pixel with the row-major {@code index}. */
  int getHeightLevel(int index) {
    return (byte) (levels[2 * index] - 128);
  }

  RidgeHeightMap copyHeights() {
    return copyChannel(0);
  }

  /** Returns the heights for a {@code channel} of 0, and the texture for 1. */
  RidgeHeightMap copyChannel(int channel) {
    RidgeHeightMap map = new RidgeHeightMap(width, height);
    for (int i = 0; i < map.levels.length; i++) {
      map.levels[i] = (byte) (levels[2 * i + channel] - 128);
    }
    return map;
  }

  /**
   * Samples bilinearly interpolated values at many points at once. It uses fixed-point arithmetic,
   * in stages that the JIT vectorises, except for the gather. Outside the master print, both values
   * are -1. Not thread-safe.
   */
  public final class BatchSampler {
    /** One pixel in the fixed-point format of the coordinates. */
    public static final int FIXED_POINT_ONE = 1 << 16;

    /** The fixed-point coordinates of the points, which the caller sets. */
    public final int[] xs;

    public final int[] ys;
    private final int[] insideMasks;
    private final int[] upperPairs;
    private final int[] lowerPairs;
    private final int[] values;
    private int from;
    private int to;

    /** Allocates buffers for {@code capacity} points. */
    public BatchSampler(int capacity) {
      xs = new int[capacity];
      ys = new int[capacity];
      insideMasks = new int[capacity];
      upperPairs = new int[capacity];
      lowerPairs = new int[capacity];
      values = new int[capacity];
    }

    /** Fetches the pixels around the points with indices in [{@code from}, {@code to}). */
    public void fetchPoints(int from, int to) {
      this.from = from;
      this.to = to;
      computeOffsets(xs, ys, insideMasks, values, from, to);
      fetchPairs(values, upperPairs, lowerPairs, from, to);
    }

    /** Writes the ridge height at each fetched point. */
    public void readHeights(float[] output) {
      readChannel(0, output);
    }

    /** Writes the {@linkplain FineRelief#texture texture} at each fetched point. */
    public void readTexture(float[] output) {
      readChannel(Byte.SIZE, output);
    }

    private void readChannel(int shift, float[] output) {
      interpolateVertically(ys, upperPairs, lowerPairs, shift, values, from, to);
      interpolateHorizontally(xs, insideMasks, values, from, to);
      for (int i = from; i < to; i++) {
        output[i] = values[i] * (1 / (RidgeHeightMap.QUANTIZATION_SCALE * FIXED_POINT_ONE)) - 1;
      }
    }

    private void computeOffsets(int[] x, int[] y, int[] mask, int[] offset, int from, int to) {
      int stride = width;
      int right = (width - 1) * FIXED_POINT_ONE;
      int bottom = (height - 1) * FIXED_POINT_ONE;
      for (int i = from; i < to; i++) {
        mask[i] = (~(x[i] | y[i]) & (x[i] - right) & (y[i] - bottom)) >> 31;
      }
      for (int i = from; i < to; i++) {
        offset[i] = (((y[i] >> 16) * stride + (x[i] >> 16)) & mask[i]) << 1;
      }
    }

    private void fetchPairs(int[] offset, int[] upper, int[] lower, int from, int to) {
      byte[] source = levels;
      int stride = 2 * width;
      for (int i = from; i < to; i++) {
        int index = offset[i];
        upper[i] = (int) PIXEL_PAIR_VIEW.get(source, index);
        lower[i] = (int) PIXEL_PAIR_VIEW.get(source, index + stride);
      }
    }

    /** Interpolates the left and the right pixel at once, in the two halves of a word. */
    private static void interpolateVertically(
        int[] y, int[] upper, int[] lower, int shift, int[] output, int from, int to) {
      for (int i = from; i < to; i++) {
        int first = upper[i] >>> shift & 0xff00ff;
        output[i] = (first << 8) + ((lower[i] >>> shift & 0xff00ff) - first) * (y[i] >> 8 & 0xff);
      }
    }

    /** The lowest level maps to 0. */
    private static void interpolateHorizontally(int[] x, int[] mask, int[] pair, int from, int to) {
      for (int i = from; i < to; i++) {
        int left = pair[i] & 0xffff;
        int slope = (pair[i] >>> 16) - left;
        pair[i] =
            ((left << 8) + (x[i] >> 8 & 0xff) * slope - LOWEST_LEVEL * FIXED_POINT_ONE) & mask[i];
      }
    }
  }
}
