package org.synfp.core.capture.latent;

/** The substrates of a latent. The API documents them as {@code Mark.Surface}. */
public enum SurfaceType {
  PAPER,
  PRINT,
  LINES,
  WOOD,
  METAL,
  PHOTO
}
