package org.synfp.encoding.record;

/**
 * How a print was captured, as the code that ANSI/NIST-ITL, ISO 19794 and ANSI INCITS 378 share.
 * The common codes have constants; any other code that a record states is kept as it is.
 *
 * @param code from 0 to 255
 */
public record ImpressionType(int code) {
  /** A finger pressed flat on a sensor. */
  public static final ImpressionType LIVE_SCAN_PLAIN = new ImpressionType(0);

  /** A finger rolled on a sensor. */
  public static final ImpressionType LIVE_SCAN_ROLLED = new ImpressionType(1);

  /** A finger pressed flat on paper: the standards' non-live-scan plain. */
  public static final ImpressionType INKED_PLAIN = new ImpressionType(2);

  /** A finger rolled on paper: the standards' non-live-scan rolled. */
  public static final ImpressionType INKED_ROLLED = new ImpressionType(3);

  /** A latent print: the standards' latent impression. */
  public static final ImpressionType LATENT = new ImpressionType(4);

  /** A finger swiped over a line sensor. */
  public static final ImpressionType SWIPE = new ImpressionType(8);

  /** A finger photographed without contact. */
  public static final ImpressionType CONTACTLESS = new ImpressionType(24);

  /** The type of a print whose source declares none. */
  public static final ImpressionType UNKNOWN = new ImpressionType(29);

  /** Throws {@link IllegalArgumentException} if {@code code} is out of range. */
  public ImpressionType {
    if (code < 0 || code > 255) {
      throw new IllegalArgumentException(
          "the impression type code must be from 0 to 255, not " + code);
    }
  }

  /**
   * Whether it is a latent impression, tracing, photo or lift: of a finger (4 to 7), a palm (12 to
   * 15), a foot (32 to 35) or unknown skin (36 to 39).
   */
  public boolean isLatent() {
    return (code >= 4 && code <= 7) || (code >= 12 && code <= 15) || (code >= 32 && code <= 39);
  }
}
