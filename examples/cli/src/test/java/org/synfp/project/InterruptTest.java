package org.synfp.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Named.named;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.synfp.api.Extractor;
import org.synfp.api.GreyImage;
import org.synfp.api.Matcher;
import org.synfp.api.Plugins;
import org.synfp.api.Template;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.Reconstructor;
import org.synfp.core.calibration.RecipeCalibrator;
import org.synfp.core.dataset.Dataset;
import org.synfp.core.dataset.RebuiltWriter;
import org.synfp.core.support.DirectoryLock;
import org.synfp.encoding.Conversion;
import org.synfp.encoding.Format;
import org.synfp.encoding.PrintReader;
import org.synfp.encoding.ProgressListener;
import org.synfp.encoding.support.AtomicFile;
import org.synfp.eval.AnonymityFilter;
import org.synfp.eval.Evaluation;
import org.synfp.eval.GallerySearch;
import org.synfp.eval.Prints;
import org.synfp.eval.QualityBar;
import org.synfp.eval.SharedFolder;
import org.synfp.eval.SnapshotScores;
import org.synfp.torch.learned.LearnedTraining;
import org.synfp.torch.learned.SensorFit;

/** Interrupts each long-running call at the first of its many steps. */
@EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
class InterruptTest {
  /** Other threads may run one or two more steps each. */
  private static final int MAX_STEP_COUNT = 12;

  private static final Recipe SMALL_RECIPE = Recipe.preset("optical").withSize(160, 160);
  private static final Recipe LARGE_RECIPE = SMALL_RECIPE.withSubjects(100_000);
  private static final PrintReader READER = PrintReader.standard();

  @TempDir static Path datasetDirectory;
  private static GreyImage print;

  interface Job {
    void run(Path directory, Runnable onStep) throws IOException;
  }

  /** Runs {@code onStep} on each enrolment. */
  private record CallbackMatcher(Runnable onStep) implements Matcher.OfMinutiae<Template> {
    @Override
    public String name() {
      return "stepping";
    }

    @Override
    public Template enrol(Template template) {
      onStep.run();
      return template;
    }

    @Override
    public double compare(Template probe, Template candidate) {
      return 0;
    }
  }

  @BeforeAll
  static void writePrints() throws IOException {
    Dataset.write(
        SMALL_RECIPE.withSubjects(1).withFingers(4).withImpressions(12), datasetDirectory);
    print = Population.of(Recipe.preset("optical")).impressions().findFirst().orElseThrow().image();
  }

  private static Named<Job> createJob(String name, Job job) {
    return named(name, job);
  }

  static Stream<Named<Job>> provideFileJobs() {
    return Stream.of(
        createJob(
            "generate",
            (outputDirectory, onStep) ->
                Dataset.writer(Population.of(LARGE_RECIPE))
                    .withProgress((stage, done, total, detail) -> onStep.run())
                    .write(outputDirectory)),
        createJob(
            "verify",
            (outputDirectory, onStep) ->
                Dataset.open(datasetDirectory)
                    .verify(2, (stage, done, total, detail) -> onStep.run())),
        createJob(
            "convert",
            (outputDirectory, onStep) ->
                Conversion.of(READER)
                    .to(List.of(Format.WSQ))
                    .run(
                        datasetDirectory,
                        outputDirectory,
                        (stage, done, total, detail) -> onStep.run())),
        createJob(
            "reconstruct",
            (outputDirectory, onStep) ->
                RebuiltWriter.of(Reconstructor.of(SMALL_RECIPE.withImpressions(1)))
                    .withThreads(2)
                    .withProgress((stage, done, total, detail) -> onStep.run())
                    .write(READER.templates(datasetDirectory), outputDirectory)),
        createJob(
            "list a directory",
            (outputDirectory, onStep) -> {
              onStep.run();
              READER.images(datasetDirectory);
            }),
        createJob(
            "export pairs",
            (outputDirectory, onStep) -> {
              Prints prints = Prints.of(SMALL_RECIPE);
              onStep.run();
              Evaluation.ofOutsideScores()
                  .exportPairs(prints, outputDirectory.resolve("pairs.csv"));
            }));
  }

