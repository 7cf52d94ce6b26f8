package org.synfp.eval.analysis;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Comparators;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import org.synfp.eval.engine.ComparisonPlan;
import org.synfp.eval.engine.RawScores;
import org.synfp.eval.engine.ScoredRun;
import org.synfp.eval.format.NumberFormats;
import org.synfp.eval.sample.PrintHandle;
import org.synfp.eval.sample.PrintSet;

/**
 * Rejects a run in which prints of one finger count as non-mated: misread names, a finger with two
 * names, or a distractor that is a probe's finger. {@link MateCheck} rejects the converse.
 *
 * <p>The evaluated matcher only selects the suspect pairs, since its errors are what is measured.
 * SourceAFIS, whose non-mated distribution is known, then scores those pairs.
 */
public final class PairingCheck {
  private static final int MAX_SUSPECT_PAIRS = 1000;
  private static final int MAX_FINGER_PAIRS = 8;

  /** The SourceAFIS score that proves a match in a run of one pair. */
  private static final double BASE_THRESHOLD = 50;

  /** The SourceAFIS score that confirms an assumed layout in a run of one mated pair. */
  private static final double MATED_BASE_THRESHOLD = 25;

  /** SourceAFIS's false match rate falls by a factor of 10 for each 10 points. */
  private static final double POINTS_PER_DECADE = 10;

  private record Match(int first, int second, double score) {}

  private final ReferenceVerifier verifier;
  private final ScoredRun scored;
  private final RawScores results;
  private final PrintSet prints;

  private PairingCheck(ScoredRun scored) {
    this.scored = scored;
    verifier = new ReferenceVerifier(scored);
    results = scored.results();
    prints = results.prints;
  }

  public static void validatePairing(ScoredRun scored) throws IOException {
    PairingCheck check = new PairingCheck(scored);
    List<Match> matches = check.verifySuspectPairs();
    if (!matches.isEmpty()) {
      throw new IllegalArgumentException(check.describeMatches(matches));
    }
    check.validateDirectoryLayout();
    check.validateSamePeople();
    MateCheck.validateMates(check.results, check.verifier);
  }

  /**
   * Describes the match of two non-mated prints, unless both are generated or chance explains their
   * score in a run of {@code pairCount} pairs.
   */
  public static Optional<String> findMatch(
      PrintHandle first, PrintHandle second, double pairCount, boolean usesTemplates)
      throws IOException {
    ReferenceVerifier verifier =
        new ReferenceVerifier(new PrintSet("a pair", List.of(first, second), null), usesTemplates);
    if (verifier.isGenerated(0) && verifier.isGenerated(1)) {
      return Optional.empty();
    }
    double score = verifier.comparePrints(0, 1);
    return score < computeMatchThreshold(pairCount)
        ? Optional.empty()
        : Optional.of(formatEvidence(first, second, score, ""));
  }

  private static double computeMatchThreshold(double pairCount) {
    return BASE_THRESHOLD + POINTS_PER_DECADE * Math.log10(pairCount);
  }

  private static String formatEvidence(
      PrintHandle first, PrintHandle second, double score, String suffix) {
    return "%s and %s are one finger (SourceAFIS score %s%s)"
        .formatted(
            first.name(), second.name(), NumberFormats.formatCount(Math.round(score)), suffix);
  }

  /**
   * A finger whose name ends in "/" is a directory that was assumed to hold one finger. It may hold
   * one subject instead, and then even the best mated pairs score as non-mated pairs do.
   */
  private void validateDirectoryLayout() {
    checkArgument(
        !prints.get(0).finger().endsWith("/") || prints.hasProbeSet() || !areMatesRefuted(),
        "%s: the prints within a directory do not match, so a directory is not one finger; identify"
            + " the fingers with --name-pattern or --mates",
        prints);
  }

  /**
   * Two databases may use the same names for different people. SourceAFIS may fail on difficult
   * mates, so the evaluated matcher must also score the mated pairs as it does the others.
   */
  private void validateSamePeople() throws IOException {
    if (!prints.hasProbeSet()
        || (verifier.isGenerated(0)
            && verifier.isGenerated(prints.listInputSets().get(0).size()))) {
      return;
    }
    checkArgument(
        PolarityCheck.separatesMates(results) || !areMatesRefuted(),
        "%s: fingers of equal names do not match, so the sets are of different people or name their"
            + " fingers differently; identify the fingers with --mates and --probe-mates",
        prints);
  }

