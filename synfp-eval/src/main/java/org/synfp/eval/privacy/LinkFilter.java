package org.synfp.eval.privacy;

import java.io.IOException;
import java.util.List;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicLong;
import org.synfp.eval.engine.MatcherInputMode;
import org.synfp.eval.engine.MatcherPool;
import org.synfp.eval.engine.PairScorer;
import org.synfp.eval.sample.PrintHandle;
import org.synfp.eval.sample.PrintSet;

/** One matcher's enrolled real prints, which audit later batches of images until it is closed. */
public final class LinkFilter implements AutoCloseable {
  private final MatcherPool matcherPool;
  private final MatcherInputMode inputMode;
  private final double linkThreshold;
  private final LinkabilityChecker linkabilityChecker;

  /** Enrols {@code real} and {@code patches}. Only {@code real} calibrates a missing threshold. */
  public static LinkFilter open(PairScorer pairScorer, PrintSet real, List<PrintHandle> patches)
      throws IOException {
    MatcherPool matcherPool = pairScorer.createMatcherPool();
    try {
      return new LinkFilter(matcherPool, pairScorer, real, real.concat(patches));
    } catch (IOException | RuntimeException | Error e) {
      matcherPool.close();
      throw e;
    }
  }

  private LinkFilter(
      MatcherPool matcherPool, PairScorer pairScorer, PrintSet real, PrintSet realAndPatches)
      throws IOException {
    this.matcherPool = matcherPool;
    inputMode =
        MatcherInputMode.ofImages(matcherPool.getMatcher(), real, pairScorer.requestedMode());
    String stage = "enrolling real prints with " + matcherPool.getMatcher().name();
    AtomicLong enrolledCount = new AtomicLong();
    AuditGallery gallery =
        AuditGallery.enrolPrints(
            matcherPool,
            inputMode,
            realAndPatches,
            () ->
                pairScorer
                    .progress()
                    .report(stage, enrolledCount.incrementAndGet(), realAndPatches.size(), ""));
    OptionalDouble threshold = pairScorer.userThreshold();
    AuditControlGroup controls = new AuditControlGroup(real, real.size());
    if (LinkabilityChecker.needsControls(matcherPool, threshold)) {
      controls.searchGallery(matcherPool, gallery, () -> {});
    }
    linkThreshold = LinkabilityChecker.resolveLinkThreshold(matcherPool, controls, threshold);
    linkabilityChecker =
        new LinkabilityChecker(matcherPool, inputMode, realAndPatches, gallery, linkThreshold);
  }

  /** Returns the entry of each of {@code samples}, in the same order. */
  public List<AuditEntry> auditSamples(List<PrintHandle> samples) throws IOException {
    return linkabilityChecker.checkLinkability(samples, () -> {}).stream()
        .map(LinkabilityChecker.Result::entry)
        .toList();
  }

  /** Returns the matcher's name and its kind of input. */
  public String describeMatcher() {
    return matcherPool.getMatcher().name() + " on " + inputMode.getLabel();
  }

  /** Returns the worst score that is linkable. */
  public double getThreshold() {
    return matcherPool.getMatcher().higherIsBetter() ? linkThreshold : -linkThreshold;
  }

  @Override
  public void close() {
    matcherPool.close();
  }
}
