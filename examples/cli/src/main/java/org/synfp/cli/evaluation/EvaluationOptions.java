package org.synfp.cli.evaluation;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.synfp.api.Extractor;
import org.synfp.api.Plugins;
import org.synfp.cli.support.MatcherOptions;
import org.synfp.cli.support.ThreadsOption;
import org.synfp.encoding.ProgressListener;
import org.synfp.eval.Evaluation;
import org.synfp.eval.ReportableResult;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options shared by the commands that report on a matcher. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class EvaluationOptions {

  @Option(
      names = "--report",
      paramLabel = "OUT",
      description = "The output directory for report.html, report.json and any score files.")
  @Nullable Path reportDirectory;

  @Mixin MatcherOptions matcherOptions;

  @Option(
      names = "--threshold",
      paramLabel = "SCORE",
      description = "The score threshold for a match (default: the matcher's threshold).")
  @Nullable Double threshold;

  @Option(
      names = "--templates",
      description = "Match ground-truth or stored templates instead of images.")
  boolean useTemplates;

  @Option(
      names = "--extractor",
      paramLabel = "NAME",
      description = "Match the minutiae that this extractor detects.")
  @Nullable String extractorName;

  @Mixin ThreadsOption threadsOption;

  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  /**
   * Creates the evaluation, and also the report directory, so that an unusable directory is
   * detected before a long run.
   */
  Evaluation createEvaluation(ProgressListener progress) throws IOException {
    return createEvaluation(progress, ReportPreflight.selectResultType(command));
  }

  /** As {@link #createEvaluation(ProgressListener)}, for a result of {@code resultType}. */
  Evaluation createEvaluation(
      ProgressListener progress, Class<? extends ReportableResult> resultType) throws IOException {
    if (useTemplates && extractorName != null) {
      throw new IllegalArgumentException("specify --templates or --extractor, not both");
    }
    Evaluation evaluation =
        matcherOptions
            .createEvaluation()
            .withThreads(threadsOption.threadCount)
            .withProgress(progress);
    if (threshold != null) {
      evaluation = evaluation.withThreshold(threshold);
    }
    if (useTemplates) {
      evaluation = evaluation.withTemplates();
    }
    if (extractorName != null) {
      evaluation = evaluation.withExtractor(Plugins.find(Extractor.class, extractorName));
    }

    prepareReport(resultType);
    return evaluation;
  }

  void prepareReport(Class<? extends ReportableResult> resultType) throws IOException {
    if (reportDirectory != null) {
      ReportPreflight.prepareDirectory(reportDirectory, resultType, command);
    }
  }

  /** Prints the summary first, so that it is not lost if the report cannot be written. */
  void writeResult(ReportableResult result, PrintWriter out) throws IOException {
    out.print(result.summary());
    out.flush();
    if (reportDirectory != null) {
      result.write(reportDirectory);
      out.println("Report: " + reportDirectory.resolve("report.html"));
      out.flush();
    }
  }
}
