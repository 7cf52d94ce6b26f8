package org.synfp.encoding.record;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The compression settings for writing images. Start from {@link #DEFAULT} or {@link #of}.
 *
 * <pre>{@code
 * Format.FIR.encode(views, Compression.of(Compression.Codec.JP2)); // lossless
 * Format.FIR.encode(views, Compression.of(Compression.Codec.JP2).withBitRate(0.6)); // lossy
 * }</pre>
 *
 * @param codec the codec inside a container; if empty, WSQ if {@code bitRate} is present, otherwise
 *     uncompressed
 * @param bitRate bits per pixel; if empty, WSQ uses 0.75 and JPEG 2000 is lossless
 */
public record Compression(Optional<Codec> codec, OptionalDouble bitRate) {
  /** Uncompressed containers, lossless JPEG 2000 files, and WSQ files at 0.75 bits per pixel. */
  public static final Compression DEFAULT =
      new Compression(Optional.empty(), OptionalDouble.empty());

  private static final double MIN_BIT_RATE = 0.1;
  private static final double MAX_BIT_RATE = 8;

  /** The codec of the images in an ISO 19794-4 record or an ANSI/NIST-ITL transaction. */
  public enum Codec {
    /** Uncompressed pixels. */
    NONE,
    /** The FBI's wavelet compression, which is always lossy. */
    WSQ,
    /** JPEG 2000: lossless without a bit rate, and lossy with one. */
    JP2;

    /**
     * Returns the codec named by {@code label}, ignoring case.
     *
     * @throws IllegalArgumentException if {@code label} is unknown; the message lists the valid
     *     labels
     */
    public static Codec parse(String label) {
      return Arrays.stream(values())
          .filter(codec -> codec.name().equalsIgnoreCase(label.strip()))
          .findFirst()
          .orElseThrow(
              () ->
                  new IllegalArgumentException(
                      "unknown compression '" + label + "'; known: none, wsq, jp2"));
    }

    /** The label that commands and recipes use. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * Throws {@link IllegalArgumentException} if {@code bitRate} is out of range, or is combined with
   * {@link Codec#NONE}.
   */
  public Compression {
    if (bitRate.isPresent()) {
      double rate = bitRate.getAsDouble();
      if (!(rate >= MIN_BIT_RATE && rate <= MAX_BIT_RATE)) {
        throw new IllegalArgumentException("the bit rate must be from 0.1 to 8, not " + rate);
      }
      if (codec.equals(Optional.of(Codec.NONE))) {
        throw new IllegalArgumentException("a bit rate requires compression wsq or jp2, not none");
      }
    }
  }

  /** Returns the compression of a container with {@code codec} and no bit rate. */
  public static Compression of(Codec codec) {
    return DEFAULT.withCodec(codec);
  }

  /** Sets the codec inside a container. */
  public Compression withCodec(Codec newCodec) {
    return new Compression(Optional.of(newCodec), bitRate);
  }

  /** Sets the bits per pixel, from 0.1 to 8. */
  public Compression withBitRate(double bitsPerPixel) {
    return new Compression(codec, OptionalDouble.of(bitsPerPixel));
  }

  /** Returns the codec of the images in a container: {@code codec}, or else its default. */
  public Codec getContainerCodec() {
    return codec.orElse(bitRate.isPresent() ? Codec.WSQ : Codec.NONE);
  }

  /** Whether the images in a container lose information. */
  public boolean isLossy() {
    return bitRate.isPresent() || getContainerCodec() == Codec.WSQ;
  }
}
