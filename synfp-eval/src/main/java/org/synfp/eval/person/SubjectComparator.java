package org.synfp.eval.person;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.synfp.eval.engine.GuardedMatcher;
import org.synfp.eval.person.CandidateList.Candidate;
import org.synfp.eval.person.SubjectEnroller.EnrolledSubject;

/** Compares subjects finger by finger, at equal positions only. */
record SubjectComparator(GuardedMatcher matcher) {
  /**
   * Adds each of {@code entries} to {@code lists}, of which list k fuses the first k + 1 fingers
   * that {@code probe} has. A finger without a score contributes nothing, and an entry without any
   * score is no candidate.
   */
  void addCandidates(
      EnrolledSubject probe,
      List<EnrolledSubject> entries,
      ScoreFusion fusion,
      List<Integer> gallerySizes,
      List<CandidateList> lists) {
    double[][] similaritiesByFinger = compareFingers(probe, entries);
    for (int entryIndex = 0; entryIndex < entries.size(); entryIndex++) {
      EnrolledSubject entry = entries.get(entryIndex);
      int sizeIndex = CandidateList.findSizeIndex(gallerySizes, entry.index);
      double sum = 0;
      int scoredCount = 0;
      for (int k = 0; k < lists.size(); k++) {
        if (k < similaritiesByFinger.length && !Double.isNaN(similaritiesByFinger[k][entryIndex])) {
          sum += similaritiesByFinger[k][entryIndex];
          scoredCount++;
        }
        double fused = fusion.fuseSimilarities(sum, scoredCount);
        if (!Double.isNaN(fused)) {
          boolean mated = entry.person == probe.person;
          lists.get(k).add(new Candidate(entry.name, entry.index, mated, fused), sizeIndex);
        }
      }
    }
  }

  /** Returns the finite similarities of {@code probe} with the other persons of {@code entries}. */
  DoubleStream streamNonMatedSimilarities(EnrolledSubject probe, List<EnrolledSubject> entries) {
    List<EnrolledSubject> others = entries.stream().filter(e -> e.person != probe.person).toList();
    return Arrays.stream(compareFingers(probe, others))
        .flatMapToDouble(Arrays::stream)
        .filter(Double::isFinite);
  }

  /** Returns a row for each finger that {@code probe} has, with NaN where there is no score. */
  private double[][] compareFingers(EnrolledSubject probe, List<EnrolledSubject> entries) {
    return IntStream.range(0, probe.fingers.length)
        .filter(position -> probe.fingers[position] != null)
        .mapToObj(position -> compareFinger(probe, position, entries))
        .toArray(double[][]::new);
  }

  private double[] compareFinger(
      EnrolledSubject probe, int position, List<EnrolledSubject> entries) {
    Object template = probe.getTemplate(position);
    if (template == null) {
      return DoubleStream.generate(() -> Double.NaN).limit(entries.size()).toArray();
    }
    double[] scores =
        matcher.compareAll(
            template,
            entries.size(),
            i -> entries.get(i).getTemplate(position),
            i -> probe.getPrintName(position) + " with " + entries.get(i).getPrintName(position));
    return matcher.matcher().higherIsBetter()
        ? scores
        : Arrays.stream(scores).map(score -> -score).toArray();
  }
}
