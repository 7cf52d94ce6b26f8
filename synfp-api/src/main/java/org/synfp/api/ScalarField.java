package org.synfp.api;

/**
 * A value for each pixel of a frame. A field is immutable and thread-safe. It may recompute a row
 * on every access, so read it once, row by row.
 */
public interface ScalarField {
  /** Returns a field with a copy of {@code values}, in row-major order from the top. */
  static ScalarField of(int width, int height, float[] values) {
    if (width < 1 || height < 1 || (long) width * height != values.length) {
      throw new IllegalArgumentException(
          "values has length " + values.length + ", which does not match " + width + "x" + height);
    }
    float[] copy = values.clone();
    return new ScalarField() {
      @Override
      public int width() {
        return width;
      }

      @Override
      public int height() {
        return height;
      }

      @Override
      public void row(int y, float[] destination) {
        System.arraycopy(copy, y * width, destination, 0, width);
      }
    };
  }

  /** The width in pixels. */
  int width();

  /** The height in pixels. */
  int height();

  /** Writes row {@code y} to the first {@link #width} elements of {@code destination}. */
  void row(int y, float[] destination);

  /** All values in a new array, in row-major order from the top. */
  default float[] toArray() {
    int width = width();
    float[] values = new float[width * height()];
    float[] row = new float[width];
    for (int y = 0; y < height(); y++) {
      row(y, row);
      System.arraycopy(row, 0, values, y * width, width);
    }
    return values;
  }
}
