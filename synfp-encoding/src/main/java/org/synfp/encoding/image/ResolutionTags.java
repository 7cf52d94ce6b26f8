package org.synfp.encoding.image;

import static org.synfp.encoding.image.ImageGeometry.MM_PER_INCH;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Locale;
import javax.imageio.IIOException;
import javax.imageio.ImageReader;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataFormatImpl;
import org.w3c.dom.Element;

/** The resolutions that an image file declares, which are 0 if it declares none. */
public record ResolutionTags(double ppiX, double ppiY) {
  static final int BMP_RESOLUTION_OFFSET = 38;

  private static final int BMP_HEADER_SIZE_OFFSET = 14;
  private static final int BMP_MIN_TAGGED_HEADER_BYTES = 40;

  static final ResolutionTags NONE = new ResolutionTags(0, 0);

  static ResolutionTags of(ImageReader reader, byte[] file, ResolutionTags exif)
      throws IOException {
    String format = reader.getFormatName().toLowerCase(Locale.ROOT);
    if (format.equals("bmp")) {
      return readBmpHeader(ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN));
    }
    ResolutionTags tags;
    try {
      tags = readStandardMetadata(reader.getImageMetadata(0));
    } catch (IIOException e) {
      if (!format.equals("jpeg")) {
        throw e;
      }
      tags = readJfif(file);
    }
    boolean prefersExif =
        tags.ppiX == 0
            || (!ImageGeometry.isScannerResolution(tags.ppiX)
                && ImageGeometry.isScannerResolution(exif.ppiX));
    return prefersExif ? exif : tags;
  }

  /**
   * Converts {@code resolution} to ppi; {@code unit} is 1 for per inch and 2 for per centimetre.
   * Returns 0 for other units.
   */
  public static double toPpi(int resolution, int unit) {
    return unit == 1 ? resolution : unit == 2 ? resolution * ImageGeometry.CM_PER_INCH : 0;
  }

  /** Returns the value of element {@code name} in ImageIO's format-neutral metadata tree. */
  private static String readStandardTag(IIOMetadata metadata, String name, String defaultValue) {
    Element tree = (Element) metadata.getAsTree(IIOMetadataFormatImpl.standardMetadataFormatName);
    Element tag = (Element) tree.getElementsByTagName(name).item(0);
    return tag == null ? defaultValue : tag.getAttribute("value");
  }

  private static ResolutionTags readStandardMetadata(IIOMetadata metadata) {
    return new ResolutionTags(
        MM_PER_INCH
            / Double.parseDouble(readStandardTag(metadata, "HorizontalPixelSize", "Infinity")),
        MM_PER_INCH
            / Double.parseDouble(readStandardTag(metadata, "VerticalPixelSize", "Infinity")));
  }

  /**
   * The JDK rejects a JPEG's metadata for faults that leave it usable, such as Exif before JFIF.
   */
  private static ResolutionTags readJfif(byte[] file) {
    return ExifTags.findSegment(file, "JFIF\0")
        .map(ByteBuffer::wrap)
        .map(
            jfif ->
                new ResolutionTags(
                    toPpi(jfif.getChar(3), jfif.get(2)), toPpi(jfif.getChar(5), jfif.get(2))))
        .orElse(NONE);
  }

  /** JDK 17 reports every BMP's pixel size as 0. */
  private static ResolutionTags readBmpHeader(ByteBuffer file) {
    if (file.getInt(BMP_HEADER_SIZE_OFFSET) < BMP_MIN_TAGGED_HEADER_BYTES) {
      return NONE;
    }
    return new ResolutionTags(
        file.getInt(BMP_RESOLUTION_OFFSET) * MM_PER_INCH / 1000,
        file.getInt(BMP_RESOLUTION_OFFSET + Integer.BYTES) * MM_PER_INCH / 1000);
  }
}
