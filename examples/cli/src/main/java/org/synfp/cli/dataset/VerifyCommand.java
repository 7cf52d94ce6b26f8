package org.synfp.cli.dataset;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.synfp.cli.support.TerminalProgress;
import org.synfp.cli.support.ThreadsOption;
import org.synfp.core.dataset.Dataset;
import org.synfp.core.dataset.VerificationResult;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "verify",
    description = "Checks every file of a dataset against its manifest and recipe.")
@SuppressWarnings("NullAway.Init")
public // picocli sets the fields.
final class VerifyCommand implements Callable<Integer> {
  @Parameters(paramLabel = "DATASET", description = "A directory written by generate.")
  Path datasetDirectory;

  @Mixin ThreadsOption threadsOption;

  @Spec CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    Dataset dataset = Dataset.open(datasetDirectory);
    VerificationResult result;
    try (TerminalProgress progress = new TerminalProgress()) {
      result = dataset.verify(threadsOption.threadCount, progress);
    }
    PrintWriter out = spec.commandLine().getOut();
    result.firstFaults().forEach(out::println);
    if (!result.isValid()) {
      throw new IOException(
          datasetDirectory
              + (" has " + GenerateCommand.formatCount(result.faults(), "fault"))
              + ("; the first is that " + result.firstFaults().get(0))
              + "; generating it again restores missing and damaged files");
    }
    out.println(datasetDirectory + " is valid: " + GenerateCommand.formatSummary(dataset));
    return 0;
  }
}
