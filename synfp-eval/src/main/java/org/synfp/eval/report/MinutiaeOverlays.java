package org.synfp.eval.report;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.synfp.api.GreyImage;
import org.synfp.api.Template;
import org.synfp.encoding.Images;
import org.synfp.encoding.Overlay;
import org.synfp.eval.format.ReportChart;
import org.synfp.eval.matchers.SourceAfisExtractor;
import org.synfp.eval.metrics.Provenance;
import org.synfp.eval.sample.PrintHandle;

/**
 * Draws prints with their minutiae: those of a print's own template, or else SourceAFIS's. Minutiae
 * identify a finger as its image does, so pass only prints whose image the report may show.
 */
final class MinutiaeOverlays {
  private final boolean templatesMatchImages;
  private final Set<String> minutiaSources = new TreeSet<>();
  private final Map<String, byte[]> pngsByName = new HashMap<>();

  MinutiaeOverlays(List<Provenance> provenance) {
    templatesMatchImages = provenance.stream().allMatch(Provenance::hasGroundTruth);
  }

  /** Returns the image of {@code print} at 500 ppi, with its minutiae if they can be drawn. */
  byte[] renderPng(PrintHandle print) throws IOException {
    byte[] png = pngsByName.get(print.name());
    if (png == null) {
      PrintHandle.ImpressionCache cache = new PrintHandle.ImpressionCache();
      GreyImage image = print.loadStandardImage(cache);
      Optional<Template> template =
          ReportChart.canRender() ? findTemplate(print.source(), image, cache) : Optional.empty();
      png =
          template.isPresent() ? Overlay.encodeThumbnail(image, template.get()) : Images.png(image);
      pngsByName.put(print.name(), png);
    }
    return png;
  }

  /** The matcher may have read only the image, so an unusable template must not fail the report. */
  private Optional<Template> findTemplate(
      PrintHandle.Source source, GreyImage image, PrintHandle.ImpressionCache cache) {
    boolean usesOwnTemplate = source.hasTemplate() && templatesMatchImages;
    try {
      Template template =
          usesOwnTemplate ? source.loadTemplate(cache) : new SourceAfisExtractor().extract(image);
      minutiaSources.add(
          usesOwnTemplate ? "from each print's own template" : "found by SourceAFIS");
      return Optional.of(template);
    } catch (IOException | RuntimeException unusable) {
      return Optional.empty();
    }
  }

  /** Explains the markers; empty if no minutiae were drawn. */
  Optional<String> formatLegend() {
    return minutiaSources.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "Minutiae %s: endings are red circles, and bifurcations blue squares."
                .formatted(String.join(", or ", minutiaSources)));
  }
}
