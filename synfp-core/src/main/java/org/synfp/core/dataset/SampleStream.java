package org.synfp.core.dataset;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.Subject;
import org.synfp.core.dataset.Output.Split;
import org.synfp.core.dataset.tar.SampleTarWriter;
import org.synfp.encoding.support.OrderedExecutor;

/**
 * Writes the samples of {@link FileNamingScheme#WEBDATASET} as one tar stream, in constant memory.
 * By default it ignores the recipe's subject count, and continues to {@link Recipe#MAX_SUBJECTS}.
 * Immutable.
 *
 * <pre>{@code
 * SampleStream.of(population)
 *     .withOutput(Output.STANDARD.with(GroundTruthMap.RIDGES))
 *     .withLimit(10_000)
 *     .writeTo(out);
 * }</pre>
 */
public final class SampleStream {
  private final Population population;
  private final Output output;
  private final int threadCount;
  private final SubjectSelection selection;
  private final long maxSampleCount;

  private record SubjectSelection(int firstSubject, int lastSubject, Split split, Shard worker) {}

  private SampleStream(
      Population population,
      Output output,
      int threadCount,
      SubjectSelection selection,
      long maxSampleCount) {
    this.population = population;
    this.output = output;
    this.threadCount = threadCount;
    this.selection = selection;
    this.maxSampleCount = maxSampleCount;
  }

  /** Returns the stream of all samples of {@code population}, with {@link Output#STANDARD}. */
  public static SampleStream of(Population population) {
    return new SampleStream(
        population,
        Output.STANDARD.withNaming(FileNamingScheme.WEBDATASET),
        OrderedExecutor.getDefaultThreadCount(),
        new SubjectSelection(1, Recipe.MAX_SUBJECTS, Split.ALL, Shard.ALL),
        Long.MAX_VALUE);
  }

  /**
   * Sets the members of a sample and the test fraction. The layout of {@code output} is ignored.
   */
  public SampleStream withOutput(Output output) {
    return new SampleStream(
        population,
        output.withNaming(FileNamingScheme.WEBDATASET),
        threadCount,
        selection,
        maxSampleCount);
  }

  /** Sets the number of threads, which does not affect the output; by default, one per CPU. */
  public SampleStream withThreads(int threadCount) {
    return new SampleStream(
        population,
        output,
        OrderedExecutor.validateThreadCount(threadCount),
        selection,
        maxSampleCount);
  }

  /** Selects the subjects from {@code firstSubject} to {@code lastSubject}, inclusive. */
  public SampleStream withSubjects(int firstSubject, int lastSubject) {
    checkArgument(
        lastSubject <= Recipe.MAX_SUBJECTS,
        "the last subject must be at most %s, not %s",
        Recipe.MAX_SUBJECTS,
        lastSubject);
    checkArgument(
        firstSubject >= 1 && firstSubject <= lastSubject,
        "the first subject must be from 1 to %s, not %s",
        lastSubject,
        firstSubject);
    return withSelection(
        new SubjectSelection(firstSubject, lastSubject, selection.split(), selection.worker()));
  }

  /** Selects the subjects of {@code split}, by the output's {@link Output#withTestFraction}. */
  public SampleStream withSplit(Split split) {
    return withSelection(
        new SubjectSelection(
            selection.firstSubject(), selection.lastSubject(), split, selection.worker()));
  }

  /**
   * Selects the subjects whose number is congruent to {@code workerNumber} modulo {@code
   * workerCount}, so that the streams of workers 1 to {@code workerCount} partition the samples.
   */
  public SampleStream withWorker(int workerNumber, int workerCount) {
    return withSelection(
        new SubjectSelection(
            selection.firstSubject(),
            selection.lastSubject(),
            selection.split(),
            new Shard(workerNumber, workerCount)));
  }

  /** Ends the stream after {@code maxSampleCount} samples. */
  public SampleStream withLimit(long maxSampleCount) {
    checkArgument(
        maxSampleCount >= 0, "the sample count must be at least 0, not %s", maxSampleCount);
    return new SampleStream(population, output, threadCount, selection, maxSampleCount);
  }

  private SampleStream withSelection(SubjectSelection newSelection) {
    return new SampleStream(population, output, threadCount, newSelection, maxSampleCount);
  }

  /**
   * Writes the tar stream, and flushes {@code out} but does not close it.
   *
   * @return the number of samples
   * @throws IOException if {@code out} throws it, or this thread is interrupted; no worker thread
   *     is then left running
   */
  public long writeTo(OutputStream out) throws IOException {
    Split split = selection.split();
    double testFraction = output.tarOptions().testFraction();
    checkArgument(
        split == Split.ALL || testFraction > 0,
        "split %s requires a test fraction above 0",
        split.getLabel());
    RecipeFile recipeFile = DatasetWriter.createRecipeFile(population, output);
    ImpressionEncoder encoder = new ImpressionEncoder(recipeFile.createLayout(Path.of("")));
    int workerCount = selection.worker().count();
    int startSubject =
        selection.firstSubject()
            + Math.floorMod(selection.worker().number() - selection.firstSubject(), workerCount);
    Stream<Subject> subjects =
        IntStream.iterate(
                startSubject,
                number -> number <= selection.lastSubject(),
                number -> number + workerCount)
            .mapToObj(population::subject)
            .filter(subject -> split.contains(subject, testFraction));
    return new SampleTarWriter(encoder.createSampleEncoder(), threadCount, population.batchSize())
        .writeArchive(subjects, maxSampleCount, out, slotIndex -> {});
  }
}
