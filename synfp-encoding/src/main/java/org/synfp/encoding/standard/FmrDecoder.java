package org.synfp.encoding.standard;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.machinezoo.fingerprintio.TemplateFormat;
import com.machinezoo.fingerprintio.TemplateFormatException;
import com.machinezoo.fingerprintio.ansi378v2004.Ansi378v2004Template;
import com.machinezoo.fingerprintio.ansi378v2009.Ansi378v2009Template;
import com.machinezoo.fingerprintio.ansi378v2009am1.Ansi378v2009Am1Template;
import com.machinezoo.fingerprintio.iso19794p2v2005.Iso19794p2v2005Template;
import com.machinezoo.fingerprintio.iso19794p2v2011.Iso19794p2v2011EndingType;
import com.machinezoo.fingerprintio.iso19794p2v2011.Iso19794p2v2011Template;
import com.machinezoo.noexception.Exceptions;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.synfp.api.Minutia;
import org.synfp.encoding.image.ImageGeometry;
import org.synfp.encoding.record.ImpressionType;

/**
 * Decodes ISO and ANSI finger minutiae records through FingerprintIO. Existing software and the
 * standards' own examples have minor violations, so only errors that make the minutiae unreliable
 * are rejected.
 */
@SuppressWarnings("EnumOrdinal")
public // FingerprintIO's ordinals are the standards' codes.
final class FmrDecoder {
  private static final int VERSION_END = 8;
  private static final int LENGTH_END = 12;
  private static final int ISO_2005_HEADER_BYTES = 24;
  private static final int ANSI_2004_HEADER_BYTES = 26;

  private final List<FingerView> views = new ArrayList<>();

  private FmrDecoder() {}

  public static List<FingerView> decode(byte[] bytes) {
    FmrDecoder decoder = new FmrDecoder();
    try {
      switch (detectFormat(bytes)) {
        case ISO_19794_2_2005 -> decoder.decodeIso2005(bytes);
        case ISO_19794_2_2011 -> decoder.decodeIso2011(bytes);
        case ANSI_378_2004 -> decoder.decodeAnsi2004(bytes);
        case ANSI_378_2009 -> decoder.decodeAnsi2009(bytes);
        case ANSI_378_2009_AM1 -> decoder.decodeAnsi2009Amended(bytes);
      }
    } catch (TemplateFormatException e) {
      throw new IllegalArgumentException("the template is malformed: " + e.getMessage(), e);
    }
    if (decoder.views.isEmpty()) {
      throw new IllegalArgumentException("the template contains no finger");
    }
    return decoder.views;
  }

  private static TemplateFormat detectFormat(byte[] bytes) {
    if (bytes.length < LENGTH_END) {
      throw new IllegalArgumentException("the template is truncated");
    }
    String version = new String(bytes, 4, 3, ISO_8859_1);
    if (version.equals("020")) {
      throw new IllegalArgumentException(
          "its version is '020' for ' 20', an erratum in the example of ANSI INCITS 378-2004");
    }
    TemplateFormat format = TemplateFormat.identify(bytes);
    if (format == null) {
      throw new IllegalArgumentException(
          "not an ISO 19794-2 or ANSI 378 template of a known version");
    }
    ByteBuffer header = ByteBuffer.wrap(bytes).position(VERSION_END);
    long length =
        format == TemplateFormat.ANSI_378_2004
            ? header.getChar()
            : Integer.toUnsignedLong(header.getInt());
    if (length > bytes.length) {
      throw new IllegalArgumentException(
          "the template is truncated, at " + bytes.length + " of " + length + " bytes");
    }
    // The draft of 2007 has the version of 2009, but one byte fewer before the count of views.
    if (format == TemplateFormat.ANSI_378_2009
        && bytes.length > 20
        && bytes[18] != 0
        && bytes[19] == 0) {
      throw new IllegalArgumentException(
          "its sensor field is one byte short for version 030, as in the 2007 draft of ANSI 378");
    }
    return format;
  }

  private void decodeIso2005(byte[] bytes) {
    // In NIST's own sample, the declared length of the extended data exceeds the record by one
    // byte.
    var record =
        new Iso19794p2v2005Template(Arrays.copyOf(bytes, bytes.length + 1), Exceptions.silence());
    for (var finger : record.fingerprints) {
      addView(
          readMetadata(finger.position, ImpressionCodes.ISO_2005, finger.scanType)
              .withQualityCode(finger.quality),
          createGeometry(record.width, record.height, record.resolutionX, record.resolutionY),
          QuantizedMinutia.ISO_ANGLE_STEPS,
          finger.minutiae.stream()
              .map(
                  m ->
                      new QuantizedMinutia(
                          m.positionX, m.positionY, m.angle, toMinutiaType(m.type), m.quality)),
          finger.counts != null || finger.coredelta != null || !finger.extensions.isEmpty());
    }
    readLatentTypes(bytes, ISO_2005_HEADER_BYTES);
  }

  private void decodeIso2011(byte[] bytes) {
    var record = new Iso19794p2v2011Template(bytes, Exceptions.silence());
    for (var finger : record.fingerprints) {
      addView(
          readMetadata(finger.position, ImpressionCodes.ISO_2011, finger.scanType)
              .withQualityCode(
                  finger.qrecords.stream()
                      .mapToInt(block -> block.quality)
                      .filter(score -> score <= FingerView.MAX_FINGER_QUALITY)
                      .findFirst()
                      .orElse(-1))
              .withRidgeSkeletonEndings(
                  finger.endingType == Iso19794p2v2011EndingType.RIDGE_SKELETON_ENDPOINT),
          createGeometry(finger.width, finger.height, finger.resolutionX, finger.resolutionY),
          QuantizedMinutia.ISO_ANGLE_STEPS,
          finger.minutiae.stream()
              .map(
                  m ->
                      new QuantizedMinutia(
                          m.positionX, m.positionY, m.angle, toMinutiaType(m.type), m.quality)),
          finger.counts != null || finger.coredelta != null || !finger.extensions.isEmpty());
    }
  }

