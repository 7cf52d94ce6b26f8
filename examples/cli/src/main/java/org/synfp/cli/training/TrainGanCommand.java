package org.synfp.cli.training;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.synfp.core.dataset.WorkDirectory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "gan",
    description = "Trains ProgressiveGAN, StyleGAN or StyleGAN2, and scores its snapshots.",
    footer =
        "%nThe defaults are those of the paper and require a GPU; otherwise give --preset cpu."
            + " To resume interrupted training,"
            + " repeat the command or run 'anonymize --work WORK' with the same options.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class TrainGanCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "REAL", description = "A directory of real prints.")
  Path realDirectory;

  @Parameters(
      index = "1",
      paramLabel = "WORK",
      description = "The directory for patches, snapshots and plots, readable only by its owner.")
  Path workDirectory;

  @Mixin GanOptions ganOptions;

  @Spec CommandSpec spec;

  @Override
  @SuppressWarnings("try")
  public Integer call() throws IOException {
    GanPipeline pipeline =
        new GanPipeline(ganOptions, realDirectory, workDirectory, spec.commandLine());
    if (ganOptions.estimateOnly) {
      pipeline.printEstimate();
      return 0;
    }
    try (WorkDirectory lockedWorkDirectory = pipeline.lockWorkDirectory()) {
      pipeline.printEstimate();
      pipeline.trainAndSelectSnapshot(pipeline.extractPatches());
    }
    return 0;
  }
}