  static Stream<Named<Job>> provideEvaluationJobs() {
    return Stream.of(
        createJob(
            "evaluate",
            (outputDirectory, onStep) ->
                createEvaluation(onStep).run(Prints.of(SMALL_RECIPE.withSubjects(50)))),
        createJob(
            "sweep",
            (outputDirectory, onStep) ->
                createEvaluation(onStep).sweep(SMALL_RECIPE.withSubjects(50))),
        createJob(
            "compare",
            (outputDirectory, onStep) ->
                createEvaluation(onStep)
                    .compare(Prints.of(SMALL_RECIPE), Prints.open(datasetDirectory))),
        createJob(
            "audit",
            (outputDirectory, onStep) ->
                createEvaluation(onStep)
                    .audit(Prints.of(SMALL_RECIPE), Prints.images(datasetDirectory))),
        createJob(
            "search",
            (outputDirectory, onStep) ->
                GallerySearch.of(
                        Evaluation.of(new CallbackMatcher(onStep)).withThreads(2),
                        Population.of(LARGE_RECIPE))
                    .withProbes(1, 1)
                    .run()),
        createJob(
            "score snapshots",
            (outputDirectory, onStep) -> {
              try (var scores =
                  new SnapshotScores(List.of(print), QualityBar.USUAL, 1000, outputDirectory)) {
                scores.add(
                    1,
                    true,
                    n -> {
                      if (n > 4) {
                        onStep.run();
                      }
                      return print;
                    });
              }
            }),
        createJob(
            "anonymize",
            (outputDirectory, onStep) -> {
              Prints real = Prints.of(SMALL_RECIPE.withSubjects(1).withImpressions(1));
              try (AnonymityFilter filter =
                  createEvaluation(() -> {}).filter(real, List.of(), QualityBar.USUAL)) {
                SharedFolder.open(
                        outputDirectory.resolve("shared"), outputDirectory.resolve("work"))
                    .fill(
                        n -> {
                          onStep.run();
                          return print;
                        },
                        filter,
                        new SharedFolder.Quota(1000, 1000),
                        partialYield -> {});
              }
            }));
  }

  static Stream<Named<Job>> provideFittingJobs() {
    Matcher<?> matcher = Plugins.find(Matcher.class, "sourceafis");
    Extractor extractor = Plugins.find(Extractor.class, "sourceafis");
    return Stream.of(
        createJob(
            "fit the appearance",
            (outputDirectory, onStep) ->
                new SensorFit(matcher, extractor)
                    .progress((stage, n, total, message) -> onStep.run())
                    .fit(createFingerImages())),
        createJob(
            "calibrate the recipe",
            (outputDirectory, onStep) ->
                RecipeCalibrator.fit(
                    createFingerImages(),
                    SMALL_RECIPE,
                    new CallbackMatcher(onStep),
                    extractor,
                    2,
                    ProgressListener.NONE)),
        createJob(
            "train",
            (outputDirectory, onStep) ->
                new LearnedTraining()
                    .progress((stage, n, total, message) -> onStep.run())
                    .train(Collections.nCopies(100, print))));
  }

  private static List<List<GreyImage>> createFingerImages() {
    return Collections.nCopies(20, Collections.nCopies(8, print));
  }

  private static Evaluation createEvaluation(Runnable onStep) {
    return Evaluation.of("sourceafis")
        .withThreads(2)
        .withProgress((stage, done, total, detail) -> onStep.run());
  }

  @ParameterizedTest
  @MethodSource({"provideFileJobs", "provideEvaluationJobs", "provideFittingJobs"})
  @Timeout(120)
  void interruptedJobStopsPromptlyWithoutLeakingThreadsOrFiles(Job job, @TempDir Path directory)
      throws IOException {
    Set<Thread> initialThreads = Thread.getAllStackTraces().keySet();
    Thread caller = Thread.currentThread();
    AtomicInteger stepCount = new AtomicInteger();
    Runnable onStep =
        () -> {
          if (stepCount.incrementAndGet() == 1) {
            caller.interrupt();
          }
          // A worker pauses so that the caller can react. Returns immediately on an interrupted
          // thread.
          LockSupport.parkNanos(1_000_000_000);
        };

    Throwable thrown = catchThrowable(() -> job.run(directory, onStep));

    assertThat(Thread.interrupted()).as("still interrupted, after %s", thrown).isTrue();
    assertThat(thrown).isInstanceOfAny(InterruptedIOException.class, CancellationException.class);
    assertThat(stepCount).hasValueLessThanOrEqualTo(MAX_STEP_COUNT);
    assertThat(JvmSideEffectsTest.findLeakedThreads(initialThreads)).isEmpty();
    try (Stream<Path> files = Files.walk(directory)) {
      assertThat(files)
          .noneMatch(
              file ->
                  AtomicFile.isTemporaryFile(file)
                      || file.endsWith(DirectoryLock.FILE_NAME)
                      || file.endsWith("pairs.csv"));
    }
  }
}
