package org.synfp.encoding.standard;

import java.nio.ByteBuffer;
import org.synfp.api.GreyImage;
import org.synfp.encoding.image.DecodedImage;
import org.synfp.encoding.image.FileSignature;
import org.synfp.encoding.image.ImageDecoder;
import org.synfp.encoding.image.ImageEncoder;
import org.synfp.encoding.image.ImageGeometry;
import org.synfp.encoding.image.InvalidInputException;
import org.synfp.encoding.image.RawPixels;
import org.synfp.encoding.record.Compression;

/**
 * An encoded image inside a container, with the size and resolution that the container declares.
 */
record EmbeddedImage(
    ByteBuffer data, Coding coding, int width, int height, int depth, double ppiX, double ppiY) {
  enum Coding {
    RAW,
    /** WSQ, JPEG, JPEG 2000 or PNG, identified by the signature of the data. */
    FILE
  }

  static byte[] encode(GreyImage image, Compression compression) {
    return switch (compression.getContainerCodec()) {
      case NONE -> image.pixels();
      case WSQ -> ImageEncoder.encodeWsq(image, compression.bitRate());
      case JP2 -> ImageEncoder.encodeJp2(image, compression.bitRate());
    };
  }

  EmbeddedImage withData(ByteBuffer newData) {
    return new EmbeddedImage(newData, coding, width, height, depth, ppiX, ppiY);
  }

  /** Decodes the data. Its own signature and size take precedence over the container's fields. */
  DecodedImage decode() {
    byte[] bytes = copyData();
    DecodedImage decoded =
        isRaw(bytes)
            ? new DecodedImage(RawPixels.decode(bytes, width, height, depth), 0, 0)
            : ImageDecoder.decode(bytes);
    return usesContainerResolution(decoded.header())
        ? new DecodedImage(decoded.pixels(), ppiX, ppiY)
        : decoded;
  }

  /** Returns the header of what {@link #decode} returns, without decoding pixels. */
  DecodedImage.Header readHeader() {
    byte[] bytes = copyData();
    DecodedImage.Header dataHeader =
        isRaw(bytes)
            ? new DecodedImage.Header(width, height, 0, 0)
            : ImageDecoder.readHeader(bytes);
    return usesContainerResolution(dataHeader)
        ? new DecodedImage.Header(dataHeader.width(), dataHeader.height(), ppiX, ppiY)
        : dataHeader;
  }

  /** A container's screen resolution or aspect ratio does not override a scanner's in the data. */
  private boolean usesContainerResolution(DecodedImage.Header dataHeader) {
    return ImageGeometry.isScannerResolution(ppiX)
        || (ppiX > 0 && !ImageGeometry.isScannerResolution(dataHeader.ppiX()));
  }

  private boolean isRaw(byte[] bytes) {
    boolean hasSignature = FileSignature.detect(bytes) != FileSignature.UNKNOWN;
    boolean hasRawLength =
        RawPixels.listLengths(width, height, depth).anyMatch(length -> length == bytes.length);
    if (coding == Coding.RAW) {
      return hasRawLength || !hasSignature;
    }
    if (!hasSignature && !hasRawLength) {
      throw new InvalidInputException("its compressed image is not WSQ, JPEG, JPEG 2000 or PNG");
    }
    return !hasSignature;
  }

  private byte[] copyData() {
    byte[] bytes = new byte[data.remaining()];
    data.duplicate().get(bytes);
    return bytes;
  }
}
