package org.synfp.core.capture.rolled;

import java.util.function.Supplier;
import org.synfp.api.Chance;
import org.synfp.api.Options;
import org.synfp.api.Point;
import org.synfp.api.Pose;
import org.synfp.core.capture.Capture;
import org.synfp.core.capture.CaptureMethod;
import org.synfp.core.capture.plain.PlainCaptureMethod;
import org.synfp.core.contact.FingerTouch;
import org.synfp.core.math.ImageFrame;

/** Rolls the whole fingertip, and then perturbs and renders the touch as a plain print's. */
public final class RolledCaptureMethod implements CaptureMethod {
  private final RollOptions options;
  private final PlainCaptureMethod renderer;

  /** Throws an {@link IllegalArgumentException} if one of {@code options} is unknown or invalid. */
  public RolledCaptureMethod(Options options, PlainCaptureMethod renderer) {
    this.options = RollOptions.of(options);
    this.renderer = renderer;
  }

  @Override
  public Capture capture(Supplier<FingerTouch> initialTouch, ImageFrame frame, Chance random) {
    return renderer.capture(
        () -> rollFinger(initialTouch.get(), frame, random.derive("roll")), frame, random);
  }

  @Override
  public boolean preservesGroundTruth() {
    return renderer.preservesGroundTruth();
  }

  @Override
  public boolean usesWholeFingertip() {
    return true;
  }

  private FingerTouch rollFinger(FingerTouch touch, ImageFrame frame, Chance random) {
    RollOutline outline = new RollOutline(touch, options.extent(), random.derive("outline"));
    RollMotion motion = new RollMotion(touch, outline, options, random.derive("motion"));
    RollPressure pressure =
        new RollPressure(touch, outline, motion, options.pressure(), random.derive("pressure"));
    return (FingerTouch)
        touch
            .withSmear(motion.createSmear())
            .stretch(motion::computeDisplacementX, motion::computeDisplacementY)
            .outline(outline)
            .press(pressure)
            .move(samplePose(outline, frame, random.derive("pose")));
  }

  /** The operator centres the fingertip's print, and keeps its tip inside the frame. */
  private Pose samplePose(RollOutline outline, ImageFrame frame, Chance random) {
    Point centre = outline.getCentre();
    double tipClearance = frame.standardHeight() / 2.0 + outline.getTop() - centre.y();
    return new Pose(
        Math.toRadians(random.normal(0, options.rotation())),
        random.normal(-centre.x(), options.shift()),
        random.normal(-centre.y() - 0.4 * Math.max(0, tipClearance), options.shift()));
  }
}
