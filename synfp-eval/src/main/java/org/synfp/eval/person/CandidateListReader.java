package org.synfp.eval.person;

import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.synfp.encoding.support.Csv;
import org.synfp.encoding.support.OrderedExecutor;
import org.synfp.eval.analysis.ScoreColumn;
import org.synfp.eval.format.NumberFormats;
import org.synfp.eval.matchers.ScoreParser;
import org.synfp.eval.metrics.ProbeResult;
import org.synfp.eval.person.CandidateList.Candidate;
import org.synfp.eval.person.PersonScores.Search;
import org.synfp.eval.person.PersonScores.Tally;
import org.synfp.eval.person.SearchPlan.Probe;

/**
 * Reads the candidate lists of an external de-duplication, with rows in any order. A search without
 * a row, or with an empty candidate, returned nothing.
 */
public final class CandidateListReader {
  private static final String PROBE = "probe";
  private static final String CANDIDATE = "candidate";
  private static final String FINGERS = "fingers";

  /** Trailing searches without rows are an error if chance explains them less often than this. */
  private static final double MIN_TAIL_PROBABILITY = 1e-9;

  /** The lists of all searches with one number of fingers. */
  private record Lists(List<CandidateList> bySearch, BitSet searchesWithRows) {}

  private final Path file;
  private final SearchPlan plan;
  private final PersonScores.Scorer scorer;
  private final List<Integer> gallerySizes;
  private final SubjectNameIndex subjects;
  private final ScoreColumn scoreColumn = new ScoreColumn();
  private final Map<Integer, Lists> listsByFingerCount = new TreeMap<>();

  private CandidateListReader(Path file, SearchPlan plan, PersonScores.Scorer scorer) {
    this.file = file;
    this.plan = plan;
    this.scorer = scorer;
    gallerySizes = plan.listGallerySizes();
    subjects = new SubjectNameIndex(plan.probes().stream().map(p -> p.prints().name()).toList());
  }

  /** Reads the lists of {@code plan}, which must have one probe for each gallery entry. */
  public static PersonScores read(
      Path file, SearchPlan plan, boolean higherIsBetter, OptionalDouble threshold)
      throws IOException {
    PersonScores.Scorer scorer =
        new PersonScores.Scorer(
            String.valueOf(file.getFileName()),
            "imported candidate lists",
            higherIsBetter,
            threshold.orElse(Double.NaN),
            Double.NaN,
            file.toAbsolutePath().toString());
    CandidateListReader listReader = new CandidateListReader(file, plan, scorer);
    try (Csv.Reader reader = Csv.openReader(file, List.of(PROBE, CANDIDATE, ScoreColumn.NAME))) {
      boolean hasFingerCounts = reader.hasColumn(FINGERS);
      for (Optional<Csv.Row> row = reader.readRow(); row.isPresent(); row = reader.readRow()) {
        OrderedExecutor.throwIfInterrupted();
        listReader.readRow(row.get(), hasFingerCounts);
      }
    }
    return listReader.collectScores().validatePolarity();
  }

  private void readRow(Csv.Row row, boolean hasFingerCounts) throws IOException {
    row.validateCellCount();
    int probeIndex = subjects.findIndex(row, PROBE);
    int fingerCount = hasFingerCounts ? parseFingerCount(row) : PersonScores.UNKNOWN_FINGER_COUNT;
    Lists lists = listsByFingerCount.computeIfAbsent(fingerCount, key -> createEmptyLists());
    lists.searchesWithRows.set(probeIndex);
    double score = scoreColumn.parseScore(row);
    if (ScoreParser.parseNonFinite(row.findText(CANDIDATE).orElse("")).isPresent()) {
      if (Double.isFinite(score) && score != 0) {
        throw row.createException("the score " + row.getText("score") + " has no candidate");
      }
      return;
    }
    int candidateIndex = subjects.findIndex(row, CANDIDATE);
    validateCandidate(row, probeIndex, candidateIndex, score);
    boolean mated = getPerson(probeIndex) == getPerson(candidateIndex);
    Candidate candidate =
        new Candidate(
            subjects.getName(candidateIndex), candidateIndex, mated, scorer.applyPolarity(score));
    CandidateList list = lists.bySearch.get(probeIndex);
    if (!isRepeated(row, list, candidate)) {
      list.add(candidate, CandidateList.findSizeIndex(gallerySizes, candidateIndex));
    }
  }

