package org.synfp.core.capture;

import java.util.List;
import org.synfp.api.GreyImage;
import org.synfp.api.Point;
import org.synfp.api.ScalarField;
import org.synfp.api.Template;

/** Computes the values of a {@link org.synfp.core.GroundTruth}, in image pixels. Thread-safe. */
public interface TruthSource {
  /** Returns the visible minutiae. */
  Template getTemplate();

  /** Returns the ID of each minutia of {@link #getTemplate}. */
  List<Integer> getMinutiaIds();

  /** Returns the visible cores. */
  List<Point> getCores();

  /** Returns the visible deltas. */
  List<Point> getDeltas();

  /** Returns a mask that is 255 on the print and 0 on the background. */
  GreyImage computeMask();

  /** Returns a mask that is 255 on the print of an overlaid finger, and 0 elsewhere. */
  default GreyImage computeOverlayMask() {
    Template frame = getTemplate();
    return GreyImage.of(
        frame.width(), frame.height(), frame.ppi(), new byte[frame.width() * frame.height()]);
  }

  /** Returns the open pores inside the print. */
  List<Point> computePores();

  /** Returns the values of {@code field} at each pixel. */
  ScalarField computeField(TruthField field);
}
