package org.synfp.eval.person;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.synfp.api.GreyImage;
import org.synfp.eval.person.ScoreTableMatcher.PrintId;

/**
 * A random gallery with absent fingers, failures and ties, and its rates from their definitions.
 */
final class BruteForceSearch {
  static final int SUBJECT_COUNT = 48;
  static final List<Integer> POSITIONS = List.of(2, 7, 1);

  record ErrorCounts(long missCount, long falsePositiveCount) {}

  private final long seed;
  private final boolean isDeduplication;
  private final int[] personBySubject = new int[SUBJECT_COUNT + 1];
  private final Map<String, PrintId> printsByName = new LinkedHashMap<>();
  private final Map<List<Integer>, Double> fusedScores = new HashMap<>();
  private final double nonMatedMedian;

  BruteForceSearch(long seed, boolean isDeduplication) {
    this.seed = seed;
    this.isDeduplication = isDeduplication;
    Random random = new Random(seed);
    for (int subject = 1; subject <= SUBJECT_COUNT; subject++) {
      personBySubject[subject] =
          subject % 4 == 0 ? personBySubject[1 + random.nextInt(subject - 1)] : subject;
      for (int position : POSITIONS) {
        boolean isPresent = random.nextDouble() > 0.2 || position == POSITIONS.get(subject % 3);
        for (int impression = 1; isPresent && impression <= 2; impression++) {
          PrintId print = new PrintId(subject, position, impression, random.nextDouble() < 0.1);
          printsByName.put(print.formatName(), print);
        }
      }
    }
    nonMatedMedian = computeNonMatedMedian();
  }

  Map<String, GreyImage> createImages() {
    Map<String, GreyImage> images = new LinkedHashMap<>();
    printsByName.forEach((name, print) -> images.put(name, print.createImage()));
    return images;
  }

  String formatAnswerKey() {
    StringBuilder csv = new StringBuilder("subject,duplicate_of\n");
    for (int subject = 4; subject <= SUBJECT_COUNT; subject += 4) {
      csv.append(subject).append(',').append(personBySubject[subject]).append('\n');
    }
    return csv.toString();
  }

  /** Returns a small integer, so that ties are frequent, or NaN for one pair in twenty. */
  double computeSimilarity(PrintId probe, PrintId candidate) {
    Random random =
        new Random(seed + 7919L * (probe.formatName() + "/" + candidate.formatName()).hashCode());
    boolean mated = personBySubject[probe.subject()] == personBySubject[candidate.subject()];
    return random.nextInt(20) == 0 ? Double.NaN : random.nextInt(mated ? 45 : 21);
  }

  /** Returns the errors of the lowest FNIR whose FPIR is at most {@code fpir}. */
  long countMissesAtFpir(int fingerCount, int gallerySize, double fpir) {
    double[] thresholds =
        DoubleStream.concat(
                streamMatedProbes().mapToDouble(p -> findBest(p, true, fingerCount, SUBJECT_COUNT)),
                DoubleStream.of(Double.POSITIVE_INFINITY))
            .filter(score -> score > Double.NEGATIVE_INFINITY)
            .toArray();
    long maxFalsePositiveCount = (long) (fpir * streamNonMatedProbes().count() + 1e-9);
    return Arrays.stream(thresholds)
        .mapToObj(threshold -> countErrors(fingerCount, gallerySize, threshold))
        .filter(errors -> errors.falsePositiveCount <= maxFalsePositiveCount)
        .mapToLong(ErrorCounts::missCount)
        .min()
        .orElseThrow();
  }

  ErrorCounts countErrors(int fingerCount, int gallerySize, double threshold) {
    return new ErrorCounts(
        streamMatedProbes()
            .filter(p -> findBest(p, true, fingerCount, SUBJECT_COUNT) < threshold)
            .count(),
        streamNonMatedProbes()
            .filter(p -> findBest(p, false, fingerCount, gallerySize) >= threshold)
            .count());
  }

  long countRankOne(int fingerCount, int gallerySize) {
    return streamMatedProbes()
        .filter(
            p ->
                findBest(p, true, fingerCount, SUBJECT_COUNT)
                    > findBest(p, false, fingerCount, gallerySize))
        .count();
  }

  IntStream streamMatedProbes() {
    return IntStream.rangeClosed(1, SUBJECT_COUNT).filter(s -> !isDeduplication || s % 4 == 0);
  }

  IntStream streamNonMatedProbes() {
    return IntStream.rangeClosed(1, SUBJECT_COUNT).filter(s -> !isDeduplication || s % 4 != 0);
  }

  /** Returns the fused similarity, or negative infinity if no finger has a score. */
  double fuseScores(int probe, int candidate, int fingerCount) {
    return fusedScores.computeIfAbsent(
        List.of(probe, candidate, fingerCount),
        key -> {
          double[] scores = listScores(probe, candidate, 1, fingerCount);
          double sum = Arrays.stream(scores).sum();
          return switch (scores.length) {
            case 0 -> Double.NEGATIVE_INFINITY;
            case 1 -> sum;
            default ->
                nonMatedMedian + (sum - scores.length * nonMatedMedian) / Math.sqrt(scores.length);
          };
        });
  }

  private double findBest(int probe, boolean mated, int fingerCount, int gallerySize) {
    return IntStream.rangeClosed(
            1, isDeduplication ? Math.min(gallerySize, probe - 1) : gallerySize)
        .filter(candidate -> (personBySubject[candidate] == personBySubject[probe]) == mated)
        .mapToDouble(candidate -> fuseScores(probe, candidate, fingerCount))
        .max()
        .orElse(Double.NEGATIVE_INFINITY);
  }

  private double[] listScores(int probe, int candidate, int candidateImpression, int fingerCount) {
    return POSITIONS.stream()
        .map(position -> printsByName.get(probe + "_" + position + "_" + getProbeImpression()))
        .filter(print -> print != null)
        .limit(fingerCount)
        .mapToDouble(
            print -> {
              PrintId other =
                  printsByName.get(candidate + "_" + print.position() + "_" + candidateImpression);
              return other == null || other.failsToEnrol() || print.failsToEnrol()
                  ? Double.NaN
                  : computeSimilarity(print, other);
            })
        .filter(score -> !Double.isNaN(score))
        .toArray();
  }

  private int getProbeImpression() {
    return isDeduplication ? 1 : 2;
  }

  private double computeNonMatedMedian() {
    List<Double> scores = new ArrayList<>();
    for (int probe = 2; probe <= PersonSearchRunner.CALIBRATION_PROBE_COUNT; probe++) {
      for (int other = 1; other < probe; other++) {
        if (personBySubject[probe] != personBySubject[other]) {
          Arrays.stream(listScores(probe, other, getProbeImpression(), POSITIONS.size()))
              .forEach(scores::add);
        }
      }
    }
    scores.sort(null);
    return (scores.get(scores.size() / 2) + scores.get((scores.size() - 1) / 2)) / 2;
  }
}
