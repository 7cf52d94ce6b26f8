package org.synfp.eval.privacy;

import java.io.IOException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.synfp.api.Matcher;
import org.synfp.eval.matchers.CalibratedMatcher;
import org.synfp.eval.matchers.SourceAfisMatcher;
import org.synfp.eval.metrics.ChanceMatchEstimate;
import org.synfp.eval.sample.PrintHandle;
import org.synfp.eval.sample.PrintSet;

/**
 * Finds the synthetic prints that are copies of real ones. Unlike {@link ChanceMatchEstimate}, this
 * does not depend on the number or the names of the real prints.
 */
final class CopyDetector {
  /** The multiple of a calibrated matcher's link threshold that non-mated pairs do not reach. */
  private static final double COPY_THRESHOLD_FACTOR = 4;

  /** How many of an uncalibrated matcher's best matches SourceAFIS compares again. */
  private static final int MAX_RECHECK_COUNT = 10;

  private CopyDetector() {}

  /** Returns the entries of the copies. {@code results} are in the order of {@code synthetic}. */
  static Set<AuditEntry> findCopies(
      Matcher<?> matcher,
      List<LinkabilityChecker.Result> results,
      PrintSet synthetic,
      PrintSet real)
      throws IOException {
    Set<AuditEntry> copies = new HashSet<>();
    results.stream()
        .filter(LinkabilityChecker.Result::isPixelCopy)
        .forEach(r -> copies.add(r.entry()));
    double sign = matcher.higherIsBetter() ? 1 : -1;
    List<Integer> linkableIndices =
        IntStream.range(0, results.size())
            .filter(index -> results.get(index).entry().status() == AuditEntry.Status.LINKABLE)
            .boxed()
            .sorted(Comparator.comparingDouble(index -> -sign * results.get(index).entry().score()))
            .limit(matcher instanceof CalibratedMatcher<?> ? Long.MAX_VALUE : MAX_RECHECK_COUNT)
            .toList();
    for (int index : linkableIndices) {
      LinkabilityChecker.Result result = results.get(index);
      if (matcher instanceof CalibratedMatcher<?> calibrated
          ? isCopyScore(calibrated, result.entry().score())
          : isCopyForSourceAfis(
              synthetic.get(index), real.get(result.nearestIndex()), result.entry().mirrored())) {
        copies.add(result.entry());
      }
    }
    return Set.copyOf(copies);
  }

  private static boolean isCopyScore(CalibratedMatcher<?> matcher, double score) {
    return matcher.higherIsBetter() && score >= COPY_THRESHOLD_FACTOR * matcher.getLinkThreshold();
  }

  private static boolean isCopyForSourceAfis(
      PrintHandle synthetic, PrintHandle real, boolean isMirrored) throws IOException {
    SourceAfisMatcher matcher = new SourceAfisMatcher();
    AuditImage probe =
        AuditImage.of(synthetic.loadStandardImage(new PrintHandle.ImpressionCache()));
    AuditImage candidate = AuditImage.of(real.loadStandardImage(new PrintHandle.ImpressionCache()));
    try {
      return isCopyScore(
          matcher,
          matcher.compare(
              matcher.enrol(probe.normalizeImage()),
              matcher.enrol((isMirrored ? candidate.mirror() : candidate).normalizeImage())));
    } catch (RuntimeException enrolmentFailure) {
      // The print stays linkable.
      return false;
    }
  }
}
