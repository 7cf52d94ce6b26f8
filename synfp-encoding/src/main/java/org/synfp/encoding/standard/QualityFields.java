package org.synfp.encoding.standard;

import static org.synfp.encoding.standard.TaggedRecord.ITEM_SEPARATOR;
import static org.synfp.encoding.standard.TaggedRecord.SUBFIELD_SEPARATOR;
import static org.synfp.encoding.standard.TaggedRecord.parseInt;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.synfp.encoding.record.FingerSegment;
import org.synfp.encoding.record.QualityAlgorithm;

/**
 * Encodes and decodes the quality scores in field 24 of a Type-13 or Type-14 record, and the name
 * of their algorithm in the comment, field 20. Field 14.022 is only for NFIQ 1's five levels.
 */
final class QualityFields {
  private static final int COMMENT = 20;
  private static final int SCORES = 24;
  private static final int ITEM_COUNT = 4;

  private QualityFields() {}

  /** A slap has one score for each of {@code segments}, and none for the whole image. */
  static Map<Integer, String> encodeFields(FingerView view, List<FingerSegment> segments) {
    QualityAlgorithm algorithm = view.qualityAlgorithm();
    String algorithmItems =
        HexFormat.of().withUpperCase().toHexDigits((char) algorithm.vendorId())
            + ITEM_SEPARATOR
            + algorithm.productId();
    List<String> subfields = new ArrayList<>();
    BiConsumer<Integer, OptionalInt> addScore =
        (position, score) ->
            QualityLabels.encodeScore(score, algorithm)
                .ifPresent(
                    code ->
                        subfields.add(
                            position + ITEM_SEPARATOR + code + ITEM_SEPARATOR + algorithmItems));
    segments.forEach(segment -> addScore.accept(segment.position(), segment.quality()));
    if (segments.isEmpty() && !PositionCodes.isSlap(view.position())) {
      addScore.accept(view.position(), view.fingerQuality());
    }
    Map<Integer, String> fields = new TreeMap<>();
    if (!subfields.isEmpty()) {
      fields.put(SCORES, String.join(SUBFIELD_SEPARATOR, subfields));
      fields.put(COMMENT, QualityLabels.formatComment(algorithm));
      fields.remove(COMMENT, "");
    }
    return fields;
  }

  /** Returns the algorithm of the first measured score, or else of the first subfield. */
  static QualityAlgorithm decodeAlgorithm(TaggedRecord record) {
    List<List<String>> subfields = listSubfields(record);
    return subfields.stream()
        .filter(QualityFields::isMeasured)
        .findFirst()
        .or(() -> subfields.stream().findFirst())
        .filter(items -> items.size() == ITEM_COUNT && items.get(2).matches("\\p{XDigit}{4}"))
        .map(
            items ->
                QualityLabels.decodeAlgorithm(
                    parseInt(items.get(1), -1),
                    HexFormat.fromHexDigits(items.get(2)),
                    parseInt(items.get(3), -1),
                    record.getText(COMMENT)))
        .orElse(QualityAlgorithm.UNKNOWN);
  }

  /** Returns the first measured score of {@code position}. */
  static OptionalInt findScore(TaggedRecord record, int position) {
    return listSubfields(record).stream()
        .filter(items -> parseInt(items.get(0), -1) == position && isMeasured(items))
        .mapToInt(items -> parseInt(items.get(1), -1))
        .findFirst();
  }

  private static List<List<String>> listSubfields(TaggedRecord record) {
    return record.findSubfields(SCORES, ITEM_COUNT).stream().filter(i -> i.size() > 1).toList();
  }

  private static boolean isMeasured(List<String> items) {
    return parseInt(items.get(1), Integer.MAX_VALUE) <= FingerView.MAX_FINGER_QUALITY;
  }
}
