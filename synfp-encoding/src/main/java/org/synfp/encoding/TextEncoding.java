package org.synfp.encoding;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Pattern;
import org.synfp.encoding.image.FileSignature;
import org.synfp.encoding.image.InvalidInputException;

/** Decodes a binary file that was saved as Base64 or hexadecimal text. */
final class TextEncoding {
  /** Byte order marks, the zero bytes of UTF-16, quotes, and a data URI's prefix. */
  private static final Pattern WRAPPER =
      Pattern.compile("^[\\xef\\xbb\\xbf\\xfe\\xff]+|[\\x00\"']|data:[\\w/+.-]*;base64,");

  private static final Pattern HEX_SEPARATOR = Pattern.compile("0[xX]|\\\\x|[\\s,:{}\\[\\]-]");
  private static final Pattern HEX = Pattern.compile("\\p{XDigit}*+");
  private static final Pattern WHITESPACE = Pattern.compile("\\s");

  /** A multiple of 4 that is within the first {@link FileSignature#LENGTH} bytes of any layout. */
  private static final int SIGNATURE_CHARACTERS = 32;

  private TextEncoding() {}

  /** Returns the type of the file that text with this beginning encodes. */
  static FileSignature detectContent(byte[] bytes) {
    String text = unwrap(Arrays.copyOf(bytes, Math.min(bytes.length, FileSignature.LENGTH)));
    return parse(text, SIGNATURE_CHARACTERS)
        .map(FileSignature::detect)
        .orElse(FileSignature.UNKNOWN);
  }

  /** Decodes text for which {@link #detectContent} finds a type. */
  static byte[] decode(byte[] bytes) {
    String text = unwrap(bytes);
    String prefix = text.substring(0, Math.min(text.length(), 12));
    long recordCount = text.lines().filter(line -> line.strip().startsWith(prefix)).count();
    if (recordCount > 1) {
      throw new InvalidInputException(
          "contains " + recordCount + " records as text; save each as its own file");
    }
    return parse(text, Integer.MAX_VALUE)
        .orElseThrow(
            () ->
                new InvalidInputException(
                    "its Base64 or hexadecimal text is truncated or corrupt"));
  }

  private static String unwrap(byte[] bytes) {
    return WRAPPER.matcher(new String(bytes, ISO_8859_1)).replaceAll("").strip();
  }

  private static Optional<byte[]> parse(String text, int maxCharacters) {
    String hex = truncate(HEX_SEPARATOR.matcher(text).replaceAll(""), maxCharacters);
    try {
      if (HEX.matcher(hex).matches()) {
        return Optional.of(HexFormat.of().parseHex(hex));
      }
      String base64 = truncate(WHITESPACE.matcher(text).replaceAll(""), maxCharacters);
      return Optional.of(Base64.getDecoder().decode(base64.replace('-', '+').replace('_', '/')));
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  private static String truncate(String text, int maxLength) {
    return text.substring(0, Math.min(text.length(), maxLength));
  }
}
