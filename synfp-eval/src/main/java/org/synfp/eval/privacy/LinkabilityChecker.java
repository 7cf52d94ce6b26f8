package org.synfp.eval.privacy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.synfp.api.Matcher;
import org.synfp.eval.engine.MatcherInputMode;
import org.synfp.eval.engine.MatcherPool;
import org.synfp.eval.format.NumberFormats;
import org.synfp.eval.matchers.CalibratedMatcher;
import org.synfp.eval.metrics.OperatingPoint;
import org.synfp.eval.privacy.AuditEntry.Status;
import org.synfp.eval.sample.PrintHandle;
import org.synfp.eval.sample.PrintSet;

/** Compares synthetic prints with every print of a gallery, and returns a result for each. */
public final class LinkabilityChecker {
  /** The number of prints per task, so that each synthetic finger is generated about once. */
  private static final int BATCH_SIZE = 8;

  /**
   * A normalised comparison links only above the threshold by this fraction of the range up to the
   * probe's score against itself. Copies score far higher, and chance matches hardly increase.
   */
  private static final double NORMALIZED_MARGIN = 0.03;

  /**
   * The result for one print.
   *
   * @param nearestIndex the index of the entry's nearest real print
   * @param isPixelCopy whether its pixels are those of that print, at any scale
   */
  public record Result(AuditEntry entry, int nearestIndex, boolean isPixelCopy) {}

  private final MatcherPool matcherPool;
  private final MatcherInputMode inputMode;
  private final PrintSet real;
  private final AuditGallery gallery;
  private final double linkThreshold;
  private final double sign;
  private final String matcherName;
  private final int[] allPrintIndices;

  public LinkabilityChecker(
      MatcherPool matcherPool,
      MatcherInputMode inputMode,
      PrintSet real,
      AuditGallery gallery,
      double linkThreshold) {
    this.matcherPool = matcherPool;
    this.inputMode = inputMode;
    this.real = real;
    this.gallery = gallery;
    this.linkThreshold = linkThreshold;
    sign = matcherPool.getMatcher().higherIsBetter() ? 1 : -1;
    matcherName = matcherPool.getMatcher().name();
    allPrintIndices = IntStream.range(0, real.size()).toArray();
  }

  /** Whether {@link #resolveLinkThreshold} requires the search results of the control group. */
  static boolean needsControls(MatcherPool matcherPool, OptionalDouble threshold) {
    return threshold.isEmpty() && !(matcherPool.getMatcher() instanceof CalibratedMatcher<?>);
  }

