package org.synfp.core.capture.slap;

/** The fingers that a slap shows. */
public enum HandKind {
  /** The right index, middle, ring and little finger. */
  RIGHT_FINGERS,
  /** The left little, ring, middle and index finger. */
  LEFT_FINGERS,
  /** The left and the right thumb. */
  THUMBS
}
