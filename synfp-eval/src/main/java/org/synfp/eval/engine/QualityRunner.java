package org.synfp.eval.engine;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import org.synfp.api.GreyImage;
import org.synfp.api.QualityScorer;
import org.synfp.encoding.support.OrderedExecutor;
import org.synfp.eval.sample.PrintHandle;
import org.synfp.eval.sample.PrintSet;
import org.synfp.eval.sample.ResolutionValidator;

/** Scores the quality of the images of a run whose comparison scores are imported. */
public final class QualityRunner {
  /** A scorer may start a process for each batch. */
  private static final int MAX_BATCH_SIZE = 64;

  private QualityRunner() {}

  /** Fills {@code results.quality} for each print that has an image and is in a pair. */
  public static void scoreImages(RawScores results, QualityScorer scorer, int threadCount)
      throws IOException {
    BitSet isPaired = new BitSet();
    for (int pair = 0; pair < results.pairs.size(); pair++) {
      isPaired.set(results.pairs.getProbe(pair));
      isPaired.set(results.pairs.getCandidate(pair));
    }
    List<Integer> indices =
        isPaired.stream().filter(i -> results.prints.get(i).source().hasImage()).boxed().toList();
    if (indices.isEmpty()) {
      return;
    }
    ResolutionValidator.validateFiles(results.prints, false, threadCount);
    int batchSize = Math.min(MAX_BATCH_SIZE, (indices.size() + threadCount - 1) / threadCount);
    Iterator<Integer> nextIndex = indices.iterator();
    OrderedExecutor.Sink<double[]> sink =
        scores -> Arrays.stream(scores).forEach(score -> results.quality[nextIndex.next()] = score);
    try (var executor = new OrderedExecutor<>(threadCount, sink)) {
      for (List<Integer> batch : Lists.partition(indices, batchSize)) {
        executor.submit(() -> scoreBatch(results.prints, batch, scorer));
      }
      executor.awaitCompletion();
    }
  }

  private static double[] scoreBatch(PrintSet prints, List<Integer> batch, QualityScorer scorer)
      throws IOException {
    PrintHandle.ImpressionCache cache = new PrintHandle.ImpressionCache();
    List<GreyImage> images = new ArrayList<>();
    for (int index : batch) {
      OrderedExecutor.throwIfInterrupted();
      images.add(prints.get(index).loadStandardImage(cache));
    }
    return scoreAll(images, scorer);
  }

  /** Returns the score of each of {@code images}, and checks that the plug-in omitted none. */
  public static double[] scoreAll(List<GreyImage> images, QualityScorer scorer) {
    double[] scores = scorer.scoreAll(images);
    checkState(
        scores.length == images.size(),
        "the scorer '%s' returned %s scores for %s images",
        scorer.name(),
        scores.length,
        images.size());
    return scores;
  }
}
