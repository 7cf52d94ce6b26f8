package org.synfp.eval.analysis;

import com.google.common.graph.GraphBuilder;
import com.google.common.graph.Graphs;
import com.google.common.graph.MutableGraph;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.synfp.core.support.SystematicSampler;
import org.synfp.eval.engine.ComparisonPlan;
import org.synfp.eval.engine.RawScores;
import org.synfp.eval.sample.PrintSet;

/**
 * Rejects a run in which prints of different fingers count as mated. SourceAFIS groups the clear
 * prints of a sample of fingers into clusters that match; the prints of one finger form one.
 */
public final class MateCheck {
  private static final int MAX_PRINT_COUNT = 36;
  private static final int MAX_PRINTS_PER_FINGER = 12;

  /** The SourceAFIS score that about 1 in 1,000 non-mated pairs reach. */
  private static final double LINK_THRESHOLD = 25;

  // With two fingers under one name, at least half of the mated pairs score as non-mated ones.
  private static final double NON_MATED_QUANTILE = 0.95;
  private static final double MIN_SUSPECT_FNMR = 0.4;

  /** With fewer clear prints the set is of poor quality, and its mates need not match. */
  private static final double MIN_CLEAR_FRACTION = 2.0 / 3;

  private static final int MIN_UNLINKED_COUNT = 8;
  private static final double MAX_LINKED_FRACTION = 0.1;
  private static final int MIN_SPLIT_COUNT = 2;

  /** The indices of one finger's clear prints, in clusters that do not match each other. */
  private record Clusters(List<Set<Integer>> members) {
    int countPrints() {
      return members.stream().mapToInt(Set::size).sum();
    }

    /** Poor impressions remain single, whereas different fingers form a cluster each. */
    boolean isSplit() {
      return members.stream().filter(cluster -> cluster.size() > 1).count() > 1;
    }
  }

  private MateCheck() {}

  static void validateMates(RawScores results, ReferenceVerifier verifier) throws IOException {
    if (hasSuspectFnmr(results)) {
      validateFingers(results.prints, verifier);
    }
  }

  /** Applies the check whatever the scores of the evaluated matcher. */
  public static void validateFingers(PrintSet prints, boolean usesTemplates) throws IOException {
    validateFingers(prints, new ReferenceVerifier(prints, usesTemplates));
  }

  /** Checks the references and a separate probe set each on its own. */
  private static void validateFingers(PrintSet prints, ReferenceVerifier verifier)
      throws IOException {
    for (boolean isProbe : new boolean[] {false, true}) {
      List<List<Integer>> fingers = sampleFingers(prints, isProbe, verifier);
      List<Clusters> clustered =
          fingers.stream()
              .map(finger -> finger.stream().filter(verifier::isClear).toList())
              .filter(clear -> clear.size() > 1)
              .map(clear -> clusterPrints(clear, verifier))
              .toList();
      if (clustered.stream().mapToInt(Clusters::countPrints).sum()
          >= MIN_CLEAR_FRACTION * fingers.stream().mapToInt(List::size).sum()) {
        validateClusters(clustered, prints);
      }
    }
  }

  private static boolean hasSuspectFnmr(RawScores results) {
    double[] mated = PolarityCheck.sortScores(results, true);
    double[] nonMated = PolarityCheck.sortScores(results, false);
    double limit =
        nonMated.length == 0
            ? Double.POSITIVE_INFINITY
            : nonMated[(int) (NON_MATED_QUANTILE * nonMated.length)];
    return Arrays.stream(mated).filter(score -> score <= limit).count()
        > MIN_SUSPECT_FNMR * mated.length;
  }

  /** Returns print indices by finger, for fingers with mates whose identity is not certain. */
  private static List<List<Integer>> sampleFingers(
      PrintSet prints, boolean isProbe, ReferenceVerifier verifier) throws IOException {
    List<List<Integer>> fingers =
        prints.getPrintIndicesByFinger().stream()
            .map(finger -> finger.stream().filter(i -> prints.isProbe(i) == isProbe).toList())
            .filter(finger -> finger.size() > 1)
            .filter(f -> !prints.get(f.get(0)).name().startsWith(ComparisonPlan.DISTRACTOR_PREFIX))
            .map(finger -> SystematicSampler.sample(finger, MAX_PRINTS_PER_FINGER))
            .toList();
    double meanSize = fingers.stream().mapToInt(List::size).average().orElse(1);
    List<List<Integer>> sample = new ArrayList<>();
    for (List<Integer> finger :
        SystematicSampler.sample(fingers, (int) (MAX_PRINT_COUNT / meanSize))) {
      if (!verifier.isGenerated(finger.get(0))) {
        sample.add(finger);
      }
    }
    return sample;
  }

  private static Clusters clusterPrints(List<Integer> indices, ReferenceVerifier verifier) {
    MutableGraph<Integer> links = GraphBuilder.undirected().build();
    indices.forEach(links::addNode);
    for (int first : indices) {
      for (int second : indices) {
        if (first < second && verifier.comparePrints(first, second) >= LINK_THRESHOLD) {
          links.putEdge(first, second);
        }
      }
    }
    return new Clusters(
        indices.stream()
            .<Set<Integer>>map(index -> Graphs.reachableNodes(links, index))
            .distinct()
            .toList());
  }

  private static void validateClusters(List<Clusters> fingers, PrintSet prints) {
    int unlinkedCount = fingers.stream().mapToInt(f -> f.members().size() - 1).sum();
    int linkedCount = fingers.stream().mapToInt(f -> f.countPrints() - f.members().size()).sum();
    long splitCount = fingers.stream().filter(Clusters::isSplit).count();
    boolean isUnrelated =
        unlinkedCount >= MIN_UNLINKED_COUNT
            && linkedCount <= MAX_LINKED_FRACTION * (linkedCount + unlinkedCount);
    boolean isMerged = splitCount >= MIN_SPLIT_COUNT && 2 * splitCount > fingers.size();
    if (isUnrelated || isMerged) {
      throw new IllegalArgumentException(describeClusters(fingers, isMerged, prints));
    }
  }

  private static String describeClusters(
      List<Clusters> fingers, boolean isMerged, PrintSet prints) {
    List<Integer> examples =
        fingers.stream()
            .filter(finger -> isMerged ? finger.isSplit() : finger.members().size() > 1)
            .flatMap(finger -> finger.members().stream())
            .limit(2)
            .map(cluster -> cluster.iterator().next())
            .toList();
    return ("the scores contradict the pairing of %s: clear prints that count as one finger do not"
            + " match with SourceAFIS, such as %s and %s of finger '%s'. The names or directories"
            + " may identify subjects; identify the fingers with --name-pattern or --mates")
        .formatted(
            prints,
            prints.get(examples.get(0)).name(),
            prints.get(examples.get(1)).name(),
            prints.get(examples.get(0)).finger());
  }
}
