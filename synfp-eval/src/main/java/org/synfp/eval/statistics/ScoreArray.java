package org.synfp.eval.statistics;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** An array of scores, in single precision where that loses nothing, to halve its memory. */
public final class ScoreArray {
  private final boolean isSinglePrecision;
  private final float[] floats;
  private final double[] doubles;

  /** Creates an array of NaNs. With {@code isSinglePrecision}, every score must be a float. */
  public ScoreArray(int size, boolean isSinglePrecision) {
    this.isSinglePrecision = isSinglePrecision;
    floats = new float[isSinglePrecision ? size : 0];
    doubles = new double[isSinglePrecision ? 0 : size];
    Arrays.fill(floats, Float.NaN);
    Arrays.fill(doubles, Double.NaN);
  }

  public boolean isSinglePrecision() {
    return isSinglePrecision;
  }

  public int size() {
    return floats.length + doubles.length;
  }

  public double get(int index) {
    return isSinglePrecision ? floats[index] : doubles[index];
  }

  public void set(int index, double score) {
    if (isSinglePrecision) {
      floats[index] = (float) score;
    } else {
      doubles[index] = score;
    }
  }

  public DoubleStream stream() {
    return IntStream.range(0, size()).mapToDouble(this::get);
  }

  /** Sorts the scores, none of which may be NaN. */
  void sort() {
    FloatSorter.sort(floats);
    Arrays.sort(doubles);
  }
}
