package org.synfp.encoding;

import java.util.List;
import org.synfp.api.Minutia;
import org.synfp.encoding.ConversionPlan.Job;
import org.synfp.encoding.naming.FileNames;
import org.synfp.encoding.record.ImpressionType;
import org.synfp.encoding.record.QualityAlgorithm;
import org.synfp.encoding.standard.FingerView;
import org.synfp.encoding.standard.ImpressionCodes;
import org.synfp.encoding.standard.PositionCodes;
import org.synfp.encoding.standard.QuantizedMinutia;

/** Reports the information that a conversion discards from a print. */
final class ConversionLossReporter {
  private static final double ROUNDING_TOLERANCE = 1e-6;

  private ConversionLossReporter() {}

  static void reportLosses(
      NoticeDeduplicator notices, StoredPrint print, FingerView view, Job job, boolean isLossy) {
    Format format = job.format();
    String loss =
        switch (format) {
          case JPEG, WSQ -> "is lossy, so grey levels change";
          case JP2 -> isLossy ? "with a bit rate is lossy, so grey levels change" : "";
          case J2K -> "stores no resolution" + (isLossy ? ", and with a bit rate is lossy" : "");
          case FIR, AN2 -> isLossy ? "with WSQ or a bit rate is lossy, so grey levels change" : "";
          case PGM -> "stores no resolution";
          case RAW -> "stores no size or resolution";
          case XYT, XYT_M1 -> "stores no minutia types, size, resolution or coordinate convention";
          default -> "";
        };
    if (!loss.isEmpty()) {
      notices.emitOnce(format + " " + loss);
    }
    boolean isUndefinedPosition =
        format.isMinutiaeRecord()
            && !PositionCodes.isMinutiaeRecordCode(view.position(), format == Format.ISO_2011);
    boolean isPositionInFileName =
        ConversionPlan.parsePosition(FileNames.getBaseName(job.target())) == view.position();

    if (isUndefinedPosition
        || (view.position() != 0 && !format.holdsMetadata() && !isPositionInFileName)) {
      notices.emitOnce(format + " cannot store the finger position of %s", print);
    }
    if (view.hasAdditionalFields()
        || Format.of(print.file()).filter(Format::isContainer).isPresent()) {
      notices.emitOnce(
          "the other fields of %s, such as dates, cores and ridge counts, are not copied",
          print.file());
    }
    reportMetadataLosses(notices, print, view, job);
    reportType14Losses(notices, print, view, format);
    view.template().ifPresent(template -> reportRounding(notices, template.minutiae(), format));
  }

  private static void reportMetadataLosses(
      NoticeDeduplicator notices, StoredPrint print, FingerView view, Job job) {
    Format format = job.format();
    ImpressionType type = view.impressionType();
    if (!type.equals(ImpressionType.UNKNOWN) && !canStore(format, type)) {
      notices.emitOnce(
          format + " cannot store the impression type of %s (code %s), so it is lost",
          print,
          type.code());
    }
    // A transaction stores the quality and the image size in the image record.
    boolean sharesImage = view.sourceIdc().isPresent() && job.prints().size() > 1;
    boolean isType9WithoutImage = format == Format.AN2 && view.image().isEmpty() && !sharesImage;
    boolean isType14Slap = format == Format.AN2 && PositionCodes.isSlap(view.position());
    boolean formatStoresQuality = format.holdsMetadata() && !isType9WithoutImage && !isType14Slap;
    if (view.fingerQuality().isPresent() && !formatStoresQuality) {
      notices.emitOnce(
          format + " cannot store the finger quality of %s (%s), so it is lost",
          print,
          view.fingerQuality().getAsInt());
    }
    if (isType9WithoutImage) {
      notices.emitOnce(
          "an2 stores no size or resolution for minutiae without an image, as in %s", print);
    }
    if (view.type2Record().isPresent() && format != Format.AN2) {
      notices.emitOnce(format + " cannot store the subject (Type-2) of %s, so it is lost", print);
    }
    if (view.hasRidgeSkeletonEndings() && format != Format.ISO_2011) {
      notices.emitOnce(
          format + " cannot record that the endings of %s are end points of the ridge skeleton",
          print);
    }
  }

  private static void reportType14Losses(
      NoticeDeduplicator notices, StoredPrint print, FingerView view, Format format) {
    if (format == Format.AN2) {
      return;
    }
    if (!view.segments().isEmpty()) {
      notices.emitOnce("the finger segments of %s are not written to " + format, print);
    }
    if (!view.amputations().isEmpty()) {
      notices.emitOnce("the amputation codes of %s are not written to " + format, print.file());
    }
    if (format != Format.FIR && !view.qualityAlgorithm().equals(QualityAlgorithm.UNKNOWN)) {
      notices.emitOnce("the quality algorithm of %s is not written to " + format, print);
    }
  }

  private static boolean canStore(Format format, ImpressionType type) {
    return format.holdsSeveral()
        ? ImpressionCodes.valueOf(format.name()).contains(type)
        : format == Format.JSON;
  }

  private static void reportRounding(
      NoticeDeduplicator notices, List<Minutia> minutiae, Format format) {
    int angleStepCount =
        switch (format) {
          case ISO_2005, ISO_2011 -> QuantizedMinutia.ISO_ANGLE_STEPS;
          case ANSI_2004, ANSI_2009, XYT_M1 -> QuantizedMinutia.ANSI_ANGLE_STEPS;
          default -> QuantizedMinutia.DEGREE_ANGLE_STEPS;
        };
    for (Minutia minutia : format == Format.JSON ? List.<Minutia>of() : minutiae) {
      if (!isInteger(minutia.x())
          || !isInteger(minutia.y())
          || !isInteger(minutia.direction() / (2 * Math.PI) * angleStepCount)) {
        notices.emitOnce(
            format + " rounds minutiae to integer pixel coordinates and %s directions",
            angleStepCount);
        return;
      }
    }
  }

  private static boolean isInteger(double value) {
    return Math.abs(value - Math.rint(value)) < ROUNDING_TOLERANCE;
  }
}
