package org.synfp.encoding;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.synfp.encoding.image.FileSignature;
import org.synfp.encoding.support.Json;

/** Finds the templates and images that a JSON document holds as Base64 or hexadecimal strings. */
final class EmbeddedFiles {
  private static final Pattern STRING_LITERAL = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"");

  /** The Base64 length of a minutiae record's header. */
  private static final int MIN_LENGTH = 32;

  private EmbeddedFiles() {}

  /** Returns the strings in {@code json} for which {@link TextEncoding} finds a type of print. */
  static List<byte[]> findEncodedPrints(String json) throws IOException {
    List<byte[]> encodedPrints = new ArrayList<>();
    Matcher literal = STRING_LITERAL.matcher(json);
    while (literal.find()) {
      if (literal.end() - literal.start() > MIN_LENGTH) {
        byte[] text = Json.read(literal.group(), "a string").asText().getBytes(ISO_8859_1);
        FileSignature signature = TextEncoding.detectContent(text);
        if (signature != FileSignature.UNKNOWN && signature != FileSignature.OTHER_MODALITY) {
          encodedPrints.add(text);
        }
      }
    }
    return encodedPrints;
  }
}
