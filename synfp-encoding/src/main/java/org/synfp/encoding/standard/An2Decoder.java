package org.synfp.encoding.standard;

import static org.synfp.encoding.standard.TaggedRecord.IDC;
import static org.synfp.encoding.standard.TransactionParser.TYPE_4_HEADER_BYTES;
import static org.synfp.encoding.standard.TransactionParser.TYPE_4_HEIGHT_OFFSET;
import static org.synfp.encoding.standard.TransactionParser.TYPE_4_WIDTH_OFFSET;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.synfp.encoding.image.DecodedImage;
import org.synfp.encoding.image.ImageGeometry;
import org.synfp.encoding.image.ResolutionTags;
import org.synfp.encoding.record.AmputationCode;
import org.synfp.encoding.record.FingerSegment;
import org.synfp.encoding.record.ImpressionType;
import org.synfp.encoding.standard.EmbeddedImage.Coding;

/**
 * Decodes the prints of an ANSI/NIST-ITL transaction: Type-4, -13 and -14 images, each with the
 * Type-9 minutiae that have the same IDC. JNBIS is not used, because it skips the content of Type-9
 * records.
 */
public final class An2Decoder {
  // Field numbers of Type-13 and Type-14 records.
  static final int WIDTH = 6;
  static final int HEIGHT = 7;
  static final int UNIT = 8;
  static final int SCALE_X = 9;
  static final int SCALE_Y = 10;
  static final int COMPRESSION = 11;
  static final int DEPTH = 12;
  static final int POSITION = 13;

  private static final int SIGNATURE_RECORD_TYPE = 8;
  private static final int IRIS_RECORD_TYPE = 17;
  private static final int IMAGE_TYPE = 3;
  private static final int TYPE_4_RESOLUTION = 12;
  private static final int NO_IDC = -1;

  private record ImageRecord(int idc, FingerView metadata, EmbeddedImage embeddedImage) {}

  private final List<ImageRecord> images = new ArrayList<>();
  private final List<TaggedRecord> type9Records = new ArrayList<>();
  private final List<TaggedRecord> type2Records = new ArrayList<>();
  private final List<TaggedRecord> type14Records = new ArrayList<>();
  private final Map<Optional<Type2Record>, Map<Integer, AmputationCode>> amputationsBySubject =
      new HashMap<>();
  private final TaggedRecord header;
  private final IntConsumer unreadTypeListener;

  private An2Decoder(TaggedRecord header, IntConsumer unreadTypeListener) {
    this.header = header;
    this.unreadTypeListener = unreadTypeListener;
  }

  /**
   * Decodes a transaction.
   *
   * @param defaultGeometry the geometry of minutiae whose image is not in the transaction
   * @param unreadTypeListener receives the type of each unsupported record that may contain ridges
   */
  public static List<LazyPrintRecord> decode(
      byte[] bytes, Optional<ImageGeometry> defaultGeometry, IntConsumer unreadTypeListener) {
    TransactionParser parser = new TransactionParser(bytes);
    An2Decoder decoder = new An2Decoder(parser.readHeader(), unreadTypeListener);
    parser.readRecords(decoder::addTaggedRecord, decoder::addBinaryRecord);
    decoder.collectAmputations();
    List<LazyPrintRecord> printRecords = decoder.createPrintRecords(defaultGeometry);
    if (printRecords.isEmpty()) {
      throw new IllegalArgumentException(
          "it has no image of Type-4, -13 or -14, and no Type-9 with minutiae");
    }
    return printRecords;
  }

  private void addBinaryRecord(int type, ByteBuffer record) {
    if (type == 4) {
      images.add(parseType4Record(record));
    } else if (type != SIGNATURE_RECORD_TYPE) {
      unreadTypeListener.accept(type);
    }
  }

  private void addTaggedRecord(TaggedRecord record) {
    int type = record.getType();
    if (type == 2) {
      type2Records.add(record);
    } else if (type == 9 && Type9Block.hasTemplate(record)) {
      type9Records.add(record);
    } else if (type == 13 || type == 14) {
      if (type == 14) {
        type14Records.add(record);
      }
      // The record of an amputated finger has no image, or a placeholder.
      if (record.hasImage() && !AmputationField.isPlaceholder(record)) {
        images.add(parseTaggedImageRecord(record));
      }
    } else if (record.hasImage() && type != IRIS_RECORD_TYPE && !isFace(record)) {
      unreadTypeListener.accept(type);
    }
  }

  /** Type-10 images of other types can show any part of the body. */
  private static boolean isFace(TaggedRecord record) {
    return record.getType() == 10 && record.getText(IMAGE_TYPE).equals("FACE");
  }

  private ImageRecord parseType4Record(ByteBuffer record) {
    String pixelsPerMm = header.getText(TYPE_4_RESOLUTION).replace(',', '.');
    double ppi =
        pixelsPerMm.matches("\\d+\\.?\\d*")
            ? Double.parseDouble(pixelsPerMm) * ImageGeometry.MM_PER_INCH
            : 0;
    Coding coding = record.get(17) == 0 ? Coding.RAW : Coding.FILE;
    int width = record.getChar(TYPE_4_WIDTH_OFFSET);
    int height = record.getChar(TYPE_4_HEIGHT_OFFSET);
    return new ImageRecord(
        record.get(4) & 0xff,
        FingerView.EMPTY
            .withPosition(record.get(6) == -1 ? 0 : record.get(6) & 0xff)
            .withImpressionType(new ImpressionType(record.get(5) & 0xff)),
        new EmbeddedImage(
            record.position(TYPE_4_HEADER_BYTES), coding, width, height, 8, ppi, ppi));
  }

