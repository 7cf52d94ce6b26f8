package org.synfp.eval.privacy;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.synfp.api.GreyImage;
import org.synfp.api.Matcher;
import org.synfp.api.Template;
import org.synfp.core.analysis.FaintRidgeAmplifier;
import org.synfp.core.analysis.RidgePeriodEstimate;
import org.synfp.core.support.HorizontalFlip;
import org.synfp.encoding.Images;
import org.synfp.encoding.Templates;
import org.synfp.eval.engine.MatcherInputMode;
import org.synfp.eval.engine.MatcherPool;
import org.synfp.eval.matchers.SourceAfisExtractor;
import org.synfp.eval.matchers.SourceAfisMatcher;
import org.synfp.eval.sample.ResolutionValidator;

/**
 * An image of an audit, with the data to compare it regardless of its true resolution. A rescaled
 * copy has a proportional ridge period, so the two match once both are normalised: scaled to one
 * period.
 *
 * @param inputImage the image at the resolution that the matcher expects
 * @param image the image at a nominal 500 ppi
 * @param period its ridge period in pixels; NaN if no ridges are detected
 * @param faintRidges its low-contrast ridges alone, amplified and normalised, if it has many
 */
public record AuditImage(
    GreyImage inputImage, GreyImage image, double period, Optional<GreyImage> faintRidges) {
  public static final String UNKNOWN_SCALE = "its ridge period cannot be measured";

  private static final double NORMALIZED_PERIOD = 9.3;

  /** Periods within this ratio count as equal. SourceAFIS matches a copy up to a ratio of 1.15. */
  private static final double MAX_SAME_SCALE_RATIO = 1.06;

  /** Within this ratio of the normalised period, a first estimate is accurate. */
  private static final double MAX_ACCURATE_RATIO = 1.25;

  /** Within this ratio, SourceAFIS finds about the same minutiae as in the normalised image. */
  private static final double MAX_MINUTIAE_SCALING_RATIO = 1.1;

  /**
   * The matcher's templates of an image.
   *
   * @param original the template of the unmodified image
   * @param ppi the resolution of that image
   * @param period the image's ridge period
   * @param normalized the templates of the normalised image and, if it has any, of its faint ridges
   */
  record Enrolment(Object original, int ppi, double period, List<Object> normalized) {
    /** Returns the templates of {@code other} to compare with {@code normalized.get(index)}. */
    List<Object> selectCandidates(int index, Enrolment other) {
      boolean isCoveredByOriginals =
          index == 0
              && ppi == other.ppi
              && !exceedsRatio(period, other.period, MAX_SAME_SCALE_RATIO);
      return other.normalized.subList(isCoveredByOriginals ? 1 : 0, other.normalized.size());
    }
  }

  static AuditImage of(GreyImage inputImage) {
    GreyImage image = Images.resample(inputImage, GreyImage.STANDARD_PPI);
    Optional<RidgePeriodEstimate> estimate = RidgePeriodEstimate.of(image);
    return new AuditImage(
        inputImage,
        image,
        refinePeriod(image, estimate),
        estimate
            .map(RidgePeriodEstimate::faintAmplitude)
            .filter(amplitude -> amplitude > 0)
            .map(amplitude -> FaintRidgeAmplifier.amplifyRidges(image, amplitude))
            .map(faint -> normalize(faint, refinePeriod(faint, RidgePeriodEstimate.of(faint)))));
  }

  AuditImage mirror() {
    return new AuditImage(
        HorizontalFlip.of(inputImage),
        HorizontalFlip.of(image),
        period,
        faintRidges.map(HorizontalFlip::of));
  }

  /** Whether the image is large enough to contain ridges, but has no measurable ridge period. */
  boolean hasUnknownScale() {
    return Double.isNaN(period)
        && Math.min(image.width(), image.height()) >= ResolutionValidator.MIN_IMAGE_SIZE;
  }

  /** As {@link MatcherInputMode#enrolAll}, with all variants of all {@code images} in one batch. */
  static List<Supplier<Enrolment>> enrolAll(
      MatcherPool matcherPool,
      Matcher<?> matcher,
      MatcherInputMode inputMode,
      List<AuditImage> images) {
    if (!inputMode.enrolsInBatches(matcher)) {
      return images.stream()
          .<Supplier<Enrolment>>map(image -> () -> image.enrol(matcher, inputMode))
          .toList();
    }
    List<List<GreyImage>> variants = images.stream().map(AuditImage::listVariants).toList();
    List<Supplier<Object>> templates =
        inputMode.enrolAll(matcherPool, matcher, variants.stream().flatMap(List::stream).toList());
    List<Supplier<Enrolment>> enrolments = new ArrayList<>();
    int from = 0;
    for (int i = 0; i < images.size(); i++) {
      AuditImage image = images.get(i);
      List<Supplier<Object>> ofImage = templates.subList(from, from + variants.get(i).size());
      enrolments.add(() -> image.toEnrolment(ofImage.stream().map(Supplier::get).toList()));
      from += ofImage.size();
    }
    return enrolments;
  }

  /** Lists the input image, the normalised image unless that is the same, and any faint ridges. */
  private List<GreyImage> listVariants() {
    List<GreyImage> variants = new ArrayList<>(List.of(inputImage));
    if (!isNormalized()) {
      variants.add(normalizeImage());
    }
    faintRidges.ifPresent(variants::add);
    return variants;
  }

  /** {@code templates} are in the order of {@link #listVariants}. */
  private Enrolment toEnrolment(List<Object> templates) {
    return new Enrolment(
        templates.get(0),
        inputImage.ppi(),
        period,
        templates.subList(isNormalized() ? 0 : 1, templates.size()));
  }

  private boolean isNormalized() {
    return inputImage.ppi() == image.ppi()
        && !exceedsRatio(period, NORMALIZED_PERIOD, Math.sqrt(MAX_SAME_SCALE_RATIO));
  }

  private Enrolment enrol(Matcher<?> matcher, MatcherInputMode inputMode) {
    Object original = inputMode.enrol(matcher, inputImage);
    List<Object> normalized = new ArrayList<>();
    normalized.add(enrolNormalized(matcher, inputMode, original));
    faintRidges.ifPresent(faint -> normalized.add(inputMode.enrol(matcher, faint)));
    return new Enrolment(original, inputImage.ppi(), period, List.copyOf(normalized));
  }

  private Object enrolNormalized(Matcher<?> matcher, MatcherInputMode inputMode, Object original) {
    if (isNormalized()) {
      return original;
    }
    if (matcher instanceof SourceAfisMatcher sourceAfis
        && !exceedsRatio(period, NORMALIZED_PERIOD, MAX_MINUTIAE_SCALING_RATIO)) {
      // Scaling the minutiae saves a second extraction.
      Template minutiae = new SourceAfisExtractor().extract(image, original);
      Template scaled = Templates.resample(minutiae, computeNormalizingPpi(period));
      return sourceAfis.enrol(
          Template.of(scaled.width(), scaled.height(), GreyImage.STANDARD_PPI, scaled.minutiae()));
    }
    return inputMode.enrol(matcher, normalizeImage());
  }

  GreyImage normalizeImage() {
    return normalize(image, period);
  }

  /** Measures an unusual period again on the normalised image, where the estimate is accurate. */
  private static double refinePeriod(GreyImage image, Optional<RidgePeriodEstimate> estimate) {
    double period = estimate.map(RidgePeriodEstimate::pixels).orElse(Double.NaN);
    return exceedsRatio(period, NORMALIZED_PERIOD, MAX_ACCURATE_RATIO)
        ? RidgePeriodEstimate.of(normalize(image, period))
            .map(second -> period * second.pixels() / NORMALIZED_PERIOD)
            .orElse(period)
        : period;
  }

  private static GreyImage normalize(GreyImage image, double period) {
    if (Double.isNaN(period)) {
      return image;
    }
    GreyImage scaled = Images.resample(image, computeNormalizingPpi(period));
    return GreyImage.of(scaled.width(), scaled.height(), scaled.pixels());
  }

  private static int computeNormalizingPpi(double period) {
    return (int) Math.round(GreyImage.STANDARD_PPI * NORMALIZED_PERIOD / period);
  }

  /** Returns false if a period is NaN. */
  private static boolean exceedsRatio(double period, double otherPeriod, double maxRatio) {
    return Math.max(period / otherPeriod, otherPeriod / period) > maxRatio;
  }
}
