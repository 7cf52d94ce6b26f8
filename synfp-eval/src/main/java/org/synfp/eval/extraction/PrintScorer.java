package org.synfp.eval.extraction;

import static org.synfp.api.GreyImage.STANDARD_PPI;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Template;
import org.synfp.core.GroundTruth;
import org.synfp.encoding.Templates;
import org.synfp.eval.extraction.MinutiaPairing.Tolerance;

/**
 * Classifies the detections in one image, all in pixels at 500 ppi.
 *
 * <p>The ground truth omits real minutiae at the outline, in creases and in illegible parts. An
 * extractor need not find those, but is not wrong if it does, so each of them lets one unpaired
 * detection be ignored. They are the minutiae of the clean skeleton that no true one explains.
 */
final class PrintScorer {
  private final GroundTruth truth;
  private final Template template;
  private final GreyImage mask;
  private final GreyImage quality;
  private final Map<QualityRegion, MinutiaTally> tallies = new EnumMap<>(QualityRegion.class);

  PrintScorer(GroundTruth truth) {
    this.truth = truth;
    template = Templates.resample(truth.template(), STANDARD_PPI);
    mask = truth.mask();
    quality = truth.quality();
  }

  Template getTemplate() {
    return template;
  }

  /** Returns the outcomes by region. Call it once. */
  Map<QualityRegion, MinutiaTally> scoreDetections(List<Minutia> detections, Tolerance tolerance) {
    MinutiaPairing pairing = MinutiaPairing.of(template.minutiae(), detections, tolerance);
    pairing.pairs().forEach(pair -> addOutcome(pair.truth(), MinutiaTally.ofPair(pair)));
    pairing.unpairedTruth().forEach(minutia -> addOutcome(minutia, MinutiaTally.MISSED));
    if (!pairing.unpairedDetections().isEmpty()) {
      classifyUnpaired(pairing.unpairedDetections(), tolerance);
    }
    return tallies;
  }

  private void classifyUnpaired(List<Minutia> detections, Tolerance tolerance) {
    MinutiaPairing pairing =
        MinutiaPairing.of(findOmittedMinutiae(), detections, tolerance.withAnyAngle());
    pairing.pairs().forEach(pair -> addOutcome(pair.detection(), MinutiaTally.IGNORED));
    GreyImage overlayMask = truth.overlayMask();
    for (Minutia detection : pairing.unpairedDetections()) {
      boolean isOnOtherFinger = getPixel(overlayMask, detection) != 0;
      addOutcome(detection, isOnOtherFinger ? MinutiaTally.IGNORED : MinutiaTally.FALSE);
    }
  }

  private List<Minutia> findOmittedMinutiae() {
    Template skeletonMinutiae =
        Templates.resample(SkeletonMinutiae.findMinutiae(truth.skeleton(), mask), STANDARD_PPI);
    return MinutiaPairing.of(
            template.minutiae(), skeletonMinutiae.minutiae(), Tolerance.DEFAULT.withAnyAngle())
        .unpairedDetections();
  }

  private void addOutcome(Minutia minutia, MinutiaTally outcome) {
    QualityRegion region =
        getPixel(mask, minutia) == 0
            ? QualityRegion.BACKGROUND
            : QualityRegion.ofQuality(getPixel(quality, minutia));
    tallies.merge(region, outcome, MinutiaTally::plus);
  }

  /** Returns the pixel of {@code image} that is nearest to {@code minutia}, or 0 outside it. */
  private static int getPixel(GreyImage image, Minutia minutia) {
    double scale = image.ppi() / (double) STANDARD_PPI;
    double x = (minutia.x() + 0.5) * scale;
    double y = (minutia.y() + 0.5) * scale;
    return x >= 0 && y >= 0 && x < image.width() && y < image.height()
        ? image.get((int) x, (int) y)
        : 0;
  }
}
