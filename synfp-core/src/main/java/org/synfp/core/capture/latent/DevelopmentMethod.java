package org.synfp.core.capture.latent;

/** The development methods. The API documents them as {@code Mark.Development}. */
public enum DevelopmentMethod {
  BLACK_POWDER,
  WHITE_POWDER,
  NINHYDRIN,
  DFO,
  CYANOACRYLATE
}