  /**
   * Returns the minimum linkable similarity: from {@code threshold}, else from the matcher, else
   * calibrated on {@code controls}.
   */
  static double resolveLinkThreshold(
      MatcherPool matcherPool, AuditControlGroup controls, OptionalDouble threshold) {
    double sign = matcherPool.getMatcher().higherIsBetter() ? 1 : -1;
    if (threshold.isPresent()) {
      return sign * threshold.getAsDouble();
    }
    if (matcherPool.getMatcher() instanceof CalibratedMatcher<?> calibrated) {
      return sign * calibrated.getLinkThreshold();
    }
    return controls
        .calibrateThreshold()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    ("specify a threshold for '%s': calibrating one requires real prints named"
                            + " <finger>_<impression>, with %s non-mated pairs, and mated pairs"
                            + " that mostly score better than those")
                        .formatted(
                            matcherPool.getMatcher().name(),
                            NumberFormats.formatCount(
                                OperatingPoint.getRequiredTrialCount(
                                    2 * CalibratedMatcher.LINK_FMR)))));
  }

  public List<Result> checkLinkability(List<PrintHandle> synthetic, Runnable progressCallback)
      throws IOException {
    Result[] results = new Result[synthetic.size()];
    matcherPool.forEach(
        (results.length + BATCH_SIZE - 1) / BATCH_SIZE,
        (matcher, batchIndex) -> {
          PrintHandle.ImpressionCache fingerCache = new PrintHandle.ImpressionCache();
          List<Integer> indices = new ArrayList<>();
          List<AuditImage> images = new ArrayList<>();
          for (int i = batchIndex * BATCH_SIZE;
              i < Math.min(results.length, (batchIndex + 1) * BATCH_SIZE);
              i++) {
            matcherPool.checkRunning();
            try {
              images.add(
                  AuditImage.of(inputMode.loadImage(synthetic.get(i).source(), fingerCache)));
              indices.add(i);
            } catch (Exception | AssertionError | LinkageError | StackOverflowError e) {
              results[i] = createFailedResult(synthetic.get(i), e);
              progressCallback.run();
            }
          }
          List<Supplier<AuditImage.Enrolment>> enrolments =
              AuditImage.enrolAll(matcherPool, matcher, inputMode, images);
          for (int i = 0; i < indices.size(); i++) {
            matcherPool.checkRunning();
            int index = indices.get(i);
            results[index] =
                checkLinkability(matcher, synthetic.get(index), images.get(i), enrolments.get(i));
            progressCallback.run();
          }
        });
    return List.of(results);
  }

  private Result createFailedResult(PrintHandle print, Throwable failure) {
    return new Result(
        new AuditEntry(
            print.name(),
            Status.NOT_COMPARED,
            0,
            Double.NaN,
            "",
            false,
            matcherPool.describeFailure(failure),
            matcherName),
        0,
        false);
  }

  private Result checkLinkability(
      Matcher<Object> matcher,
      PrintHandle print,
      AuditImage image,
      Supplier<AuditImage.Enrolment> enrolment)
      throws IOException {
    AuditImage.Enrolment probe;
    try {
      probe = enrolment.get();
    } catch (Exception | AssertionError | LinkageError | StackOverflowError e) {
      return createFailedResult(print, e);
    }
    AuditGallery.ScoreRow row = gallery.searchPrints(matcher, probe.original(), allPrintIndices);
    double range = row.getSelfSimilarity() - linkThreshold;
    double margin = range > 0 && range < Double.MAX_VALUE ? NORMALIZED_MARGIN * range : 0;
    gallery.searchNormalized(matcher, probe, linkThreshold + margin, row);
    String incompleteReason = findIncompleteReason(matcher, probe.original(), row, linkThreshold);
    return summarizeRow(
        print,
        row,
        gallery.findOriginal(image.image()),
        incompleteReason.isEmpty() && image.hasUnknownScale()
            ? AuditImage.UNKNOWN_SCALE
            : incompleteReason);
  }

  private Result summarizeRow(
      PrintHandle print,
      AuditGallery.ScoreRow row,
      Optional<PixelCopyIndex.Match> original,
      String incompleteReason) {
    int nearestIndex = 0;
    int matchCount = 0;
    for (int i = 0; i < allPrintIndices.length; i++) {
      matchCount += row.getSimilarity(i) >= linkThreshold ? 1 : 0;
      if (row.getSimilarity(i) > row.getSimilarity(nearestIndex)
          || Double.isNaN(row.getSimilarity(nearestIndex))) {
        nearestIndex = i;
      }
    }
    if (original.isPresent()) {
      nearestIndex = original.get().printIndex();
      matchCount += row.getSimilarity(nearestIndex) >= linkThreshold ? 0 : 1;
    }
    Status unmatchedStatus = incompleteReason.isEmpty() ? Status.ANONYMOUS : Status.NOT_COMPARED;
    boolean hasScore = !Double.isNaN(row.getSimilarity(nearestIndex));
    AuditEntry entry =
        new AuditEntry(
            print.name(),
            matchCount > 0 ? Status.LINKABLE : unmatchedStatus,
            matchCount,
            sign * row.getSimilarity(nearestIndex),
            hasScore || original.isPresent() ? real.get(nearestIndex).name() : "",
            original
                .map(PixelCopyIndex.Match::isMirrored)
                .orElse(hasScore && row.isMirrored(nearestIndex)),
            incompleteReason,
            matcherName);
    return new Result(entry, nearestIndex, original.isPresent());
  }

  /**
   * Returns the reason why low scores are inconclusive for {@code probe}; empty if there is none.
   */
  private static String findIncompleteReason(
      Matcher<Object> matcher, Object probe, AuditGallery.ScoreRow row, double linkThreshold) {
    if (!row.describeFailure().isEmpty()) {
      return row.describeFailure();
    }
    if (matcher instanceof CalibratedMatcher<Object> calibrated
        && calibrated.countFeatures(probe) < CalibratedMatcher.MIN_MINUTIA_COUNT) {
      return "fewer than " + CalibratedMatcher.MIN_MINUTIA_COUNT + " minutiae";
    }
    return row.getSelfSimilarity() < linkThreshold
        ? "it would not match even a copy of itself"
        : "";
  }
}
