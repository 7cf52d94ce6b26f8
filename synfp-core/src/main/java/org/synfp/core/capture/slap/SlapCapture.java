package org.synfp.core.capture.slap;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.synfp.api.Chance;
import org.synfp.api.Contact;
import org.synfp.api.Generator;
import org.synfp.api.GreyImage;
import org.synfp.core.capture.TruthSource;
import org.synfp.core.math.ImageFrame;

/** The result of {@link SlapCaptureMethod}. Fingers are indexed from left to right. Thread-safe. */
public final class SlapCapture {
  private final ImageFrame frame;
  private final Map<Integer, FingerPatch> patchesByIndex;
  private final Generator generator;
  private final boolean hasRotatedBoxes;
  private final Chance random;

  SlapCapture(
      ImageFrame frame,
      Map<Integer, FingerPatch> patchesByIndex,
      Generator generator,
      boolean hasRotatedBoxes,
      Chance random) {
    this.frame = frame;
    this.patchesByIndex = patchesByIndex;
    this.generator = generator;
    this.hasRotatedBoxes = hasRotatedBoxes;
    this.random = random;
  }

  /** Renders the empty platen, and then each finger onto it. Each call returns the same pixels. */
  public GreyImage renderImage() {
    List<FingerPatch> patches = List.copyOf(patchesByIndex.values());
    List<Contact> contacts = patches.stream().map(FingerPatch::createContact).toList();
    double noise = contacts.isEmpty() ? 1 : contacts.get(0).noise();
    byte[] pixels = PlatenRenderer.renderPixels(generator, frame, noise, random);
    for (int i = 0; i < patches.size(); i++) {
      patches.get(i).renderInto(contacts.get(i), pixels, frame.imageWidth());
    }
    return GreyImage.of(frame.imageWidth(), frame.imageHeight(), frame.ppi(), pixels);
  }

  /** Returns the ground truth of the fingers whose index {@code indexFilter} accepts. */
  public TruthSource getTruth(IntPredicate indexFilter) {
    return new CompositeTruth(
        frame,
        patchesByIndex.entrySet().stream()
            .filter(entry -> indexFilter.test(entry.getKey()))
            .map(Map.Entry::getValue)
            .toList());
  }

  /** Returns the boxes of finger {@code index}, or empty if its distal phalanx is not shown. */
  public Optional<FingerBoxes> computeBoxes(int index) {
    return Optional.ofNullable(patchesByIndex.get(index))
        .flatMap(FingerPatch::computeBoxes)
        .map(
            boxes ->
                hasRotatedBoxes
                    ? boxes
                    : new FingerBoxes(boxes.axisAligned(), boxes.axisAligned()));
  }
}
