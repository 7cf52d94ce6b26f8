package org.synfp.core.dataset;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.synfp.api.GreyImage;
import org.synfp.api.Point;
import org.synfp.core.FingerCondition;
import org.synfp.core.FingerPosition;
import org.synfp.core.SegmentBox;
import org.synfp.core.SlapPosition;
import org.synfp.core.dataset.index.SegmentRow;
import org.synfp.core.dataset.index.Slot;
import org.synfp.core.dataset.index.SlotGrid;
import org.synfp.core.dataset.record.RecordScorer;
import org.synfp.encoding.FingerRepresentation;
import org.synfp.encoding.record.AmputationCode;
import org.synfp.encoding.record.FingerSegment;

/**
 * Reads one enrolment from a dataset's files, as the prints of its records. They state only the
 * subject's own number, so a planted re-enrolment does not reveal its original.
 */
final class EnrolmentReader {
  private final DatasetLayout layout;
  private final SlotGrid grid;
  private final int subject;
  private final int number;
  private final List<Slot> slots;

  EnrolmentReader(DatasetLayout layout, int subject, int number) {
    this.layout = layout;
    this.subject = subject;
    this.number = number;
    grid = layout.getGrid();
    slots = grid.listEnrolment(subject, number);
  }

  /** Reads every image with its minutiae, for a transaction. */
  List<FingerRepresentation> readPrints(RecordScorer scorer, String recipeIdentity)
      throws IOException {
    Map<Integer, AmputationCode> amputations = listAmputations();
    List<FingerRepresentation> prints = new ArrayList<>();
    for (Slot slot : slots) {
      FingerRepresentation print =
          layout
              .addMetadata(FingerRepresentation.of(layout.readImage(slot)), slot)
              .withAmputations(amputations)
              .withSubject(Integer.toString(subject))
              .withSourceName(recipeIdentity + "/" + slot.name());
      if (slot.isSlap()) {
        print = addSegments(print, slot, scorer);
      }
      prints.add(
          layout.getOutput().truth().isEmpty() ? print : print.with(layout.readTemplate(slot)));
    }
    return addQualities(prints, scorer);
  }

  /** Reads one image of each finger: its crop from a slap, or else its own print. */
  List<FingerRepresentation> readFingers(RecordScorer scorer) throws IOException {
    SortedMap<Integer, FingerRepresentation> fingers = new TreeMap<>();
    for (Slot slot : slots.stream().filter(Slot::isSlap).toList()) {
      GreyImage slap = layout.readImage(slot);
      for (SegmentRow segment : layout.readSegments(slot)) {
        int position = segment.position().code();
        FingerRepresentation crop = FingerRepresentation.of(cropSegment(slap, segment));
        fingers.put(position, layout.addMetadata(crop, slot).withPosition(position));
      }
    }
    for (Slot slot : slots) {
      if (!slot.isSlap() && !isLatent(slot) && !fingers.containsKey(slot.position())) {
        FingerRepresentation print = FingerRepresentation.of(layout.readImage(slot));
        fingers.put(slot.position(), layout.addMetadata(print, slot));
      }
    }
    return addQualities(List.copyOf(fingers.values()), scorer);
  }

  /** Returns the positions of {@link #readFingers}. A finger off a slap's platen may have none. */
  List<Integer> readFingerPositions() throws IOException {
    SortedSet<Integer> positions = new TreeSet<>();
    for (Slot slot : slots) {
      if (slot.isSlap()) {
        layout.readSegments(slot).forEach(segment -> positions.add(segment.position().code()));
      } else if (!isLatent(slot)) {
        positions.add(slot.position());
      }
    }
    return List.copyOf(positions);
  }

  /** Returns the position of each present finger that this enrolment captures. */
  List<Integer> listPresentFingers() {
    Map<FingerPosition, FingerCondition> missingFingers = grid.getMissingFingers(subject);
    return Stream.of(FingerPosition.values())
        .filter(finger -> hasSlotOf(finger) && !missingFingers.containsKey(finger))
        .map(FingerPosition::code)
        .toList();
  }

  private boolean isLatent(Slot slot) {
    return grid.getProfile(slot).impressionType().isLatent();
  }

  /** Returns the code of each absent finger that this enrolment would otherwise show. */
  private Map<Integer, AmputationCode> listAmputations() {
    Map<Integer, AmputationCode> codes = new TreeMap<>();
    grid.getMissingFingers(subject)
        .forEach(
            (finger, condition) -> {
              if (hasSlotOf(finger)) {
                boolean isAmputated = condition == FingerCondition.MISSING;
                codes.put(finger.code(), isAmputated ? AmputationCode.XX : AmputationCode.UP);
              }
            });
    return codes;
  }

  /** Whether a slap or a print other than a latent would show {@code finger}. */
  private boolean hasSlotOf(FingerPosition finger) {
    return grid.findSlot(subject, finger.code(), number).filter(slot -> !isLatent(slot)).isPresent()
        || grid.findSlot(subject, SlapPosition.of(finger).code(), number).isPresent();
  }

  private FingerRepresentation addSegments(
      FingerRepresentation slap, Slot slot, RecordScorer scorer) throws IOException {
    List<SegmentRow> rows = layout.readSegments(slot);
    List<OptionalInt> scores =
        scorer.isEnabled()
            ? scorer.scoreImages(
                rows.stream().map(row -> cropSegment(slap.image().orElseThrow(), row)).toList())
            : Collections.nCopies(rows.size(), OptionalInt.empty());
    List<FingerSegment> segments = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      // Corners are top left, top right, bottom left and bottom right, which is not a cycle.
      List<Point> corners = new ArrayList<>(rows.get(i).corners());
      Collections.swap(corners, 2, 3);
      segments.add(new FingerSegment(rows.get(i).position().code(), corners, scores.get(i)));
    }
    return slap.withSegments(segments).withQualityAlgorithm(scorer.getAlgorithm());
  }

  private static GreyImage cropSegment(GreyImage slap, SegmentRow segment) {
    return SegmentBox.of(segment.corners()).crop(slap);
  }

  /** Scores the single fingers in one batch. Quality scorers are not designed for latents. */
  private static List<FingerRepresentation> addQualities(
      List<FingerRepresentation> prints, RecordScorer scorer) {
    Iterator<OptionalInt> scores =
        scorer
            .scoreImages(
                prints.stream()
                    .filter(EnrolmentReader::isScored)
                    .flatMap(print -> print.image().stream())
                    .toList())
            .iterator();
    List<FingerRepresentation> result = new ArrayList<>();
    for (FingerRepresentation print : prints) {
      OptionalInt score = isScored(print) ? scores.next() : OptionalInt.empty();
      FingerRepresentation labelled =
          isScored(print) ? print.withQualityAlgorithm(scorer.getAlgorithm()) : print;
      result.add(score.isPresent() ? labelled.withFingerQuality(score.getAsInt()) : labelled);
    }
    return result;
  }

  private static boolean isScored(FingerRepresentation print) {
    return print.position() <= FingerPosition.LEFT_LITTLE.code()
        && !print.impressionType().isLatent();
  }
}
