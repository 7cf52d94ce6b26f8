package org.synfp.core.math;

import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.synfp.api.GreyImage;
import org.synfp.api.ScalarField;

/**
 * A two-dimensional float array. The code that creates a grid fills it; once shared, it must not be
 * modified.
 */
public final class FloatGrid {
  /** Computes the value at a node. */
  public interface ValueFunction {
    /** The value in column x of row y. */
    double at(int x, int y);
  }

  /**
   * Floats of this magnitude are integers, so adding it leaves the other operand, rounded, in the
   * low bits.
   */
  static final float ROUNDING_BIAS = 0x1.8p23f;

  public final int width;
  public final int height;

  /** The values in row-major order, top row first. */
  public final float[] values;

  /** Creates a grid of zeros. */
  public FloatGrid(int width, int height) {
    this.width = width;
    this.height = height;
    this.values = new float[width * height];
  }

  /** Returns a grid of the values of {@code function}, evaluated in row-major order. */
  public static FloatGrid of(int width, int height, ValueFunction function) {
    FloatGrid grid = new FloatGrid(width, height);
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        grid.values[y * width + x] = (float) function.at(x, y);
      }
    }
    return grid;
  }

  /** Returns a grid of the grey levels of {@code image}. */
  public static FloatGrid of(GreyImage image) {
    FloatGrid grid = new FloatGrid(image.width(), image.height());
    byte[] pixels = image.pixels();
    for (int i = 0; i < pixels.length; i++) {
      grid.values[i] = pixels[i] & 0xff;
    }
    return grid;
  }

  /** Returns a grid with the values of {@code field}. */
  public static FloatGrid of(ScalarField field) {
    FloatGrid grid = new FloatGrid(field.width(), field.height());
    float[] row = new float[grid.width];
    for (int y = 0; y < grid.height; y++) {
      field.row(y, row);
      System.arraycopy(row, 0, grid.values, y * grid.width, grid.width);
    }
    return grid;
  }

  /**
   * Returns the number of nodes, {@code step} pixels apart, that cover {@code pixelCount} pixels.
   */
  public static int countNodes(int pixelCount, int step) {
    return (pixelCount - 1) / step + 2;
  }

  /** Returns the value at a node, with coordinates clamped to the grid. */
  public float at(int x, int y) {
    return values[
        Math.max(0, Math.min(height - 1, y)) * width + Math.max(0, Math.min(width - 1, x))];
  }

  /** Returns the bilinearly interpolated value, with coordinates clamped to the grid. */
  public double sample(double x, double y) {
    double clampedX = clamp(x, 0, width - 1.0001);
    double clampedY = clamp(y, 0, height - 1.0001);
    int column = (int) clampedX;
    int row = (int) clampedY;
    int i = row * width + column;
    double fractionX = clampedX - column;
    double upper = values[i] + fractionX * (values[i + 1] - values[i]);
    double lower = values[i + width] + fractionX * (values[i + width + 1] - values[i + width]);
    return upper + (clampedY - row) * (lower - upper);
  }

  /** Clamps {@code value} to [{@code min}, {@code max}]. */
  public static double clamp(double value, double min, double max) {
    return value < min ? min : value > max ? max : value;
  }

  /** Rises smoothly from 0, for {@code t} up to 0, to 1, for {@code t} from 1. */
  public static double smoothstep(double t) {
    double clamped = clamp(t, 0, 1);
    return clamped * clamped * (3 - 2 * clamped);
  }

  /**
   * Clamps {@code value} to [0, 1] without branches, so that the JIT vectorises loops that use it.
   */
  public static float clampToUnit(float value) {
    float excess = 1 - 0.5f * (value + Math.abs(value));
    return 1 - 0.5f * (excess + Math.abs(excess));
  }

  /** Clamps {@code value} to [-1, 1] without branches. */
  public static float clampToSignedUnit(float value) {
    return 0.5f * (Math.abs(value + 1) - Math.abs(value - 1));
  }

  /** Rounds a value from -128 to 255 to a byte, at half the cost of a cast. */
  public static byte toByte(float value) {
    return (byte) Float.floatToRawIntBits(value + ROUNDING_BIAS);
  }

  /** Applies a function to each value. */
  public FloatGrid map(DoubleUnaryOperator function) {
    FloatGrid result = new FloatGrid(width, height);
    for (int i = 0; i < values.length; i++) {
      result.values[i] = (float) function.applyAsDouble(values[i]);
    }
    return result;
  }

  /** Applies {@code function} element-wise to this grid and {@code other}. */
  public FloatGrid zip(FloatGrid other, DoubleBinaryOperator function) {
    FloatGrid result = new FloatGrid(width, height);
    for (int i = 0; i < values.length; i++) {
      result.values[i] = (float) function.applyAsDouble(values[i], other.values[i]);
    }
    return result;
  }

  /** Returns the quantile of the values at {@code probability}, from 0 to 1. */
  public double quantile(double probability) {
    return Quantiles.computeQuantile(
        IntStream.range(0, values.length).mapToDouble(i -> values[i]), probability);
  }

  /** Applies a Gaussian blur with a standard deviation of {@code sigma} nodes. */
  public FloatGrid blur(double sigma) {
    return GaussianFilter.blurGrid(this, sigma);
  }

  /**
   * Averages the square around every {@code step}-th node, giving the layout that {@link #upsample}
   * expects.
   */
  public FloatGrid downsample(int step) {
    return of(
        countNodes(width, step),
        countNodes(height, step),
        (x, y) -> {
          double sum = 0;
          for (int dy = -step / 2; dy <= step / 2; dy++) {
            for (int dx = -step / 2; dx <= step / 2; dx++) {
              sum += at(x * step + dx, y * step + dy);
            }
          }
          return sum / ((step | 1) * (step | 1));
        });
  }

  /** Returns a view of this grid as a scalar field. */
  public ScalarField toScalarField() {
    return new LazyScalarField(
        width, height, (y, output) -> System.arraycopy(values, y * width, output, 0, width));
  }

  /** Interpolates this grid, whose nodes are {@code step} pixels apart, over a frame. */
  public ScalarField upsample(int step, int frameWidth, int frameHeight) {
    return new LazyScalarField(
        frameWidth, frameHeight, new BilinearUpsampler(this, step, frameWidth));
  }
}
