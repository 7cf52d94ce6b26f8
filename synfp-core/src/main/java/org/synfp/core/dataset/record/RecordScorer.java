package org.synfp.core.dataset.record;

import static com.google.common.base.Preconditions.checkState;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.synfp.api.GreyImage;
import org.synfp.api.Options;
import org.synfp.api.Plugins;
import org.synfp.api.QualityScorer;
import org.synfp.encoding.record.QualityAlgorithm;

/** Computes the finger qualities of a dataset's records with the recipe's scorer. Thread-safe. */
public final class RecordScorer {
  /** Computes no scores. */
  public static final RecordScorer NONE = new RecordScorer(null);

  private static final int MAX_SCORE = 100;

  private final @Nullable QualityScorer scorer;

  private RecordScorer(@Nullable QualityScorer scorer) {
    this.scorer = scorer;
  }

  /**
   * Returns the scorer with the plug-in name {@code name}, or {@link #NONE} if it is empty.
   *
   * @throws IllegalArgumentException if the plug-in, or a program that it runs, is unavailable
   */
  public static RecordScorer find(Optional<String> name) {
    if (name.isEmpty()) {
      return NONE;
    }
    try {
      return new RecordScorer(Plugins.find(QualityScorer.class, name.get()).with(Options.NONE));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "the dataset's records need the scorer '%s' (synfp's own are in synfp-eval): %s"
              .formatted(name.get(), e.getMessage()),
          e);
    }
  }

  public boolean isEnabled() {
    return scorer != null;
  }

  /** Returns the label of the scores. It never claims a registered algorithm's codes. */
  public QualityAlgorithm getAlgorithm() {
    return scorer == null ? QualityAlgorithm.UNKNOWN : QualityAlgorithm.named(scorer.name());
  }

  /** Returns the score of each of {@code images}, which is empty if it cannot be computed. */
  public List<OptionalInt> scoreImages(List<GreyImage> images) {
    return scorer == null
        ? Collections.nCopies(images.size(), OptionalInt.empty())
        : Arrays.stream(scorer.scoreAll(images)).mapToObj(this::roundScore).toList();
  }

  private OptionalInt roundScore(double score) {
    if (Double.isNaN(score)) {
      return OptionalInt.empty();
    }
    checkState(
        score >= 0 && score <= MAX_SCORE,
        "scorer '%s' returned %s, which is not from 0 to 100",
        getAlgorithm().name(),
        score);
    return OptionalInt.of((int) Math.round(score));
  }
}
