package org.synfp.encoding;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import org.synfp.api.GreyImage;
import org.synfp.api.Template;
import org.synfp.encoding.codec.PngEncoder;
import org.synfp.encoding.image.ImageEncoder;
import org.synfp.encoding.naming.FileNames;
import org.synfp.encoding.record.Compression;
import org.synfp.encoding.standard.An2Encoder;
import org.synfp.encoding.standard.FingerView;
import org.synfp.encoding.standard.FirEncoder;
import org.synfp.encoding.standard.FmrEncoder;
import org.synfp.encoding.standard.TemplateJson;
import org.synfp.encoding.standard.XytCodec;

/**
 * A file format for prints. {@link PrintReader} reads all of them, and all except {@link #MIN} can
 * be written. Template formats are declared in descending order of precision.
 */
public enum Format {
  /** 8-bit grey PNG. */
  PNG("png", "png"),
  /** Uncompressed 8-bit grey TIFF. */
  TIFF("tif", "tif tiff"),
  /** BMP with a grey palette. */
  BMP("bmp", "bmp"),
  /** Grey JPEG of quality 95. */
  JPEG("jpg", "jpg jpeg"),
  /** Binary PGM, which holds no resolution. */
  PGM("pgm", "pgm"),
  /** One byte per pixel, row by row from the top, with no header. */
  RAW("raw", "raw gray grey"),
  /** The FBI's wavelet compression, by default at 0.75 bits per pixel. */
  WSQ("wsq", "wsq"),
  /** A JPEG 2000 file: lossless, or lossy with a bit rate. */
  JP2("jp2", "jp2"),
  /** A bare JPEG 2000 codestream, which holds no resolution. */
  J2K("j2k", "j2k j2c jpc"),
  /** An ISO/IEC 19794-4:2011 finger image record. */
  FIR("fir", "fir"),
  /** An ANSI/NIST-ITL transaction, with images as Type-14 and minutiae as Type-9. */
  AN2("an2", "an2 an2k eft nist nst"),
  /** Plain JSON in the API's convention, with directions in degrees. */
  JSON("json", "json"),
  /** ISO/IEC 19794-2:2005. */
  ISO_2005("iso", "iso iso2005 ist fmr"),
  /** ISO/IEC 19794-2:2011. */
  ISO_2011("iso2011", "iso2011"),
  /** ANSI INCITS 378-2004. */
  ANSI_2004("ansi", "ansi ansi2004 ansi378"),
  /** ANSI INCITS 378-2009. */
  ANSI_2009("ansi2009", "ansi2009"),
  /** The minutiae list that mindtct writes along with its {@code .xyt} file. Read-only. */
  MIN("min", "min"),
  /** mindtct's default: y from the bottom, and degrees opposite to the ISO direction. */
  XYT("xyt", "xyt"),
  /** As {@code mindtct -m1} writes: y from the top, and the ISO direction in steps of 2 degrees. */
  XYT_M1("xyt-m1", "xyt");

  private final String label;
  private final String extensions;

  Format(String label, String extensions) {
    this.label = label;
    this.extensions = extensions;
  }

