package org.synfp.eval;

import java.io.IOException;
import java.nio.file.Path;
import org.synfp.eval.analysis.ReconstructionResult;
import org.synfp.eval.metrics.Rate;
import org.synfp.eval.report.ReconstructionReport;

/**
 * The rates at which images rebuilt from minutiae match their source fingers: the two true
 * acceptance rates of Makrushin et al. (2023). An original that was not rebuilt, like a failed
 * pair, counts as a non-match. Rebuilt images contain real identities, so no report shows them.
 * Immutable.
 */
public final class ReconstructionMetrics implements ReportableResult {
  private final ReconstructionResult result;

  ReconstructionMetrics(ReconstructionResult result) {
    this.result = result;
  }

  /** The worst score that counted as a match: the user's threshold, or else the matcher's. */
  public double threshold() {
    return result.threshold();
  }

  /** The fraction of originals that match their own rebuilt image. */
  public Rate type1() {
    return result.type1();
  }

  /** The match rate of pairs of a rebuilt image and another impression of its finger. */
  public Rate type2() {
    return result.type2();
  }

  /** The match rate of mated pairs of originals, which equals the type 2 rate of perfect copies. */
  public Rate originals() {
    return result.originals();
  }

  /** The number of originals that have no rebuilt image. */
  public int missing() {
    return result.missingCount();
  }

  @Override
  public String summary() {
    return new ReconstructionReport(result).formatSummary();
  }

  @Override
  public void write(Path directory) throws IOException {
    new ReconstructionReport(result).write(directory);
  }

  @Override
  public String toString() {
    return summary();
  }
}