  private void decodeAnsi2004(byte[] bytes) {
    var record = new Ansi378v2004Template(bytes, Exceptions.silence());
    for (var finger : record.fingerprints) {
      addView(
          readMetadata(finger.position, ImpressionCodes.ANSI_2004, finger.scanType)
              .withQualityCode(finger.quality),
          createGeometry(record.width, record.height, record.resolutionX, record.resolutionY),
          QuantizedMinutia.ANSI_ANGLE_STEPS,
          finger.minutiae.stream()
              .map(
                  m ->
                      new QuantizedMinutia(
                          m.positionX, m.positionY, m.angle, toMinutiaType(m.type), m.quality)),
          finger.counts != null || finger.coredelta != null || !finger.extensions.isEmpty());
    }
    boolean hasLongLength = ByteBuffer.wrap(bytes).getChar(VERSION_END) == 0;
    readLatentTypes(bytes, ANSI_2004_HEADER_BYTES + (hasLongLength ? Integer.BYTES : 0));
  }

  /**
   * Some programs write ANSI/NIST-ITL's latent codes into the two older standards' records, and
   * FingerprintIO discards them. A view there has 4 header bytes, 6 for each minutia, and extended
   * data after a 2-byte length.
   */
  private void readLatentTypes(byte[] bytes, int headerLength) {
    int offset = headerLength;
    for (int i = 0; i < views.size() && offset + 4 <= bytes.length; i++) {
      ImpressionType type = new ImpressionType(bytes[offset + 1] & 0x0f);
      if (type.isLatent()) {
        views.set(i, views.get(i).withImpressionType(type));
      }
      offset += 4 + 6 * (bytes[offset + 3] & 0xff);
      offset += 2 + (offset + 2 <= bytes.length ? ByteBuffer.wrap(bytes).getChar(offset) : 0);
    }
  }

  private void decodeAnsi2009(byte[] bytes) {
    var record = new Ansi378v2009Template(bytes, Exceptions.silence());
    for (var finger : record.fingerprints) {
      addView(
          readMetadata(finger.position, ImpressionCodes.ANSI_2009, finger.scanType)
              .withQualityCode(finger.quality),
          createGeometry(finger.width, finger.height, finger.resolutionX, finger.resolutionY),
          QuantizedMinutia.ANSI_ANGLE_STEPS,
          finger.minutiae.stream()
              .map(
                  m ->
                      new QuantizedMinutia(
                          m.positionX, m.positionY, m.angle, toMinutiaType(m.type), m.quality)),
          finger.counts != null || finger.coredelta != null || !finger.extensions.isEmpty());
    }
  }

  private void decodeAnsi2009Amended(byte[] bytes) {
    var record = new Ansi378v2009Am1Template(bytes, Exceptions.silence());
    for (var finger : record.fingerprints) {
      addView(
          readMetadata(finger.position, ImpressionCodes.ANSI_2009, finger.scanType)
              .withQualityCode(finger.quality),
          createGeometry(finger.width, finger.height, finger.resolutionX, finger.resolutionY),
          QuantizedMinutia.ANSI_ANGLE_STEPS,
          finger.minutiae.stream()
              .map(
                  m ->
                      new QuantizedMinutia(
                          m.positionX, m.positionY, m.angle, toMinutiaType(m.type), m.quality)),
          finger.counts != null || finger.coredelta != null || !finger.extensions.isEmpty());
    }
  }

  private void addView(
      FingerView metadata,
      ImageGeometry geometry,
      int angleStepCount,
      Stream<QuantizedMinutia> minutiae,
      boolean hasAdditionalFields) {
    List<QuantizedMinutia> quantizedMinutiae = minutiae.toList();
    for (QuantizedMinutia minutia : quantizedMinutiae) {
      if (minutia.angle() >= angleStepCount) {
        throw new IllegalArgumentException(
            "an angle of "
                + minutia.angle()
                + " exceeds ANSI 378's maximum of 179 steps of 2 degrees");
      }
    }
    views.add(
        QuantizedMinutia.toView(quantizedMinutiae, angleStepCount, geometry)
            .withMetadataOf(metadata)
            .withAdditionalFields(hasAdditionalFields));
  }

  /** FingerprintIO returns null for a code that the standard does not define. */
  private static FingerView readMetadata(
      @Nullable Enum<?> position, ImpressionCodes codes, @Nullable Enum<?> scanType) {
    int code = position == null ? 0 : PositionCodes.MINUTIAE_RECORD_CODES.get(position.ordinal());
    FingerView view = FingerView.EMPTY.withPosition(code);
    return scanType == null
        ? view.withAdditionalFields(true)
        : view.withImpressionType(codes.getType(scanType));
  }

  private static ImageGeometry createGeometry(
      int width, int height, int pixelsPerCmX, int pixelsPerCmY) {
    return ImageGeometry.fromDeclared(
        width,
        height,
        ImageGeometry.fromPixelsPerCm(pixelsPerCmX),
        ImageGeometry.fromPixelsPerCm(pixelsPerCmY));
  }

  private static Minutia.Type toMinutiaType(@Nullable Enum<?> type) {
    return QuantizedMinutia.decodeType(type == null ? 0 : type.ordinal());
  }
}
