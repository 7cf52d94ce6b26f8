package org.synfp.encoding.standard;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The Type-2 record of an ANSI/NIST-ITL transaction, which describes the subject. Each agency
 * defines its own fields, so they are copied without being interpreted. Values are the stored bytes
 * as ISO 8859-1 text.
 *
 * @param fields the Type-2 fields after the IDC
 * @param headerFields the Type-1 fields that name their domain and character set
 */
record Type2Record(Map<Integer, String> fields, Map<Integer, String> headerFields) {
  private static final int SUBJECT = 3;
  private static final int DOMAIN = 13;
  private static final int CHARACTER_SETS = 15;
  private static final Pattern ESCAPED_CHARACTERS = Pattern.compile("%|\\P{Print}+");
  private static final HexFormat PERCENT_ENCODING = HexFormat.of().withPrefix("%").withUpperCase();

  /**
   * Returns a record with {@code subject} in field 2.003. Characters other than printable ASCII are
   * percent-encoded as UTF-8, since NBIS rejects a transaction that declares another character set.
   */
  static Type2Record ofSubject(String subject) {
    if (subject.isEmpty()) {
      throw new IllegalArgumentException("the subject must not be empty");
    }
    String stored =
        ESCAPED_CHARACTERS
            .matcher(subject)
            .replaceAll(m -> PERCENT_ENCODING.formatHex(m.group().getBytes(UTF_8)));
    return new Type2Record(Map.of(SUBJECT, stored), Map.of());
  }

  /** Returns the fields of {@code record}, unless it has only its length and IDC. */
  static Optional<Type2Record> read(TaggedRecord record, TaggedRecord header) {
    Map<Integer, String> fields = record.copyFields(field -> field > TaggedRecord.IDC);
    Map<Integer, String> headerFields =
        header.copyFields(field -> field == DOMAIN || field == CHARACTER_SETS);
    return fields.isEmpty() ? Optional.empty() : Optional.of(new Type2Record(fields, headerFields));
  }
}
