package org.synfp.core;

import org.synfp.api.Contact;
import org.synfp.api.GreyImage;
import org.synfp.core.capture.Capture;

/** One impression of a {@link RebuiltFinger}. It is not anonymous. */
public final class RebuiltImpression {
  private final int number;
  private final Capture capture;

  RebuiltImpression(int number, Capture capture) {
    this.number = number;
    this.capture = capture;
  }

  /** The number of this impression of its finger, from 1. */
  public int number() {
    return number;
  }

  /** The skin in contact with the sensor, from which any generator can render this impression. */
  public Contact contact() {
    return capture.getFrame().mapContact(capture.getProjection().createContact());
  }

  /** Renders the image at the recipe's resolution. Each call returns the same pixels. */
  public GreyImage image() {
    return capture.renderImage();
  }

  /**
   * The ground truth of the reconstructed ridges, which approximates the template but is not
   * identical to it.
   */
  public GroundTruth truth() {
    return new GroundTruth(capture);
  }
}
