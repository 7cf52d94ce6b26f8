package org.synfp.cli.dataset;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.synfp.cli.support.TerminalProgress;
import org.synfp.cli.support.ThreadsOption;
import org.synfp.core.dataset.Dataset;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "join",
    description = "Joins the shards of generate --shard into one dataset, as from a single run.",
    footer = "%nShards that were all written into one directory are joined automatically.")
@SuppressWarnings("NullAway.Init")
public // picocli sets the fields.
final class JoinCommand implements Callable<Integer> {
  @Parameters(
      index = "0",
      paramLabel = "OUT",
      description = "A new or empty directory, or one that contains some or all of the shards.")
  Path outputDirectory;

  @Parameters(
      index = "1..*",
      paramLabel = "SHARDS",
      description = "Directories of additional shards. They are copied and not modified.")
  List<Path> shardDirectories = new ArrayList<>();

  @Mixin ThreadsOption threadsOption;

  @Spec CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    Dataset dataset;
    try (TerminalProgress progress = new TerminalProgress()) {
      dataset =
          Dataset.join(outputDirectory, shardDirectories, threadsOption.threadCount, progress);
    }
    spec.commandLine()
        .getOut()
        .println(outputDirectory + ": " + GenerateCommand.formatSummary(dataset));
    return 0;
  }
}
