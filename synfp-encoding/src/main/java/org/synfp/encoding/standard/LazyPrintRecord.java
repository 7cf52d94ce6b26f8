package org.synfp.encoding.standard;

import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.synfp.encoding.image.DecodedImage;
import org.synfp.encoding.image.ImageDecoder;

/**
 * One print in a file, decoded on demand. Like the parsers that create it, it throws {@link
 * IllegalArgumentException} with a message that the reader prefixes with the file's name.
 */
public record LazyPrintRecord(
    FingerView metadata,
    @Nullable Supplier<DecodedImage> imageSupplier,
    @Nullable Supplier<DecodedImage.Header> headerSupplier,
    @Nullable Supplier<FingerView> minutiaeSupplier) {
  /** Returns a print with only an image, whose header is read by decoding it. */
  public static LazyPrintRecord ofImage(FingerView metadata, Supplier<DecodedImage> imageSupplier) {
    return new LazyPrintRecord(metadata, imageSupplier, null, null);
  }

  /** Returns the only print of an image file, whose header is read without decoding the pixels. */
  public static LazyPrintRecord ofImageFile(byte[] bytes) {
    return new LazyPrintRecord(
        FingerView.EMPTY,
        () -> ImageDecoder.decode(bytes),
        () -> ImageDecoder.readHeader(bytes),
        null);
  }

  /** Returns a print with only minutiae. */
  public static LazyPrintRecord ofMinutiae(
      FingerView metadata, Supplier<FingerView> minutiaeSupplier) {
    return new LazyPrintRecord(metadata, null, null, minutiaeSupplier);
  }

  /** Returns a print whose minutiae and metadata are already decoded. */
  public static LazyPrintRecord ofDecoded(FingerView view) {
    return ofMinutiae(view, () -> view);
  }

  /** The ISO position code, or 0 if it is unknown. */
  public int position() {
    return metadata.position();
  }

  public boolean hasImage() {
    return imageSupplier != null;
  }

  public boolean hasMinutiae() {
    return minutiaeSupplier != null;
  }

  public DecodedImage decodeImage() {
    return Objects.requireNonNull(imageSupplier).get();
  }

  public DecodedImage.Header readHeader() {
    return headerSupplier == null ? decodeImage().header() : headerSupplier.get();
  }

  public FingerView decodeMinutiae() {
    return Objects.requireNonNull(minutiaeSupplier).get();
  }
}
