package org.synfp.encoding.standard;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.synfp.encoding.standard.TaggedRecord.RECORD_END;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.synfp.encoding.image.InputLimits;

/**
 * Splits an ANSI/NIST-ITL transaction into its records. A stated length is used if the next record
 * begins there; otherwise the record's end is found from its separator or the next record's tags.
 * The content list of field 1.003 is needed only for the types of binary records, which have no
 * tags.
 */
final class TransactionParser {
  static final int TYPE_4_HEADER_BYTES = 18;
  static final int TYPE_4_WIDTH_OFFSET = 13;
  static final int TYPE_4_HEIGHT_OFFSET = 15;

  private static final int CONTENTS = 3;
  private static final int MIN_BINARY_RECORD_BYTES = 5;
  private static final int MAX_LENGTH_ERROR = 1024;
  private static final Pattern LENGTH_FIELD = Pattern.compile("(\\d{1,2})\\.0{0,8}1: *(\\d{0,9})");

  /** A length field and the next tag of the same type, which image data does not hold by chance. */
  private static final Pattern RECORD_START =
      Pattern.compile("([1-9]\\d?)\\.0{0,8}1:\\d{1,9}\035?\\1\\.\\d");

  /** Receives each binary record, with its type from 3 to 8. */
  interface BinaryRecordConsumer {
    void accept(int type, ByteBuffer record);
  }

  private final byte[] bytes;
  private final String text;

  /** The types that field 1.003 lists and that have not been read yet. */
  private final List<Integer> pendingTypes = new ArrayList<>();

  private int offset;
  private int nextRecordStart;

  TransactionParser(byte[] bytes) {
    this.bytes = bytes;
    text = new String(bytes, ISO_8859_1);
  }

  /** Reads the Type-1 record. */
  TaggedRecord readHeader() {
    TaggedRecord header = readTaggedRecord();
    List<List<String>> contents =
        header.hasField(CONTENTS) ? header.getSubfields(CONTENTS) : List.of();
    InputLimits.checkRecordCount(contents.size());
    contents.stream()
        .map(entry -> TaggedRecord.parseInt(entry.get(0), 0))
        .filter(type -> type > 1)
        .forEach(pendingTypes::add);
    return header;
  }

  /** Reads all records after the header. Padding between and after them is skipped. */
  void readRecords(Consumer<TaggedRecord> taggedConsumer, BinaryRecordConsumer binaryConsumer) {
    int recordCount = 1;
    while (offset < bytes.length) {
      if (isTaggedRecordAt(offset)) {
        InputLimits.checkRecordCount(++recordCount);
        taggedConsumer.accept(readTaggedRecord());
      } else if (pendingTypes.stream().anyMatch(TransactionParser::isBinaryType)) {
        int type = pendingTypes.stream().filter(TransactionParser::isBinaryType).toList().get(0);
        pendingTypes.remove(Integer.valueOf(type));
        binaryConsumer.accept(type, readBinaryRecord(type));
      } else if (isBinaryRecordAt(offset, 0) && getBinaryLength(offset) > TYPE_4_HEADER_BYTES) {
        throw new IllegalArgumentException(
            "field 1.003 does not list the binary record at byte %d, so its type is unknown"
                .formatted(offset));
      } else {
        offset = findRecordStart(offset + 1);
      }
    }
    for (int type : pendingTypes) {
      if (List.of(4, 9, 13, 14).contains(type)) {
        throw new IllegalArgumentException(
            "field 1.003 lists a Type-%d record that is missing: the file is truncated, or the list is wrong"
                .formatted(type));
      }
    }
  }

  private TaggedRecord readTaggedRecord() {
    Matcher lengthField = LENGTH_FIELD.matcher(text).region(offset, bytes.length);
    if (!lengthField.lookingAt()) {
      throw new IllegalArgumentException("its Type-1 record is missing or corrupt");
    }
    int type = Integer.parseInt(lengthField.group(1));
    int length = TaggedRecord.parseInt(lengthField.group(2), 0);
    pendingTypes.remove(Integer.valueOf(type));
    int start = offset;
    boolean isLengthValid = length > lengthField.end() - start && isBoundary(start + length);
    offset = isLengthValid ? start + length : findTaggedEnd(type, length, lengthField.end());
    return TaggedRecord.parse(type, bytes, text, start, offset);
  }

