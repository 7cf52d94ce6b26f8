package org.synfp.eval;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.synfp.api.GreyImage;
import org.synfp.api.QualityScorer;
import org.synfp.core.FingerPosition;
import org.synfp.core.dataset.SlapEntry;
import org.synfp.encoding.Images;
import org.synfp.encoding.StoredPrint;
import org.synfp.encoding.support.Csv;
import org.synfp.encoding.support.OrderedExecutor;
import org.synfp.eval.engine.QualityRunner;
import org.synfp.eval.sample.SlapSegmentIndex;

/** Scores image files on all CPU cores, with only a few images in memory per thread. */
public final class FileQualityScorer {
  /**
   * The maximum number of files in a thread's batch. A scorer may start a process for each batch.
   */
  private static final int MAX_BATCH_SIZE = 64;

  /** A batch is scored in parts if its images have more pixels than this in total. */
  private static final int MAX_BUFFERED_PIXEL_COUNT = 16_000_000;

  /** Receives each result. */
  public interface Receiver {
    /** Called on the caller's thread, in the order of the files. */
    void accept(FileQualityScore score) throws IOException;
  }

  private FileQualityScorer() {}

  /**
   * Writes the header {@code file,score}, and returns a receiver that writes and flushes a row for
   * each file. A missing score is an empty cell.
   *
   * @param baseDirectory the directory to which the file names are relative
   */
  public static Receiver csv(Path baseDirectory, OutputStream out) throws IOException {
    Csv.Writer csv = Csv.createWriter(out, List.of("file", "score"));
    return result -> {
      double score = result.score();
      StoredPrint print = result.print();
      csv.writeRow(
          print.nameIn(baseDirectory)
              + result
                  .finger()
                  .map(finger -> " (" + print.name() + "_" + finger.code() + ")")
                  .orElse(""),
          Double.isFinite(score) ? BigDecimal.valueOf(score).stripTrailingZeros() : null);
      csv.flush();
    };
  }

  /**
   * Scores {@code files}; a slap in a dataset gives one score for each finger. An unreadable file
   * is reported to {@code receiver}, and scoring continues.
   *
   * @throws IOException if {@code receiver} throws it
   * @throws java.io.InterruptedIOException if this thread is interrupted; its interrupt status
   *     stays set
   */
  public static void scoreAll(List<StoredPrint> files, QualityScorer scorer, Receiver receiver)
      throws IOException {
    int threadCount = OrderedExecutor.getDefaultThreadCount();
    int batchSize =
        Math.max(1, Math.min(MAX_BATCH_SIZE, (files.size() + threadCount - 1) / threadCount));
    OrderedExecutor.Sink<List<FileQualityScore>> resultSink =
        scores -> {
          for (FileQualityScore score : scores) {
            receiver.accept(score);
          }
        };
    SlapSegmentIndex slaps = new SlapSegmentIndex();
    try (var executor = new OrderedExecutor<>(threadCount, resultSink)) {
      for (List<StoredPrint> batch : Lists.partition(files, batchSize)) {
        executor.submit(() -> scoreBatch(batch, slaps, scorer));
      }
      executor.awaitCompletion();
    }
  }

  /** One image to score, or the failure to read its file. */
  private record Sample(
      StoredPrint print,
      Optional<FingerPosition> finger,
      Optional<GreyImage> image,
      Optional<IOException> failure) {}

  private static List<FileQualityScore> scoreBatch(
      List<StoredPrint> files, SlapSegmentIndex slaps, QualityScorer scorer) {
    List<FileQualityScore> results = new ArrayList<>();
    for (Iterator<StoredPrint> remaining = files.iterator(); remaining.hasNext(); ) {
      List<Sample> samples = new ArrayList<>();
      long pixelCount = 0;
      while (remaining.hasNext() && pixelCount < MAX_BUFFERED_PIXEL_COUNT) {
        OrderedExecutor.cancelIfInterrupted();
        for (Sample sample : readSamples(remaining.next(), slaps)) {
          pixelCount +=
              sample.image().map(image -> (long) image.width() * image.height()).orElse(0L);
          samples.add(sample);
        }
      }
      results.addAll(scoreSamples(samples, scorer));
    }
    return results;
  }

  private static List<Sample> readSamples(StoredPrint print, SlapSegmentIndex slaps) {
    try {
      Optional<List<SlapEntry.Segment>> segments = slaps.findSegments(print);
      if (segments.isEmpty()) {
        return List.of(
            new Sample(print, Optional.empty(), Optional.of(print.image()), Optional.empty()));
      }
      GreyImage slap = print.withoutResampling().image();
      List<Sample> fingers = new ArrayList<>();
      for (SlapEntry.Segment segment : segments.get()) {
        GreyImage crop = Images.resample(segment.box().crop(slap), GreyImage.STANDARD_PPI);
        fingers.add(
            new Sample(
                print, Optional.of(segment.position()), Optional.of(crop), Optional.empty()));
      }
      return fingers;
    } catch (IOException e) {
      return List.of(new Sample(print, Optional.empty(), Optional.empty(), Optional.of(e)));
    }
  }

  private static List<FileQualityScore> scoreSamples(List<Sample> samples, QualityScorer scorer) {
    List<GreyImage> images = samples.stream().flatMap(sample -> sample.image().stream()).toList();
    double[] scores = QualityRunner.scoreAll(images, scorer);
    List<FileQualityScore> results = new ArrayList<>();
    int scoreIndex = 0;
    for (Sample sample : samples) {
      double score = sample.image().isPresent() ? scores[scoreIndex++] : Double.NaN;
      results.add(new FileQualityScore(sample.print(), score, sample.failure(), sample.finger()));
    }
    return results;
  }
}
