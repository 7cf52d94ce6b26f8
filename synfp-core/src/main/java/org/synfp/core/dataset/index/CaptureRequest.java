package org.synfp.core.dataset.index;

import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.synfp.core.Impression;
import org.synfp.core.Slap;
import org.synfp.core.Subject;

/**
 * A present slot with its subject, from which its impression or slap is captured.
 *
 * @param renderedImpression the impression, if it was rendered in a batch
 */
public record CaptureRequest(Slot slot, Subject subject, @Nullable Impression renderedImpression) {
  public CaptureRequest(Slot slot, Subject subject) {
    this(slot, subject, null);
  }

  /**
   * Returns {@code requests} with their single fingers {@linkplain Impression#renderAll rendered}.
   */
  public static List<CaptureRequest> renderAll(List<CaptureRequest> requests) {
    Iterator<Impression> impressions =
        Impression.renderAll(
                requests.stream()
                    .filter(request -> !request.slot.isSlap())
                    .map(CaptureRequest::getImpression)
                    .toList())
            .iterator();
    return requests.stream()
        .map(
            request ->
                request.slot.isSlap()
                    ? request
                    : new CaptureRequest(request.slot, request.subject, impressions.next()))
        .toList();
  }

  public Impression getImpression() {
    return renderedImpression != null
        ? renderedImpression
        : subject.finger(slot.getFingerPosition()).impression(slot.impression());
  }

  public Slap getSlap() {
    return subject.slap(slot.getSlapPosition(), slot.impression());
  }
}
