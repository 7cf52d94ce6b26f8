package org.synfp.encoding.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.regex.Pattern;

/** The type of a file, as identified by its first bytes. */
public enum FileSignature {
  MINUTIAE_RECORD("FMR\\x00"),
  IMAGE_RECORD("FIR\\x00"),
  TRANSACTION("1\\.0*1:\\d"),
  PNG("\\x89PNG"),
  TIFF("II[*+]\\x00|MM\\x00[*+]"),
  BMP("BM.{4}\\x00{4}"),
  JPEG("\\xff\\xd8\\xff"),
  WSQ("\\xff\\xa0\\xff"),
  JPEG_2000("\\xffO\\xffQ|\\x00{3}\\x0cjP  "),
  PNM("P[1-6](?:\\s|#[^\\n]*+)++\\d++\\s++\\d|P7\\s++(?:WIDTH|#)"),
  GIF("GIF8[79]a"),
  WEBP("RIFF.{4}WEBP"),
  HEIF(".{4}ftyp(?:hei[cxms]|hev[cx]|m[is]f1)", "HEIC"),
  AVIF(".{4}ftypavi[fs]", "AVIF"),
  JPEG_XL("\\x00{3}\\x0cJXL ", "JPEG XL"),
  JPEG_XR("II\\xbc\\x01", "JPEG XR"),
  PHOTOSHOP("8BPS\\x00", "Photoshop's format"),
  DICOM(".{128}DICM", "DICOM"),
  PATTERN_RECORD("FS[KP]\\x00", "ISO 19794-3 or -8"),
  XML_TRANSACTION(
      "(?:\\xef\\xbb\\xbf)?\\s*+<.*NISTBiometricInformationExchange", "ANSI/NIST-ITL XML"),
  /** An ISO 19794 record of a face or an iris, which is not a print. */
  OTHER_MODALITY("(?:FAC|IIR)\\x00", "a face or iris record"),
  UNKNOWN("");

  /** The number of bytes that {@link #detect} examines. */
  public static final int LENGTH = 512;

  private final String regex;
  private final String unsupportedName;

  FileSignature(String regex) {
    this(regex, "");
  }

  FileSignature(String regex, String unsupportedName) {
    this.regex = regex;
    this.unsupportedName = unsupportedName;
  }

  private static final Pattern[] PATTERNS =
      Arrays.stream(values())
          .map(signature -> Pattern.compile(signature.regex, Pattern.DOTALL))
          .toArray(Pattern[]::new);

  public static FileSignature detect(byte[] bytes) {
    String head = new String(bytes, 0, Math.min(LENGTH, bytes.length), ISO_8859_1);
    int index = 0;
    while (!PATTERNS[index].matcher(head).lookingAt()) {
      index++;
    }
    return values()[index];
  }

  /**
   * Whether it is a record or transaction, whose signature does not occur by chance in raw pixels.
   */
  public boolean isRecord() {
    return compareTo(TRANSACTION) <= 0;
  }

  /** Throws an {@link InvalidInputException} that names the type, if no decoder supports it. */
  public void checkSupported() {
    if (!unsupportedName.isEmpty()) {
      throw new InvalidInputException("is " + unsupportedName + ", which is not read");
    }
  }
}
