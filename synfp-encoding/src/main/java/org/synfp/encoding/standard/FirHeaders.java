package org.synfp.encoding.standard;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.synfp.encoding.image.InputLimits;
import org.synfp.encoding.image.RawPixels;
import org.synfp.encoding.image.ResolutionTags;
import org.synfp.encoding.record.ImpressionType;
import org.synfp.encoding.standard.EmbeddedImage.Coding;

/** Parses the headers of ISO/IEC 19794-4:2011, of its 2005 version, and of ANSI INCITS 381-2004. */
final class FirHeaders {
  private static final int VERSION_OFFSET = 4;
  private static final int GENERAL_HEADER_BYTES_2005 = 32;
  private static final int VIEW_HEADER_BYTES_2005 = 14;
  private static final int CONTACTLESS_2005 = 9;
  private static final int DATE_AND_DEVICE_BYTES = 14;
  private static final int CERTIFICATE_BYTES = 3;
  private static final int MAX_POSITION = 86;
  private static final int MAX_IMPRESSION_TYPE = 42;

  /** ANSI INCITS 381 is the 2005 version with a product identifier after the record length. */
  private static final int PRODUCT_IDENTIFIER_BYTES = 4;

  /**
   * The header of the view at {@code offset}.
   *
   * @param image the image's fields, with no data
   */
  record ViewHeader(
      int offset,
      long length,
      int imageOffset,
      long imageLength,
      EmbeddedImage image,
      FingerView metadata) {
    boolean isPlausible() {
      return image.width() > 0
          && image.height() > 0
          && (long) image.width() * image.height() <= InputLimits.MAX_PIXELS
          && image.depth() > 0
          && image.depth() <= RawPixels.MAX_DEPTH
          && metadata.position() <= MAX_POSITION
          && metadata.impressionType().code() <= MAX_IMPRESSION_TYPE;
    }
  }

  private final ByteBuffer file;
  private final boolean is2011;
  private final int firstViewOffset;

  FirHeaders(ByteBuffer file) {
    this.file = file;
    String version = ISO_8859_1.decode(file.slice(VERSION_OFFSET, 3)).toString();
    if (!version.matches("[0 ][12]0")) {
      throw new IllegalArgumentException(
          "the finger image record's version is neither 010 (2005) nor 020 (2011)");
    }
    is2011 = version.charAt(1) == '2';
    if (is2011) {
      firstViewOffset = FirEncoder.HEADER_BYTES;
    } else {
      // These are ANSI's scale unit and pixel depth; ISO has a resolution and a length's top byte.
      boolean isAnsi = (file.get(23) == 1 || file.get(23) == 2) && file.get(32) > 0;
      firstViewOffset = GENERAL_HEADER_BYTES_2005 + (isAnsi ? PRODUCT_IDENTIFIER_BYTES : 0);
    }
  }

  int getFirstViewOffset() {
    return firstViewOffset;
  }

  long getRecordLength() {
    return Integer.toUnsignedLong(file.getInt(is2011 ? 8 : 10));
  }

  /** The 2005 version counts fingers, each of which can have several views. */
  int getViewCount() {
    return is2011 ? file.getChar(12) : Byte.toUnsignedInt(file.get(firstViewOffset - 14));
  }

  /** Returns the header at {@code offset}, if the bytes there are a plausible one. */
  Optional<ViewHeader> findView(int offset) {
    try {
      return Optional.of(readView(offset)).filter(ViewHeader::isPlausible);
    } catch (BufferUnderflowException | IndexOutOfBoundsException e) {
      return Optional.empty();
    }
  }

  ViewHeader readView(int offset) {
    if (!is2011) {
      return readView2005(offset);
    }
    boolean isCertified = file.get(14) != 0;
    ViewHeader view = readView2011(offset, isCertified);
    // Some programs set the certification flag and write no certification blocks.
    return view.isPlausible() || !isCertified ? view : readView2011(offset, false);
  }