  /** Returns whether SourceAFIS compared the best mated pairs, and none of them matches. */
  private boolean areMatesRefuted() {
    IntPredicate isScoredMate = p -> results.isMated(p) && !Double.isNaN(results.scores.get(p));
    long matedCount = results.pairs.streamIndices().filter(isScoredMate).count();
    double threshold = MATED_BASE_THRESHOLD + POINTS_PER_DECADE * Math.log10((double) matedCount);
    boolean compared = false;
    for (int pair : findBestPairs(isScoredMate, MAX_FINGER_PAIRS)) {
      int probe = results.pairs.getProbe(pair);
      int candidate = results.pairs.getCandidate(pair);
      double score = comparePrints(probe, candidate).score();
      if (score >= threshold) {
        return false;
      }
      compared |=
          score != ReferenceVerifier.NOT_ENROLLED
              && !verifier.isSmallArea(probe)
              && !verifier.isSmallArea(candidate);
    }
    return compared;
  }

  /** Returns one verified match for each of the most suspect pairs of fingers that has one. */
  private List<Match> verifySuspectPairs() throws IOException {
    double threshold = computeMatchThreshold(results.pairs.size());
    Set<Set<Integer>> fingerPairs = new HashSet<>();
    List<Match> matches = new ArrayList<>();
    for (int pair : findSuspectPairs()) {
      int probe = results.pairs.getProbe(pair);
      int candidate = results.pairs.getCandidate(pair);
      if (fingerPairs.size() < MAX_FINGER_PAIRS
          && !(verifier.isGenerated(probe) && verifier.isGenerated(candidate))
          && fingerPairs.add(
              Set.of(prints.getFingerIndex(probe), prints.getFingerIndex(candidate)))) {
        // A latent may match no print strongly, while its finger's reference does.
        int reference = prints.getPrintIndicesByFinger().get(prints.getFingerIndex(probe)).get(0);
        Match match =
            Collections.max(
                List.of(comparePrints(probe, candidate), comparePrints(reference, candidate)),
                Comparator.comparingDouble(Match::score));
        if (match.score() >= threshold) {
          matches.add(match);
        }
      }
    }
    return matches;
  }

  /** Returns the non-mated pairs that score as mated pairs do, from the highest score. */
  private List<Integer> findSuspectPairs() {
    double[] mated = PolarityCheck.sortScores(results, true);
    double lowerQuartile = mated.length == 0 ? Double.NEGATIVE_INFINITY : mated[mated.length / 4];
    double minScore =
        scored.matcher().equals(verifier.matcher.name())
            ? verifier.matcher.threshold().orElseThrow()
            : lowerQuartile;
    return findBestPairs(
        pair -> results.getSimilarity(pair) >= minScore && !results.isMated(pair),
        MAX_SUSPECT_PAIRS);
  }

  private List<Integer> findBestPairs(IntPredicate filter, int maxCount) {
    return results
        .pairs
        .streamIndices()
        .filter(filter)
        .boxed()
        .collect(
            Comparators.greatest(maxCount, Comparator.comparingDouble(results::getSimilarity)));
  }

  private Match comparePrints(int first, int second) {
    return new Match(first, second, verifier.comparePrints(first, second));
  }

  private String describeMatches(List<Match> matches) {
    Match match = matches.get(0);
    PrintHandle first = prints.get(match.first());
    PrintHandle second = prints.get(match.second());
    String evidence =
        formatEvidence(
            first,
            second,
            match.score(),
            matches.size() > 1 ? "; " + matches.size() + " or more pairs of fingers match" : "");
    return second.name().startsWith(ComparisonPlan.DISTRACTOR_PREFIX)
        ? "the distractors contain the probes' own fingers: %s; remove those distractors"
            .formatted(evidence)
        : ("the scores contradict the pairing of %s: %s, but count as fingers '%s' and '%s';"
                + " correct the names, or identify the fingers with --name-pattern or --mates")
            .formatted(prints, evidence, first.finger(), second.finger());
  }
}
