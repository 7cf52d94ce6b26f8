package org.synfp.encoding.standard;

import static org.synfp.encoding.standard.QuantizedMinutia.ANSI_ANGLE_STEPS;
import static org.synfp.encoding.standard.QuantizedMinutia.ISO_ANGLE_STEPS;

import com.machinezoo.fingerprintio.TemplateFormatException;
import com.machinezoo.fingerprintio.ansi378v2004.Ansi378v2004Fingerprint;
import com.machinezoo.fingerprintio.ansi378v2004.Ansi378v2004Minutia;
import com.machinezoo.fingerprintio.ansi378v2004.Ansi378v2004MinutiaType;
import com.machinezoo.fingerprintio.ansi378v2004.Ansi378v2004Position;
import com.machinezoo.fingerprintio.ansi378v2004.Ansi378v2004ScanType;
import com.machinezoo.fingerprintio.ansi378v2004.Ansi378v2004Template;
import com.machinezoo.fingerprintio.ansi378v2009.Ansi378v2009Fingerprint;
import com.machinezoo.fingerprintio.ansi378v2009.Ansi378v2009Minutia;
import com.machinezoo.fingerprintio.ansi378v2009.Ansi378v2009MinutiaType;
import com.machinezoo.fingerprintio.ansi378v2009.Ansi378v2009Position;
import com.machinezoo.fingerprintio.ansi378v2009.Ansi378v2009ScanType;
import com.machinezoo.fingerprintio.ansi378v2009.Ansi378v2009Template;
import com.machinezoo.fingerprintio.iso19794p1v2011.Iso19794p1v2011Quality;
import com.machinezoo.fingerprintio.iso19794p2v2005.Iso19794p2v2005Fingerprint;
import com.machinezoo.fingerprintio.iso19794p2v2005.Iso19794p2v2005Minutia;
import com.machinezoo.fingerprintio.iso19794p2v2005.Iso19794p2v2005MinutiaType;
import com.machinezoo.fingerprintio.iso19794p2v2005.Iso19794p2v2005Position;
import com.machinezoo.fingerprintio.iso19794p2v2005.Iso19794p2v2005ScanType;
import com.machinezoo.fingerprintio.iso19794p2v2005.Iso19794p2v2005Template;
import com.machinezoo.fingerprintio.iso19794p2v2011.Iso19794p2v2011EndingType;
import com.machinezoo.fingerprintio.iso19794p2v2011.Iso19794p2v2011Fingerprint;
import com.machinezoo.fingerprintio.iso19794p2v2011.Iso19794p2v2011Minutia;
import com.machinezoo.fingerprintio.iso19794p2v2011.Iso19794p2v2011MinutiaType;
import com.machinezoo.fingerprintio.iso19794p2v2011.Iso19794p2v2011Position;
import com.machinezoo.fingerprintio.iso19794p2v2011.Iso19794p2v2011ScanType;
import com.machinezoo.fingerprintio.iso19794p2v2011.Iso19794p2v2011Template;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.synfp.api.Minutia;
import org.synfp.api.Template;
import org.synfp.encoding.image.ImageGeometry;

/**
 * Encodes ISO and ANSI finger minutiae records through FingerprintIO, whose classes for the four
 * standards are similar but have no common supertype.
 */
@SuppressWarnings("EnumOrdinal") // FingerprintIO's ordinals follow the standards' codes.
public final class FmrEncoder {
  private static final int LENGTH_OFFSET = 8;
  private static final int HEADER_BYTES = 15;
  private static final int MINUTIA_BYTES = 6;

  /** A view with its zero-based index among the views of its finger. */
  private record NumberedView(FingerView view, int number) {
    int getPositionOrdinal() {
      return PositionCodes.MINUTIAE_RECORD_CODES.indexOf(view.position());
    }

    <T> T selectScanType(ImpressionCodes codes, T[] constants) {
      return codes.selectConstant(constants, view.impressionType());
    }

    List<QuantizedMinutia> quantizeMinutiae(int angleStepCount) {
      return QuantizedMinutia.of(view, angleStepCount);
    }

    Template template() {
      return view.requireTemplate();
    }
  }

  private FmrEncoder() {}

