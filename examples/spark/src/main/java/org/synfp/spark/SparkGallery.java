package org.synfp.spark;

import java.io.IOException;
import org.apache.spark.sql.SparkSession;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The entry point for {@code spark-submit}. */
@Command(
    name = "synfp-spark.jar",
    description = "Writes galleries of synthetic fingerprints as Parquet, and searches them.",
    scope = ScopeType.INHERIT,
    sortOptions = false,
    subcommands = {GenerateJob.class, SearchJob.class})
public final class SparkGallery {
  @CommandLine.Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private SparkGallery() {}

  /** Runs a subcommand, and exits with a status other than 0 if it fails. */
  public static void main(String[] args) {
    int status =
        new CommandLine(new SparkGallery())
            .setExpandAtFiles(false)
            .setExecutionExceptionHandler(
                (e, command, parsed) -> {
                  if (!(e instanceof IOException || e instanceof IllegalArgumentException)) {
                    throw e;
                  }
                  command.getErr().println("synfp: " + e.getMessage());
                  return 1;
                })
            .execute(args);
    if (status != 0) { // YARN treats any call of System.exit as a driver failure.
      System.exit(status);
    }
  }

  static SparkSession createSession(String jobName) {
    return SparkSession.builder()
        .appName("synfp " + jobName)
        // Results are records, which Spark's Kryo cannot serialise.
        .config("spark.serializer", "org.apache.spark.serializer.JavaSerializer")
        // The default of 4,096 rows suits numeric columns, and would be 300 MB of images.
        .config("spark.sql.parquet.columnarReaderBatchSize", 128)
        .getOrCreate();
  }
}
