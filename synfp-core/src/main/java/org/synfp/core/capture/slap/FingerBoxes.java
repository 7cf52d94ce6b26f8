package org.synfp.core.capture.slap;

import java.util.List;
import org.synfp.api.Point;

/**
 * The corners of two boxes around one distal phalanx, in the order top-left, top-right,
 * bottom-left, bottom-right.
 *
 * @param segment the box that the {@code boxes} option selects
 * @param axisAligned the box that is not rotated, and is inside the image
 */
public record FingerBoxes(List<Point> segment, List<Point> axisAligned) {}
