package org.synfp.eval.statistics;

import java.util.Arrays;

/**
 * Sorts floats in place, by two digits of 16 bits. For tens of millions of scores it is several
 * times faster than {@link Arrays#sort(float[])}, and unlike an LSD radix sort it needs no copy.
 */
final class FloatSorter {
  private static final int DIGIT_BITS = 16;
  private static final int RADIX = 1 << DIGIT_BITS;

  /** Below this size, comparisons cost less than a scan of all digit counts. */
  private static final int MIN_COUNTING_SIZE = RADIX / 16;

  private FloatSorter() {}

  /** Sorts {@code values}, none of which may be NaN. */
  static void sort(float[] values) {
    if (values.length < RADIX) {
      Arrays.sort(values);
      return;
    }
    int[] digitCounts = new int[RADIX];
    int from = 0;
    for (int to : partitionByHighDigit(values)) {
      if (to - from < MIN_COUNTING_SIZE) {
        Arrays.sort(values, from, to);
      } else {
        sortByLowDigit(values, from, to, digitCounts);
      }
      from = to;
    }
  }

  /** Permutes {@code values} as American flag sort does, and returns the end of each bucket. */
  private static int[] partitionByHighDigit(float[] values) {
    int[] ends = new int[RADIX];
    for (float value : values) {
      ends[getHighDigit(value)]++;
    }
    int[] nextIndices = new int[RADIX];
    for (int digit = 1; digit < RADIX; digit++) {
      nextIndices[digit] = ends[digit - 1];
      ends[digit] += ends[digit - 1];
    }
    // Successive swaps are independent, so their cache misses overlap; a sweep may leave some
    // values for the next.
    for (int digit = 0; digit < RADIX; digit++) {
      while (nextIndices[digit] < ends[digit]) {
        for (int index = nextIndices[digit]; index < ends[digit]; index++) {
          float value = values[index];
          int target = nextIndices[getHighDigit(value)]++;
          values[index] = values[target];
          values[target] = value;
        }
      }
    }
    return ends;
  }

  /** A counting sort of one bucket. {@code digitCounts} is all zeros before and after. */
  private static void sortByLowDigit(float[] values, int from, int to, int[] digitCounts) {
    int highBits = flipNegative(Float.floatToRawIntBits(values[from])) & -RADIX;
    for (int index = from; index < to; index++) {
      digitCounts[flipNegative(Float.floatToRawIntBits(values[index])) & (RADIX - 1)]++;
    }
    int index = from;
    for (int digit = 0; digit < RADIX; digit++) {
      for (; digitCounts[digit] > 0; digitCounts[digit]--) {
        values[index++] = Float.intBitsToFloat(flipNegative(highBits | digit));
      }
    }
  }

  private static int getHighDigit(float value) {
    return (flipNegative(Float.floatToRawIntBits(value)) >> DIGIT_BITS) + RADIX / 2;
  }

  /** Maps the bits of a float to an integer of the same order, and back. */
  private static int flipNegative(int bits) {
    return bits ^ ((bits >> (Integer.SIZE - 1)) & Integer.MAX_VALUE);
  }
}
