package org.synfp.encoding.standard;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.synfp.api.GreyImage;
import org.synfp.api.Point;
import org.synfp.api.Template;
import org.synfp.encoding.record.AmputationCode;
import org.synfp.encoding.record.FingerSegment;
import org.synfp.encoding.record.ImpressionType;
import org.synfp.encoding.record.QualityAlgorithm;
import org.synfp.encoding.record.TemplateAnnotations;

/**
 * One view of a finger in a record: its image, its minutiae or both, and all metadata that the
 * codecs read and write. Immutable.
 */
public final class FingerView {
  public static final FingerView EMPTY = new FingerView(null, null, new Metadata());
  static final int MAX_FINGER_QUALITY = 100;

  /** Modified only between its creation and its assignment to a view's final field. */
  private static final class Metadata {
    int position;
    ImpressionType impressionType = ImpressionType.UNKNOWN;
    OptionalInt fingerQuality = OptionalInt.empty();
    QualityAlgorithm qualityAlgorithm = QualityAlgorithm.UNKNOWN;
    List<FingerSegment> segments = List.of();
    Map<Integer, AmputationCode> amputations = Map.of();
    Optional<Type2Record> type2Record = Optional.empty();
    Optional<String> sourceName = Optional.empty();
    OptionalInt sourceIdc = OptionalInt.empty();
    Optional<TemplateAnnotations> annotations = Optional.empty();
    boolean hasRidgeSkeletonEndings;
    boolean hasAdditionalFields;

    /** Copies each value that is set in {@code other}. */
    void merge(Metadata other) {
      position = other.position == 0 ? position : other.position;
      impressionType =
          other.impressionType.equals(ImpressionType.UNKNOWN)
              ? impressionType
              : other.impressionType;
      if (other.fingerQuality.isPresent()
          || !other.qualityAlgorithm.equals(QualityAlgorithm.UNKNOWN)) {
        fingerQuality = other.fingerQuality;
        qualityAlgorithm = other.qualityAlgorithm;
      }
      segments = other.segments.isEmpty() ? segments : other.segments;
      amputations = other.amputations.isEmpty() ? amputations : other.amputations;
      type2Record = other.type2Record.isPresent() ? other.type2Record : type2Record;
      sourceName = other.sourceName.isPresent() ? other.sourceName : sourceName;
      sourceIdc = other.sourceIdc.isPresent() ? other.sourceIdc : sourceIdc;
      annotations = other.annotations.isPresent() ? other.annotations : annotations;
      hasRidgeSkeletonEndings |= other.hasRidgeSkeletonEndings;
      hasAdditionalFields |= other.hasAdditionalFields;
    }
  }

  private final @Nullable GreyImage image;
  private final @Nullable Template template;
  private final Metadata metadata;

  private FingerView(@Nullable GreyImage image, @Nullable Template template, Metadata metadata) {
    this.image = image;
    this.template = template;
    this.metadata = metadata;
  }

  /** Returns an image of an unknown finger. */
  public static FingerView of(GreyImage image) {
    return EMPTY.with(image);
  }

  /** Returns minutiae of an unknown finger. */
  public static FingerView of(Template template) {
    return EMPTY.with(template);
  }

  /** Returns this view with an image. */
  public FingerView with(GreyImage image) {
    return new FingerView(image, template, metadata);
  }

  /** Returns this view with minutiae. */
  public FingerView with(Template template) {
    return new FingerView(image, template, metadata);
  }

  /** Returns this view with an ISO position code: 0 if unknown, 1 to 10 for a single finger. */
  public FingerView withPosition(int position) {
    if (position < 0 || position > 255) {
      throw new IllegalArgumentException("position must be from 0 to 255, not " + position);
    }
    return updateMetadata(copy -> copy.position = position);
  }

  /** Returns this view with an impression type. */
  public FingerView withImpressionType(ImpressionType impressionType) {
    return updateMetadata(copy -> copy.impressionType = impressionType);
  }

  /** Returns this view with the quality of the whole print, from 0 to 100. */
  public FingerView withFingerQuality(int fingerQuality) {
    if (fingerQuality < 0 || fingerQuality > MAX_FINGER_QUALITY) {
      throw new IllegalArgumentException(
          "fingerQuality must be from 0 to 100, not " + fingerQuality);
    }
    return withQualityCode(fingerQuality);
  }

  /** As {@link #withFingerQuality}, but a code out of range means that none was measured. */
  public FingerView withQualityCode(int code) {
    boolean isMeasured = code >= 0 && code <= MAX_FINGER_QUALITY;
    return updateMetadata(
        copy -> copy.fingerQuality = isMeasured ? OptionalInt.of(code) : OptionalInt.empty());
  }

  /** Returns this view with the algorithm of its finger quality and of its segments' qualities. */
  public FingerView withQualityAlgorithm(QualityAlgorithm algorithm) {
    return updateMetadata(copy -> copy.qualityAlgorithm = algorithm);
  }

  /** Returns this view with the segments of a slap. */
  public FingerView withSegments(List<FingerSegment> segments) {
    return updateMetadata(copy -> copy.segments = List.copyOf(segments));
  }

