package org.synfp.encoding.standard;

import static java.util.stream.Collectors.joining;
import static org.synfp.encoding.standard.TaggedRecord.ITEM_SEPARATOR;
import static org.synfp.encoding.standard.TaggedRecord.SUBFIELD_SEPARATOR;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.synfp.api.GreyImage;
import org.synfp.encoding.record.AmputationCode;

/**
 * Encodes and decodes field 14.018, which lists the amputated and bandaged fingers among those that
 * a record's position includes.
 *
 * <p>A finger that no record includes gets a placeholder record. ANSI/NIST-ITL 1-2011 omits that
 * record's image, but the 2007 edition requires one, so it is white and of the minimum size.
 */
final class AmputationField {
  private static final int FIELD = 18;
  private static final int PLACEHOLDER_SIDE = 100;
  private static final GreyImage PLACEHOLDER = createPlaceholderImage();

  private AmputationField() {}

  private static GreyImage createPlaceholderImage() {
    byte[] pixels = new byte[PLACEHOLDER_SIDE * PLACEHOLDER_SIDE];
    Arrays.fill(pixels, (byte) 0xff);
    return GreyImage.of(PLACEHOLDER_SIDE, PLACEHOLDER_SIDE, GreyImage.STANDARD_PPI, pixels);
  }

  /** Returns {@code views} and the placeholders that their amputation codes require. */
  static List<FingerView> addPlaceholders(List<FingerView> views) {
    List<FingerView> result = new ArrayList<>(views);
    for (FingerView view : views) {
      for (int finger : view.amputations().keySet()) {
        if (!view.impressionType().isLatent()
            && result.stream().noneMatch(other -> declaresFinger(other, view, finger))) {
          result.add(createPlaceholder(view, finger));
        }
      }
    }
    return result;
  }

  /** Whether the record of {@code view} lists {@code finger} of the subject of {@code source}. */
  private static boolean declaresFinger(FingerView view, FingerView source, int finger) {
    return view.image().isPresent()
        && !view.impressionType().isLatent()
        && view.type2Record().equals(source.type2Record())
        && view.amputations().containsKey(finger)
        && PositionCodes.includesFinger(view.position(), finger);
  }

  private static FingerView createPlaceholder(FingerView source, int finger) {
    boolean isSlap = PositionCodes.isSlap(source.position());
    FingerView placeholder =
        FingerView.of(PLACEHOLDER)
            .withPosition(isSlap ? PositionCodes.getSlapPosition(finger) : finger)
            .withImpressionType(source.impressionType())
            .withAmputations(source.amputations());
    return source.type2Record().map(placeholder::withType2Record).orElse(placeholder);
  }

  static boolean isPlaceholder(TaggedRecord record) {
    return record.hasField(FIELD)
        && record.getImageData().equals(ByteBuffer.wrap(PLACEHOLDER.pixels()));
  }

  /** Returns the field for the record of {@code view}, unless it has no finger to list. */
  static Map<Integer, String> encodeField(FingerView view) {
    String value =
        view.amputations().entrySet().stream()
            .filter(entry -> PositionCodes.includesFinger(view.position(), entry.getKey()))
            .map(entry -> entry.getKey() + ITEM_SEPARATOR + entry.getValue())
            .collect(joining(SUBFIELD_SEPARATOR));
    return value.isEmpty() ? Map.of() : Map.of(FIELD, value);
  }

  /** Returns the code of each listed finger. Other codes, such as that of a scar, are ignored. */
  static Map<Integer, AmputationCode> decodeField(TaggedRecord record) {
    Map<Integer, AmputationCode> codes = new TreeMap<>();
    for (List<String> items : record.findSubfields(FIELD, 2)) {
      int finger = TaggedRecord.parseInt(items.get(0), 0);
      String code = items.get(items.size() - 1).strip();
      if (PositionCodes.isSingleFinger(finger) && code.matches("XX|UP")) {
        codes.put(finger, AmputationCode.valueOf(code));
      }
    }
    return codes;
  }
}
