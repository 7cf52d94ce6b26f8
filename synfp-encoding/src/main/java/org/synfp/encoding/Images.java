package org.synfp.encoding;

import java.io.IOException;
import java.nio.file.Path;
import org.synfp.api.GreyImage;
import org.synfp.encoding.image.InputLimits;
import org.synfp.encoding.image.LanczosResampler;
import org.synfp.encoding.support.AtomicFile;

/**
 * Convenience methods for single images. See {@link PrintReader} and {@link Format} for the full
 * API. Thread-safe.
 */
public final class Images {
  /** The maximum pixel count of an input image; a four-finger slap at 1000 ppi has ten million. */
  public static final int MAX_PIXELS = InputLimits.MAX_PIXELS;

  private static final PrintReader READER =
      PrintReader.standard().withoutResampling().withNotices(notice -> {});

  private Images() {}

  /**
   * Reads an image as 8-bit grey, at its native resolution. Grey levels get no gamma correction,
   * colour is converted to luma, and transparent pixels become white. A file with no resolution, or
   * with a screen resolution (under 200 ppi), is treated as 500 ppi.
   *
   * @throws IOException naming {@code file}, if it is missing, corrupt, not an image or too large
   */
  public static GreyImage read(Path file) throws IOException {
    return READER.image(file);
  }

  /** Returns an 8-bit grey PNG tagged with the image's resolution, the same bytes on every JDK. */
  public static byte[] png(GreyImage image) {
    return Format.PNG.encode(image);
  }

  /**
   * Writes {@code image} atomically, in the format that matches the extension of {@code file}.
   *
   * @throws IllegalArgumentException if the extension is not that of an image format
   */
  public static void write(GreyImage image, Path file) throws IOException {
    Format format =
        Format.of(file)
            .filter(Format::holdsImages)
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        file + ": expected an image extension, such as .png"));
    AtomicFile.write(file, format.encode(image));
  }

  /**
   * Resamples {@code image} to {@code ppi} with a Lanczos filter.
   *
   * @throws IllegalArgumentException if the result would exceed {@link #MAX_PIXELS}
   */
  public static GreyImage resample(GreyImage image, int ppi) {
    return LanczosResampler.resampleImage(image, image.ppi(), image.ppi(), ppi);
  }
}
