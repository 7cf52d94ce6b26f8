package org.synfp.eval.person;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Streams;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.synfp.eval.analysis.PolarityCheck;
import org.synfp.eval.engine.FailureLog;
import org.synfp.eval.metrics.MatcherFailure;
import org.synfp.eval.metrics.Provenance;

/**
 * The scores of all searches of a plan, in the whole gallery or in a part of it.
 *
 * @param probeTally the enrolment of the probes, which every part repeats
 * @param galleryTally the enrolment of the other prints, and all comparisons
 */
public record PersonScores(
    Setup setup, Scorer scorer, List<Search> searches, Tally probeTally, Tally galleryTally)
    implements Serializable {
  /** The finger count of candidate lists that do not state it. */
  public static final int UNKNOWN_FINGER_COUNT = 0;

  /** The values of a {@link SearchPlan} that reports need, and the ascending finger counts. */
  public record Setup(
      PersonProtocol protocol,
      String title,
      List<String> positions,
      List<Integer> fingerCounts,
      List<Integer> gallerySizes,
      boolean reusesMatedSearches,
      List<Provenance> provenance)
      implements Serializable {
    static Setup of(SearchPlan plan, List<Integer> fingerCounts) {
      return new Setup(
          plan.protocol(),
          plan.title(),
          plan.positions(),
          fingerCounts,
          plan.listGallerySizes(),
          plan.reusesMatedSearches(),
          plan.provenance());
    }
  }

  /**
   * The origin of the scores.
   *
   * @param input describes the matcher's input; empty if the gallery had no entry
   * @param threshold the worst score that is a match; NaN if there is none
   * @param nonMatedMedian the similarity on which {@link ScoreFusion} is centred, or NaN
   * @param importedFile the absolute path of imported candidate lists; empty if a matcher ran
   */
  public record Scorer(
      String name,
      String input,
      boolean higherIsBetter,
      double threshold,
      double nonMatedMedian,
      String importedFile)
      implements Serializable {
    /** Converts a similarity to the matcher's scale, or a score to a similarity. */
    public double applyPolarity(double value) {
      return higherIsBetter ? value : -value + 0.0;
    }

    public boolean isImported() {
      return !importedFile.isEmpty();
    }
  }

  /** One search, with a list for each of the setup's finger counts. */
  public record Search(String name, int person, boolean mated, List<CandidateList> lists)
      implements Serializable {
    /** Returns the list with the most fingers. */
    public CandidateList getFullList() {
      return lists.get(lists.size() - 1);
    }
  }

  /** Counts prints and the matcher's failures. */
  public record Tally(
      long printCount,
      long failedEnrolmentCount,
      long failedComparisonCount,
      List<MatcherFailure> failures)
      implements Serializable {
    static final Tally EMPTY = new Tally(0, 0, 0, List.of());

    Tally merge(Tally other) {
      return new Tally(
          printCount + other.printCount,
          failedEnrolmentCount + other.failedEnrolmentCount,
          failedComparisonCount + other.failedComparisonCount,
          FailureLog.mergeFailures(
              Stream.concat(failures.stream(), other.failures.stream()).toList()));
    }
  }

  /** Returns the counts of the probes and the gallery together. */
  public Tally computeTotalTally() {
    return probeTally.merge(galleryTally);
  }

  /** Returns the scores of the same searches in this part of the gallery and in {@code other}. */
  public PersonScores merge(PersonScores other) {
    boolean hasEmptyPart = scorer.input().isEmpty() || other.scorer.input().isEmpty();
    checkArgument(
        setup.equals(other.setup)
            && listSearchNames().equals(other.listSearchNames())
            && !scorer.isImported()
            && (hasEmptyPart
                ? scorer.name().equals(other.scorer.name())
                : scorer.equals(other.scorer)),
        "the results are of different searches");
    if (hasEmptyPart) {
      return scorer.input().isEmpty() ? other : this;
    }
    return new PersonScores(
        setup,
        scorer,
        Streams.zip(searches.stream(), other.searches.stream(), PersonScores::mergeSearches)
            .toList(),
        probeTally,
        galleryTally.merge(other.galleryTally));
  }

  /** Rejects scores by which mates rank below the worst non-mated candidates of the lists. */
  public PersonScores validatePolarity() {
    List<CandidateList> lists = searches.stream().map(Search::getFullList).toList();
    PolarityCheck.validateSimilarities(
        scorer.name(),
        scorer.higherIsBetter(),
        scorer.isImported(),
        sortSimilarities(lists.stream().map(CandidateList::getMateSimilarity)),
        sortSimilarities(lists.stream().map(CandidateList::getWorstNonMated)));
    return this;
  }

  private static double[] sortSimilarities(Stream<Double> similarities) {
    return similarities.mapToDouble(x -> x).filter(x -> !Double.isNaN(x)).sorted().toArray();
  }

  private List<String> listSearchNames() {
    return searches.stream().map(Search::name).toList();
  }

  private static Search mergeSearches(Search first, Search second) {
    return new Search(
        first.name,
        first.person,
        first.mated,
        Streams.zip(first.lists.stream(), second.lists.stream(), CandidateList::merge).toList());
  }
}