  /** Returns this view with its segments' coordinates multiplied by these factors. */
  public FingerView scaleSegments(double scaleX, double scaleY) {
    List<FingerSegment> scaled = new ArrayList<>();
    for (FingerSegment segment : segments()) {
      List<Point> vertices =
          segment.vertices().stream().map(p -> new Point(p.x() * scaleX, p.y() * scaleY)).toList();
      scaled.add(new FingerSegment(segment.position(), vertices, segment.quality()));
    }
    return withSegments(scaled);
  }

  /** Returns this view with the code of each finger that the subject's enrolment lacks. */
  public FingerView withAmputations(Map<Integer, AmputationCode> amputations) {
    if (!amputations.keySet().stream().allMatch(PositionCodes::isSingleFinger)) {
      throw new IllegalArgumentException(
          "the positions of amputations must be from 1 to 10, not " + amputations.keySet());
    }
    return updateMetadata(
        copy -> copy.amputations = Collections.unmodifiableMap(new TreeMap<>(amputations)));
  }

  /** Returns this view with the identifier of the person, which a transaction holds in Type-2. */
  public FingerView withSubject(String subject) {
    return withType2Record(Type2Record.ofSubject(subject));
  }

  /** Returns this view with the annotations of its template. */
  public FingerView withAnnotations(TemplateAnnotations annotations) {
    return updateMetadata(copy -> copy.annotations = Optional.of(annotations));
  }

  FingerView withType2Record(Type2Record record) {
    return updateMetadata(copy -> copy.type2Record = Optional.of(record));
  }

  /**
   * Returns this view with a name that distinguishes it from other prints with the same content. A
   * transaction's control number is a hash of its records and these names, which are not written.
   */
  public FingerView withSourceName(String sourceName) {
    return updateMetadata(copy -> copy.sourceName = Optional.of(sourceName));
  }

  /** Sets the IDC of the image that this view was read from, or that its minutiae belong to. */
  FingerView withSourceIdc(int idc) {
    return updateMetadata(copy -> copy.sourceIdc = OptionalInt.of(idc));
  }

  /**
   * Sets whether endings are end points of the ridge skeleton, not bifurcations of the valley
   * skeleton.
   */
  FingerView withRidgeSkeletonEndings(boolean isSet) {
    return updateMetadata(copy -> copy.hasRidgeSkeletonEndings = isSet);
  }

  /**
   * Returns this view with each metadata value that is set in {@code other}, including the
   * position.
   */
  public FingerView withMetadataOf(FingerView other) {
    return updateMetadata(copy -> copy.merge(other.metadata));
  }

  /**
   * Records that the file has additional fields, such as ridge counts, which a conversion does not
   * copy.
   */
  FingerView withAdditionalFields(boolean hasAdditionalFields) {
    return updateMetadata(copy -> copy.hasAdditionalFields |= hasAdditionalFields);
  }

  /** The ISO position code, or 0 if it is unknown. */
  public int position() {
    return metadata.position;
  }

  /** The impression type, which is {@link ImpressionType#UNKNOWN} unless one was set. */
  public ImpressionType impressionType() {
    return metadata.impressionType;
  }

  /** The quality of the whole print, from 0 to 100, if one was measured. */
  public OptionalInt fingerQuality() {
    return metadata.fingerQuality;
  }

  public QualityAlgorithm qualityAlgorithm() {
    return metadata.qualityAlgorithm;
  }

  public List<FingerSegment> segments() {
    return metadata.segments;
  }

  /** The code of each amputated or bandaged finger, in ascending order of position. */
  public Map<Integer, AmputationCode> amputations() {
    return metadata.amputations;
  }

  /** The image, if there is one. */
  public Optional<GreyImage> image() {
    return Optional.ofNullable(image);
  }

  /** The minutiae, if there are any recorded. */
  public Optional<Template> template() {
    return Optional.ofNullable(template);
  }

  public GreyImage requireImage() {
    return image().orElseThrow(() -> new IllegalArgumentException("there is no image to write"));
  }

  public Template requireTemplate() {
    return template()
        .orElseThrow(() -> new IllegalArgumentException("there are no minutiae to write"));
  }

  public Optional<Type2Record> type2Record() {
    return metadata.type2Record;
  }

  Optional<TemplateAnnotations> annotations() {
    return metadata.annotations;
  }

  Optional<String> sourceName() {
    return metadata.sourceName;
  }

  public OptionalInt sourceIdc() {
    return metadata.sourceIdc;
  }

  public boolean hasRidgeSkeletonEndings() {
    return metadata.hasRidgeSkeletonEndings;
  }

  public boolean hasAdditionalFields() {
    return metadata.hasAdditionalFields;
  }

  /** Returns the number of views before {@code index} that have the same finger position. */
  static int countPrecedingViewsOfFinger(List<FingerView> views, int index) {
    int position = views.get(index).position();
    return (int) views.subList(0, index).stream().filter(v -> v.position() == position).count();
  }

  private FingerView updateMetadata(Consumer<Metadata> update) {
    Metadata copy = new Metadata();
    copy.merge(metadata);
    update.accept(copy);
    return new FingerView(image, template, copy);
  }
}
