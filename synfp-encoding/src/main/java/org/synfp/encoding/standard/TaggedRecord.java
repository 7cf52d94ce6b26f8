package org.synfp.encoding.standard;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.synfp.encoding.image.InputLimits;
import org.synfp.encoding.record.ImpressionType;
import org.synfp.encoding.support.BoundedFileReader;

/** A record of an ANSI/NIST-ITL transaction in the traditional encoding: numbered text fields. */
public final class TaggedRecord {
  static final String ITEM_SEPARATOR = "\037";
  static final String SUBFIELD_SEPARATOR = "\036";
  static final char RECORD_END = '\034';
  static final int IDC = 2;
  static final int IMPRESSION_TYPE = 3;

  private static final char FIELD_END = '\035';
  private static final int IMAGE_DATA = 999;
  private static final int MAX_FIELD_COUNT = 2000;
  private static final Pattern NUMBER = Pattern.compile("(\\d{1,9})(\\.\\d*)?");

  /** Some programs write field 999 with a number first, and then again with the image. */
  private static final Pattern REPEATED_IMAGE_TAG = Pattern.compile("\\d{0,20}\035\\d{1,2}\\.999:");

  private final int type;
  private final Map<Integer, ByteBuffer> fields = new HashMap<>();

  private TaggedRecord(int type) {
    this.type = type;
  }

  /** Encodes a record: its length field, {@code fields}, and {@code image} unless it is empty. */
  static byte[] encode(int type, SortedMap<Integer, String> fields, byte[] image) {
    StringBuilder text = new StringBuilder();
    fields.forEach(
        (number, value) -> text.append(FIELD_END).append(formatTag(type, number)).append(value));
    text.append(image.length == 0 ? "" : FIELD_END + formatTag(type, IMAGE_DATA));
    int lengthWithoutDigits = formatTag(type, 1).length() + text.length() + image.length + 1;
    // The length counts its own digits.
    int length =
        lengthWithoutDigits + countDigits(lengthWithoutDigits + countDigits(lengthWithoutDigits));

    ByteArrayOutputStream out = new ByteArrayOutputStream(length);
    out.writeBytes((formatTag(type, 1) + length + text).getBytes(ISO_8859_1));
    out.writeBytes(image);
    out.write(RECORD_END);
    return out.toByteArray();
  }

  /**
   * Parses the record from index {@code start} to {@code end} of a transaction. A field ends at the
   * next tag, also if the separator before that tag is missing or repeated.
   *
   * @param text {@code bytes} as ISO 8859-1 text
   */
  static TaggedRecord parse(int type, byte[] bytes, String text, int start, int end) {
    int limit = bytes[end - 1] == RECORD_END || bytes[end - 1] == FIELD_END ? end - 1 : end;
    // Type-2 holds free text, in which only a separator starts a field.
    String unseparatedTag = type == 2 ? "" : "|" + type + "\\.(\\d{3}):";
    Matcher tag =
        Pattern.compile("(?:^|\035)\\s{0,4}\\d{1,2}\\.(\\d{1,9}):" + unseparatedTag)
            .matcher(text)
            .region(start, limit);
    TaggedRecord record = new TaggedRecord(type);
    boolean hasNextField = tag.find();
    while (hasNextField) {
      boolean isSeparated = tag.group(1) != null;
      int number = Integer.parseInt(tag.group(isSeparated ? 1 : 2));
      int valueStart = tag.end();
      boolean isImageData =
          number == IMAGE_DATA
              && !REPEATED_IMAGE_TAG.matcher(text).region(valueStart, limit).lookingAt();
      hasNextField = !isImageData && tag.find();
      int valueEnd = hasNextField ? tag.start() : limit;
      while (!isImageData && valueEnd > valueStart && isSeparator(bytes[valueEnd - 1])) {
        valueEnd--;
      }
      if (valueEnd > valueStart && (isSeparated || !record.hasField(number))) {
        record.fields.put(number, ByteBuffer.wrap(bytes).slice(valueStart, valueEnd - valueStart));
      }
      if (record.fields.size() > MAX_FIELD_COUNT) {
        throw new IllegalArgumentException(
            "its Type-" + type + " record is over the limit of " + MAX_FIELD_COUNT + " fields");
      }
    }
    return record;
  }

