package org.synfp.eval;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import java.util.List;
import org.synfp.api.GreyImage;
import org.synfp.api.QualityScorer;
import org.synfp.encoding.Images;
import org.synfp.eval.quality.Nfiq2Estimate;

/**
 * The quality threshold that a print must exceed to be published.
 *
 * @param scorer receives each print at 500 ppi
 * @param height the threshold: the highest rejected score, from 0 to 100
 */
public record QualityBar(QualityScorer scorer, double height) {
  /** The paper's threshold: the two best of NFIQ's five classes lie above it. */
  public static final double PAPER_HEIGHT = 35;

  /** The paper's threshold, with the embedded estimate of NFIQ 2 as the scorer. */
  public static final QualityBar USUAL = new QualityBar(new Nfiq2Estimate(), PAPER_HEIGHT);

  /** Throws an {@link IllegalArgumentException} if {@code height} is out of range. */
  public QualityBar {
    checkArgument(
        height >= 0 && height <= 100, "the quality must be from 0 to 100, not %s", height);
  }

  double[] scoreImages(List<GreyImage> images) {
    return scorer.scoreAll(
        List.copyOf(
            Lists.transform(images, image -> Images.resample(image, GreyImage.STANDARD_PPI))));
  }

  /** Returns whether {@code score} exceeds the threshold; false for NaN. */
  boolean isExceededBy(double score) {
    return score > height;
  }
}