  private static int parseFingerCount(Csv.Row row) throws IOException {
    int fingerCount = row.getInt(FINGERS);
    if (fingerCount < 1 || fingerCount > SearchPlan.MAX_POSITION_COUNT) {
      throw row.createException(
          "fingers must be from 1 to %s, not %s"
              .formatted(SearchPlan.MAX_POSITION_COUNT, fingerCount));
    }
    return fingerCount;
  }

  private void validateCandidate(Csv.Row row, int probeIndex, int candidateIndex, double score)
      throws IOException {
    String candidate = subjects.getName(candidateIndex);
    if (candidateIndex >= probeIndex) {
      throw row.createException(
          "candidate '%s' %s; each subject is searched among the earlier ones only"
              .formatted(
                  candidate,
                  candidateIndex == probeIndex
                      ? "is the probe itself"
                      : "was enrolled after probe '" + subjects.getName(probeIndex) + "'"));
    }
    if (Double.isNaN(score)) {
      throw row.createException(
          "candidate '%s' has no score; leave both empty if the search returned nothing"
              .formatted(candidate));
    }
  }

  /** Returns whether {@code list} already retains {@code candidate} with the same score. */
  private static boolean isRepeated(Csv.Row row, CandidateList list, Candidate candidate)
      throws IOException {
    for (Candidate listed : list.getBestCandidates()) {
      if (listed.galleryIndex() == candidate.galleryIndex()) {
        if (listed.similarity() != candidate.similarity()) {
          throw row.createException(
              "probe '%s' has candidate '%s' twice, with different scores; give one fused score"
                  .formatted(row.getText(PROBE), candidate.name()));
        }
        return true;
      }
    }
    return false;
  }

  private int getPerson(int index) {
    return plan.probes().get(index).prints().person();
  }

  private Lists createEmptyLists() {
    return new Lists(
        plan.probes().stream()
            .map(probe -> new CandidateList(gallerySizes.size(), ProbeResult.MAX_CANDIDATE_COUNT))
            .toList(),
        new BitSet());
  }

  private PersonScores collectScores() throws IOException {
    scoreColumn.validateSeparators();
    if (listsByFingerCount.isEmpty()) {
      throw new IOException(file + ": has no rows below its header");
    }
    for (Lists lists : listsByFingerCount.values()) {
      validateLastRows(lists.searchesWithRows);
      markTruncatedLists(lists.bySearch);
    }
    List<Search> searches =
        IntStream.range(0, plan.probes().size()).mapToObj(this::createSearch).toList();
    return new PersonScores(
        PersonScores.Setup.of(plan, List.copyOf(listsByFingerCount.keySet())),
        scorer,
        searches,
        Tally.EMPTY,
        Tally.EMPTY);
  }

  /** The searches of an unfinished run would count as misses and as correct rejections. */
  private void validateLastRows(BitSet searchesWithRows) throws IOException {
    int searchCount = plan.probes().size();
    int tailStart = searchesWithRows.length();
    // The probability that as many searches with rows, placed at random, all precede tailStart.
    double probability =
        IntStream.range(0, searchesWithRows.cardinality())
            .mapToDouble(i -> (tailStart - i) / (double) (searchCount - i))
            .reduce(1, (a, b) -> a * b);
    if (probability < MIN_TAIL_PROBABILITY) {
      throw new IOException(
          ("%s: the last %s of %s searches, after probe '%s', have no rows; complete the file, or"
                  + " if they returned nothing, add a row for probe '%s' with an empty candidate")
              .formatted(
                  file,
                  NumberFormats.formatCount(searchCount - tailStart),
                  NumberFormats.formatCount(searchCount),
                  subjects.getName(tailStart - 1),
                  subjects.getName(searchCount - 1)));
    }
  }

  /** The longest lists are assumed to have the system's maximum length. */
  private static void markTruncatedLists(List<CandidateList> lists) {
    int maxLength = lists.stream().mapToInt(CandidateList::getLength).max().orElse(0);
    for (int index = maxLength + 1; index < lists.size(); index++) {
      if (lists.get(index).getLength() == maxLength) {
        lists.get(index).markTruncated();
      }
    }
  }

  private Search createSearch(int index) {
    Probe probe = plan.probes().get(index);
    return new Search(
        probe.prints().name(),
        probe.prints().person(),
        probe.mated(),
        listsByFingerCount.values().stream().map(lists -> lists.bySearch.get(index)).toList());
  }
}
