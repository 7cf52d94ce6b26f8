package org.synfp.core.capture.contactless;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Suppliers;
import java.util.function.Supplier;
import org.synfp.api.Chance;
import org.synfp.api.Options;
import org.synfp.core.capture.Capture;
import org.synfp.core.capture.CaptureMethod;
import org.synfp.core.capture.PerturbationChain;
import org.synfp.core.contact.FingerTouch;
import org.synfp.core.contact.TouchProjection;
import org.synfp.core.math.ImageFrame;

/** Photographs the fingertip, and derives the grey image from the photo. */
public final class ContactlessCaptureMethod implements CaptureMethod {
  /** A fingertip needs no more, and the photo has up to 11 times the frame's pixels. */
  private static final int MAX_FRAME_SIDE = 1000;

  private final ContactlessOptions options;
  private final PerturbationChain perturbations;

  /**
   * Throws an {@link IllegalArgumentException} if one of {@code options} is unknown or invalid, or
   * if {@code frame} is too large.
   */
  public ContactlessCaptureMethod(
      Options options, PerturbationChain perturbations, ImageFrame frame) {
    checkArgument(
        Math.max(frame.standardWidth(), frame.standardHeight()) <= MAX_FRAME_SIDE,
        "the frame is %s, but the maximum side length of a contactless capture at 500 ppi is %s",
        frame,
        MAX_FRAME_SIDE);
    this.options = ContactlessOptions.of(options);
    this.perturbations = perturbations;
  }

  @Override
  public Capture capture(Supplier<FingerTouch> initialTouch, ImageFrame frame, Chance random) {
    Supplier<PhotoScene> scene =
        Suppliers.memoize(
            () -> PhotoScene.sample(initialTouch.get(), options, random.derive("scene")));
    Supplier<TouchProjection> projection =
        Suppliers.memoize(
            () ->
                new TouchProjection(
                    perturbations.applyTo(scene.get().touch(), random),
                    frame.standardWidth(),
                    frame.standardHeight()));
    return new ContactlessCapture(scene, projection, frame, random);
  }

  @Override
  public boolean preservesGroundTruth() {
    return true;
  }

  @Override
  public boolean usesWholeFingertip() {
    return true;
  }
}