  /**
   * Returns the format whose label or extension is {@code name}, ignoring case.
   *
   * @throws IllegalArgumentException if {@code name} is unknown; the message lists the valid labels
   */
  public static Format named(String name) {
    String normalizedName = name.strip().toLowerCase(Locale.ROOT);
    return Arrays.stream(values())
        .filter(
            format ->
                format.label.equals(normalizedName)
                    || format.getExtensions().contains(normalizedName))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "unknown format '%s'; known: %s"
                        .formatted(
                            name,
                            Arrays.stream(values())
                                .map(Format::toString)
                                .collect(Collectors.joining(", ")))));
  }

  /** Returns the format that matches the extension of {@code file}, ignoring case. */
  public static Optional<Format> of(Path file) {
    String extension = FileNames.getExtension(file);
    return Arrays.stream(values()).filter(f -> f.getExtensions().contains(extension)).findFirst();
  }

  /** The default file extension, without the dot. */
  public String extension() {
    return getExtensions().get(0);
  }

  /** Whether it holds images. */
  public boolean holdsImages() {
    return compareTo(AN2) <= 0;
  }

  /** Whether it holds minutiae. */
  public boolean holdsMinutiae() {
    return compareTo(AN2) >= 0;
  }

  /** Whether one file can hold several fingers, each with its position. */
  public boolean holdsSeveral() {
    return isContainer() || isMinutiaeRecord();
  }

  /** Whether it has fields for the finger position, the impression type and the finger quality. */
  boolean holdsMetadata() {
    return holdsSeveral() || this == JSON;
  }

  boolean isXyt() {
    return this == XYT || this == XYT_M1;
  }

  boolean isContainer() {
    return this == FIR || this == AN2;
  }

  boolean supportsBitRate() {
    return this == WSQ || this == JP2 || this == J2K || isContainer();
  }

  /** Returns {@code compression} without the settings that this format does not use. */
  Compression retainSupported(Compression compression) {
    return new Compression(
        compression.codec().filter(codec -> isContainer()),
        supportsBitRate() ? compression.bitRate() : OptionalDouble.empty());
  }

  /**
   * Checks that {@code formats} can be written to the same directory.
   *
   * @throws IllegalArgumentException if one is read-only, or two have the same extension
   */
  public static void checkWritable(List<Format> formats) {
    if (formats.contains(MIN)) {
      throw new IllegalArgumentException("min files are read, but not written");
    }
    if (formats.stream().map(Format::extension).distinct().count() < formats.size()) {
      throw new IllegalArgumentException("two of " + formats + " would be written to one file");
    }
  }

  boolean isMinutiaeRecord() {
    return compareTo(ISO_2005) >= 0 && compareTo(ANSI_2009) <= 0;
  }

  /**
   * Checks that this format uses every setting of {@code compression}.
   *
   * @throws IllegalArgumentException naming the setting that it does not use
   */
  public void checkCompression(Compression compression) {
    if (compression.codec().isPresent() && !isContainer()) {
      throw new IllegalArgumentException("a compression is for fir and an2, not " + this);
    }
    if (compression.bitRate().isPresent() && !supportsBitRate()) {
      throw new IllegalArgumentException(
          "a bit rate is for wsq, jp2, j2k, fir and an2, not " + this);
    }
  }

  /** Encodes one image; see {@link #encode(List, Compression)}. */
  public byte[] encode(GreyImage image) {
    return encode(List.of(FingerRepresentation.of(image)), Compression.DEFAULT);
  }

  /** Encodes one template; see {@link #encode(List, Compression)}. */
  public byte[] encode(Template template) {
    return encode(List.of(FingerRepresentation.of(template)), Compression.DEFAULT);
  }

  /**
   * Encodes the content of {@code views} that this format supports.
   *
   * @throws IllegalArgumentException if the number of views or minutiae exceeds the format's limit,
   *     a view lacks the image or template that the format requires, or the format does not use a
   *     setting of {@code compression}
   */
  public byte[] encode(List<FingerRepresentation> views, Compression compression) {
    return encodeViews(views.stream().map(FingerRepresentation::toView).toList(), compression);
  }

  byte[] encodeViews(List<FingerView> views, Compression compression) {
    checkWritable(List.of(this));
    checkCompression(compression);
    if (views.isEmpty() || (views.size() > 1 && !holdsSeveral())) {
      throw new IllegalArgumentException(this + " cannot store " + views.size() + " prints");
    }
    FingerView first = views.get(0);
    return switch (this) {
      case PNG -> PngEncoder.encode(first.requireImage());
      case TIFF -> ImageEncoder.encodeTiff(first.requireImage());
      case BMP -> ImageEncoder.encodeBmp(first.requireImage());
      case JPEG -> ImageEncoder.encodeJpeg(first.requireImage());
      case PGM -> ImageEncoder.encodePgm(first.requireImage());
      case RAW -> first.requireImage().pixels();
      case WSQ -> ImageEncoder.encodeWsq(first.requireImage(), compression.bitRate());
      case JP2 -> ImageEncoder.encodeJp2(first.requireImage(), compression.bitRate());
      case J2K -> ImageEncoder.encodeJ2k(first.requireImage(), compression.bitRate());
      case FIR -> FirEncoder.encode(views, compression);
      case AN2 -> An2Encoder.encode(views, compression);
      case JSON -> TemplateJson.encode(first).getBytes(UTF_8);
      case ISO_2005 -> FmrEncoder.encodeIso2005(views);
      case ISO_2011 -> FmrEncoder.encodeIso2011(views);
      case ANSI_2004 -> FmrEncoder.encodeAnsi2004(views);
      case ANSI_2009 -> FmrEncoder.encodeAnsi2009(views);
      default -> getXytCodec().encode(first).getBytes(UTF_8);
    };
  }

  /** The label that commands and recipes use, such as {@code iso2011}. */
  @Override
  public String toString() {
    return label;
  }

  XytCodec getXytCodec() {
    return this == XYT_M1 ? XytCodec.M1 : XytCodec.DEFAULT;
  }

  private List<String> getExtensions() {
    return List.of(extensions.split(" "));
  }
}
