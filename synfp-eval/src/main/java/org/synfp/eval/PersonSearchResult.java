package org.synfp.eval;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableSortedMap;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.synfp.eval.metrics.MatcherFailure;
import org.synfp.eval.metrics.PersonSearchMetrics;
import org.synfp.eval.metrics.Provenance;
import org.synfp.eval.person.PersonRateCalculator;
import org.synfp.eval.person.PersonScores;
import org.synfp.eval.report.PersonSearchReport;

/**
 * The result of a {@link PersonSearch}. Immutable, and serializable for transfer between the
 * machines of one job.
 *
 * @serial exclude
 */
public final class PersonSearchResult implements ReportableResult, Serializable {
  private static final long serialVersionUID = 1;

  private final PersonScores scores;

  /** Computed on demand, since the results of parts of a gallery are only merged. */
  private transient volatile @Nullable List<PersonSearchMetrics> metrics;

  PersonSearchResult(PersonScores scores) {
    this.scores = scores;
  }

  /** The rates with the most fingers, in the whole gallery. */
  public PersonSearchMetrics overall() {
    return getMetrics().get(getMetrics().size() - 1);
  }

  /** The rates in the whole gallery, by {@linkplain PersonSearchMetrics#fingers finger count}. */
  public SortedMap<Integer, PersonSearchMetrics> byFingers() {
    return indexMetrics(m -> m.gallery() == overall().gallery(), PersonSearchMetrics::fingers);
  }

  /**
   * The rates with {@code fingerCount} fingers in the first 10, 30, 100, 300 and so on of the
   * entries, and in all of them.
   */
  public SortedMap<Integer, PersonSearchMetrics> byGallerySize(int fingerCount) {
    List<Integer> fingerCounts = scores.setup().fingerCounts();
    checkArgument(
        fingerCounts.contains(fingerCount),
        "fingerCount must be one of %s, not %s",
        fingerCounts,
        fingerCount);
    return indexMetrics(m -> m.fingers() == fingerCount, PersonSearchMetrics::gallery);
  }

  /** The first few causes of the matcher's failures, in alphabetical order. */
  public List<MatcherFailure> failures() {
    return scores.computeTotalTally().failures();
  }

  /** What generated the prints, and the limitations of rates on them; empty for real prints. */
  public List<Provenance> provenance() {
    return scores.setup().provenance();
  }

  /**
   * Merges the result of the same search in another part of the gallery. The operation is
   * commutative.
   *
   * @throws IllegalArgumentException if {@code other} has different probes, or a different matcher
   *     or threshold
   */
  public PersonSearchResult plus(PersonSearchResult other) {
    return new PersonSearchResult(scores.merge(other.scores));
  }

  @Override
  public String summary() {
    return new PersonSearchReport(scores, getMetrics()).formatSummary();
  }

  /** Also writes {@code candidates.csv}, with the 20 best candidates of each search. */
  @Override
  public void write(Path directory) throws IOException {
    new PersonSearchReport(scores, getMetrics()).write(directory);
  }

  @Override
  public String toString() {
    return summary();
  }

  private List<PersonSearchMetrics> getMetrics() {
    List<PersonSearchMetrics> computed = metrics;
    if (computed == null) {
      computed = new PersonRateCalculator(scores).computeAllMetrics();
      metrics = computed;
    }
    return computed;
  }

  private SortedMap<Integer, PersonSearchMetrics> indexMetrics(
      Predicate<PersonSearchMetrics> filter, Function<PersonSearchMetrics, Integer> getKey) {
    return getMetrics().stream()
        .filter(filter)
        .collect(
            ImmutableSortedMap.toImmutableSortedMap(Comparator.naturalOrder(), getKey, m -> m));
  }
}
