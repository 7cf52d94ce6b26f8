package org.synfp.eval.privacy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.synfp.api.Matcher;
import org.synfp.encoding.ProgressListener;
import org.synfp.eval.engine.MatcherInputMode;
import org.synfp.eval.engine.MatcherPool;
import org.synfp.eval.engine.PairScorer;
import org.synfp.eval.metrics.ChanceMatchEstimate;
import org.synfp.eval.privacy.AuditEntry.Status;
import org.synfp.eval.sample.PrintSet;
import org.synfp.eval.sample.ResolutionValidator;

/** Runs an audit. Only the real prints are kept in memory; the synthetic ones are streamed. */
public final class Auditor {
  /**
   * A higher match rate of non-mated real pairs at the default threshold means wrong finger labels.
   */
  private static final double MAX_CHANCE_MATCH_RATE = 0.02;

  private final MatcherPool matcherPool;
  private final MatcherInputMode inputMode;
  private final PrintSet synthetic;
  private final PrintSet real;
  private final ProgressListener progress;
  private final AuditControlGroup controls;
  private final double sign;
  private final String stage;
  private final AtomicLong completedCount = new AtomicLong();

  private Auditor(
      MatcherPool matcherPool,
      MatcherInputMode inputMode,
      PrintSet synthetic,
      PrintSet real,
      ProgressListener progress) {
    this.matcherPool = matcherPool;
    this.inputMode = inputMode;
    this.synthetic = synthetic;
    this.real = real;
    this.progress = progress;
    stage = "auditing with " + matcherPool.getMatcher().name();
    controls = new AuditControlGroup(real, synthetic.size());
    sign = matcherPool.getMatcher().higherIsBetter() ? 1 : -1;
  }

  /** Runs one audit for each of {@code pairScorers}, in turn. */
  public static CombinedAudit auditPrints(
      List<PairScorer> pairScorers, PrintSet synthetic, PrintSet real) throws IOException {
    List<AuditResult> results = new ArrayList<>();
    for (PairScorer pairScorer : pairScorers) {
      results.add(auditWithMatcher(pairScorer, synthetic, real));
    }
    return new CombinedAudit(List.copyOf(results));
  }

  private static AuditResult auditWithMatcher(
      PairScorer pairScorer, PrintSet synthetic, PrintSet real) throws IOException {
    try (MatcherPool matcherPool = pairScorer.createMatcherPool()) {
      MatcherInputMode inputMode =
          MatcherInputMode.ofImages(
              matcherPool.getMatcher(),
              real.concat(synthetic.getAll()),
              pairScorer.requestedMode());
      return new Auditor(matcherPool, inputMode, synthetic, real, pairScorer.progress())
          .run(pairScorer.userThreshold());
    }
  }

  private AuditResult run(OptionalDouble threshold) throws IOException {
    ResolutionValidator.validateRidgePeriod(real);
    ResolutionValidator.validateRidgePeriod(synthetic);
    AuditGallery gallery =
        AuditGallery.enrolPrints(matcherPool, inputMode, real, this::advanceProgress);
    controls.searchGallery(matcherPool, gallery, this::advanceProgress);
    double linkThreshold =
        LinkabilityChecker.resolveLinkThreshold(matcherPool, controls, threshold);
    List<LinkabilityChecker.Result> results =
        new LinkabilityChecker(matcherPool, inputMode, real, gallery, linkThreshold)
            .checkLinkability(synthetic.getAll(), this::advanceProgress);
    List<AuditEntry> entries = results.stream().map(LinkabilityChecker.Result::entry).toList();
    int comparedCount =
        (int) entries.stream().filter(e -> e.status() != Status.NOT_COMPARED).count();
    Optional<ChanceMatchEstimate> chanceEstimate =
        controls
            .estimateChanceMatches(linkThreshold, comparedCount, sign)
            .filter(
                estimate ->
                    threshold.isPresent() || estimate.rate().value() <= MAX_CHANCE_MATCH_RATE);
    Matcher<?> matcher = matcherPool.getMatcher();
    OptionalDouble matchThreshold =
        matcher.threshold().stream().filter(t -> sign * t > linkThreshold).findAny();
    return new AuditResult(
        new AuditResult.Configuration(
            matcher.name(), sign, linkThreshold, matchThreshold, synthetic, real),
        entries,
        CopyDetector.findCopies(matcher, results, synthetic, real),
        chanceEstimate,
        controls.computeMatedLinkRate(linkThreshold),
        controls.collectBestNonMatedTrials(Set.of()));
  }

  private void advanceProgress() {
    progress.report(
        stage,
        completedCount.incrementAndGet(),
        (long) real.size() + controls.size() + synthetic.size(),
        "");
  }
}