  private static ImageRecord parseTaggedImageRecord(TaggedRecord record) {
    String compression = record.getText(COMPRESSION).toUpperCase(Locale.ROOT);
    int unit = record.getInt(UNIT, 1);
    int scaleX = record.getInt(SCALE_X, record.getInt(SCALE_Y, 0));
    int position = record.getCode(POSITION, 0);
    ImpressionType type = record.getImpressionType();
    return new ImageRecord(
        record.getInt(IDC, NO_IDC),
        FingerView.EMPTY
            .withPosition(position)
            .withImpressionType(
                record.getType() == 13 && !type.isLatent() ? ImpressionType.LATENT : type)
            .withQualityCode(QualityFields.findScore(record, position).orElse(-1))
            .withQualityAlgorithm(QualityFields.decodeAlgorithm(record))
            .withSegments(record.getType() == 14 ? decodeSegments(record) : List.of()),
        new EmbeddedImage(
            record.getImageData(),
            List.of("NONE", "RAW", "0", "").contains(compression) ? Coding.RAW : Coding.FILE,
            record.getInt(WIDTH, 0),
            record.getInt(HEIGHT, 0),
            record.getInt(DEPTH, 8),
            ResolutionTags.toPpi(scaleX, unit),
            ResolutionTags.toPpi(record.getInt(SCALE_Y, scaleX), unit)));
  }

  private static List<FingerSegment> decodeSegments(TaggedRecord record) {
    List<FingerSegment> segments = new ArrayList<>();
    SegmentFields.decodePolygons(record)
        .forEach(
            (finger, polygon) ->
                segments.add(
                    new FingerSegment(finger, polygon, QualityFields.findScore(record, finger))));
    return segments;
  }

  /** Pairs each image with its first Type-9 record; each remaining Type-9 is a separate print. */
  private List<LazyPrintRecord> createPrintRecords(Optional<ImageGeometry> defaultGeometry) {
    type9Records.sort(Comparator.comparing(record -> Type9Block.find(record).isEmpty()));
    List<LazyPrintRecord> printRecords = new ArrayList<>();
    for (ImageRecord image : images) {
      Optional<TaggedRecord> matchingRecord =
          type9Records.stream().filter(record -> hasIdc(record, image.idc())).findFirst();
      matchingRecord.ifPresent(type9Records::remove);
      FingerView metadata = mergeMetadata(image.idc(), matchingRecord, Optional.of(image));
      Supplier<FingerView> template =
          matchingRecord.map(record -> decodeLazily(record, image)).orElse(null);
      printRecords.add(
          new LazyPrintRecord(metadata, image.embeddedImage()::decode, null, template));
    }
    for (TaggedRecord record : type9Records) {
      Optional<ImageRecord> image =
          images.stream().filter(i -> hasIdc(record, i.idc())).findFirst();
      FingerView metadata = mergeMetadata(record.getInt(IDC, NO_IDC), Optional.of(record), image);
      Supplier<FingerView> template =
          image
              .map(imageRecord -> decodeLazily(record, imageRecord))
              .orElse(() -> Type9Block.decode(record, defaultGeometry));
      printRecords.add(LazyPrintRecord.ofMinutiae(metadata, template));
    }
    return printRecords;
  }

  /** An image record's values take precedence over those of its Type-9. */
  private FingerView mergeMetadata(
      int idc, Optional<TaggedRecord> type9, Optional<ImageRecord> image) {
    FingerView metadata =
        type9
            .map(Type9Block::readMetadata)
            .orElse(FingerView.EMPTY)
            .withMetadataOf(
                image.map(i -> i.metadata().withSourceIdc(idc)).orElse(FingerView.EMPTY));
    Optional<Type2Record> subject = findType2Record(idc);
    return subject
        .map(metadata::withType2Record)
        .orElse(metadata)
        .withAmputations(amputationsBySubject.getOrDefault(subject, Map.of()));
  }

  private Optional<Type2Record> findType2Record(int idc) {
    return type2Records.stream()
        .min(Comparator.comparing(record -> !hasIdc(record, idc)))
        .flatMap(record -> Type2Record.read(record, header));
  }

  private void collectAmputations() {
    for (TaggedRecord record : type14Records) {
      amputationsBySubject
          .computeIfAbsent(findType2Record(record.getInt(IDC, NO_IDC)), key -> new HashMap<>())
          .putAll(AmputationField.decodeField(record));
    }
  }

  private static boolean hasIdc(TaggedRecord record, int idc) {
    return record.getInt(IDC, NO_IDC) == idc;
  }

  private static Supplier<FingerView> decodeLazily(TaggedRecord type9, ImageRecord image) {
    return () -> Type9Block.decode(type9, Optional.of(readGeometry(image.embeddedImage())));
  }

  /**
   * Falls back to the record's size and resolution, so that the minutiae of an undecodable image
   * can be read.
   */
  private static ImageGeometry readGeometry(EmbeddedImage image) {
    DecodedImage.Header header;
    try {
      header = image.readHeader();
    } catch (IllegalArgumentException e) {
      header = new DecodedImage.Header(image.width(), image.height(), image.ppiX(), image.ppiY());
    }
    return ImageGeometry.fromDeclared(
        header.width(), header.height(), header.ppiX(), header.ppiY());
  }
}
