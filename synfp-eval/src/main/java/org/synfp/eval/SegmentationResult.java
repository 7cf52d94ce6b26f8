package org.synfp.eval;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.synfp.api.GreyImage;
import org.synfp.core.FingerPosition;
import org.synfp.core.Population;
import org.synfp.core.SegmentBox;
import org.synfp.core.SlapPosition;
import org.synfp.core.dataset.Dataset;
import org.synfp.encoding.support.OrderedExecutor;
import org.synfp.eval.metrics.Rate;
import org.synfp.eval.metrics.SegmentationMetrics;
import org.synfp.eval.report.SegmentationReport;
import org.synfp.eval.segmentation.SegmentationRun;

/**
 * The accuracy of a slap segmenter, by the method of NIST's SlapSeg III: a finger is correct if
 * each corner of its box is within a tolerance of the true corner. If no reported box is rotated,
 * the true boxes are axis-aligned too. Immutable.
 *
 * <pre>{@code
 * SegmentationResult result = SegmentationResult.score(Dataset.open(directory), Path.of("my.csv"));
 * double accuracy = result.overall().correct().value();
 * }</pre>
 */
public final class SegmentationResult implements ReportableResult {
  /** Finds the fingers in a slap. */
  @FunctionalInterface
  public interface Segmenter {
    /** Returns a box for each finger that it finds, in the pixels of {@code image}. */
    Map<FingerPosition, SegmentBox> segment(GreyImage image, SlapPosition position);
  }

  private final SegmentationReport report;

  private SegmentationResult(SegmentationRun run, List<Path> inputs) {
    report = new SegmentationReport(run, inputs);
  }

  /**
   * Scores the boxes in {@code csv}, which has the columns of the dataset's {@code segments.csv}.
   *
   * @throws IOException if {@code dataset} has no slaps, or naming the line that is invalid
   */
  public static SegmentationResult score(Dataset dataset, Path csv) throws IOException {
    return score(dataset, csv, OrderedExecutor.getDefaultThreadCount());
  }

  /** As {@link #score(Dataset, Path)}, on at most {@code threadCount} threads. */
  public static SegmentationResult score(Dataset dataset, Path csv, int threadCount)
      throws IOException {
    checkArgument(threadCount >= 1, "the thread count must be at least 1, not %s", threadCount);
    return new SegmentationResult(
        SegmentationRun.readFile(dataset, csv, threadCount), List.of(csv));
  }

  /**
   * Generates each slap of {@code population}, and scores what {@code segmenter} finds in it. It is
   * called on this thread.
   *
   * @throws IllegalArgumentException if the recipe has no slap profile
   */
  public static SegmentationResult score(Population population, Segmenter segmenter) {
    return new SegmentationResult(
        SegmentationRun.segmentSlaps(
            population, slap -> segmenter.segment(slap.image(), slap.position())),
        List.of());
  }

  /** The metrics of all fingers. */
  public SegmentationMetrics overall() {
    return report.computeOverall();
  }

  /** The metrics of each finger position, in ISO order. */
  public Map<FingerPosition, SegmentationMetrics> byFinger() {
    return report.computeByFinger();
  }

  /** The metrics of the fingers of each slap position, in ISO order. */
  public Map<SlapPosition, SegmentationMetrics> bySlap() {
    return report.computeBySlap();
  }

  /** The fraction of slaps that have a correct box for each finger, and no extra box. */
  public Rate correctSlaps() {
    return report.computeSlapRate(position -> true);
  }

  /** As {@link #correctSlaps()}, among the slaps of {@code position}. */
  public Rate correctSlaps(SlapPosition position) {
    return report.computeSlapRate(position::equals);
  }

  @Override
  public String summary() {
    return report.formatSummary();
  }

  /** Also writes {@code segment-errors.csv}, with the outcome and the errors of each finger. */
  @Override
  public void write(Path directory) throws IOException {
    report.write(directory);
  }

  @Override
  public String toString() {
    return summary();
  }
}
