package org.synfp.eval;

import java.io.IOException;
import java.nio.file.Path;
import org.synfp.api.Extractor;
import org.synfp.core.Population;
import org.synfp.core.dataset.Dataset;
import org.synfp.encoding.PrintReader;
import org.synfp.encoding.ProgressListener;
import org.synfp.encoding.support.OrderedExecutor;
import org.synfp.eval.extraction.DetectionSource;
import org.synfp.eval.extraction.ExtractionRun;
import org.synfp.eval.extraction.MinutiaPairing.Tolerance;
import org.synfp.eval.report.ExtractionReport;
import org.synfp.eval.sample.ProvenanceResolver;

/**
 * Scores the minutiae that an extractor detects against the ground truth. Immutable.
 *
 * <pre>{@code
 * ExtractionResult result = ExtractorEvaluation.of(extractor).run(Dataset.open(directory));
 * double recall = result.overall().recall().value();
 * }</pre>
 */
public final class ExtractorEvaluation {
  /** The default maximum distance within a pair, in pixels at 500 ppi. */
  public static final int DEFAULT_MAX_DISTANCE = Tolerance.DEFAULT_DISTANCE;

  /** The default maximum difference between the directions of a pair, in degrees. */
  public static final int DEFAULT_MAX_ANGLE = Tolerance.DEFAULT_ANGLE;

  private final String name;
  private final DetectionSource source;
  private final Tolerance tolerance;
  private final int threadCount;
  private final ProgressListener progress;

  private ExtractorEvaluation(
      String name,
      DetectionSource source,
      Tolerance tolerance,
      int threadCount,
      ProgressListener progress) {
    this.name = name;
    this.source = source;
    this.tolerance = tolerance;
    this.threadCount = threadCount;
    this.progress = progress;
  }

  private ExtractorEvaluation(String name, DetectionSource source) {
    this(
        name,
        source,
        Tolerance.DEFAULT,
        OrderedExecutor.getDefaultThreadCount(),
        ProgressListener.NONE);
  }

  /** Evaluates {@code extractor}, which receives each image at 500 ppi. */
  public static ExtractorEvaluation of(Extractor extractor) {
    return new ExtractorEvaluation(extractor.name(), DetectionSource.ofExtractor(extractor));
  }

  /**
   * Evaluates the templates that another program wrote under {@code directory}, each with the base
   * name of its image.
   *
   * @param reader supplies the {@code .xyt} convention; sizes come from the images' profiles
   * @throws IOException if {@code directory} has no templates, or two of one name
   */
  public static ExtractorEvaluation ofTemplates(Path directory, PrintReader reader)
      throws IOException {
    return new ExtractorEvaluation(
        directory.toString(), DetectionSource.ofTemplates(directory, reader));
  }

  /** Sets the largest differences within a pair; {@code maxDistance} is in pixels at 500 ppi. */
  public ExtractorEvaluation withTolerance(double maxDistance, double maxAngleDegrees) {
    return new ExtractorEvaluation(
        name, source, new Tolerance(maxDistance, maxAngleDegrees), threadCount, progress);
  }

  /** Sets the number of threads, which does not affect the result; by default, one per CPU. */
  public ExtractorEvaluation withThreads(int threadCount) {
    return new ExtractorEvaluation(
        name, source, tolerance, OrderedExecutor.validateThreadCount(threadCount), progress);
  }

  /** Sets the listener that receives the number of scored prints. */
  public ExtractorEvaluation withProgress(ProgressListener progress) {
    return new ExtractorEvaluation(name, source, tolerance, threadCount, progress);
  }

  /**
   * Scores every print of {@code dataset}, against the truth of its {@link Dataset#population}.
   *
   * @throws IOException if an image cannot be read, or no print has a result
   */
  public ExtractionResult run(Dataset dataset) throws IOException {
    return scorePrints(ExtractionRun.ofDataset(dataset));
  }

  /** As {@link #run(Dataset)}, but renders the prints of {@code population} in memory. */
  public ExtractionResult run(Population population) throws IOException {
    return scorePrints(new ExtractionRun(population));
  }

  private ExtractionResult scorePrints(ExtractionRun run) throws IOException {
    return new ExtractionResult(
        new ExtractionReport(
            name,
            tolerance,
            run.scorePrints(source, tolerance, threadCount, progress),
            ProvenanceResolver.of(run.getPopulation())));
  }
}
