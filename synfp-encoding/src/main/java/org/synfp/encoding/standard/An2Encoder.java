package org.synfp.encoding.standard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.synfp.encoding.standard.TaggedRecord.IDC;
import static org.synfp.encoding.standard.TaggedRecord.IMPRESSION_TYPE;
import static org.synfp.encoding.standard.TaggedRecord.ITEM_SEPARATOR;
import static org.synfp.encoding.standard.TaggedRecord.SUBFIELD_SEPARATOR;
import static org.synfp.encoding.standard.TaggedRecord.padWithZeros;

import java.io.ByteArrayOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.synfp.api.GreyImage;
import org.synfp.encoding.record.Compression;
import org.synfp.encoding.record.FingerSegment;

/**
 * Writes an ANSI/NIST-ITL 1-2007 transaction. A latent's image is Type-13 and any other Type-14. An
 * image shares its IDC with its Type-9.
 */
public final class An2Encoder {
  private static final String AGENCY = "SYNFP0000";

  /** The date is mandatory. A constant keeps the output reproducible. */
  private static final String DATE = "20000101";

  /** Written as 32 hexadecimal digits; the FBI's profile allows 10 to 40 characters. */
  private static final int CONTROL_NUMBER_BYTES = 16;

  private static final int MAX_VIEW_COUNT = 99;
  private static final byte[] NO_IMAGE = {};

  private final List<FingerView> views;
  private final ByteArrayOutputStream records = new ByteArrayOutputStream();
  private final List<String> contents = new ArrayList<>();

  private An2Encoder(List<FingerView> views) {
    this.views = views;
  }

  public static byte[] encode(List<FingerView> prints, Compression compression) {
    List<FingerView> views = AmputationField.addPlaceholders(prints);
    if (views.size() > MAX_VIEW_COUNT) {
      throw new IllegalArgumentException("an2 cannot store " + views.size() + " prints");
    }
    An2Encoder encoder = new An2Encoder(views);
    int[] idcs = assignIdcs(views);
    encoder.addType2Records(idcs);
    for (int i = 0; i < views.size(); i++) {
      if (views.get(i).template().isPresent()) {
        encoder.addPrintRecord(
            9, idcs[i], views.get(i), Type9Codec.encodeFields(views.get(i)), NO_IMAGE);
      }
    }
    for (int type : List.of(13, 14)) {
      for (int i = 0; i < views.size(); i++) {
        FingerView view = views.get(i);
        if (view.image().isPresent() && view.impressionType().isLatent() == (type == 13)) {
          // The decoder identifies a placeholder by its uncompressed pixels.
          Compression imageCompression = i < prints.size() ? compression : Compression.DEFAULT;
          byte[] image = EmbeddedImage.encode(view.requireImage(), imageCompression);
          encoder.addPrintRecord(
              type, idcs[i], view, createImageFields(view, imageCompression), image);
        }
      }
    }
    return encoder.assembleTransaction();
  }

  /** Assigns IDCs from 1. An additional template of an image gets the IDC of that image. */
  private static int[] assignIdcs(List<FingerView> views) {
    int[] idcs = new int[views.size()];
    int idcCount = 0;
    for (int i = 0; i < idcs.length; i++) {
      int imageIndex = findImageIndex(views, i);
      idcs[i] = imageIndex < 0 ? ++idcCount : idcs[imageIndex];
    }
    return idcs;
  }

  /** Returns the index of the earlier view whose image a template-only view belongs to, or -1. */
  private static int findImageIndex(List<FingerView> views, int index) {
    FingerView view = views.get(index);
    if (view.image().isPresent() || view.sourceIdc().isEmpty()) {
      return -1;
    }
    for (int i = index - 1; i >= 0; i--) {
      FingerView previous = views.get(i);
      if (previous.image().isPresent()
          && previous.sourceIdc().equals(view.sourceIdc())
          && previous.sourceName().equals(view.sourceName())) {
        return i;
      }
    }
    return -1;
  }

