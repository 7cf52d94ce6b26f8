package org.synfp.eval.engine;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.synfp.api.Chance;
import org.synfp.encoding.support.EnumLabels;
import org.synfp.eval.sample.GeneratedCapture;
import org.synfp.eval.sample.PrintHandle;
import org.synfp.eval.sample.PrintSet;

/**
 * Selects the pairs to compare. There is one constant for each public protocol, of the same name.
 */
public enum PairGenerator {
  ALL_PAIRS,
  FVC,
  PAPER,
  CLOSED_SET,
  OPEN_SET,
  MULTI_TOUCH;

  private static final int IMPOSTOR_PAIRS_PER_CLASS = 4000;

  public boolean isIdentification() {
    return this == CLOSED_SET || this == OPEN_SET;
  }

  /**
   * Lists the pairs. The last {@code distractorCount} prints are distractors, each of a separate
   * finger. Only {@link #MULTI_TOUCH} uses {@code touchCount}.
   */
  public ComparisonPairs createPairs(PrintSet prints, int distractorCount, int touchCount) {
    return ComparisonPairs.of(
        sink -> {
          switch (this) {
            case ALL_PAIRS ->
                addPairs(prints, IntStream.range(0, prints.size()).boxed().toList(), sink);
            case FVC, PAPER -> {
              prints.getPrintIndicesByFinger().forEach(finger -> addPairs(prints, finger, sink));
              addImpostorPairs(prints, sink);
            }
            case CLOSED_SET, OPEN_SET -> addSearchPairs(prints, distractorCount, sink);
            case MULTI_TOUCH -> MultiTouchPairs.addPairs(prints, touchCount, sink);
          }
        });
  }

  public static void addMatedPairs(PrintSet prints, ComparisonPairs.Sink sink) {
    prints.getPrintIndicesByFinger().forEach(finger -> addAllPairs(finger, sink));
  }

  public static void addAllPairs(List<Integer> printIndices, ComparisonPairs.Sink sink) {
    for (int i = 0; i < printIndices.size(); i++) {
      for (int j = i + 1; j < printIndices.size(); j++) {
        sink.add(printIndices.get(i), printIndices.get(j));
      }
    }
  }

  public String getLabel() {
    return EnumLabels.of(this);
  }

  /**
   * Adds each probe with each reference of another touch among {@code indices}, or without a probe
   * set all pairs.
   */
  private static void addPairs(PrintSet prints, List<Integer> indices, ComparisonPairs.Sink sink) {
    if (!prints.hasProbeSet()) {
      addAllPairs(indices, sink);
      return;
    }
    List<Integer> references = selectPrints(prints, indices, false);
    for (int probe : selectPrints(prints, indices, true)) {
      for (int reference : references) {
        if (!prints.isSameTouch(probe, reference)) {
          sink.add(probe, reference);
        }
      }
    }
  }

  private static List<Integer> selectPrints(
      PrintSet prints, List<Integer> indices, boolean isProbe) {
    return indices.stream().filter(index -> prints.isProbe(index) == isProbe).toList();
  }

  private void addImpostorPairs(PrintSet prints, ComparisonPairs.Sink sink) {
    List<Integer> firstImpressions = listFirstImpressionsOfProfiles(prints);
    if (this == FVC) {
      addPairs(prints, firstImpressions, excludeMates(prints, sink));
      return;
    }
    for (List<Integer> indices : groupByClass(prints, firstImpressions)) {
      addSampledPairs(prints, indices, sink);
    }
  }

  private static ComparisonPairs.Sink excludeMates(PrintSet prints, ComparisonPairs.Sink sink) {
    return (probe, candidate) -> {
      if (prints.getFingerIndex(probe) != prints.getFingerIndex(candidate)) {
        sink.add(probe, candidate);
      }
    };
  }

