package org.synfp.eval;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.synfp.eval.analysis.EvaluationResult;
import org.synfp.eval.analysis.ResultSubgroup;
import org.synfp.eval.analysis.ScoreFileWriter;
import org.synfp.eval.engine.ScoredRun;
import org.synfp.eval.metrics.BaselineComparison;
import org.synfp.eval.metrics.MatcherFailure;
import org.synfp.eval.metrics.OperatingPoint;
import org.synfp.eval.metrics.PeopleMetrics;
import org.synfp.eval.metrics.ProfilePair;
import org.synfp.eval.metrics.Provenance;
import org.synfp.eval.metrics.VerificationMetrics;
import org.synfp.eval.report.ReportDirectory;
import org.synfp.eval.report.ReportJson;
import org.synfp.eval.report.ReportKind;
import org.synfp.eval.report.ReportPage;
import org.synfp.eval.report.ReportTables;
import org.synfp.eval.statistics.DetCurve;

/** The results of a matcher under a protocol. Immutable. */
public final class Report implements ReportableResult {
  private final EvaluationResult result;
  private final boolean includeRealImages;

  Report(EvaluationResult result, boolean includeRealImages) {
    this.result = result;
    this.includeRealImages = includeRealImages;
  }

  /** The matcher's name. */
  public String matcher() {
    return result.run().matcher();
  }

  /** The protocol. */
  public Protocol protocol() {
    return Protocol.of(result.protocol().getLabel());
  }

  /** What generated the prints, and the limitations of rates on them; empty for real prints. */
  public List<Provenance> provenance() {
    return result.provenance();
  }

  /** The rates on all pairs. */
  public VerificationMetrics overall() {
    return result.overall();
  }

  /**
   * The rates of the same probes if only the first 1, 2, 4 and so on of the enrolled touches count,
   * up to all of them, in ascending order; empty unless the protocol is {@link
   * Protocol#MULTI_TOUCH}.
   */
  public Map<Integer, VerificationMetrics> byEnrolledTouches() {
    return result.byTouchCount();
  }

  /**
   * The rates for each pair of a reference's and a probe's capture profile; empty for a single set
   * with one profile. In a 1:1 protocol on a single set, the earlier profile counts as the
   * reference.
   */
  public Map<ProfilePair, VerificationMetrics> byProfiles() {
    return result.byProfiles();
  }

  /**
   * The rates on the pairs within each class, such as {@code ulnar-loop}; empty if the prints have
   * no classes. A search has the class of its probe.
   */
  public Map<String, VerificationMetrics> byClass() {
    return result.byClass();
  }

  /**
   * The rates on {@code good}, {@code bad} and {@code ugly} marks; empty unless the prints are
   * generated latents. A pair has the grade of its worse mark.
   */
  public Map<String, VerificationMetrics> byGrade() {
    return result.byGrade();
  }

  /**
   * The rates in each band of quality, such as {@code 40-59}; empty if there was no scorer. A pair
   * has the quality of its worse print, and a search that of its probe.
   */
  public Map<String, VerificationMetrics> byQuality() {
    return result.byQuality();
  }

  /** The rates by sex, age, manual work, elapsed time and kinship of generated subjects. */
  public PeopleMetrics byPeople() {
    return result.byPeople();
  }

  /** The causes of the matcher's failures, in descending order of frequency. */
  public List<MatcherFailure> failures() {
    return result.run().results().listFailures();
  }

  /** The EER if every failed impostor pair were a false match; empty if none failed. */
  public OptionalDouble worstCaseEer() {
    return result.worstCaseEer();
  }

  /** The comparison with the {@linkplain Evaluation#withBaseline baseline}, if there was one. */
  public Optional<BaselineComparison> baseline() {
    return result.baseline();
  }

  /** The rates on all pairs at any threshold. Each call sorts the scores. */
  public OperatingPoint atThreshold(double threshold) {
    return computeDetCurve().evaluateAtThreshold(threshold);
  }

  /**
   * The rates on all pairs at the most permissive threshold whose FMR is at most {@code fmr}. Each
   * call sorts the scores.
   *
   * @return empty if there are no mated pairs, or fewer than 3 / {@code fmr} non-mated ones
   */
  public Optional<OperatingPoint> atFmr(double fmr) {
    return computeDetCurve().evaluateAtFmr(fmr);
  }

  @Override
  public String summary() {
    return new ReportTables(result).formatSummary();
  }

  /** Returns this report, set to show the worst pairs even if they may be real people's prints. */
  public Report withRealImages() {
    return new Report(result, true);
  }

  /**
   * Writes the report. It includes images of generated prints only, unless {@link #withRealImages}
   * was called.
   */
  @Override
  public void write(Path directory) throws IOException {
    ReportDirectory reportDirectory =
        ReportDirectory.clear(directory, ReportKind.EVALUATION, result.inputFiles());
    ScoreFileWriter.write(result, directory);
    reportDirectory.writeJson(ReportJson.of(result));
    reportDirectory.writePage(ReportPage.of(result, includeRealImages));
  }

  @Override
  public String toString() {
    return summary();
  }

  DetCurve computeDetCurve() {
    return result.run().results().computeDetCurve(ResultSubgroup.ALL.pairs());
  }

  ScoredRun getScoredRun() {
    return result.run();
  }
}
