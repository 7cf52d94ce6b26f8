package org.synfp.encoding;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.synfp.api.GreyImage;
import org.synfp.api.Template;
import org.synfp.encoding.record.AmputationCode;
import org.synfp.encoding.record.FingerSegment;
import org.synfp.encoding.record.ImpressionType;
import org.synfp.encoding.record.QualityAlgorithm;
import org.synfp.encoding.record.TemplateAnnotations;
import org.synfp.encoding.standard.FingerView;

/**
 * One impression of a finger to encode, called a view or a representation in the standards: its
 * image, its minutiae or both, and the metadata of its record. Immutable.
 */
public final class FingerRepresentation {
  private final FingerView view;

  FingerRepresentation(FingerView view) {
    this.view = view;
  }

  /** Returns an image of an unknown finger. */
  public static FingerRepresentation of(GreyImage image) {
    return new FingerRepresentation(FingerView.of(image));
  }

  /** Returns minutiae of an unknown finger. */
  public static FingerRepresentation of(Template template) {
    return new FingerRepresentation(FingerView.of(template));
  }

  /** Sets the image. */
  public FingerRepresentation with(GreyImage image) {
    return new FingerRepresentation(view.with(image));
  }

  /** Sets the minutiae. */
  public FingerRepresentation with(Template template) {
    return new FingerRepresentation(view.with(template));
  }

  /** Sets the ISO position code: 0 if unknown, 1 to 10 for a single finger, 13 to 15 for a slap. */
  public FingerRepresentation withPosition(int position) {
    return new FingerRepresentation(view.withPosition(position));
  }

  /** Sets the impression type. */
  public FingerRepresentation withImpressionType(ImpressionType impressionType) {
    return new FingerRepresentation(view.withImpressionType(impressionType));
  }

  /** Sets the quality of the whole print, from 0 to 100. */
  public FingerRepresentation withFingerQuality(int fingerQuality) {
    return new FingerRepresentation(view.withFingerQuality(fingerQuality));
  }

  /**
   * Sets the algorithm of the finger quality and of the segments' qualities. A finger without a
   * quality is then recorded as one that {@code algorithm} failed to score.
   */
  public FingerRepresentation withQualityAlgorithm(QualityAlgorithm algorithm) {
    return new FingerRepresentation(view.withQualityAlgorithm(algorithm));
  }

  /** Sets the segments of a slap. A transaction stores them clipped to the image. */
  public FingerRepresentation withSegments(List<FingerSegment> segments) {
    return new FingerRepresentation(view.withSegments(segments));
  }

  /**
   * Sets the code of each amputated or bandaged finger of the subject, by position from 1 to 10.
   * Set the same map on all prints of an enrolment: a transaction lists each finger in the records
   * that would show it.
   */
  public FingerRepresentation withAmputations(Map<Integer, AmputationCode> amputations) {
    return new FingerRepresentation(view.withAmputations(amputations));
  }

  /** Sets the identifier of the person, which a transaction holds in its Type-2 record. */
  public FingerRepresentation withSubject(String subject) {
    return new FingerRepresentation(view.withSubject(subject));
  }

  /**
   * Sets a name that distinguishes this print from others with the same content. A transaction's
   * control number is a hash of its records and these names, which are not written.
   */
  public FingerRepresentation withSourceName(String sourceName) {
    return new FingerRepresentation(view.withSourceName(sourceName));
  }

  /** Sets the annotations of the minutiae, which only {@link Format#JSON} stores. */
  public FingerRepresentation withAnnotations(TemplateAnnotations annotations) {
    return new FingerRepresentation(view.withAnnotations(annotations));
  }

  /** The ISO position code, or 0 if it is unknown. */
  public int position() {
    return view.position();
  }

  /** The impression type, which is {@link ImpressionType#UNKNOWN} unless one was set. */
  public ImpressionType impressionType() {
    return view.impressionType();
  }

  /** The quality of the whole print, from 0 to 100, if one was set. */
  public OptionalInt fingerQuality() {
    return view.fingerQuality();
  }

  /**
   * The algorithm of the qualities, which is {@link QualityAlgorithm#UNKNOWN} unless one was set.
   */
  public QualityAlgorithm qualityAlgorithm() {
    return view.qualityAlgorithm();
  }

  /** The segments of a slap. */
  public List<FingerSegment> segments() {
    return view.segments();
  }

  /** The code of each amputated or bandaged finger of the subject, by position. */
  public Map<Integer, AmputationCode> amputations() {
    return view.amputations();
  }

  /** The image, if one was set. */
  public Optional<GreyImage> image() {
    return view.image();
  }

  /** The minutiae, if they were set. */
  public Optional<Template> template() {
    return view.template();
  }

  FingerView toView() {
    return view;
  }
}
