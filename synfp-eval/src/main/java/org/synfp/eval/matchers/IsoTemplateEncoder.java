package org.synfp.eval.matchers;

import java.util.List;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Template;
import org.synfp.encoding.Templates;

/**
 * Encodes a template for a matcher that takes ISO 19794-2:2005 records, so that the format's limits
 * do not count as the matcher's failures. A template within the limits is encoded unchanged.
 */
final class IsoTemplateEncoder {
  /** The record's resolution is at least 99 pixels a centimetre. */
  private static final int MIN_PPI = 251;

  /** A coordinate has 14 bits. */
  private static final int MAX_SIDE = 16_383;

  private IsoTemplateEncoder() {}

  static byte[] encode(Template template) {
    boolean needsResampling = template.ppi() < MIN_PPI || isOversized(template);
    Template scaled =
        needsResampling ? Templates.resample(template, GreyImage.STANDARD_PPI) : template;
    // SourceAFIS's own format is no alternative: its matcher stores a minutia's index in a byte.
    List<Minutia> minutiae = Templates.truncateForRecord(scaled).minutiae();
    boolean fitsFrame =
        !isOversized(scaled) && minutiae.stream().allMatch(m -> isInFrame(m, scaled));
    return Templates.iso(
        fitsFrame
            ? Template.of(scaled.width(), scaled.height(), scaled.ppi(), minutiae)
            : cropToMinutiae(minutiae, scaled.ppi()));
  }

  private static boolean isOversized(Template template) {
    return Math.max(template.width(), template.height()) > MAX_SIDE;
  }

  private static boolean isInFrame(Minutia minutia, Template template) {
    return Math.min(minutia.x(), minutia.y()) >= -1
        && minutia.x() <= template.width()
        && minutia.y() <= template.height();
  }

  private static Template cropToMinutiae(List<Minutia> minutiae, int ppi) {
    double left = Math.floor(minutiae.stream().mapToDouble(Minutia::x).min().orElse(0));
    double top = Math.floor(minutiae.stream().mapToDouble(Minutia::y).min().orElse(0));
    List<Minutia> moved =
        minutiae.stream()
            .map(
                m ->
                    Minutia.of(m.x() - left, m.y() - top, m.direction(), m.type())
                        .withQuality(m.quality()))
            .toList();
    int width = (int) Math.ceil(moved.stream().mapToDouble(Minutia::x).max().orElse(0) + 1);
    int height = (int) Math.ceil(moved.stream().mapToDouble(Minutia::y).max().orElse(0) + 1);
    return Template.of(width, height, ppi, moved);
  }
}