  public static byte[] encodeIso2005(List<FingerView> views) {
    var record = new Iso19794p2v2005Template();
    ImageGeometry geometry = computeCommonGeometry(views);
    record.width = geometry.width();
    record.height = geometry.height();
    record.resolutionX = ImageGeometry.toPixelsPerCm(geometry.ppi());
    record.resolutionY = record.resolutionX;
    for (NumberedView view : numberViews(views, false)) {
      var finger = new Iso19794p2v2005Fingerprint();
      finger.position = Iso19794p2v2005Position.values()[view.getPositionOrdinal()];
      finger.scanType =
          view.selectScanType(ImpressionCodes.ISO_2005, Iso19794p2v2005ScanType.values());
      finger.quality = view.view().fingerQuality().orElse(finger.quality);
      finger.view = view.number();
      for (QuantizedMinutia quantized : view.quantizeMinutiae(ISO_ANGLE_STEPS)) {
        var minutia = new Iso19794p2v2005Minutia();
        minutia.positionX = quantized.x();
        minutia.positionY = quantized.y();
        minutia.angle = quantized.angle();
        minutia.type = Iso19794p2v2005MinutiaType.values()[quantized.getTypeCode()];
        minutia.quality = quantized.quality();
        finger.minutiae.add(minutia);
      }
      record.fingerprints.add(finger);
    }
    return serializeRecord(record::toByteArray);
  }

  public static byte[] encodeIso2011(List<FingerView> views) {
    if (views.size() == 1 && views.get(0).requireTemplate().minutiae().isEmpty()) {
      return encodeEmptyIso2011(views.get(0));
    }
    var record = new Iso19794p2v2011Template();
    for (NumberedView view : numberViews(views, true)) {
      var finger = new Iso19794p2v2011Fingerprint();
      finger.position = Iso19794p2v2011Position.values()[view.getPositionOrdinal()];
      finger.scanType =
          view.selectScanType(ImpressionCodes.ISO_2011, Iso19794p2v2011ScanType.values());
      view.view()
          .fingerQuality()
          .ifPresent(score -> finger.qrecords.add(createQualityBlock(score)));
      finger.endingType =
          view.view().hasRidgeSkeletonEndings()
              ? Iso19794p2v2011EndingType.RIDGE_SKELETON_ENDPOINT
              : Iso19794p2v2011EndingType.VALLEY_SKELETON_BIFURCATION;
      finger.view = view.number();
      finger.width = view.template().width();
      finger.height = view.template().height();
      finger.resolutionX = ImageGeometry.toPixelsPerCm(view.template().ppi());
      finger.resolutionY = finger.resolutionX;
      for (QuantizedMinutia quantized : view.quantizeMinutiae(ISO_ANGLE_STEPS)) {
        var minutia = new Iso19794p2v2011Minutia();
        minutia.positionX = quantized.x();
        minutia.positionY = quantized.y();
        minutia.angle = quantized.angle();
        minutia.type = Iso19794p2v2011MinutiaType.values()[quantized.getTypeCode()];
        minutia.quality = quantized.quality();
        finger.minutiae.add(minutia);
      }
      record.fingerprints.add(finger);
    }
    return serializeRecord(record::toByteArray);
  }

  /** The block's vendor is FingerprintIO's default, the registered code for an unknown one. */
  private static Iso19794p1v2011Quality createQualityBlock(int score) {
    var block = new Iso19794p1v2011Quality();
    block.quality = score;
    return block;
  }

  /**
   * A small image can have no minutiae, and FingerprintIO reads such a record but cannot write it.
   * This encodes one placeholder minutia and then removes its bytes.
   */
  private static byte[] encodeEmptyIso2011(FingerView view) {
    Template template = view.requireTemplate();
    List<Minutia> placeholderMinutiae = List.of(Minutia.of(0, 0, 0, Minutia.Type.OTHER));
    byte[] withPlaceholder =
        encodeIso2011(
            List.of(
                view.with(
                    Template.of(
                        template.width(),
                        template.height(),
                        template.ppi(),
                        placeholderMinutiae))));
    int length = withPlaceholder.length - MINUTIA_BYTES;
    return ByteBuffer.wrap(Arrays.copyOf(withPlaceholder, length))
        .putInt(LENGTH_OFFSET, length)
        .putInt(HEADER_BYTES, length - HEADER_BYTES)
        .put(length - 3, new byte[3]) // No minutiae, and no extensions.
        .array();
  }