  /** Finds the end of the record at {@code offset}, where no record follows its stated length. */
  private int findTaggedEnd(int type, int length, int fieldsStart) {
    int limit = findRecordStart(fieldsStart);
    int separator = text.indexOf(RECORD_END, fieldsStart);
    if (separator >= 0
        && separator < limit
        && !text.substring(fieldsStart, separator).contains(".999:")) {
      return separator + 1; // Only image data can hold this byte.
    }
    int statedEnd = offset + length;
    if (statedEnd > fieldsStart && statedEnd <= limit && bytes[statedEnd - 1] == RECORD_END) {
      return statedEnd;
    }
    // A length that counts a missing last separator is one byte too long.
    if (limit == bytes.length && statedEnd > limit + 1 && bytes[limit - 1] != RECORD_END) {
      throw createLengthError(type, length);
    }
    return limit;
  }

  private ByteBuffer readBinaryRecord(int type) {
    int headerBytes = type == 4 ? TYPE_4_HEADER_BYTES : MIN_BINARY_RECORD_BYTES;
    if (bytes.length - offset < headerBytes) {
      throw new IllegalArgumentException("its Type-" + type + " record is truncated");
    }
    long length = getBinaryLength(offset);
    if (length < headerBytes || !isBoundary(offset + length)) {
      length = findBinaryLength(type, length, headerBytes);
    }
    ByteBuffer record = ByteBuffer.wrap(bytes).slice(offset, (int) length);
    offset += (int) length;
    return record;
  }

  /** Finds the length of the record at {@code offset}, where no record follows its stated one. */
  private long findBinaryLength(int type, long statedLength, int headerBytes) {
    if (type == 4) {
      ByteBuffer header = ByteBuffer.wrap(bytes).slice(offset, headerBytes);
      long pixelCount =
          (long) header.getChar(TYPE_4_WIDTH_OFFSET) * header.getChar(TYPE_4_HEIGHT_OFFSET);
      long rawLength = headerBytes + pixelCount;
      boolean isUncompressed = header.get(headerBytes - 1) == 0;
      if (isUncompressed && isBoundary(offset + rawLength)) {
        return rawLength;
      }
      // A compressed image ends with WSQ's end-of-image marker.
      int marker = text.indexOf("\377\241", offset + headerBytes);
      if (!isUncompressed && marker >= 0 && isBoundary(marker + 2L)) {
        return marker + 2L - offset;
      }
    }
    if (statedLength < headerBytes || statedLength > bytes.length - offset) {
      throw createLengthError(type, statedLength);
    }
    return statedLength;
  }

  /** Whether the file ends or a record begins at {@code index}. */
  private boolean isBoundary(long index) {
    if (index >= bytes.length) {
      return index == bytes.length;
    }
    return isTaggedRecordAt((int) index)
        || (pendingTypes.stream().anyMatch(TransactionParser::isBinaryType)
            && isBinaryRecordAt((int) index, MAX_LENGTH_ERROR));
  }

  /** A length field that follows a digit may be the suffix of a longer tag, as 4 is of 14. */
  private boolean isTaggedRecordAt(int index) {
    Matcher lengthField = LENGTH_FIELD.matcher(text).region(index, bytes.length);
    return lengthField.lookingAt()
        && !isBinaryType(Integer.parseInt(lengthField.group(1)))
        && (index == offset
            || bytes[index - 1] == RECORD_END
            || RECORD_START.matcher(text).region(index, bytes.length).lookingAt());
  }

  /** Whether the length at {@code index} exceeds the file by at most {@code tolerance} bytes. */
  private boolean isBinaryRecordAt(int index, int tolerance) {
    long length = bytes.length - index < Integer.BYTES ? 0 : getBinaryLength(index);
    return length >= MIN_BINARY_RECORD_BYTES && length <= bytes.length - index + tolerance;
  }

  private long getBinaryLength(int index) {
    return Integer.toUnsignedLong(ByteBuffer.wrap(bytes).getInt(index));
  }

  /** Returns the start of the first tagged record from {@code index} on, or the file's length. */
  private int findRecordStart(int index) {
    if (nextRecordStart < index) { // Cached, so that no byte is searched twice.
      Matcher start = RECORD_START.matcher(text);
      nextRecordStart = start.find(index) ? start.start() : bytes.length;
    }
    return nextRecordStart;
  }

  private IllegalArgumentException createLengthError(int type, long length) {
    return new IllegalArgumentException(
        "its Type-%d record is truncated or has a wrong length: it states %d bytes, and %d remain"
            .formatted(type, length, bytes.length - offset));
  }

  private static boolean isBinaryType(int type) {
    return type >= 3 && type <= 8;
  }
}