  private ViewHeader readView2005(int offset) {
    ByteBuffer generalHeader = file.slice(firstViewOffset - 13, 11); // From the scale unit on.
    ByteBuffer in = file.duplicate().position(offset);
    long length = Integer.toUnsignedLong(in.getInt());
    FingerView metadata = FingerView.EMPTY.withPosition(readByte(in));
    in.getChar(); // The count of views, and the view's number.
    metadata = metadata.withQualityCode(readByte(in)).withAdditionalFields(true);
    int type = readByte(in);
    metadata =
        metadata.withImpressionType(
            type == CONTACTLESS_2005 ? ImpressionType.CONTACTLESS : new ImpressionType(type));
    EmbeddedImage image = readImageFields(generalHeader, in.getChar(), in.getChar());
    in.get(); // Reserved.
    return new ViewHeader(
        offset, length, in.position(), length - VIEW_HEADER_BYTES_2005, image, metadata);
  }

  private ViewHeader readView2011(int offset, boolean isCertified) {
    ByteBuffer in = file.duplicate().position(offset);
    long length = Integer.toUnsignedLong(in.getInt());
    readSlice(in, DATE_AND_DEVICE_BYTES);
    FingerView metadata = FingerView.EMPTY.withAdditionalFields(true);
    ByteBuffer qualityBlocks = readSlice(in, FirEncoder.QUALITY_BLOCK_BYTES * readByte(in));
    readSlice(in, isCertified ? CERTIFICATE_BYTES * readByte(in) : 0);
    metadata = metadata.withPosition(readByte(in));
    in.get(); // The view's number.
    ByteBuffer scaleAndCoding = readSlice(in, 11);
    metadata = metadata.withImpressionType(new ImpressionType(readByte(in)));
    EmbeddedImage image = readImageFields(scaleAndCoding, in.getChar(), in.getChar());
    long imageLength = Integer.toUnsignedLong(in.getInt());
    metadata = addQuality(metadata, qualityBlocks, readComment(in.position() + imageLength));
    return new ViewHeader(offset, length, in.position(), imageLength, image, metadata);
  }

  /**
   * Adds the first measured score of {@code blocks} and its algorithm, or else the last block's.
   */
  private static FingerView addQuality(FingerView metadata, ByteBuffer blocks, String comment) {
    FingerView result = metadata;
    while (blocks.hasRemaining() && result.fingerQuality().isEmpty()) {
      int score = readByte(blocks);
      result =
          result
              .withQualityCode(score)
              .withQualityAlgorithm(
                  QualityLabels.decodeAlgorithm(
                      score, blocks.getChar(), blocks.getChar(), comment));
    }
    return result;
  }

  /**
   * Returns the text of the comment block at {@code offset}, or an empty string if there is none.
   */
  private String readComment(long offset) {
    if (offset + FirEncoder.BLOCK_HEADER_BYTES > file.limit()) {
      return "";
    }
    ByteBuffer in = file.duplicate().position((int) offset);
    boolean isComment = in.getChar() == FirEncoder.COMMENT_BLOCK_TYPE;
    int length = in.getChar() - FirEncoder.BLOCK_HEADER_BYTES;
    return isComment && length > 0 && length <= in.remaining()
        ? ISO_8859_1.decode(readSlice(in, length)).toString()
        : "";
  }

  /** Reads the fields from the scale unit to the compression code, which all versions share. */
  private static EmbeddedImage readImageFields(ByteBuffer in, int width, int height) {
    int unit = in.get();
    in.getInt(); // The scanner's resolutions, which precede the image's.
    double ppiX = ResolutionTags.toPpi(in.getChar(), unit);
    double ppiY = ResolutionTags.toPpi(in.getChar(), unit);
    int depth = readByte(in);
    Coding coding = readByte(in) <= 1 ? Coding.RAW : Coding.FILE;
    return new EmbeddedImage(ByteBuffer.allocate(0), coding, width, height, depth, ppiX, ppiY);
  }

  private static int readByte(ByteBuffer in) {
    return Byte.toUnsignedInt(in.get());
  }

  private static ByteBuffer readSlice(ByteBuffer in, int length) {
    ByteBuffer slice = in.slice(in.position(), length);
    in.position(in.position() + length);
    return slice;
  }
}
