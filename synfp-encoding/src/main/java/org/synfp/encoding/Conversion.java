package org.synfp.encoding;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.synfp.encoding.ConversionPlan.Job;
import org.synfp.encoding.ConversionPlan.Schedule;
import org.synfp.encoding.record.Compression;
import org.synfp.encoding.standard.FingerView;
import org.synfp.encoding.support.AtomicFile;
import org.synfp.encoding.support.Directories;
import org.synfp.encoding.support.OrderedExecutor;

/**
 * Converts a file or a directory of prints. It never overwrites its input, and reports each kind of
 * information loss once to the reader's notice listener. Immutable.
 */
public final class Conversion {
  /**
   * The result of a conversion.
   *
   * @param files the number of output files that were written or were already up to date
   * @param failures one exception for each file that failed, with the file's name in its message
   */
  public record Result(long files, List<IOException> failures) {
    /** Makes a defensive copy of {@code failures}. */
    public Result {
      failures = List.copyOf(failures);
    }
  }

  private final PrintReader reader;
  private final List<Format> formats;
  private final Compression compression;
  private final boolean replaceExisting;

  private Conversion(
      PrintReader reader, List<Format> formats, Compression compression, boolean replaceExisting) {
    this.reader = reader;
    this.formats = formats;
    this.compression = compression;
    this.replaceExisting = replaceExisting;
  }

  /**
   * Returns a conversion that reads with {@code reader} and takes the format from the output's
   * extension.
   */
  public static Conversion of(PrintReader reader) {
    return new Conversion(reader, List.of(), Compression.DEFAULT, false);
  }

  /** Sets the output formats: one for an output file, any number for an output directory. */
  public Conversion to(List<Format> formats) {
    Format.checkWritable(formats);
    return new Conversion(reader, List.copyOf(formats), compression, replaceExisting);
  }

  /** Sets the bits per pixel of WSQ and JPEG 2000. Containers hold WSQ unless a codec is set. */
  public Conversion withBitRate(double bitsPerPixel) {
    return new Conversion(reader, formats, compression.withBitRate(bitsPerPixel), replaceExisting);
  }

  /** Sets the codec of the images inside containers. */
  public Conversion withCompression(Compression.Codec codec) {
    return new Conversion(reader, formats, compression.withCodec(codec), replaceExisting);
  }

  /**
   * Allows replacing existing output files whose content differs. Input files are never replaced.
   */
  public Conversion replacing() {
    return new Conversion(reader, formats, compression, true);
  }

  /**
   * Converts in parallel on all CPUs. A file that fails does not stop the others.
   *
   * @param output a file, if it has a format's extension; otherwise a directory that mirrors the
   *     structure of {@code input}
   * @throws IOException before anything is written, if an output path is an input file or two
   *     outputs have the same path
   * @throws java.io.InterruptedIOException if the thread is interrupted; its interrupt flag stays
   *     set
   */
  public Result run(Path input, Path output, ProgressListener progress) throws IOException {
    Schedule schedule = new ConversionPlan(reader, input, output).createSchedule(formats);
    List<Job> jobs = schedule.jobs();
    if (!jobs.isEmpty()
        && jobs.stream()
            .noneMatch(job -> job.format().retainSupported(compression).equals(compression))) {
      jobs.get(0).format().checkCompression(compression);
    }
    ConversionMetadata metadata =
        ConversionMetadata.read(input, jobs.stream().anyMatch(job -> job.format() == Format.AN2));
    AtomicLong completedCount = new AtomicLong();
    List<IOException> failures = new ArrayList<>();
    OrderedExecutor.Sink<Optional<IOException>> resultSink =
        failure -> {
          failure.ifPresent(failures::add);
          progress.report("converting", completedCount.incrementAndGet(), jobs.size(), "");
        };
    try (var executor =
        new OrderedExecutor<>(OrderedExecutor.getDefaultThreadCount(), resultSink)) {
      for (Job job : jobs) {
        executor.submit(() -> runJob(job, metadata));
      }
      executor.awaitCompletion();
    }
    long fileCount = (long) jobs.size() - failures.size();
    failures.addAll(schedule.omissions());
    return new Result(fileCount, failures);
  }

  private Optional<IOException> runJob(Job job, ConversionMetadata metadata) {
    try {
      writeOutput(job.target(), encode(job, metadata));
      return Optional.empty();
    } catch (IOException e) {
      return Optional.of(e);
    }
  }

  private byte[] encode(Job job, ConversionMetadata metadata) throws IOException {
    Format format = job.format();
    List<FingerView> views = new ArrayList<>();
    for (StoredPrint print : job.prints()) {
      for (FingerView stored :
          format.isMinutiaeRecord()
              ? print.readMinutiaeViews()
              : List.of(print.readView(format.holdsImages(), format.holdsMinutiae()))) {
        FingerView view = metadata.completeMetadata(stored, print, format);
        ConversionLossReporter.reportLosses(
            reader.notices(), print, view, job, format.retainSupported(compression).isLossy());
        views.add(
            view.position() == 0
                ? view.withPosition(ConversionPlan.parsePosition(print.name()))
                : view);
      }
    }
    try {
      return format.encodeViews(views, format.retainSupported(compression));
    } catch (IllegalArgumentException e) {
      throw new IOException(job.prints().get(0).file() + ": " + e.getMessage(), e);
    }
  }

  /**
   * Skips an existing file with identical content, so that an interrupted conversion can be rerun.
   */
  private void writeOutput(Path file, byte[] bytes) throws IOException {
    if (!replaceExisting && Files.exists(file)) {
      if (Files.size(file) == bytes.length && Arrays.equals(Files.readAllBytes(file), bytes)) {
        return;
      }
      throw new IOException(file + " exists with other content; replace it with --force");
    }
    Directories.createDirectory(file.toAbsolutePath().resolveSibling(""));
    AtomicFile.write(file, bytes);
  }
}
