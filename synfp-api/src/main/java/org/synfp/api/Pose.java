package org.synfp.api;

/**
 * The placement of a finger on the sensor: a rotation about the centre of its pad, then a
 * translation from the centre of the frame.
 *
 * @param rotation radians, counter-clockwise
 * @param shiftX pixels to the right
 * @param shiftY pixels downwards
 */
public record Pose(double rotation, double shiftX, double shiftY) {
  /** Upright, at the centre of the frame. */
  public static final Pose CENTRED = new Pose(0, 0, 0);
}
