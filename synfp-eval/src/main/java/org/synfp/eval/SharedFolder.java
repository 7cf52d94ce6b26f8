package org.synfp.eval;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import org.synfp.api.GreyImage;
import org.synfp.core.dataset.WorkDirectory;
import org.synfp.encoding.Images;
import org.synfp.encoding.support.AtomicFile;
import org.synfp.encoding.support.Directories;
import org.synfp.eval.AnonymityFilter.Finding;
import org.synfp.eval.AnonymityFilter.Outcome;

/**
 * A directory that can be published at any time, since it only ever contains prints that passed an
 * {@link AnonymityFilter}. A print is first saved and logged in a private work directory, and only
 * then copied, so an interrupted run resumes with the same result. Not thread-safe.
 *
 * <pre>{@code
 * SharedFolder shared = SharedFolder.open(Path.of("out"), Path.of("work/samples"));
 * try (AnonymityFilter filter = Evaluation.of("nbis").filter(real, patches, QualityBar.USUAL)) {
 *   Yield result = shared.fill(sampler::sample, filter, new Quota(1000, 100_000), soFar -> {});
 * }
 * }</pre>
 */
public final class SharedFolder {
  /** The number of samples that are filtered together. */
  private static final int BATCH_SIZE = 32;

  /** The maximum number of rejected samples per outcome that are saved for inspection. */
  private static final int MAX_SAVED_REJECT_COUNT = 100;

  private static final Duration SAVE_INTERVAL = Duration.ofSeconds(10);

  private final Path outputDirectory;
  private final Path workDirectory;

  /**
   * The limits of sampling, which ends when either is reached.
   *
   * @param prints the number of prints that must pass
   * @param tries the maximum number of samples, of all outcomes
   */
  public record Quota(int prints, int tries) {
    /** The maximum value of {@code tries}; the log of attempts is held in memory. */
    public static final int MAX_ATTEMPT_COUNT = 10_000_000;

    /**
     * Throws an {@link IllegalArgumentException} if {@code prints} or {@code tries} is out of
     * range.
     */
    public Quota {
      checkArgument(
          prints >= 1 && prints <= MAX_ATTEMPT_COUNT,
          "the count must be from 1 to %s, not %s",
          MAX_ATTEMPT_COUNT,
          prints);
      checkArgument(
          tries >= prints && tries <= MAX_ATTEMPT_COUNT,
          "the tries must be from the count, %s, to %s, not %s",
          prints,
          MAX_ATTEMPT_COUNT,
          tries);
    }
  }

  private SharedFolder(Path outputDirectory, Path workDirectory) {
    this.outputDirectory = outputDirectory;
    this.workDirectory = workDirectory;
  }

  /**
   * Creates {@code outputDirectory}, or opens it if it is empty or was filled from {@code
   * workDirectory}.
   *
   * @throws IOException if it contains any other file that is not hidden
   * @throws IllegalArgumentException if one directory contains the other
   */
  public static SharedFolder open(Path outputDirectory, Path workDirectory) throws IOException {
    WorkDirectory.checkDisjoint(outputDirectory, workDirectory);
    Directories.createWritableDirectory(outputDirectory);
    SharedFolder sharedFolder = new SharedFolder(outputDirectory, workDirectory);
    sharedFolder.validateOutputDirectory();
    return sharedFolder;
  }

  private void validateOutputDirectory() throws IOException {
    for (Path file : Directories.listEntries(outputDirectory)) {
      String name = String.valueOf(file.getFileName());
      Path savedFile = resolveSavedFile(Outcome.PASSED, name);
      boolean isAllowed =
          Files.isRegularFile(file)
              && (name.startsWith(".")
                  || (Files.exists(savedFile) && Files.mismatch(savedFile, file) < 0));
      if (!isAllowed) {
        throw new IOException(
            file
                + " is not a print that passed in "
                + workDirectory
                + "; specify a new or empty output directory");
      }
    }
  }

  /**
   * Samples until {@code quota} is met, counting previous runs. Prints are named {@code
   * 000001_1.png} and so on, each as a separate finger.
   *
   * @param source returns the image for each index from 0; called on the calling thread
   * @param progress called after each batch of samples
   * @throws IOException if previous samples were processed with a different filter
   */
  @SuppressWarnings("try")
  public Yield fill(
      LongFunction<GreyImage> source, AnonymityFilter filter, Quota quota, Consumer<Yield> progress)
      throws IOException {
    try (WorkDirectory lockedDirectory = WorkDirectory.open(workDirectory, filter.getSettings())) {
      validateOutputDirectory();
      Directories.deleteTemporaryFiles(outputDirectory);
      SamplingLog log = new SamplingLog(workDirectory.resolve("tries.csv"));
      long publishedCount = 0;
      do {
        long start = System.nanoTime();
        while (!isMet(quota, log.getYield())
            && System.nanoTime() - start < SAVE_INTERVAL.toNanos()) {
          processBatch(source, filter, quota, log);
          progress.accept(log.getYield());
        }
        log.save();
        while (publishedCount < log.getYield().passed()) {
          publishPrint(formatFileName(++publishedCount));
        }
      } while (!isMet(quota, log.getYield()));
      return log.getYield();
    }
  }

  private static boolean isMet(Quota quota, Yield currentYield) {
    return currentYield.passed() >= quota.prints() || currentYield.tried() >= quota.tries();
  }

  private void processBatch(
      LongFunction<GreyImage> source, AnonymityFilter filter, Quota quota, SamplingLog log)
      throws IOException {
    Yield initialYield = log.getYield();
    long count = Math.min(BATCH_SIZE, quota.tries() - initialYield.tried());
    List<GreyImage> images =
        SnapshotScores.generateRange(source, initialYield.tried(), initialYield.tried() + count);
    List<Finding> findings = filter.evaluateImages(images);
    for (int i = 0; i < count && !isMet(quota, log.getYield()); i++) {
      Finding finding = findings.get(i);
      Yield currentYield = log.getYield();
      boolean passed = finding.outcome() == Outcome.PASSED;
      String name =
          passed ? formatFileName(currentYield.passed() + 1) : currentYield.tried() + ".png";
      if (passed || currentYield.count(finding.outcome()) < MAX_SAVED_REJECT_COUNT) {
        Directories.createDirectory(workDirectory.resolve(finding.outcome().label()));
        Images.write(images.get(i), resolveSavedFile(finding.outcome(), name));
      }
      log.add(
          finding, passed ? name : finding.audit().map(SharedFolder::describeRejection).orElse(""));
    }
  }

  /** Names the matcher of a linkable sample, since the logged score is on that matcher's scale. */
  private static String describeRejection(Audit.Entry entry) {
    return entry.status() == Audit.Status.LINKABLE ? "linked by " + entry.matcher() : entry.doubt();
  }

  private void publishPrint(String name) throws IOException {
    if (!Files.exists(outputDirectory.resolve(name))) {
      AtomicFile.write(
          outputDirectory.resolve(name),
          Files.readAllBytes(resolveSavedFile(Outcome.PASSED, name)));
    }
  }

  private Path resolveSavedFile(Outcome outcome, String name) {
    return workDirectory.resolve(outcome.label()).resolve(name);
  }

  private static String formatFileName(long number) {
    return String.format(Locale.ROOT, "%06d_1.png", number);
  }
}