  public static byte[] encodeAnsi2004(List<FingerView> views) {
    var record = new Ansi378v2004Template();
    ImageGeometry geometry = computeCommonGeometry(views);
    record.width = geometry.width();
    record.height = geometry.height();
    record.resolutionX = ImageGeometry.toPixelsPerCm(geometry.ppi());
    record.resolutionY = record.resolutionX;
    for (NumberedView view : numberViews(views, false)) {
      var finger = new Ansi378v2004Fingerprint();
      finger.position = Ansi378v2004Position.values()[view.getPositionOrdinal()];
      finger.scanType =
          view.selectScanType(ImpressionCodes.ANSI_2004, Ansi378v2004ScanType.values());
      finger.quality = view.view().fingerQuality().orElse(finger.quality);
      finger.view = view.number();
      for (QuantizedMinutia quantized : view.quantizeMinutiae(ANSI_ANGLE_STEPS)) {
        var minutia = new Ansi378v2004Minutia();
        minutia.positionX = quantized.x();
        minutia.positionY = quantized.y();
        minutia.angle = quantized.angle();
        minutia.type = Ansi378v2004MinutiaType.values()[quantized.getTypeCode()];
        minutia.quality = quantized.quality();
        finger.minutiae.add(minutia);
      }
      record.fingerprints.add(finger);
    }
    return serializeRecord(record::toByteArray);
  }

  public static byte[] encodeAnsi2009(List<FingerView> views) {
    var record = new Ansi378v2009Template();
    for (NumberedView view : numberViews(views, false)) {
      var finger = new Ansi378v2009Fingerprint();
      finger.position = Ansi378v2009Position.values()[view.getPositionOrdinal()];
      finger.scanType =
          view.selectScanType(ImpressionCodes.ANSI_2009, Ansi378v2009ScanType.values());
      finger.quality = view.view().fingerQuality().orElse(finger.quality);
      finger.view = view.number();
      finger.width = view.template().width();
      finger.height = view.template().height();
      finger.resolutionX = ImageGeometry.toPixelsPerCm(view.template().ppi());
      finger.resolutionY = finger.resolutionX;
      for (QuantizedMinutia quantized : view.quantizeMinutiae(ANSI_ANGLE_STEPS)) {
        var minutia = new Ansi378v2009Minutia();
        minutia.positionX = quantized.x();
        minutia.positionY = quantized.y();
        minutia.angle = quantized.angle();
        minutia.type = Ansi378v2009MinutiaType.values()[quantized.getTypeCode()];
        minutia.quality = quantized.quality();
        finger.minutiae.add(minutia);
      }
      record.fingerprints.add(finger);
    }
    return serializeRecord(record::toByteArray);
  }

  /** The views of one finger must be contiguous. An undefined position is written as unknown. */
  private static List<NumberedView> numberViews(List<FingerView> views, boolean isIso2011) {
    List<FingerView> sorted =
        views.stream()
            .map(
                view ->
                    PositionCodes.isMinutiaeRecordCode(view.position(), isIso2011)
                        ? view
                        : view.withPosition(0))
            .sorted(Comparator.comparingInt(FingerView::position))
            .toList();
    return IntStream.range(0, sorted.size())
        .mapToObj(
            i -> new NumberedView(sorted.get(i), FingerView.countPrecedingViewsOfFinger(sorted, i)))
        .toList();
  }

  private static ImageGeometry computeCommonGeometry(List<FingerView> views) {
    ImageGeometry geometry = new ImageGeometry(1, 1, views.get(0).requireTemplate().ppi());
    for (FingerView view : views) {
      Template template = view.requireTemplate();
      if (template.ppi() != geometry.ppi()) {
        throw new IllegalArgumentException("the format requires the same resolution for all views");
      }
      geometry =
          new ImageGeometry(
              Math.max(geometry.width(), template.width()),
              Math.max(geometry.height(), template.height()),
              geometry.ppi());
    }
    return geometry;
  }

  private static byte[] serializeRecord(Supplier<byte[]> serializer) {
    try {
      return serializer.get();
    } catch (TemplateFormatException e) {
      throw new IllegalArgumentException(
          "the format cannot store the template: " + e.getMessage(), e);
    }
  }
}
