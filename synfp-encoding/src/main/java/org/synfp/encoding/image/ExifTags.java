package org.synfp.encoding.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.twelvemonkeys.imageio.metadata.Directory;
import com.twelvemonkeys.imageio.metadata.Entry;
import com.twelvemonkeys.imageio.metadata.tiff.TIFFReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Optional;
import javax.imageio.plugins.tiff.BaselineTIFFTagSet;
import javax.imageio.stream.ImageInputStream;
import org.synfp.encoding.support.MemoryErrors;

/**
 * The tags that ImageIO does not apply, from a TIFF's first directory or from the Exif block of a
 * JPEG, PNG or WebP file.
 *
 * @param maxSample the sample that means white, or {@link GreyLevels#UNSPECIFIED}
 */
record ExifTags(ExifOrientation orientation, ResolutionTags resolution, int maxSample) {
  private static final ExifTags NONE =
      new ExifTags(ExifOrientation.of(1), ResolutionTags.NONE, GreyLevels.UNSPECIFIED);
  private static final String EXIF_PREFIX = "Exif\0\0";
  private static final int JPEG_START_OF_SCAN = 0xffda;
  private static final int PER_INCH = 2;

  static ExifTags read(byte[] file) {
    try {
      Optional<byte[]> block = findBlock(file);
      return block.isPresent() ? parse(block.get()) : NONE;
    } catch (IOException | RuntimeException e) { // Damaged metadata does not affect the pixels.
      MemoryErrors.rethrowIfOutOfMemory(e);
      return NONE;
    }
  }

  private static Optional<byte[]> findBlock(byte[] file) {
    ByteBuffer in = ByteBuffer.wrap(file);
    return switch (FileSignature.detect(file)) {
      case TIFF -> Optional.of(file);
      case JPEG -> findSegment(file, EXIF_PREFIX);
      case PNG -> findChunk(in.position(8), true);
      case WEBP -> findChunk(in.position(12), false);
      default -> Optional.empty();
    };
  }

  /** Returns what follows {@code prefix} in the first JPEG segment that begins with it. */
  static Optional<byte[]> findSegment(byte[] file, String prefix) {
    ByteBuffer jpeg = ByteBuffer.wrap(file);
    for (int offset = 2;
        jpeg.getChar(offset) != JPEG_START_OF_SCAN;
        offset += 2 + jpeg.getChar(offset + 2)) {
      if (hasText(jpeg, offset + 4, prefix)) {
        return Optional.of(copyBlock(jpeg, offset + 4, jpeg.getChar(offset + 2) - 2, prefix));
      }
    }
    return Optional.empty();
  }

  /** A PNG chunk is length, type, data and CRC. A RIFF chunk is type, length and padded data. */
  private static Optional<byte[]> findChunk(ByteBuffer in, boolean isPng) {
    for (int offset = in.position(); offset + 8 <= in.limit(); ) {
      int length = isPng ? in.getInt(offset) : Integer.reverseBytes(in.getInt(offset + 4));
      if (length < 0 || length > in.limit() - offset) {
        break;
      }
      if (isPng ? hasText(in, offset + 4, "eXIf") : hasText(in, offset, "EXIF")) {
        return Optional.of(copyBlock(in, offset + 8, length, EXIF_PREFIX));
      }
      offset += 8 + length + (isPng ? 4 : length % 2);
    }
    return Optional.empty();
  }

  private static byte[] copyBlock(ByteBuffer in, int offset, int length, String prefix) {
    int prefixLength = hasText(in, offset, prefix) ? prefix.length() : 0;
    byte[] block = new byte[length - prefixLength];
    in.get(offset + prefixLength, block);
    return block;
  }

  private static boolean hasText(ByteBuffer in, int offset, String text) {
    return in.slice(offset, text.length()).equals(ISO_8859_1.encode(text));
  }

  private static ExifTags parse(byte[] block) throws IOException {
    try (ImageInputStream in = ImageReaders.openStream(block)) {
      Directory tags = new TIFFReader().read(in);
      int unit = (int) getNumber(tags, BaselineTIFFTagSet.TAG_RESOLUTION_UNIT, PER_INCH);
      double unitsPerInch = ResolutionTags.toPpi(1, unit - 1);
      // A MaxSampleValue that is not 2^n - 1 is a statistic of the image, and not its range.
      int maxSample =
          (int) getNumber(tags, BaselineTIFFTagSet.TAG_MAX_SAMPLE_VALUE, GreyLevels.UNSPECIFIED);
      return new ExifTags(
          ExifOrientation.of((int) getNumber(tags, BaselineTIFFTagSet.TAG_ORIENTATION, 1)),
          new ResolutionTags(
              getNumber(tags, BaselineTIFFTagSet.TAG_X_RESOLUTION, 0) * unitsPerInch,
              getNumber(tags, BaselineTIFFTagSet.TAG_Y_RESOLUTION, 0) * unitsPerInch),
          Integer.bitCount(maxSample + 1) == 1 ? maxSample : GreyLevels.UNSPECIFIED);
    }
  }

  private static double getNumber(Directory tags, int id, double defaultValue) {
    Entry entry = tags.getEntryById(id);
    if (entry == null) {
      return defaultValue;
    }
    Object value = entry.getValue() instanceof int[] values ? values[0] : entry.getValue();
    return value instanceof Number number ? number.doubleValue() : defaultValue;
  }
}
