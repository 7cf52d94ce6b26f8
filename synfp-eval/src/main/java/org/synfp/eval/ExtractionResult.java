package org.synfp.eval;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.synfp.eval.extraction.PrintScore;
import org.synfp.eval.metrics.ExtractionMetrics;
import org.synfp.eval.report.ExtractionReport;

/** The accuracy of an extractor, from an {@link ExtractorEvaluation}. Immutable. */
public final class ExtractionResult implements ReportableResult {
  private final ExtractionReport report;

  ExtractionResult(ExtractionReport report) {
    this.report = report;
  }

  /** The metrics of all minutiae. */
  public ExtractionMetrics overall() {
    return report.computeOverall();
  }

  /**
   * The metrics by local quality: {@code 75-100}, {@code 50-74}, {@code 25-49}, {@code 0-24} and
   * {@code background}. A pair has the quality at its true minutia.
   */
  public Map<String, ExtractionMetrics> byQuality() {
    return report.computeByQuality();
  }

  /** The metrics of each capture method that occurs, such as {@code plain} or {@code latent}. */
  public Map<String, ExtractionMetrics> byCapture() {
    return report.computeByCapture();
  }

  /** The metrics of each capture profile, by its name. */
  public Map<String, ExtractionMetrics> byProfile() {
    return report.computeByProfile();
  }

  /** The names of the prints without a readable template, whose minutiae count as missed. */
  public List<String> failedPrints() {
    return report.listFailedPrints().stream().map(PrintScore::name).toList();
  }

  /**
   * Describes the origin or angle convention that the detections appear to have, if not synfp's.
   */
  public Optional<String> conventionWarning() {
    return report.scores().conventionWarning();
  }

  @Override
  public String summary() {
    return report.formatSummary();
  }

  /** Also writes {@code extraction.csv}, with the counts of each print. */
  @Override
  public void write(Path directory) throws IOException {
    report.write(directory);
  }

  @Override
  public String toString() {
    return summary();
  }
}
