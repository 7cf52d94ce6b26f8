package org.synfp.eval.extraction;

import java.util.Map;
import java.util.Optional;
import org.synfp.core.CaptureProfile;

/**
 * The outcome of one image's minutiae.
 *
 * @param failure why it has no detections, if its template is missing or extraction failed
 */
public record PrintScore(
    String name,
    int subject,
    CaptureProfile profile,
    Map<QualityRegion, MinutiaTally> talliesByRegion,
    Optional<String> failure) {
  public MinutiaTally computeTotal() {
    return talliesByRegion.values().stream().reduce(MinutiaTally.EMPTY, MinutiaTally::plus);
  }

  public MinutiaTally getTally(QualityRegion region) {
    return talliesByRegion.getOrDefault(region, MinutiaTally.EMPTY);
  }

  public String getCaptureName() {
    return profile.captureName();
  }
}
