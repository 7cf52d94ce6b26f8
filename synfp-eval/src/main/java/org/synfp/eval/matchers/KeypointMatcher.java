package org.synfp.eval.matchers;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.auto.service.AutoService;
import java.util.OptionalDouble;
import org.synfp.api.GreyImage;
import org.synfp.api.Matcher;

/**
 * A texture matcher of the kind that small sensors use. It compares pores, edge shapes and changes
 * of ridge width, at any rotation, and extracts no minutiae. The score is a weighted count of
 * corresponding keypoints, and is the same on every platform.
 */
@AutoService(Matcher.class)
@SuppressWarnings("rawtypes") // AutoService requires this for providers of a generic service.
public final class KeypointMatcher
    implements Matcher.OfImages<KeypointTemplate>, CalibratedMatcher<KeypointTemplate> {
  /** The plug-in's name. */
  public static final String NAME = "keypoints";

  private static final double THRESHOLD = 8;

  /** Above every score of non-mated real prints that was measured. */
  private static final double LINK_THRESHOLD = 12;

  /** With fewer keypoints, a low score is no evidence of a non-match. */
  private static final int MIN_KEYPOINT_COUNT = 16;

  /** For ServiceLoader. */
  public KeypointMatcher() {}

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String description() {
    return "Compares pores and ridge edges, as small sensors do; embedded; takes images";
  }

  @Override
  public KeypointTemplate enrol(GreyImage image) {
    KeypointTemplate template =
        KeypointScorer.removeRepetitiveKeypoints(KeypointExtractor.extractTemplate(image));
    checkArgument(
        template.keypoints.length >= MIN_KEYPOINT_COUNT,
        "fewer than %s keypoints",
        MIN_KEYPOINT_COUNT);
    return template;
  }

  @Override
  public double compare(KeypointTemplate probe, KeypointTemplate candidate) {
    return KeypointScorer.computeScore(probe, candidate);
  }

  @Override
  public OptionalDouble threshold() {
    return OptionalDouble.of(THRESHOLD);
  }

  @Override
  public double getLinkThreshold() {
    return LINK_THRESHOLD;
  }

  @Override
  public int countFeatures(KeypointTemplate nativeTemplate) {
    return nativeTemplate.keypoints.length;
  }

  @Override
  public boolean isThreadSafe() {
    return true;
  }
}
