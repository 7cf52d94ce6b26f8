package org.synfp.encoding;

import java.util.List;
import org.synfp.api.GreyImage;
import org.synfp.encoding.codec.PngEncoder;

/**
 * An 8-bit colour image, as three planes of one size and resolution.
 *
 * @param red the red plane
 * @param green the green plane
 * @param blue the blue plane
 */
public record ColourImage(GreyImage red, GreyImage green, GreyImage blue) {
  /** Throws an {@link IllegalArgumentException} if the planes differ in size or resolution. */
  public ColourImage {
    for (GreyImage plane : List.of(green, blue)) {
      if (plane.width() != red.width()
          || plane.height() != red.height()
          || plane.ppi() != red.ppi()) {
        throw new IllegalArgumentException(
            "the planes must have one size and resolution, not " + red + " and " + plane);
      }
    }
  }

  /** Returns the bytes of an RGB PNG file, tagged with the resolution. */
  public byte[] toPng() {
    return PngEncoder.encodePlanes(List.of(red, green, blue));
  }
}
