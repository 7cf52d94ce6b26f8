package org.synfp.core;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import org.synfp.api.GreyImage;
import org.synfp.api.Point;
import org.synfp.api.Template;
import org.synfp.core.capture.slap.UprightCrop;

/**
 * The box around one finger of a {@link Slap}, in image pixels. As in NIST's SlapSeg III, the top
 * is the fingertip and the bottom is the distal joint. The corners are pixels of the box; those of
 * a rotated box can be outside the image.
 *
 * @param topLeft the first corner
 * @param topRight the second corner
 * @param bottomLeft the third corner
 * @param bottomRight the fourth corner
 */
public record SegmentBox(Point topLeft, Point topRight, Point bottomLeft, Point bottomRight) {
  /** Returns the box that has these four {@link #corners}. */
  public static SegmentBox of(List<Point> corners) {
    checkArgument(corners.size() == 4, "a segment box has 4 corners, not %s", corners.size());
    return new SegmentBox(corners.get(0), corners.get(1), corners.get(2), corners.get(3));
  }

  /** The corners in the order of SlapSeg III: top-left, top-right, bottom-left, bottom-right. */
  public List<Point> corners() {
    return List.of(topLeft, topRight, bottomLeft, bottomRight);
  }

  /** Crops this box from {@code slapImage}, upright. Pixels outside the image are white. */
  public GreyImage crop(GreyImage slapImage) {
    return createCrop().cropImage(slapImage);
  }

  /** Returns the minutiae of {@code slapTemplate} in this box, in the pixels of its crop. */
  public Template crop(Template slapTemplate) {
    return createCrop().cropTemplate(slapTemplate);
  }

  UprightCrop createCrop() {
    return new UprightCrop(topLeft, topRight, bottomLeft, bottomRight);
  }
}
