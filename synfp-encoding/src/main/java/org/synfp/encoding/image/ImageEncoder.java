package org.synfp.encoding.image;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.RESOLUTION_UNIT_INCH;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.TAG_RESOLUTION_UNIT;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.TAG_X_RESOLUTION;
import static javax.imageio.plugins.tiff.BaselineTIFFTagSet.TAG_Y_RESOLUTION;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.plugins.tiff.BaselineTIFFTagSet;
import javax.imageio.plugins.tiff.TIFFDirectory;
import javax.imageio.plugins.tiff.TIFFField;
import javax.imageio.plugins.tiff.TIFFTag;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.synfp.api.GreyImage;
import org.synfp.encoding.codec.Jpeg2000Encoder;
import org.synfp.encoding.codec.WsqCodec;
import org.w3c.dom.Element;

/** Encodes images with their resolution, which ImageIO omits by default. */
public final class ImageEncoder {
  private static final float JPEG_QUALITY = 0.95f;
  private static final double DEFAULT_WSQ_BIT_RATE = 0.75;
  private static final int MAX_SIDE_LENGTH = 65_535;

  private interface MetadataCustomizer {
    IIOMetadata customize(IIOMetadata defaults, ImageWriteParam writeParam) throws IOException;
  }

  private ImageEncoder() {}

  public static byte[] encodeTiff(GreyImage image) {
    return writeWithImageIo(
        "tiff",
        toBufferedImage(image),
        (defaults, writeParam) -> {
          BaselineTIFFTagSet tags = BaselineTIFFTagSet.getInstance();
          TIFFDirectory directory = TIFFDirectory.createFromMetadata(defaults);
          long[][] ppi = {{image.ppi(), 1}};
          for (int axis : new int[] {TAG_X_RESOLUTION, TAG_Y_RESOLUTION}) {
            directory.addTIFFField(new TIFFField(tags.getTag(axis), TIFFTag.TIFF_RATIONAL, 1, ppi));
          }
          directory.addTIFFField(
              new TIFFField(tags.getTag(TAG_RESOLUTION_UNIT), RESOLUTION_UNIT_INCH));
          writeParam.setCompressionMode(ImageWriteParam.MODE_DISABLED);
          return directory.getAsMetadata();
        });
  }

  public static byte[] encodeJpeg(GreyImage image) {
    return writeWithImageIo(
        "jpeg",
        toBufferedImage(image),
        (defaults, writeParam) -> {
          String treeName = defaults.getNativeMetadataFormatName();
          Element tree = (Element) defaults.getAsTree(treeName);
          Element jfif = (Element) tree.getElementsByTagName("app0JFIF").item(0);
          jfif.setAttribute("resUnits", "1"); // Inches.
          jfif.setAttribute("Xdensity", Integer.toString(image.ppi()));
          jfif.setAttribute("Ydensity", Integer.toString(image.ppi()));
          defaults.setFromTree(treeName, tree);
          writeParam.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
          writeParam.setCompressionQuality(JPEG_QUALITY);
          return defaults;
        });
  }

  /** ImageIO's BMP metadata is read-only, so the resolution is patched into the encoded header. */
  public static byte[] encodeBmp(GreyImage image) {
    int pixelsPerMetre = (int) Math.round(100 * image.ppi() / ImageGeometry.CM_PER_INCH);
    return ByteBuffer.wrap(
            writeWithImageIo("bmp", toBufferedImage(image), (defaults, writeParam) -> defaults))
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(ResolutionTags.BMP_RESOLUTION_OFFSET, pixelsPerMetre)
        .putInt(ResolutionTags.BMP_RESOLUTION_OFFSET + 4, pixelsPerMetre)
        .array();
  }

  /** Does not use the PNM plug-in, so that the output does not depend on its version. */
  public static byte[] encodePgm(GreyImage image) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    String header = "P5\n" + image.width() + " " + image.height() + "\n255\n";
    out.writeBytes(header.getBytes(US_ASCII));
    out.writeBytes(image.pixels());
    return out.toByteArray();
  }

  public static byte[] encodeWsq(GreyImage image, OptionalDouble bitRate) {
    checkDimensions(image, WsqCodec.MIN_SIDE_LENGTH, "wsq");
    return WsqCodec.encode(image, bitRate.orElse(DEFAULT_WSQ_BIT_RATE));
  }

  public static byte[] encodeJp2(GreyImage image, OptionalDouble bitRate) {
    return Jp2Boxes.wrap(encodeJ2k(image, bitRate), image);
  }

  public static byte[] encodeJ2k(GreyImage image, OptionalDouble bitRate) {
    return Jpeg2000Encoder.encode(toBufferedImage(image), bitRate);
  }

  public static void checkDimensions(GreyImage image, int minSideLength, String formatName) {
    if (Math.min(image.width(), image.height()) < minSideLength
        || Math.max(image.width(), image.height()) > MAX_SIDE_LENGTH) {
      throw new IllegalArgumentException(
          "%s requires a width and height from %s to %s pixels, not %sx%s"
              .formatted(
                  formatName, minSideLength, MAX_SIDE_LENGTH, image.width(), image.height()));
    }
  }

  public static byte[] encodeColourPng(BufferedImage image) {
    return writeWithImageIo("png", image, (defaults, writeParam) -> defaults);
  }

  private static BufferedImage toBufferedImage(GreyImage image) {
    BufferedImage copy =
        new BufferedImage(image.width(), image.height(), BufferedImage.TYPE_BYTE_GRAY);
    copy.getRaster().setDataElements(0, 0, image.width(), image.height(), image.pixels());
    return copy;
  }

  private static byte[] writeWithImageIo(
      String formatName, BufferedImage image, MetadataCustomizer customizer) {
    ImageWriter writer = findJdkWriter(formatName);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      ImageWriteParam writeParam = writer.getDefaultWriteParam();
      IIOMetadata defaults =
          writer.getDefaultImageMetadata(new ImageTypeSpecifier(image), writeParam);
      writer.setOutput(out);
      writer.write(
          null, new IIOImage(image, null, customizer.customize(defaults, writeParam)), writeParam);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      writer.dispose();
    }
    return bytes.toByteArray();
  }

  /** A plug-in on the class path must not change a dataset's bytes. */
  private static ImageWriter findJdkWriter(String formatName) {
    List<ImageWriter> writers = new ArrayList<>();
    ImageIO.getImageWritersByFormatName(formatName).forEachRemaining(writers::add);
    return writers.stream()
        .filter(writer -> writer.getClass().getModule() == ImageIO.class.getModule())
        .findFirst()
        .orElseThrow();
  }
}
