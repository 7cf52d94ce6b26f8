package org.synfp.cli.dataset;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.synfp.api.Options;
import org.synfp.api.Plugins;
import org.synfp.api.QualityScorer;
import org.synfp.cli.support.Diagnostics;
import org.synfp.cli.support.ReaderOptions;
import org.synfp.cli.support.ScorerOptions;
import org.synfp.cli.support.TerminalProgress;
import org.synfp.encoding.StoredPrint;
import org.synfp.eval.FileQualityScore;
import org.synfp.eval.FileQualityScorer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "quality",
    description = "Prints the quality of each image, from 0 to 100, as file,score CSV.",
    footer =
        "%nThe score is empty if an image cannot be scored. If a file cannot be read, scoring"
            + " continues and the exit status is 1.")
@SuppressWarnings("NullAway.Init")
public final class QualityCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(paramLabel = "DIR", description = "A directory of images, a dataset, or one image.")
  Path inputPath;

  @Option(
      names = "--scorer",
      paramLabel = "NAME",
      description = "nfiq2-estimate (default), nfiq2 for NIST's program, or a plug-in.")
  String scorerName = ScorerOptions.DEFAULT_SCORER;

  @Option(
      names = {"--option", "--scorer-option"},
      paramLabel = "NAME=VALUE",
      description = "A scorer option.")
  Map<String, String> scorerOptions = new HashMap<>();

  @Mixin ReaderOptions readerOptions;

  private int unreadableCount;
  private int unscoredCount;
  private int imageCount;

  @Override
  public Integer call() throws IOException {
    QualityScorer scorer =
        Plugins.find(QualityScorer.class, scorerName).with(new Options(scorerOptions));
    List<StoredPrint> files = readerOptions.getReader().images(inputPath);
    FileQualityScorer.Receiver csvWriter = FileQualityScorer.csv(inputPath, System.out);
    Set<StoredPrint> scoredFiles = new HashSet<>();
    try (TerminalProgress progress = new TerminalProgress()) {
      FileQualityScorer.scoreAll(
          files,
          scorer,
          result -> {
            csvWriter.accept(result);
            recordResult(result);
            scoredFiles.add(result.print());
            progress.report("scoring", scoredFiles.size(), files.size(), "");
          });
    }
    if (unscoredCount > 0) {
      printWarning(
          "%d of %d images cannot be scored (for example blank, too small or too large)"
              .formatted(unscoredCount, imageCount));
    }
    return unreadableCount == 0 ? 0 : 1;
  }

  private void recordResult(FileQualityScore result) throws IOException {
    if (System.out.checkError()) {
      throw new IOException("cannot write to standard output");
    }
    imageCount++;
    if (result.failure().isPresent()) {
      unreadableCount++;
      printWarning(String.valueOf(result.failure().get().getMessage()));
    } else if (!Double.isFinite(result.score())) {
      unscoredCount++;
    }
  }

  private void printWarning(String message) {
    Diagnostics.printDiagnostic(spec.commandLine(), message);
  }
}
