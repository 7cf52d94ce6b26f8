package org.synfp.core.support;

import java.util.List;
import java.util.stream.IntStream;

/** Takes deterministic, evenly spaced samples of a list. */
public final class SystematicSampler {
  private SystematicSampler() {}

  /** Returns at most {@code maxCount} evenly spaced indices below {@code size}. */
  public static IntStream sampleIndices(int size, int maxCount) {
    int count = Math.min(size, maxCount);
    return IntStream.range(0, count).map(i -> (int) ((long) i * size / count));
  }

  /**
   * Returns at most {@code maxCount} evenly spaced items. No other element of {@code items} is
   * accessed.
   */
  public static <T> List<T> sample(List<T> items, int maxCount) {
    return sampleIndices(items.size(), maxCount).mapToObj(items::get).toList();
  }
}
