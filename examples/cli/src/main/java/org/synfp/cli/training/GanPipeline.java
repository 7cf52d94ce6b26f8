package org.synfp.cli.training;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.synfp.api.GreyImage;
import org.synfp.core.analysis.ResolutionCheck;
import org.synfp.core.dataset.WorkDirectory;
import org.synfp.encoding.ProgressListener;
import org.synfp.encoding.StoredPrint;
import org.synfp.eval.QualityBar;
import org.synfp.eval.SnapshotScores;
import org.synfp.torch.Device;
import org.synfp.torch.gan.GanSampler;
import org.synfp.torch.gan.GanShape;
import org.synfp.torch.gan.GanSnapshot;
import org.synfp.torch.gan.GanTraining;
import org.synfp.torch.gan.Patches;
import picocli.CommandLine;

/**
 * The stages from real prints to the best snapshot. Each uses its own subdirectory of one work
 * directory.
 */
final class GanPipeline {
  final QualityBar qualityThreshold;
  final ProgressListener progress;

  private final GanOptions options;
  private final CommandLine command;
  private final Path workDirectory;
  private final Patches patches;
  private final GanTraining training;
  private final List<StoredPrint> prints;

  /** Performs all validation that is possible before training. Writes no files. */
  GanPipeline(GanOptions options, Path realDirectory, Path workDirectory, CommandLine command)
      throws IOException {
    this.options = options;
    this.command = command;
    this.workDirectory = workDirectory;
    training = options.trainingOptions.applyTo(options.createTraining(), command.getErr());
    training.validateSettings();
    progress = options.trainingOptions.createProgressLogger(command.getErr());
    patches = options.createPatches();
    qualityThreshold = options.createQualityThreshold();
    SnapshotScores.checkSamples(options.getSampleCount());
    prints = options.createReader().withoutResampling().images(realDirectory);
    WorkDirectory.checkDisjoint(realDirectory, workDirectory);
    ResolutionCheck.validateResolution(prints, Runtime.getRuntime().availableProcessors());
  }

  /** Prints the network size and the estimated training time. */
  void printEstimate() throws IOException {
    GanShape shape = options.createShape();
    Duration remainingTime = training.estimate(workDirectory.resolve("training"));
    PrintWriter writer = options.estimateOnly ? command.getOut() : command.getErr();
    writer.printf(
        Locale.ROOT,
        "%s at %dx%<d pixels, %,d + %,d weights: %s%n",
        shape.kind(),
        shape.size(),
        shape.generatorWeights(),
        shape.discriminatorWeights(),
        remainingTime.isZero()
            ? "training is already complete"
            : "training will take about " + formatDuration(remainingTime));
    writer.flush();
  }

  private static String formatDuration(Duration duration) {
    double minutes = duration.toMillis() / 60_000.0;
    if (minutes < 120) {
      return minutes < 1.5 ? "a minute or less" : Math.round(minutes) + " minutes";
    }
    boolean useDays = minutes >= 48 * 60;
    return String.format(
        Locale.ROOT, useDays ? "%,.0f days" : "%.0f hours", minutes / 60 / (useDays ? 24 : 1));
  }

  WorkDirectory lockWorkDirectory() throws IOException {
    return WorkDirectory.open(
        workDirectory, Map.of("purpose", "a GAN and the real prints that it learns"));
  }

  List<GreyImage> extractPatches() throws IOException {
    return patches.cutAll(prints, workDirectory.resolve("patches"), progress);
  }

  /** Trains, scores each snapshot, and returns the best. */
  GanSnapshot trainAndSelectSnapshot(List<GreyImage> realPatches) throws IOException {
    List<GanSnapshot> snapshots = training.train(realPatches, workDirectory.resolve("training"));
    try (SnapshotScores scores =
        new SnapshotScores(
            realPatches,
            qualityThreshold,
            options.getSampleCount(),
            workDirectory.resolve("scores"))) {
      if (training.isPretrained()) {
        scores.preferLastSnapshot();
      }
      for (int i = 0; i < snapshots.size(); i++) {
        GanSnapshot snapshot = snapshots.get(i);
        try (GanSampler sampler = loadSampler(snapshot)) {
          scores.add(snapshot.shown(), snapshot.fullSize(), sampler::sample);
        }
        progress.report("scoring snapshots", i + 1L, snapshots.size(), "");
      }
      long bestImagesSeen = scores.best().shown();
      GanSnapshot best =
          snapshots.stream().filter(s -> s.shown() == bestImagesSeen).findAny().orElseThrow();
      Path reportFile = scores.writeReport(options.includeRealImages);
      command
          .getOut()
          .printf("%sPlots: %s%nBest: %s%n", scores.summary(), reportFile, best.file())
          .flush();
      return best;
    }
  }

  GanSampler loadSampler(GanSnapshot snapshot) throws IOException {
    return GanSampler.load(snapshot.file(), new Device(options.trainingOptions.device));
  }
}
