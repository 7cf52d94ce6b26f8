package org.synfp.eval.privacy;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.synfp.api.GreyImage;
import org.synfp.api.Matcher;
import org.synfp.eval.engine.Embeddings;
import org.synfp.eval.engine.MatcherInputMode;
import org.synfp.eval.engine.MatcherPool;
import org.synfp.eval.matchers.CalibratedMatcher;
import org.synfp.eval.privacy.AuditImage.Enrolment;
import org.synfp.eval.sample.PrintHandle;
import org.synfp.eval.sample.PrintSet;

/**
 * The real prints of an audit, each enrolled unmirrored and mirrored, since training flips prints.
 */
public final class AuditGallery {
  /** The number of prints in a task, if the matcher enrols in batches. */
  private static final int BATCH_SIZE = 8;

  private final MatcherPool matcherPool;
  private final double sign;

  /** Print i is at index 2i, and its mirror image at 2i + 1. */
  private final List<Enrolment> enrolments;

  private final PixelCopyIndex pixelCopies;

  private AuditGallery(
      MatcherPool matcherPool, List<Enrolment> enrolments, PixelCopyIndex pixelCopies) {
    this.matcherPool = matcherPool;
    this.enrolments = enrolments;
    this.pixelCopies = pixelCopies;
    sign = matcherPool.getMatcher().higherIsBetter() ? 1 : -1;
  }

  /** Fails if any print cannot be enrolled, since any synthetic print might be a copy of it. */
  public static AuditGallery enrolPrints(
      MatcherPool matcherPool, MatcherInputMode inputMode, PrintSet real, Runnable progressCallback)
      throws IOException {
    Enrolment[] enrolments = new Enrolment[2 * real.size()];
    PixelCopyIndex pixelCopies = new PixelCopyIndex(real);
    SortedMap<String, String> failures = new ConcurrentSkipListMap<>();
    List<List<Integer>> batches =
        Lists.partition(
            IntStream.range(0, real.size()).boxed().toList(),
            inputMode.enrolsInBatches(matcherPool.getMatcher()) ? BATCH_SIZE : 1);
    matcherPool.forEach(
        batches.size(),
        (matcher, batchIndex) -> {
          List<Integer> printIndices = new ArrayList<>();
          List<AuditImage> images = new ArrayList<>();
          for (int printIndex : batches.get(batchIndex)) {
            GreyImage image =
                inputMode.loadImage(
                    real.get(printIndex).source(), new PrintHandle.ImpressionCache());
            try {
              AuditImage original = AuditImage.of(image);
              pixelCopies.addImage(printIndex, original.image());
              images.addAll(List.of(original, original.mirror()));
              printIndices.add(printIndex);
            } catch (RuntimeException e) {
              failures.put(real.get(printIndex).name(), matcherPool.describeFailure(e));
            }
          }
          List<Supplier<Enrolment>> pending =
              AuditImage.enrolAll(matcherPool, matcher, inputMode, images);
          for (int i = 0; i < printIndices.size(); i++) {
            int printIndex = printIndices.get(i);
            try {
              enrolments[2 * printIndex] = pending.get(2 * i).get();
              enrolments[2 * printIndex + 1] = pending.get(2 * i + 1).get();
              if (images.get(2 * i).hasUnknownScale()
                  && matcher instanceof CalibratedMatcher<Object> calibrated
                  && calibrated.countFeatures(enrolments[2 * printIndex].original())
                      >= CalibratedMatcher.MIN_MINUTIA_COUNT) {
                failures.put(real.get(printIndex).name(), AuditImage.UNKNOWN_SCALE);
              }
            } catch (Exception | AssertionError | LinkageError | StackOverflowError e) {
              failures.put(real.get(printIndex).name(), matcherPool.describeFailure(e));
            }
            progressCallback.run();
          }
        });
    if (!failures.isEmpty()) {
      List<String> examples =
          failures.entrySet().stream().limit(10).map(AuditGallery::formatFailure).toList();
      throw new IOException(
          "nothing can pass while %s cannot enrol %d of the real prints; repair them, or remove them from the training set: %s"
              .formatted(
                  matcherPool.getMatcher().name(), failures.size(), String.join(", ", examples)));
    }
    return new AuditGallery(matcherPool, List.of(enrolments), pixelCopies);
  }

