package org.synfp.encoding;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.synfp.api.GreyImage;
import org.synfp.encoding.standard.FingerView;
import org.synfp.encoding.standard.TaggedRecord;

/** Builds ANSI/NIST-ITL transactions as ISO 8859-1 text, independently of the encoder. */
public final class TransactionFixtures {
  public static final GreyImage IMAGE = PrintFixtures.createRidgeImage(100, 120, 500);
  public static final String PIXELS = new String(IMAGE.pixels(), ISO_8859_1);

  private TransactionFixtures() {}

  /** In {@code fields}, a bar separates fields, a semicolon subfields and a comma items. */
  public static String createRecord(int type, String fields, String data) {
    String body =
        Arrays.stream(fields.split("\\|"))
                .map(field -> "\035" + type + "." + field.replace(';', '\036').replace(',', '\037'))
                .collect(Collectors.joining())
            + (data.isEmpty() ? "" : "\035" + type + ".999:" + data)
            + "\034";
    String tag = type + ".001:";
    return tag + TaggedRecord.padWithZeros(tag.length() + 6L + body.length(), 6) + body;
  }

  public static String createHeader(String contents) {
    return createRecord(1, "002:0400|003:" + contents + "|012:19.69", "");
  }

  public static String createType14(int position) {
    return createRecord(
        14,
        "002:01|003:3|006:100|007:120|008:1|009:500|010:500|011:NONE|012:8|013:" + position,
        PIXELS);
  }

  /** Returns a transaction of tagged records, with a correct content list. */
  public static String createTransaction(String... records) {
    String contents =
        Arrays.stream(records)
            .map(record -> ";" + record.substring(0, record.indexOf('.')) + ",01")
            .collect(Collectors.joining());
    return createHeader("1," + records.length + contents) + String.join("", records);
  }

  public static Path writeTransaction(Path directory, String transaction) throws IOException {
    return Files.writeString(directory.resolve("card.an2"), transaction, ISO_8859_1);
  }

  public static List<FingerView> readViews(Path file) throws IOException {
    List<FingerView> views = new ArrayList<>();
    for (StoredPrint print : PrintReader.standard().withNotices(notice -> {}).prints(file)) {
      views.add(print.readView(true, true));
    }
    return views;
  }

  /** Converts a file, and returns the notices and the messages of the failures. */
  public static List<String> convert(Path input, Path output) throws IOException {
    List<String> messages = new ArrayList<>();
    Conversion.of(PrintReader.standard().withNotices(messages::add))
        .run(input, output, ProgressListener.NONE)
        .failures()
        .forEach(failure -> messages.add("failed: " + failure.getMessage()));
    return messages;
  }
}
