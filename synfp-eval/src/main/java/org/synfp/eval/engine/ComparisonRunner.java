package org.synfp.eval.engine;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import org.synfp.api.GreyImage;
import org.synfp.api.Matcher;
import org.synfp.api.QualityScorer;
import org.synfp.api.Template;
import org.synfp.encoding.Images;
import org.synfp.encoding.ProgressListener;
import org.synfp.eval.sample.PrintHandle;
import org.synfp.eval.sample.PrintSet;

/**
 * Enrols each print once and scores each pair once.
 *
 * <p>PrintSet are processed in chunks. After a chunk is enrolled, all pairs whose prints are now
 * enrolled are scored, and templates that no later pair needs are released. So a million
 * distractors, or the later impressions of a large dataset, are never all in memory.
 */
public final class ComparisonRunner {
  public static final int CHUNK_SIZE = 4096;

  /**
   * The maximum number of images that one thread buffers for the scorer, which may start a process,
   * or for a matcher that enrols in batches.
   */
  private static final int MAX_BATCH_SIZE = 64;

  /** The approximate cost of one extraction, in comparisons, for progress reporting. */
  public static final int ENROLMENT_PROGRESS_WEIGHT = 400;

  /** Receives every image once, on any worker thread, whether or not it is in a pair. */
  public interface ImageObserver {
    void observeImage(int printIndex, GreyImage image, @Nullable Object enrolledTemplate);
  }

  /** A print at the resolution that the matcher expects, and at 500 ppi. */
  private record LoadedImage(int printIndex, GreyImage inputImage, GreyImage image) {}

  private final MatcherPool matcherPool;
  private final MatcherInputMode inputMode;
  private final @Nullable QualityScorer scorer;
  private final @Nullable ImageObserver imageObserver;
  private final ProgressListener progress;
  private final RawScores results;
  private final PrintSet prints;
  private final ComparisonPairs pairs;
  private final @Nullable Object[] templates;

  /** For each print, the highest print index in any of its pairs; -1 if it is in no pair. */
  private final int[] lastPartnerIndices;

  private final AtomicLong completedWork = new AtomicLong();
  private final long totalWork;

  ComparisonRunner(
      MatcherPool matcherPool,
      MatcherInputMode inputMode,
      @Nullable QualityScorer scorer,
      @Nullable ImageObserver imageObserver,
      ProgressListener progress,
      RawScores results) {
    this.matcherPool = matcherPool;
    this.inputMode = inputMode;
    this.scorer = scorer;
    this.imageObserver = imageObserver;
    this.progress = progress;
    this.results = results;
    prints = results.prints;
    pairs = results.pairs;
    templates = new Object[prints.size()];
    lastPartnerIndices = new int[prints.size()];
    Arrays.setAll(lastPartnerIndices, printIndex -> imageObserver == null ? -1 : printIndex);
    for (int pairIndex = 0; pairIndex < pairs.size(); pairIndex++) {
      int probe = pairs.getProbe(pairIndex);
      int candidate = pairs.getCandidate(pairIndex);
      int lastIndex = Math.max(probe, candidate);
      lastPartnerIndices[probe] = Math.max(lastPartnerIndices[probe], lastIndex);
      lastPartnerIndices[candidate] = Math.max(lastPartnerIndices[candidate], lastIndex);
    }
    totalWork =
        pairs.size()
            + ENROLMENT_PROGRESS_WEIGHT
                * Arrays.stream(lastPartnerIndices).filter(n -> n >= 0).count();
  }

  void run() throws IOException {
    List<Integer> retainedIndices = new ArrayList<>();
    for (int start = 0; start < prints.size(); start += CHUNK_SIZE) {
      int from = start;
      int to = Math.min(prints.size(), from + CHUNK_SIZE);
      List<Integer> chunk =
          IntStream.range(from, to).filter(i -> lastPartnerIndices[i] >= 0).boxed().toList();
      List<List<Integer>> batches = splitIntoBatches(chunk);
      matcherPool.forEach(batches.size(), (matcher, i) -> enrolPrints(matcher, batches.get(i)));
      retainedIndices.addAll(chunk);
      matcherPool.forEach(
          retainedIndices.size(),
          (matcher, i) -> {
            int probe = retainedIndices.get(i);
            comparePairs(
                matcher,
                probe,
                pairs.findLowerBound(probe, probe < from ? from : 0),
                pairs.findLowerBound(probe, to));
          });
      retainedIndices.stream()
          .filter(printIndex -> lastPartnerIndices[printIndex] < to)
          .forEach(printIndex -> templates[printIndex] = null);
      retainedIndices.removeIf(printIndex -> lastPartnerIndices[printIndex] < to);
    }
  }

  /** Batch sizes decrease towards the end, so that all threads finish at about the same time. */
  private List<List<Integer>> splitIntoBatches(List<Integer> chunk) {
    int minSize = scorer == null && !inputMode.enrolsInBatches(matcherPool.getMatcher()) ? 1 : 8;
    List<List<Integer>> batches = new ArrayList<>();
    for (int from = 0; from < chunk.size(); ) {
      int targetSize = (chunk.size() - from) / (2 * matcherPool.size());
      int to =
          Math.min(chunk.size(), from + Math.min(MAX_BATCH_SIZE, Math.max(minSize, targetSize)));
      batches.add(chunk.subList(from, to));
      from = to;
    }
    return batches;
  }