  /** Adds one record with IDC 0, or one for each IDC if the views are of several subjects. */
  private void addType2Records(int[] idcs) {
    boolean hasOneSubject = views.stream().map(FingerView::type2Record).distinct().count() == 1;
    SortedMap<Integer, Map<Integer, String>> fieldsByIdc = new TreeMap<>();
    for (int i = 0; i < views.size(); i++) {
      fieldsByIdc.putIfAbsent(
          hasOneSubject ? 0 : idcs[i],
          views.get(i).type2Record().map(Type2Record::fields).orElse(Map.of()));
    }
    fieldsByIdc.forEach((idc, fields) -> addRecord(2, idc, new TreeMap<>(fields), NO_IMAGE));
  }

  private static SortedMap<Integer, String> createImageFields(
      FingerView view, Compression compression) {
    GreyImage image = view.requireImage();
    SortedMap<Integer, String> fields = new TreeMap<>();
    fields.put(4, AGENCY);
    fields.put(5, DATE);
    fields.put(An2Decoder.WIDTH, Integer.toString(image.width()));
    fields.put(An2Decoder.HEIGHT, Integer.toString(image.height()));
    fields.put(An2Decoder.UNIT, "1");
    fields.put(An2Decoder.SCALE_X, Integer.toString(image.ppi()));
    fields.put(An2Decoder.SCALE_Y, Integer.toString(image.ppi()));
    fields.put(An2Decoder.COMPRESSION, getCompressionLabel(compression));
    fields.put(An2Decoder.DEPTH, "8");
    fields.put(An2Decoder.POSITION, Integer.toString(view.position()));
    List<FingerSegment> segments = List.of();
    if (!view.impressionType().isLatent()) {
      segments = SegmentFields.clipSegments(view);
      fields.putAll(SegmentFields.encodeFields(segments));
      fields.putAll(AmputationField.encodeField(view));
    }
    fields.putAll(QualityFields.encodeFields(view, segments));
    return fields;
  }

  /** Returns the value of field 13.011 or 14.011. */
  private static String getCompressionLabel(Compression compression) {
    return switch (compression.getContainerCodec()) {
      case NONE -> "NONE";
      case WSQ -> "WSQ20";
      case JP2 -> compression.isLossy() ? "JP2" : "JP2L";
    };
  }

  private void addPrintRecord(
      int type, int idc, FingerView view, SortedMap<Integer, String> fields, byte[] image) {
    int code = ImpressionCodes.AN2.findNearest(view.impressionType()).code();
    fields.put(IMPRESSION_TYPE, Integer.toString(code));
    addRecord(type, idc, fields, image);
  }

  private void addRecord(int type, int idc, SortedMap<Integer, String> fields, byte[] image) {
    fields.put(IDC, padWithZeros(idc, 2));
    records.writeBytes(TaggedRecord.encode(type, fields, image));
    contents.add(type + ITEM_SEPARATOR + padWithZeros(idc, 2));
  }

  private byte[] assembleTransaction() {
    byte[] body = records.toByteArray();
    SortedMap<Integer, String> fields = new TreeMap<>();
    fields.put(2, "0400");
    fields.put(
        3,
        "1"
            + ITEM_SEPARATOR
            + contents.size()
            + SUBFIELD_SEPARATOR
            + String.join(SUBFIELD_SEPARATOR, contents));
    fields.put(4, "TEST"); // The type of transaction, which receiving agencies define.
    fields.put(5, DATE);
    fields.put(7, AGENCY);
    fields.put(8, AGENCY);
    fields.put(9, computeControlNumber(body));
    fields.put(11, "00.00"); // The resolutions of Type-4 records, of which there are none.
    fields.put(12, "00.00");
    views.forEach(view -> view.type2Record().ifPresent(r -> fields.putAll(r.headerFields())));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.writeBytes(TaggedRecord.encode(1, fields, NO_IMAGE));
    out.writeBytes(body);
    return out.toByteArray();
  }

  private String computeControlNumber(byte[] body) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      digest.update(body);
      views.forEach(view -> digest.update((view.sourceName().orElse("") + "\0").getBytes(UTF_8)));
      return HexFormat.of().withUpperCase().formatHex(digest.digest(), 0, CONTROL_NUMBER_BYTES);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every Java platform has SHA-256", e);
    }
  }
}
