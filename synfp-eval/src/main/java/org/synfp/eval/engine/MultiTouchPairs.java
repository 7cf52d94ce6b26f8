package org.synfp.eval.engine;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.List;
import org.synfp.eval.sample.PrintSet;

/** Selects the pairs of the multi-touch protocol: every probe with every enrolled touch. */
final class MultiTouchPairs {
  private MultiTouchPairs() {}

  /**
   * Returns half of the median finger's impression count, or all of its references if there is a
   * probe set.
   */
  static int computeDefaultTouchCount(PrintSet prints) {
    int[] counts =
        prints.listInputSets().get(0).getPrintIndicesByFinger().stream()
            .mapToInt(List::size)
            .sorted()
            .toArray();
    int median = counts[counts.length / 2];
    return prints.hasProbeSet() ? median : Math.max(1, median / 2);
  }

  /** A finger with fewer than {@code touchCount} touches is enrolled with all of them. */
  static void addPairs(PrintSet prints, int touchCount, ComparisonPairs.Sink sink) {
    List<Integer> enrolled = new ArrayList<>();
    List<Integer> probes = new ArrayList<>();
    int maxEnrolledCount = 0;
    for (List<Integer> finger : prints.getPrintIndicesByFinger()) {
      List<Integer> touches =
          finger.stream().filter(index -> !prints.isProbe(index)).limit(touchCount).toList();
      enrolled.addAll(touches);
      maxEnrolledCount = Math.max(maxEnrolledCount, touches.size());
      finger.stream()
          .skip(touches.size())
          .filter(index -> !prints.hasProbeSet() || prints.isProbe(index))
          .filter(index -> touches.stream().noneMatch(touch -> prints.isSameTouch(index, touch)))
          .forEach(probes::add);
    }
    checkArgument(
        maxEnrolledCount == touchCount && !probes.isEmpty(),
        "multi-touch cannot enrol %s touches: no finger of %s has that many and also a probe;"
            + " reduce --enrolled-touches",
        touchCount,
        prints);
    for (int probe : probes) {
      enrolled.forEach(touch -> sink.add(probe, touch));
    }
  }
}
