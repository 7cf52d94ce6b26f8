package org.synfp.core.math;

import com.google.common.base.Suppliers;
import java.util.Objects;
import java.util.function.Supplier;
import org.synfp.api.ScalarField;

/**
 * A scalar field that computes its rows on demand, so that rendering stays within the CPU cache.
 */
public record LazyScalarField(int width, int height, RowWriter rowWriter) implements ScalarField {
  /** Computes rows. */
  public interface RowWriter {
    /** Writes row {@code y} to {@code output}. */
    void writeRow(int y, float[] output);
  }

  /** Returns a field of the values of {@code function}. */
  public static ScalarField of(int width, int height, FloatGrid.ValueFunction function) {
    return new LazyScalarField(
        width,
        height,
        (y, output) -> {
          for (int x = 0; x < width; x++) {
            output[x] = (float) function.at(x, y);
          }
        });
  }

  /** Returns a field that calls {@code fieldFactory} once, when its first row is read. */
  public static ScalarField deferField(int width, int height, Supplier<ScalarField> fieldFactory) {
    Supplier<ScalarField> field = Suppliers.memoize(fieldFactory::get);
    return new LazyScalarField(width, height, (y, output) -> field.get().row(y, output));
  }

  @Override
  public void row(int y, float[] output) {
    rowWriter.writeRow(Objects.checkIndex(y, height), output);
  }
}