  /**
   * Lists each finger's first impression in each profile of each set, so that every pair of
   * profiles has impostor pairs. A single set's latent marks are left out, since they would be
   * compared with each other.
   */
  private static List<Integer> listFirstImpressionsOfProfiles(PrintSet prints) {
    List<Integer> firstImpressions = new ArrayList<>();
    for (List<Integer> finger : prints.getPrintIndicesByFinger()) {
      Set<Map.Entry<Boolean, String>> seenProfiles = new HashSet<>();
      for (int index : finger) {
        boolean isExcluded =
            !prints.hasProbeSet()
                && index != finger.get(0)
                && prints
                    .get(index)
                    .source()
                    .findCapture()
                    .filter(GeneratedCapture::isLatent)
                    .isPresent();
        if (!isExcluded
            && seenProfiles.add(Map.entry(prints.isProbe(index), prints.getProfile(index)))) {
          firstImpressions.add(index);
        }
      }
    }
    return firstImpressions;
  }

  /** Probes whose finger has neither a reference nor a class are left out. */
  private static Collection<List<Integer>> groupByClass(PrintSet prints, List<Integer> indices) {
    Map<String, List<Integer>> classes = new TreeMap<>();
    for (int index : indices) {
      PrintHandle print = prints.get(index);
      String pattern = print.pattern();
      checkArgument(
          pattern != null || prints.isProbe(index),
          "the paper protocol needs class labels, and finger '%s' has none; use a generated"
              + " dataset, specify a CSV file of finger,class (--classes), or use another protocol",
          print.finger());
      if (pattern != null) {
        classes.computeIfAbsent(pattern, label -> new ArrayList<>()).add(index);
      }
    }
    return classes.values();
  }

  /** Adds a fixed sample of the non-mated pairs among {@code indices}. */
  private static void addSampledPairs(
      PrintSet prints, List<Integer> indices, ComparisonPairs.Sink sink) {
    long matedCount = 0;
    for (List<Integer> finger :
        indices.stream().collect(Collectors.groupingBy(prints::getFingerIndex)).values()) {
      matedCount += countPairs(prints, finger);
    }
    if (countPairs(prints, indices) - matedCount <= IMPOSTOR_PAIRS_PER_CLASS) {
      addPairs(prints, indices, excludeMates(prints, sink));
      return;
    }
    List<Integer> probes = selectPrints(prints, indices, prints.hasProbeSet());
    List<Integer> references = selectPrints(prints, indices, false);
    Chance random = new Chance(0);
    Set<Long> sampledPairs = new HashSet<>();
    while (sampledPairs.size() < IMPOSTOR_PAIRS_PER_CLASS) {
      int i = random.integer(0, probes.size() - 1);
      int j = random.integer(0, references.size() - 1);
      if ((prints.hasProbeSet() || i < j)
          && prints.getFingerIndex(probes.get(i)) != prints.getFingerIndex(references.get(j))
          && sampledPairs.add((long) i * references.size() + j)) {
        sink.add(probes.get(i), references.get(j));
      }
    }
  }

  private static long countPairs(PrintSet prints, List<Integer> indices) {
    long probeCount = indices.stream().filter(prints::isProbe).count();
    return prints.hasProbeSet()
        ? probeCount * (indices.size() - probeCount)
        : indices.size() * (indices.size() - 1L) / 2;
  }

  private void addSearchPairs(PrintSet prints, int distractorCount, ComparisonPairs.Sink sink) {
    List<List<Integer>> fingers = prints.getPrintIndicesByFinger();
    List<Integer> gallery = new ArrayList<>();
    List<Integer> probes = new ArrayList<>();
    for (int i = 0; i < fingers.size(); i++) {
      List<Integer> finger = fingers.get(i);
      boolean enrolled =
          !prints.isProbe(finger.get(0))
              && (this == CLOSED_SET || i % 2 == 0 || i >= fingers.size() - distractorCount);
      if (enrolled) {
        gallery.add(finger.get(0));
      }
      if (!prints.hasProbeSet()) {
        probes.addAll(finger.subList(enrolled || prints.hasMarksAsProbes() ? 1 : 0, finger.size()));
      } else if (enrolled || this == OPEN_SET) {
        selectPrints(prints, finger, true).stream()
            .filter(probe -> !enrolled || !prints.isSameTouch(probe, finger.get(0)))
            .forEach(probes::add);
      }
    }
    for (int probe : probes) {
      gallery.forEach(candidate -> sink.add(probe, candidate));
    }
  }
}
