package org.synfp.core;

import com.google.common.base.Suppliers;
import java.util.List;
import java.util.function.Supplier;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Point;
import org.synfp.api.ScalarField;
import org.synfp.api.Template;
import org.synfp.core.capture.Capture;
import org.synfp.core.capture.CaptureTruth;
import org.synfp.core.capture.TruthField;
import org.synfp.core.capture.TruthSource;
import org.synfp.core.math.RunLengthMask;
import org.synfp.core.synthesis.RidgeSkeleton;

/**
 * The ground truth of an impression, in the pixel coordinates of its image. It is transformed with
 * the skin by every perturbation, and does not depend on the generator.
 */
public final class GroundTruth {
  private final TruthSource source;
  private final Supplier<RunLengthMask> mask;
  private final Supplier<GreyImage> unmaskedRidges = Suppliers.memoize(this::renderUnmaskedRidges);

  GroundTruth(Capture capture) {
    this(new CaptureTruth(capture));
  }

  GroundTruth(TruthSource source) {
    this.source = source;
    mask = Suppliers.memoize(() -> new RunLengthMask(source.computeMask()));
  }

  /**
   * The visible minutiae: those in the frame, about a ridge period or more inside the outline, and
   * not in a crease or scar. In a {@link Mark}, the surrounding ridges must also be clear. An
   * ending is at the fork of the valley skeleton, and a bifurcation at the fork of the ridge
   * skeleton. Each has the local {@link #quality} at its tip, but at least 1.
   */
  public Template template() {
    return source.getTemplate();
  }

  /**
   * An ID for each of the template's minutiae, in order. A minutia has the same ID in every
   * impression of its finger.
   */
  public List<Integer> minutiaIds() {
    return source.getMinutiaIds();
  }

  /** The cores inside the print. */
  public List<Point> cores() {
    return source.getCores();
  }

  /** The deltas inside the print. */
  public List<Point> deltas() {
    return source.getDeltas();
  }

  /** The centres of the sweat pores inside the print that are open in this impression. */
  public List<Point> pores() {
    return source.computePores();
  }

  /** The foreground mask: 255 on the print and 0 on the background. */
  public GreyImage mask() {
    return mask.get().getImage();
  }

  /**
   * The mask of the other finger in an {@linkplain Mark#overlaid overlaid} mark: 255 on its print,
   * including where that overlaps {@link #mask}. It is 0 everywhere in any other impression.
   */
  public GreyImage overlayMask() {
    return source.computeOverlayMask();
  }

  /**
   * The orientation field, in radians counter-clockwise in [0, π). It is undefined on the
   * background.
   */
  public ScalarField orientation() {
    return source.computeField(TruthField.ORIENTATION);
  }

  /**
   * The clean print: 255 on a ridge, and 0 in a valley and on the background. It has no creases,
   * scars, pores, dirt or smear, but it has this impression's minutia types.
   */
  public GreyImage ridges() {
    return mask.get().maskImage(unmaskedRidges.get());
  }

  /** The centre lines of the {@link #ridges}: 255 on lines that are one pixel wide. */
  public GreyImage skeleton() {
    // Masking afterwards avoids spurs where the outline cuts a ridge.
    return mask.get().maskImage(RidgeSkeleton.thinImage(unmaskedRidges.get()));
  }

  /** The local ridge period in the image's pixels, after distortion; NaN on the background. */
  public ScalarField period() {
    return computeMaskedField(TruthField.PERIOD);
  }

  /**
   * Each pixel's horizontal coordinate on the finger; NaN on the background. A point of the skin
   * has the same coordinates in every capture of its finger, at any age and resolution. The unit is
   * a pixel of the adult's undistorted skin at 500 ppi.
   */
  public ScalarField skinX() {
    return computeMaskedField(TruthField.SKIN_X);
  }

  /** As {@link #skinX}, along the finger from its tip. */
  public ScalarField skinY() {
    return computeMaskedField(TruthField.SKIN_Y);
  }

  /**
   * The local quality from 0 to 100, and 0 on the background. It is computed from the causes of
   * degradation, such as pressure, moisture, dirt and creases, on the scale of {@link
   * Minutia#quality}.
   */
  public GreyImage quality() {
    ScalarField qualities = source.computeField(TruthField.QUALITY);
    return mask.get().quantizeField(qualities, Minutia.MAX_QUALITY, 256, 0);
  }

  private ScalarField computeMaskedField(TruthField field) {
    return mask.get().maskField(source.computeField(field));
  }

  private GreyImage renderUnmaskedRidges() {
    return RunLengthMask.thresholdField(source.computeField(TruthField.RIDGE_HEIGHT), mask().ppi());
  }
}
