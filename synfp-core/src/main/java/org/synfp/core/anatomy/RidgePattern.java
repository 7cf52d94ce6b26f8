package org.synfp.core.anatomy;

/**
 * The kind of orientation field to synthesise. The constants have the names of the public pattern
 * classes and whorl shapes, which this package cannot import; {@link #WHORL} is the concentric one.
 */
public enum RidgePattern {
  ARCH,
  TENTED_ARCH,
  LEFT_LOOP,
  RIGHT_LOOP,
  WHORL,
  SPIRAL,
  DOUBLE_LOOP,
  CENTRAL_POCKET_LOOP,
  ACCIDENTAL
}
