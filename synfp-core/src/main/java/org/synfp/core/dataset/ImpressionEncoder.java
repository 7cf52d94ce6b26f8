package org.synfp.core.dataset;

import com.google.common.collect.Lists;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.synfp.core.FingerPosition;
import org.synfp.core.GroundTruth;
import org.synfp.core.Impression;
import org.synfp.core.Slap;
import org.synfp.core.Subject;
import org.synfp.core.dataset.index.CaptureRequest;
import org.synfp.core.dataset.index.EncodedFiles;
import org.synfp.core.dataset.index.FingerLabel;
import org.synfp.core.dataset.index.ManifestRow.Label;
import org.synfp.core.dataset.index.SegmentRow;
import org.synfp.core.dataset.index.Slot;
import org.synfp.core.dataset.tar.SampleEncoder;
import org.synfp.encoding.FingerRepresentation;
import org.synfp.encoding.Format;
import org.synfp.encoding.Templates;
import org.synfp.encoding.record.Compression;
import org.synfp.encoding.record.TemplateAnnotations;

/** Renders an impression or a slap, and encodes the contents of its files. Thread-safe. */
final class ImpressionEncoder {
  private final DatasetLayout layout;
  private final Output output;

  ImpressionEncoder(DatasetLayout layout) {
    this.layout = layout;
    output = layout.getOutput();
  }

  SampleEncoder createSampleEncoder() {
    return new SampleEncoder(layout.getGrid(), output.format().extension(), this::encodeFiles);
  }

  EncodedFiles encodeFiles(CaptureRequest request) {
    return request.slot().isSlap()
        ? encodeSlap(request.slot(), request.getSlap(), request.subject())
        : encodeImpression(request.slot(), request.getImpression(), request.subject());
  }

  private EncodedFiles encodeImpression(Slot slot, Impression impression, Subject subject) {
    GroundTruth truth = impression.requestedTruth();
    FingerRepresentation minutiae = createMinutiaeView(slot, truth);
    FingerRepresentation annotated = addAnnotations(minutiae, truth, List::of);
    Map<String, byte[]> truthFiles =
        encodeTruthFiles(format -> List.of(annotated), truthMap -> truthMap.encodeFile(truth));
    if (layout.hasPhotos(impression.profile())) {
      truthFiles.put("photo.png", impression.photo().orElseThrow().toPng());
    }
    FingerRepresentation primary =
        output.hasImages() ? minutiae.with(impression.image()) : annotated;
    return new EncodedFiles(
        new Label(Optional.of(FingerLabel.of(impression)), subject.traits()),
        encodePrimaryFile(List.of(primary)),
        truthFiles,
        List.of());
  }

  private EncodedFiles encodeSlap(Slot slot, Slap slap, Subject subject) {
    List<SegmentRow> segments = SegmentRow.listSegments(slap);
    FingerRepresentation allMinutiae =
        addAnnotations(
            createMinutiaeView(slot, slap.truth()), slap.truth(), slap::minutiaPositions);
    List<FingerRepresentation> fingerViews =
        segments.stream()
            .map(SegmentRow::position)
            .map(finger -> createMinutiaeView(slot, slap.truth(finger)).withPosition(finger.code()))
            .toList();
    Function<Format, List<FingerRepresentation>> viewSelector =
        format ->
            format.holdsSeveral() && !fingerViews.isEmpty() ? fingerViews : List.of(allMinutiae);
    List<FingerRepresentation> primaryViews =
        output.hasImages()
            ? List.of(allMinutiae.with(slap.image()))
            : viewSelector.apply(output.getImageFormat());
    return new EncodedFiles(
        new Label(Optional.empty(), subject.traits()),
        encodePrimaryFile(primaryViews),
        encodeTruthFiles(viewSelector, truthMap -> truthMap.encodeFile(slap)),
        segments);
  }

  private FingerRepresentation createMinutiaeView(Slot slot, GroundTruth truth) {
    return layout.addMetadata(FingerRepresentation.of(truth.template()), slot);
  }

  /** Computes the annotations only if the dataset has JSON templates, which alone store them. */
  private FingerRepresentation addAnnotations(
      FingerRepresentation view,
      GroundTruth truth,
      Supplier<List<FingerPosition>> minutiaPositions) {
    if (!output.getTemplateFormats().contains(Format.JSON)) {
      return view;
    }
    return view.withAnnotations(
        new TemplateAnnotations(
            truth.minutiaIds(),
            Lists.transform(minutiaPositions.get(), FingerPosition::code),
            truth.cores(),
            truth.deltas(),
            truth.pores()));
  }

  private byte[] encodePrimaryFile(List<FingerRepresentation> views) {
    return encodeViews(output.getImageFormat(), views, output.getImageCompression());
  }

  /** Returns the templates and then the labels, as a new map. */
  private Map<String, byte[]> encodeTruthFiles(
      Function<Format, List<FingerRepresentation>> viewSelector,
      Function<GroundTruthMap, byte[]> labelEncoder) {
    Map<String, byte[]> files = new LinkedHashMap<>();
    for (Format format : output.truth()) {
      files.put(
          "minutiae." + format.extension(),
          encodeViews(format, viewSelector.apply(format), Compression.DEFAULT));
    }
    for (GroundTruthMap truthMap : output.extras()) {
      files.put(truthMap.getLabel() + "." + truthMap.getExtension(), labelEncoder.apply(truthMap));
    }
    return files;
  }

  /** A large rolled print can have more minutiae than a view of an ISO or ANSI record stores. */
  private static byte[] encodeViews(
      Format format, List<FingerRepresentation> views, Compression compression) {
    boolean isMinutiaeRecord = format.holdsSeveral() && !format.holdsImages();
    return format.encode(
        isMinutiaeRecord
            ? Lists.transform(
                views,
                view -> view.with(Templates.truncateForRecord(view.template().orElseThrow())))
            : views,
        compression);
  }
}
