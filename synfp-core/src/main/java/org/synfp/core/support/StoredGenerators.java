package org.synfp.core.support;

/** The properties of a generator that a file names, which must be known without its plug-in. */
public final class StoredGenerators {
  private StoredGenerators() {}

  /** Whether the images of the generator {@code name} show exactly the requested minutiae. */
  public static boolean preservesGroundTruth(String name) {
    return !name.equals("pix2pix");
  }
}
