package org.synfp.cli.training;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.synfp.api.GreyImage;
import org.synfp.cli.support.Diagnostics;
import org.synfp.cli.support.MatcherOptions;
import org.synfp.core.dataset.WorkDirectory;
import org.synfp.eval.AnonymityFilter;
import org.synfp.eval.Evaluation;
import org.synfp.eval.Prints;
import org.synfp.eval.SharedFolder;
import org.synfp.eval.SharedFolder.Quota;
import org.synfp.eval.Yield;
import org.synfp.torch.gan.GanSampler;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "anonymize",
    description = "Trains a GAN on private prints, and outputs samples that match none of them.",
    footer =
        "%nThe defaults are those of the paper and require a GPU; otherwise give --preset cpu."
            + " Repeat the command to resume"
            + " an interrupted run.",
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {
      "0:OUT contains the requested number of prints.",
      "1, 2:The run failed.",
      "3:The --tries limit was reached; OUT contains the prints that passed."
    })
@SuppressWarnings("NullAway.Init")
public // picocli sets the fields.
final class AnonymizeCommand implements Callable<Integer> {
  private static final int DEFAULT_ATTEMPTS_PER_PRINT = 100;
  private static final int EXIT_QUOTA_NOT_MET = 3;

  @Parameters(index = "0", paramLabel = "REAL", description = "A directory of real prints.")
  Path realDirectory;

  @Parameters(
      index = "1",
      paramLabel = "OUT",
      description = "The output directory. It only ever contains prints that passed the filter.")
  Path outputDirectory;

  @Option(
      names = "--work",
      paramLabel = "DIR",
      description =
          "Owner-only directory for patches, snapshots and rejected samples (default: OUT.work).")
  @Nullable Path workDirectory;

  @Option(
      names = "--count",
      paramLabel = "N",
      description = "Number of prints to output (default: ${DEFAULT-VALUE}).")
  int printCount = 1000;

  @Option(
      names = "--tries",
      paramLabel = "N",
      description = "Maximum number of samples to generate (default: 100 per print).")
  @Nullable Integer maxAttempts;

  @Mixin MatcherOptions matcherOptions;

  @Option(
      names = "--threshold",
      paramLabel = "SCORE",
      description = "The score threshold at which two prints are linked (default: as for audit).")
  @Nullable Double threshold;

  @Mixin GanOptions ganOptions;

  @Spec CommandSpec spec;

  @Override
  @SuppressWarnings("try")
  public Integer call() throws IOException {
    Path resolvedWorkDirectory =
        workDirectory != null
            ? workDirectory
            : Path.of(outputDirectory.toAbsolutePath().normalize() + ".work");
    Quota quota =
        new Quota(
            printCount,
            maxAttempts != null
                ? maxAttempts
                : (int)
                    Math.min(
                        Quota.MAX_ATTEMPT_COUNT, (long) DEFAULT_ATTEMPTS_PER_PRINT * printCount));
    GanPipeline pipeline =
        new GanPipeline(ganOptions, realDirectory, resolvedWorkDirectory, spec.commandLine());
    Evaluation evaluation = createAuditEvaluation(pipeline);
    WorkDirectory.checkDisjoint(outputDirectory, realDirectory);
    WorkDirectory.checkDisjoint(outputDirectory, resolvedWorkDirectory);
    if (ganOptions.estimateOnly) {
      pipeline.printEstimate();
      return 0;
    }
    SharedFolder sharedDirectory =
        SharedFolder.open(outputDirectory, resolvedWorkDirectory.resolve("samples"));
    try (WorkDirectory lockedWorkDirectory = pipeline.lockWorkDirectory()) {
      pipeline.printEstimate();
      List<GreyImage> patches = pipeline.extractPatches();
      // Create the filter first, so that its errors occur before training, which can take days.
      try (AnonymityFilter filter =
              evaluation.filter(
                  Prints.images(realDirectory, ganOptions.createReader()),
                  patches,
                  pipeline.qualityThreshold);
          GanSampler sampler = pipeline.loadSampler(pipeline.trainAndSelectSnapshot(patches))) {
        return reportResult(
            sharedDirectory.fill(
                sampler::sample,
                filter,
                quota,
                currentYield -> reportProgress(pipeline, currentYield, quota)),
            quota);
      }
    }
  }

  private Evaluation createAuditEvaluation(GanPipeline pipeline) {
    Evaluation evaluation = matcherOptions.createEvaluation().withProgress(pipeline.progress);
    return threshold == null ? evaluation : evaluation.withThreshold(threshold);
  }

  private static void reportProgress(GanPipeline pipeline, Yield currentYield, Quota quota) {
    pipeline.progress.report(
        "sampling",
        currentYield.tried(),
        estimateAttemptCount(currentYield, quota),
        currentYield.passed() + " passed");
  }

  private static long estimateAttemptCount(Yield currentYield, Quota quota) {
    return currentYield.passed() == 0
        ? quota.tries()
        : Math.min(quota.tries(), currentYield.tried() * quota.prints() / currentYield.passed());
  }

  private int reportResult(Yield result, Quota quota) {
    spec.commandLine()
        .getOut()
        .printf("%s%s: %s prints%n", result.summary(), outputDirectory, result.passed())
        .flush();
    if (result.passed() >= quota.prints()) {
      return 0;
    }
    Diagnostics.printDiagnostic(
        spec.commandLine(),
        "only %s of %s prints passed in %s attempts; increase --tries, or --images to train longer"
            .formatted(result.passed(), quota.prints(), result.tried()));
    return EXIT_QUOTA_NOT_MET;
  }
}