  private void enrolPrints(Matcher<Object> matcher, List<Integer> batch) throws IOException {
    PrintHandle.ImpressionCache fingerCache = new PrintHandle.ImpressionCache();
    List<LoadedImage> pendingImages = new ArrayList<>();
    List<Integer> imageIndices = new ArrayList<>();
    List<GreyImage> images = new ArrayList<>();
    for (int printIndex : batch) {
      matcherPool.checkRunning();
      PrintHandle.Source source = prints.get(printIndex).source();
      GreyImage inputImage = null;
      GreyImage image = null;
      if (inputMode.readsImages() || (scorer != null && source.hasImage())) {
        inputImage = inputMode.loadImage(source, fingerCache);
        image = Images.resample(inputImage, GreyImage.STANDARD_PPI);
        if (scorer != null) {
          imageIndices.add(printIndex);
          images.add(image);
        }
      }
      if (inputImage != null && image != null && inputMode.readsImages()) {
        pendingImages.add(new LoadedImage(printIndex, inputImage, image));
        if (!inputMode.enrolsInBatches(matcher)) {
          enrolImages(matcher, pendingImages);
          pendingImages.clear();
        }
      } else {
        Template template = source.loadTemplate(fingerCache);
        // The minutia count, unlike the positions, is unaffected by rounding in a template file.
        results.checksums[printIndex] = template.minutiae().size();
        tryEnrol(matcher, printIndex, () -> MatcherInputMode.enrolMinutiae(matcher, template));
      }
      if (prints.hasLatents()) {
        results.marks.put(printIndex, source.findMark(fingerCache));
      }
      advanceProgress(ENROLMENT_PROGRESS_WEIGHT);
    }
    enrolImages(matcher, pendingImages);
    if (scorer != null && !images.isEmpty()) {
      double[] quality = scorer.scoreAll(images);
      for (int i = 0; i < imageIndices.size(); i++) {
        results.quality[imageIndices.get(i)] = quality[i];
      }
    }
  }

  /** Each image is assigned an equal share of the batch's time. */
  private void enrolImages(Matcher<Object> matcher, List<LoadedImage> batch) {
    long start = System.nanoTime();
    List<Supplier<Object>> enrolments =
        inputMode.enrolAll(
            matcherPool, matcher, batch.stream().map(LoadedImage::inputImage).toList());
    double batchSeconds = (System.nanoTime() - start) / 1e9;
    for (int i = 0; i < batch.size(); i++) {
      int printIndex = batch.get(i).printIndex();
      GreyImage image = batch.get(i).image();
      // The checksum is of the image at 500 ppi, so that any matcher's report is a baseline.
      CRC32C checksum = new CRC32C();
      checksum.update(image.pixels());
      results.checksums[printIndex] = (int) checksum.getValue();
      tryEnrol(matcher, printIndex, enrolments.get(i)::get);
      results.enrolSeconds[printIndex] += batchSeconds / batch.size();
      if (imageObserver != null) {
        imageObserver.observeImage(printIndex, image, templates[printIndex]);
      }
    }
  }

  private void tryEnrol(Matcher<Object> matcher, int printIndex, Callable<?> enrolment) {
    long start = System.nanoTime();
    templates[printIndex] =
        guardMatcher(matcher).tryEnrol(prints.get(printIndex).name(), enrolment);
    results.failedToEnrol[printIndex] = templates[printIndex] == null;
    results.enrolSeconds[printIndex] = (System.nanoTime() - start) / 1e9;
  }

  /**
   * Scores the pairs of {@code probe} with indices in [from, to), and continues after a failure.
   */
  private void comparePairs(Matcher<Object> matcher, int probe, int from, int to) {
    Object template = templates[probe];
    if (template != null && from < to) {
      IntFunction<@Nullable Object> getCandidate = i -> templates[pairs.getCandidate(from + i)];
      long start = System.nanoTime();
      double[] scores =
          guardMatcher(matcher)
              .compareAll(template, to - from, getCandidate, i -> results.formatPairName(from + i));
      results.compareSeconds[probe] += (System.nanoTime() - start) / 1e9;
      results.comparisonCounts[probe] +=
          (int) IntStream.range(0, to - from).filter(i -> getCandidate.apply(i) != null).count();
      for (int i = 0; i < scores.length; i++) {
        results.scores.set(from + i, scores[i]);
      }
    }
    advanceProgress(to - from);
  }

  private GuardedMatcher guardMatcher(Matcher<Object> matcher) {
    return new GuardedMatcher(matcher, matcherPool, results.failureLog);
  }

  private void advanceProgress(int workUnits) {
    progress.report("evaluating", completedWork.addAndGet(workUnits), totalWork, "");
  }
}
