package org.synfp.eval.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.synfp.core.Mark;
import org.synfp.encoding.support.EnumLabels;
import org.synfp.eval.engine.ComparisonPairs;
import org.synfp.eval.engine.RawScores;
import org.synfp.eval.sample.PrintHandle;

/**
 * A subset of the results for which separate rates are computed.
 *
 * @param prints selects the indices of its prints
 * @param pairs selects the indices of its pairs
 */
public record ResultSubgroup(String label, IntPredicate prints, IntPredicate pairs) {
  public static final ResultSubgroup ALL = new ResultSubgroup("all", print -> true, pair -> true);

  private static final int BAND_WIDTH = 20;
  private static final List<String> BAND_LABELS =
      List.of("unscored", "0-19", "20-39", "40-59", "60-79", "80-100");

  /** A pair has a class if both of its prints have that class. */
  public static List<ResultSubgroup> byClass(RawScores results) {
    List<PrintHandle> prints = results.prints.getAll();
    ComparisonPairs pairs = results.pairs;
    List<ResultSubgroup> groups = new ArrayList<>();
    for (String label :
        prints.stream()
            .map(PrintHandle::pattern)
            .filter(Objects::nonNull)
            .distinct()
            .sorted()
            .toList()) {
      boolean[] isMember = new boolean[prints.size()];
      for (int print = 0; print < isMember.length; print++) {
        isMember[print] = label.equals(prints.get(print).pattern());
      }
      groups.add(
          new ResultSubgroup(
              label,
              print -> isMember[print],
              pair -> isMember[pairs.getProbe(pair)] && isMember[pairs.getCandidate(pair)]));
    }
    return groups;
  }

  /** A pair has the grade of its worse mark. */
  static List<ResultSubgroup> byGrade(RawScores results) {
    if (!results.prints.hasLatents()) {
      return List.of();
    }
    PrintHandle.ImpressionCache cache = new PrintHandle.ImpressionCache();
    List<Mark.Grade> gradeOrder = List.of(Mark.Grade.values());
    int[] grades =
        IntStream.range(0, results.prints.size())
            .mapToObj(
                print ->
                    Objects.requireNonNullElseGet(
                        results.marks.get(print),
                        () -> results.prints.get(print).source().findMark(cache)))
            .mapToInt(mark -> mark.map(Mark::grade).map(gradeOrder::indexOf).orElse(-1))
            .toArray();
    ComparisonPairs pairs = results.pairs;
    return Arrays.stream(grades)
        .filter(grade -> grade >= 0)
        .distinct()
        .sorted()
        .mapToObj(
            grade ->
                new ResultSubgroup(
                    EnumLabels.of(gradeOrder.get(grade)),
                    print -> grades[print] == grade,
                    pair ->
                        Math.max(grades[pairs.getProbe(pair)], grades[pairs.getCandidate(pair)])
                            == grade))
        .toList();
  }

  /** A pair has the quality of its worse print. */
  static List<ResultSubgroup> byQuality(RawScores results) {
    if (Arrays.stream(results.quality).allMatch(Double::isNaN)) {
      return List.of();
    }
    int[] bands = Arrays.stream(results.quality).mapToInt(ResultSubgroup::getBandIndex).toArray();
    ComparisonPairs pairs = results.pairs;
    boolean[] isBandUsed = new boolean[BAND_LABELS.size()];
    for (int print = 0; print < bands.length; print++) {
      isBandUsed[bands[print]] |= bands[print] > 0 || !Double.isNaN(results.enrolSeconds[print]);
    }
    List<ResultSubgroup> groups = new ArrayList<>();
    for (int i = 0; i < isBandUsed.length; i++) {
      int band = i;
      if (isBandUsed[band]) {
        groups.add(
            new ResultSubgroup(
                BAND_LABELS.get(band),
                print -> bands[print] == band,
                pair ->
                    Math.min(bands[pairs.getProbe(pair)], bands[pairs.getCandidate(pair)])
                        == band));
      }
    }
    return groups;
  }

  private static int getBandIndex(double quality) {
    return Double.isNaN(quality)
        ? 0
        : Math.min(BAND_LABELS.size() - 1, 1 + (int) Math.max(0, quality) / BAND_WIDTH);
  }
}