  /** An item separator may precede an empty last item, so it does not count. */
  private static boolean isSeparator(byte value) {
    return value == RECORD_END || value == FIELD_END || value == SUBFIELD_SEPARATOR.charAt(0);
  }

  int getType() {
    return type;
  }

  /** Whether the field is present and not empty. */
  boolean hasField(int field) {
    return fields.containsKey(field);
  }

  /** Returns the unsplit values of the fields whose numbers pass {@code filter}. */
  SortedMap<Integer, String> copyFields(IntPredicate filter) {
    SortedMap<Integer, String> copy = new TreeMap<>();
    fields.keySet().stream()
        .filter(filter::test)
        .forEach(field -> copy.put(field, ISO_8859_1.decode(getFieldBytes(field)).toString()));
    return copy;
  }

  ByteBuffer getImageData() {
    return getFieldBytes(IMAGE_DATA);
  }

  boolean hasImage() {
    return hasField(IMAGE_DATA);
  }

  /** Returns the items of each subfield of {@code field}. */
  List<List<String>> getSubfields(int field) {
    return splitField(field, 8);
  }

  /** Returns up to {@code maxItemCount} items of each subfield of an optional field. */
  List<List<String>> findSubfields(int field, int maxItemCount) {
    return hasField(field) ? splitField(field, maxItemCount) : List.of();
  }

  private List<List<String>> splitField(int field, int maxItemCount) {
    ByteBuffer bytes = getFieldBytes(field);
    if (bytes.remaining() > BoundedFileReader.MAX_TEXT_MB << 20) {
      throw createFieldError(
          field, "is over the limit of " + BoundedFileReader.MAX_TEXT_MB + " MB");
    }
    // One more than any limit, so that an oversized field is rejected without being split
    // completely.
    String[] subfields =
        ISO_8859_1.decode(bytes).toString().split(SUBFIELD_SEPARATOR, InputLimits.MAX_MINUTIAE + 1);
    return Arrays.stream(subfields)
        .map(items -> List.of(items.split(ITEM_SEPARATOR, maxItemCount)))
        .toList();
  }

  /** Returns the first item of {@code field}, or an empty string if the field is absent. */
  String getText(int field) {
    return hasField(field) ? getSubfields(field).get(0).get(0).strip() : "";
  }

  int requireInt(int field) {
    return requireInt(field, getSubfields(field).get(0).get(0));
  }

  /**
   * Parses {@code item} of {@code field} as a non-negative integer, and throws if it is not one.
   */
  int requireInt(int field, String item) {
    if (!item.strip().matches("\\d{1,9}")) {
      throw createFieldError(field, "has an item that must be a non-negative integer, but is not");
    }
    return Integer.parseInt(item.strip());
  }

  /** Returns a field's first item as an integer, or {@code defaultValue} if it is not a number. */
  int getInt(int field, int defaultValue) {
    return parseInt(getText(field), defaultValue);
  }

  /** Returns a one-byte code, such as a position, or {@code defaultValue} if the field has none. */
  int getCode(int field, int defaultValue) {
    int code = getInt(field, defaultValue);
    return code < 255 ? code : defaultValue;
  }

  ImpressionType getImpressionType() {
    return new ImpressionType(getCode(IMPRESSION_TYPE, ImpressionType.UNKNOWN.code()));
  }

  /** Returns the integer part of {@code item}, or {@code defaultValue} if it is not a number. */
  static int parseInt(String item, int defaultValue) {
    Matcher number = NUMBER.matcher(item.strip());
    return number.matches() ? Integer.parseInt(number.group(1)) : defaultValue;
  }

  IllegalArgumentException createFieldError(int field, String message) {
    return new IllegalArgumentException(
        "field " + formatTag(type, field).replace(':', ' ') + message);
  }

  private ByteBuffer getFieldBytes(int field) {
    ByteBuffer bytes = fields.get(field);
    if (bytes == null) {
      throw createFieldError(field, "is missing");
    }
    return bytes.duplicate();
  }

  private static String formatTag(int type, int field) {
    return type + "." + padWithZeros(field, 3) + ":";
  }

  public static String padWithZeros(long number, int width) {
    return "0".repeat(Math.max(0, width - countDigits(number))) + number;
  }

  private static int countDigits(long number) {
    return Long.toString(number).length();
  }
}