  /** Returns the print of which {@code image} is an uncropped copy, if there is one. */
  Optional<PixelCopyIndex.Match> findOriginal(GreyImage image) throws IOException {
    return pixelCopies.findOriginal(image);
  }

  private static String formatFailure(Map.Entry<String, String> failure) {
    return failure.getKey() + " (" + failure.getValue() + ")";
  }

  Object getTemplate(int printIndex) {
    return enrolments.get(2 * printIndex).original();
  }

  /**
   * Compares {@code probe} with each of {@code printIndices}, unmirrored and mirrored, then with
   * itself.
   */
  ScoreRow searchPrints(Matcher<Object> matcher, Object probe, int[] printIndices) {
    List<Object> candidates = new ArrayList<>(2 * printIndices.length + 1);
    for (int printIndex : printIndices) {
      candidates.add(enrolments.get(2 * printIndex).original());
      candidates.add(enrolments.get(2 * printIndex + 1).original());
    }
    candidates.add(probe);
    return compareAll(matcher, probe, candidates);
  }

  /**
   * Compares the normalised templates of {@code probe} with those of every print, and raises the
   * scores in {@code row}, a search of every print, to those that reach {@code minSimilarity}.
   */
  void searchNormalized(
      Matcher<Object> matcher, Enrolment probe, double minSimilarity, ScoreRow row) {
    for (int probeIndex = 0; probeIndex < probe.normalized().size(); probeIndex++) {
      List<Object> candidates = new ArrayList<>();
      List<Integer> rowIndices = new ArrayList<>();
      for (int index = 0; index < enrolments.size(); index++) {
        for (Object candidate : probe.selectCandidates(probeIndex, enrolments.get(index))) {
          candidates.add(candidate);
          rowIndices.add(index);
        }
      }
      if (!candidates.isEmpty()) {
        ScoreRow normalized = compareAll(matcher, probe.normalized().get(probeIndex), candidates);
        row.mergeScores(normalized, rowIndices, minSimilarity);
      }
    }
  }

  private ScoreRow compareAll(Matcher<Object> matcher, Object probe, List<Object> candidates) {
    ScoreRow row = new ScoreRow(candidates.size());
    try {
      Embeddings.compareAll(matcher, probe, List.copyOf(candidates), row);
    } catch (Exception | AssertionError | LinkageError | StackOverflowError e) {
      row.exceptionMessage = matcherPool.describeFailure(e);
    }
    return row;
  }

  /**
   * One probe's scores as similarities, for which higher is more similar. A missing score is NaN.
   */
  final class ScoreRow implements DoubleConsumer {
    private final double[] scores;
    private int nextIndex;
    private @Nullable String exceptionMessage;
    private String mergedFailure = "";

    private ScoreRow(int size) {
      scores = new double[size];
      Arrays.fill(scores, Double.NaN);
    }

    @Override
    public void accept(double score) {
      matcherPool.checkRunning();
      scores[nextIndex++] = sign * score;
    }

    private void mergeScores(ScoreRow other, List<Integer> indices, double minSimilarity) {
      for (int i = 0; i < other.scores.length; i++) {
        if (other.scores[i] >= minSimilarity && !(scores[indices.get(i)] > other.scores[i])) {
          scores[indices.get(i)] = other.scores[i];
        }
      }
      mergedFailure = mergedFailure.isEmpty() ? other.describeFailure() : mergedFailure;
    }

    /**
     * Returns the higher of the unmirrored and mirrored similarities of the i-th searched print.
     */
    double getSimilarity(int i) {
      return scores[isMirrored(i) ? 2 * i + 1 : 2 * i];
    }

    boolean isMirrored(int i) {
      return scores[2 * i + 1] > scores[2 * i] || Double.isNaN(scores[2 * i]);
    }

    double getSelfSimilarity() {
      return scores[scores.length - 1];
    }

    /** Returns the reason why a score is missing; empty if none is. */
    String describeFailure() {
      return Arrays.stream(scores).anyMatch(Double::isNaN)
          ? Objects.requireNonNullElse(exceptionMessage, "a comparison gave no score")
          : mergedFailure;
    }
  }
}
