package org.synfp.core.capture.slap;

import com.google.common.base.Suppliers;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.synfp.api.Chance;
import org.synfp.api.Contact;
import org.synfp.api.Generator;
import org.synfp.api.GreyImage;
import org.synfp.api.Point;
import org.synfp.api.Pose;
import org.synfp.api.ScalarField;
import org.synfp.core.capture.Capture;
import org.synfp.core.capture.CaptureTruth;
import org.synfp.core.capture.TruthSource;
import org.synfp.core.capture.plain.PlainCaptureMethod;
import org.synfp.core.contact.FingerTouch;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.ImageFrame;
import org.synfp.core.render.ContactRenderer;

/**
 * One finger of a slap, captured in the rectangle of the image that contains its contact. Rendering
 * then costs in proportion to the touched area. Thread-safe.
 */
final class FingerPatch {
  /** The spacing in pixels at which the outline is sampled to find the rectangle. */
  private static final int SEARCH_STEP = 16;

  /** Covers the spacing of the samples and the pressure ramp outside the outline. */
  private static final int MARGIN = 28;

  /** A distal phalanx whose visible width or height is less has no box; in pixels at 500 ppi. */
  private static final double MIN_BOX_SIDE = 24;

  /** Below this pressure, the patch fades into the platen. */
  private static final float OPAQUE_PRESSURE = 0.05f;

  /** The position of the patch in the slap, in image pixels. */
  final int left;

  final int top;

  private final Generator generator;
  private final Chance random;
  private final Capture capture;
  private final Supplier<TruthSource> truth;
  private final Supplier<GreyImage> mask = Suppliers.memoize(() -> getTruth().computeMask());

  /** Maps the slap's image pixels to a frame whose origin is the joint, with the tip at the top. */
  private final RigidTransform imageToJoint;

  private FingerPatch(
      FingerTouch touch,
      RigidTransform padToSlap,
      BoundingBox bounds,
      int ppi,
      Generator generator,
      Chance random) {
    this.generator = generator;
    this.random = random;
    left = (int) bounds.left;
    top = (int) bounds.top;
    ImageFrame frame =
        ImageFrame.ofImageSize((int) bounds.right - left, (int) bounds.bottom - top, ppi);
    // Touch.move adds to the pose, so the pose from the perturbations is subtracted.
    Point centre = padToSlap.getTranslation();
    Pose offset =
        new Pose(
            padToSlap.getRotation() - touch.pose().rotation(),
            centre.x()
                - left / frame.scale()
                - Math.floor(frame.standardWidth() / 2.0)
                - touch.pose().shiftX(),
            centre.y()
                - top / frame.scale()
                - Math.floor(frame.standardHeight() / 2.0)
                - touch.pose().shiftY());
    capture =
        new PlainCaptureMethod(List.of(), generator)
            .capture(() -> (FingerTouch) touch.move(offset), frame, random);
    truth = Suppliers.memoize(() -> new CaptureTruth(capture));
    Point joint = padToSlap.mapPoint(0, touch.locateJoint().y());
    imageToJoint =
        new RigidTransform(
                new Point(frame.mapCoordinate(joint.x()), frame.mapCoordinate(joint.y())),
                padToSlap.getRotation())
            .computeInverse();
  }

  /** Returns the patch of {@code contact}, or empty if it is outside {@code slapFrame}. */
  static Optional<FingerPatch> createPatch(
      FlatFingerContact contact,
      RigidTransform padToSlap,
      ImageFrame slapFrame,
      Generator generator,
      Chance random) {
    FingerTouch touch = contact.createTouch();
    BoundingBox bounds = new BoundingBox();
    Point radii = touch.padRadii();
    for (double y = -1.6 * radii.y(); y < contact.getMaxY(); y += SEARCH_STEP) {
      for (double x = -2.2 * radii.x(); x < 2.2 * radii.x(); x += SEARCH_STEP) {
        if (touch.getOutline().applyAsDouble(x, y) > -SEARCH_STEP / 2.0) {
          bounds.addMappedPoint(padToSlap, x, y);
        }
      }
    }
    double scale = slapFrame.scale();
    bounds.left = Math.max(0, scale * (bounds.left - MARGIN));
    bounds.top = Math.max(0, scale * (bounds.top - MARGIN));
    bounds.right = Math.min(slapFrame.imageWidth(), scale * (bounds.right + MARGIN));
    bounds.bottom = Math.min(slapFrame.imageHeight(), scale * (bounds.bottom + MARGIN));
    return bounds.getMinSide() < scale * MARGIN
        ? Optional.empty()
        : Optional.of(
            new FingerPatch(touch, padToSlap, bounds, slapFrame.ppi(), generator, random));
  }

  /** Returns the ground truth in the pixels of the patch. */
  TruthSource getTruth() {
    return truth.get();
  }

  Contact createContact() {
    return capture.getProjection().createContact();
  }

  /** Returns the mask in the pixels of the patch. */
  GreyImage getMask() {
    return mask.get();
  }

  /**
   * Renders {@code contact}, from {@link #createContact}, into {@code slapPixels}, whose rows have
   * {@code slapWidth} pixels.
   */
  void renderInto(Contact contact, byte[] slapPixels, int slapWidth) {
    GreyImage image =
        ContactRenderer.renderImage(generator, contact, capture.getFrame(), random.derive("look"));
    ScalarField pressure = capture.getFrame().mapNearest(contact.pressure());
    byte[] pixels = image.pixels();
    float[] pressureRow = new float[image.width()];
    for (int y = 0; y < image.height(); y++) {
      pressure.row(y, pressureRow);
      for (int x = 0, target = (top + y) * slapWidth + left; x < image.width(); x++, target++) {
        byte grey = pixels[y * image.width() + x];
        if (pressureRow[x] >= OPAQUE_PRESSURE) {
          slapPixels[target] = grey;
        } else if (pressureRow[x] > 0) {
          int platen = slapPixels[target] & 0xff;
          slapPixels[target] =
              FloatGrid.toByte(
                  platen + ((grey & 0xff) - platen) * pressureRow[x] / OPAQUE_PRESSURE);
        }
      }
    }
  }

  /** Returns the boxes of the visible contact above the joint, or empty if there is too little. */
  Optional<FingerBoxes> computeBoxes() {
    GreyImage patchMask = getMask();
    BoundingBox rotated = new BoundingBox();
    BoundingBox axisAligned = new BoundingBox();
    for (int y = 0; y < patchMask.height(); y++) {
      boolean wasDistal = false;
      // Only the two ends of a run of pixels can be extreme.
      for (int x = 0; x <= patchMask.width(); x++) {
        boolean isDistal =
            x < patchMask.width()
                && patchMask.get(x, y) != 0
                && imageToJoint.mapY(left + x, top + y) <= 0;
        if (isDistal != wasDistal) {
          int endX = left + (isDistal ? x : x - 1);
          rotated.addMappedPoint(imageToJoint, endX, top + y);
          axisAligned.addPoint(endX, top + y);
        }
        wasDistal = isDistal;
      }
    }
    return rotated.getMinSide() < MIN_BOX_SIDE * capture.getFrame().scale()
        ? Optional.empty()
        : Optional.of(
            new FingerBoxes(
                rotated.mapCorners(imageToJoint.computeInverse()),
                axisAligned.mapCorners(new RigidTransform(new Point(0, 0), 0))));
  }
}
