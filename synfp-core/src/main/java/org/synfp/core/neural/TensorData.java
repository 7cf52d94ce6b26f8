package org.synfp.core.neural;

import com.google.common.primitives.Floats;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleSupplier;
import org.synfp.core.math.FloatGrid;

/** The elements of a tensor on the Java heap, in row-major order. The array is not copied. */
public final class TensorData {
  private final long[] shape;
  private final float[] elements;

  /** Wraps {@code elements}, whose length must match {@code shape}. */
  public TensorData(float[] elements, long... shape) {
    if (countElements(shape) != elements.length) {
      throw new IllegalArgumentException(
          elements.length + " elements do not match the shape " + Arrays.toString(shape));
    }
    this.shape = shape.clone();
    this.elements = elements;
  }

  /** Returns a tensor of the given {@code shape}, filled from {@code supplier}. */
  public static TensorData of(long[] shape, DoubleSupplier supplier) {
    float[] elements = new float[Math.toIntExact(countElements(shape))];
    for (int i = 0; i < elements.length; i++) {
      elements[i] = (float) supplier.getAsDouble();
    }
    return new TensorData(elements, shape);
  }

  /** Returns grids of one size as a tensor of shape (rows, columns, channels). */
  public static TensorData ofChannels(List<FloatGrid> channels) {
    FloatGrid first = channels.get(0);
    float[] elements = new float[first.values.length * channels.size()];
    for (int i = 0; i < elements.length; i++) {
      elements[i] = channels.get(i % channels.size()).values[i / channels.size()];
    }
    return new TensorData(elements, first.height, first.width, channels.size());
  }

  /** Returns an array of rows as a tensor of shape (rows, columns, 1). */
  public static TensorData ofRows(float[][] rows) {
    return new TensorData(Floats.concat(rows), rows.length, rows[0].length, 1);
  }

  /** Returns the element count of {@code shape}; throws {@link ArithmeticException} on overflow. */
  public static long countElements(long[] shape) {
    return Arrays.stream(shape).reduce(1, Math::multiplyExact);
  }

  /** Returns the size of each dimension. */
  public long[] getShape() {
    return shape.clone();
  }

  /** Returns the backing array. */
  public float[] getElements() {
    return elements;
  }
}
