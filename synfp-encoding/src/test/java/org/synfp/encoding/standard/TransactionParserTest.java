package org.synfp.encoding.standard;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.synfp.encoding.TransactionFixtures.IMAGE;
import static org.synfp.encoding.TransactionFixtures.PIXELS;
import static org.synfp.encoding.TransactionFixtures.createHeader;
import static org.synfp.encoding.TransactionFixtures.createRecord;
import static org.synfp.encoding.TransactionFixtures.createType14;
import static org.synfp.encoding.TransactionFixtures.readViews;
import static org.synfp.encoding.TransactionFixtures.writeTransaction;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.synfp.api.GreyImage;
import org.synfp.encoding.Format;
import org.synfp.encoding.PrintFixtures;

/**
 * Tests that a valid image in a malformed transaction is read, or rejected with the actual cause.
 */
class TransactionParserTest {
  private static final String TYPE_2 = createRecord(2, "002:00|003:7", "");
  private static final List<String> RECORDS =
      List.of(createHeader("1,3;2,00;14,01;14,02"), TYPE_2, createType14(2), createType14(7));
  private static final String VALID = String.join("", RECORDS);

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(ints = {-100_000, -20, -2, -1, 1, 2, 20, 5000})
  void wrongLengthOfAnyTaggedRecordIsIgnored(int lengthError) throws IOException {
    for (int i = 0; i < RECORDS.size(); i++) {
      List<String> records = new ArrayList<>(RECORDS);
      String length =
          TaggedRecord.padWithZeros(Math.max(0, records.get(i).length() + lengthError), 6);
      records.set(i, records.get(i).replaceFirst(":\\d{6}", ":" + length));
      assertBothImagesAreRead(String.join("", records));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\035", "\034\034", "\034\r\n", "\034\0\0\0\0\0\0\0\0"})
  void missingOrPaddedRecordSeparatorIsIgnored(String terminator) throws IOException {
    for (int i = 0; i < RECORDS.size(); i++) {
      List<String> records = new ArrayList<>(RECORDS);
      records.set(i, records.get(i).substring(0, records.get(i).length() - 1) + terminator);
      assertBothImagesAreRead(String.join("", records));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"1,9;2,00;14,01;14,02", "1,1;2,00;14,01", "1,2;14,01;14,02;10,03", "x"})
  void wrongContentListIsIgnored(String contents) throws IOException {
    assertBothImagesAreRead(createHeader(contents) + String.join("", RECORDS.subList(1, 4)));
  }

  /** A vertical bar represents the field separator. */
  @ParameterizedTest
  @CsvSource({
    "|14.007, 14.007",
    "|14.999, 14.999",
    "|14.999, |14.999:0110|14.999:4732|14.999",
    "|14.002, 14.002",
    "|14.007, ||14.007",
    "|14.002:01, ''",
    "|14.003:3, |14.003:x",
    "|14.008:1, ''",
    "|14.009:500, |14.009:500.0",
    "|14.010:500, |14.010:",
    "|14.011:NONE, ''",
    "|14.011:NONE, |14.011:none",
    "|14.012:8, |14.020:|14.024:x|untagged text",
  })
  void malformedFieldIsIgnored(String valid, String malformed) throws IOException {
    assertBothImagesAreRead(
        VALID.replace(valid.replace('|', '\035'), malformed.replace('|', '\035')));
  }

  @ParameterizedTest
  @ValueSource(ints = {-18, -1, 0, 1, 40})
  void wrongLengthOfAType4RecordIsIgnored(int lengthError) throws IOException {
    String leadingRecords = createHeader("1,3;2,00;4,01;4,02") + TYPE_2;
    assertBothImagesAreRead(
        leadingRecords
            + createType4(PIXELS, 0, lengthError)
            + createType4(PIXELS, 0, lengthError)
            + (lengthError == 0 ? "\r\n" : ""));

    String wsq = new String(Format.WSQ.encode(IMAGE), ISO_8859_1);
    List<GreyImage> images =
        readImages(leadingRecords + createType4(wsq, 1, lengthError).repeat(2));
    assertThat(images).hasSize(2).allMatch(image -> PrintFixtures.computePsnr(image, IMAGE) > 20);
  }

  @Test
  void missingDataIsRejectedWithCause() {
    assertRejected(VALID.substring(0, VALID.length() - 500), "Type-14 record is truncated");
    assertRejected(
        String.join("", RECORDS.subList(0, 3)), "lists a Type-14 record that is missing");
    assertRejected(VALID + createType4(PIXELS, 0, 0), "does not list the binary record");
    assertRejected(VALID.replace("14.006:100", "14.006:150"), "150x120");
  }

  private static String createType4(String data, int compression, int lengthError) {
    ByteBuffer header = ByteBuffer.allocate(18).putInt(18 + data.length() + lengthError);
    header.putChar(13, (char) 100).putChar(15, (char) 120).put(17, (byte) compression);
    return new String(header.array(), ISO_8859_1) + data;
  }

  private List<GreyImage> readImages(String transaction) throws IOException {
    return readViews(writeTransaction(directory, transaction)).stream()
        .map(FingerView::requireImage)
        .toList();
  }

  private void assertBothImagesAreRead(String transaction) throws IOException {
    assertThat(readImages(transaction)).containsExactly(IMAGE, IMAGE);
  }

  private void assertRejected(String transaction, String cause) {
    assertThatIOException().isThrownBy(() -> readImages(transaction)).withMessageContaining(cause);
  }
}
