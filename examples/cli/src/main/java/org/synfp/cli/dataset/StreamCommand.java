package org.synfp.cli.dataset;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.synfp.cli.support.RecipeOptions;
import org.synfp.cli.support.ThreadsOption;
import org.synfp.core.Recipe;
import org.synfp.core.dataset.FileNamingScheme;
import org.synfp.core.dataset.Output;
import org.synfp.core.dataset.Output.Split;
import org.synfp.core.dataset.SampleStream;
import org.synfp.core.dataset.Shard;
import org.synfp.encoding.Format;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "stream",
    description = "Writes samples for a trainer to standard output, as a tar stream.",
    footer =
        "%nThe samples are those of generate --layout webdataset. The stream ends when its reader"
            + " closes the pipe, after --count samples, or after an explicit --subjects.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class StreamCommand implements Callable<Integer> {
  /** Set by the launcher, since Java cannot detect this for standard output alone. */
  private static final String TERMINAL_PROPERTY = "synfp.stdout.terminal";

  @Mixin RecipeOptions recipeOptions;

  @Option(
      names = "--format",
      paramLabel = "NAME",
      description = "png (default), tif, bmp, jpg, pgm, jp2 or j2k.")
  @Nullable Format format;

  @Mixin TruthOptions truthOptions;

  @Option(
      names = "--test-fraction",
      paramLabel = "F",
      description = "The fraction of the subjects in the test split.")
  @Nullable Double testFraction;

  @Option(
      names = "--split",
      paramLabel = "NAME",
      description = "train, test or all; required with a test fraction.")
  @Nullable String splitName;

  @Option(
      names = "--worker",
      paramLabel = "I/N",
      converter = GenerateCommand.ShardConverter.class,
      description = "Write only subjects I, I+N, I+2N and so on, with I from 1 to N.")
  Shard worker = Shard.ALL;

  @Option(
      names = "--first-subject",
      paramLabel = "N",
      description = "Skip the subjects before this one, as when training resumes (default: 1).")
  int firstSubject = 1;

  @Option(names = "--count", paramLabel = "N", description = "End after this many samples.")
  long maxSampleCount = Long.MAX_VALUE;

  @Mixin ThreadsOption threadsOption;

  @Override
  public Integer call() throws IOException {
    if (Boolean.getBoolean(TERMINAL_PROPERTY)) {
      throw new IllegalArgumentException(
          "standard output is a terminal; pipe the tar stream to a program, or redirect it");
    }
    PrintStream originalOut = System.out;
    System.setOut(System.err); // Text that a plug-in prints would corrupt the tar stream.
    // System.out would suppress write errors.
    PipeOutputStream out = new PipeOutputStream(new FileOutputStream(FileDescriptor.out));
    try {
      createStream().writeTo(out);
    } catch (PipeOutputStream.ReaderClosedException e) {
      return 0;
    } finally {
      System.setOut(originalOut);
    }
    return 0;
  }

  private SampleStream createStream() throws IOException {
    RecipeOptions.Selection selection = recipeOptions.resolveSelection();
    truthOptions.validateFor(selection.population());
    Output output = format == null ? selection.output() : selection.output().withFormat(format);
    output = truthOptions.applyTo(output.withNaming(FileNamingScheme.WEBDATASET));
    output = testFraction == null ? output : output.withTestFraction(testFraction);
    if (splitName == null && output.tarOptions().testFraction() > 0) {
      throw new IllegalArgumentException("a test fraction requires --split train, test or all");
    }
    return SampleStream.of(selection.population())
        .withOutput(output)
        .withSplit(splitName == null ? Split.ALL : Split.of(splitName))
        .withSubjects(
            firstSubject,
            Objects.requireNonNullElse(recipeOptions.subjectCount, Recipe.MAX_SUBJECTS))
        .withWorker(worker.number(), worker.count())
        .withLimit(maxSampleCount)
        .withThreads(threadsOption.threadCount);
  }
}
