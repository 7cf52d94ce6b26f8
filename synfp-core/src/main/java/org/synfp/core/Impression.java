package org.synfp.core;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.synfp.api.Contact;
import org.synfp.api.GreyImage;
import org.synfp.api.Pose;
import org.synfp.core.capture.Capture;
import org.synfp.core.render.ContactRenderer;
import org.synfp.encoding.ColourImage;

/** One capture of a finger by the sensor: an image and its ground truth. */
public final class Impression {
  private final Finger finger;
  private final int number;
  private final ConfiguredProfile profile;
  private final Capture capture;
  private final @Nullable GreyImage renderedImage;

  Impression(Finger finger, int number, ConfiguredProfile profile, Capture capture) {
    this(finger, number, profile, capture, null);
  }

  private Impression(
      Finger finger,
      int number,
      ConfiguredProfile profile,
      Capture capture,
      @Nullable GreyImage renderedImage) {
    this.finger = finger;
    this.number = number;
    this.profile = profile;
    this.capture = capture;
    this.renderedImage = renderedImage;
  }

  /**
   * Renders {@code impressions} on the calling thread, in batches if their generator runs on a GPU.
   * It returns them in the same order, as copies that retain their {@link #image}. The pixels do
   * not depend on the batch.
   *
   * @see Population#batchSize
   */
  public static List<Impression> renderAll(List<Impression> impressions) {
    Map<Impression, GreyImage> images = new HashMap<>();
    for (List<Impression> group :
        Multimaps.asMap(Multimaps.index(impressions, impression -> impression.profile)).values()) {
      for (List<Impression> batch :
          Lists.partition(group, group.get(0).profile.generator().batchSize())) {
        Iterator<GreyImage> batchImages = renderBatch(batch).iterator();
        batch.forEach(impression -> images.put(impression, batchImages.next()));
      }
    }
    return impressions.stream()
        .map(
            source ->
                new Impression(
                    source.finger,
                    source.number,
                    source.profile,
                    source.capture,
                    images.get(source)))
        .toList();
  }

  private static List<GreyImage> renderBatch(List<Impression> batch) {
    List<ContactRenderer.Request> requests =
        batch.stream()
            .flatMap(impression -> impression.capture.createRenderRequest().stream())
            .toList();
    return requests.size() == batch.size()
        ? ContactRenderer.renderImages(requests)
        : batch.stream().map(Impression::image).toList();
  }

  /** The source finger. Impressions of one finger are mated. */
  public Finger finger() {
    return finger;
  }

  /** The number of this impression of its finger, from 1. */
  public int number() {
    return number;
  }

  /** The capture profile that made it. */
  public CaptureProfile profile() {
    return profile.profile();
  }

  /** {@code <subject>_<position>_<impression>}, with the position as its ISO code. */
  public String name() {
    return finger + "_" + number;
  }

  /** The pose of the finger in the frame, in pixels at 500 ppi. */
  public Pose pose() {
    return capture.getProjection().getPose();
  }

  /** The skin in contact with the sensor, from which any generator can render this impression. */
  public Contact contact() {
    return capture.getFrame().mapContact(capture.getProjection().createContact());
  }

  /** Renders the image at its profile's resolution. Each call returns the same pixels. */
  public GreyImage image() {
    return renderedImage != null ? renderedImage : capture.renderImage();
  }

  /**
   * The colour photo that the image is derived from, if the capture is {@linkplain
   * CaptureProfile#CONTACTLESS contactless}. It covers the same frame as the image, at its own
   * resolution.
   */
  public Optional<ColourImage> photo() {
    return capture.renderPhoto();
  }

  /** Whether the generator preserves the ground truth, as all built-in ones but pix2pix do. */
  public boolean hasGroundTruth() {
    return profile.method().preservesGroundTruth();
  }

  /**
   * The ground truth, which is computed without rendering the image unless this is a mark.
   *
   * @throws IllegalStateException unless {@link #hasGroundTruth}
   */
  public GroundTruth truth() {
    checkState(
        hasGroundTruth(),
        "the generator of %s gives no ground truth; requestedTruth() returns the ground truth of"
            + " its input",
        this);
    return requestedTruth();
  }

  /**
   * The ground truth of the generator's input. The image may differ unless {@link #hasGroundTruth}.
   */
  public GroundTruth requestedTruth() {
    return new GroundTruth(capture);
  }

  /**
   * The properties of the mark, if this is a {@linkplain Recipe#latents latent}. Calling this
   * renders the mark.
   */
  public Optional<Mark> mark() {
    return profile().latents().map(options -> Mark.fromAttributes(capture.getAttributes()));
  }

  @Override
  public String toString() {
    return name();
  }
}
