package org.synfp.eval.matchers;

import com.google.auto.service.AutoService;
import com.machinezoo.fingerprintio.TemplateFormat;
import com.machinezoo.sourceafis.FingerprintCompatibility;
import com.machinezoo.sourceafis.FingerprintImage;
import com.machinezoo.sourceafis.FingerprintImageOptions;
import com.machinezoo.sourceafis.FingerprintTemplate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.synfp.api.Extractor;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Template;
import org.synfp.encoding.Templates;

/** SourceAFIS's minutiae extractor, in this JVM. */
@AutoService(Extractor.class)
public final class SourceAfisExtractor implements Extractor {
  /** For ServiceLoader. */
  public SourceAfisExtractor() {}

  @Override
  public String name() {
    return "sourceafis";
  }

  @Override
  public String description() {
    return "SourceAFIS 3.18.1, embedded";
  }

  @Override
  public Template extract(GreyImage image) {
    return extract(image, null);
  }

  /**
   * Like {@link #extract(GreyImage)}, but skips extraction if {@code enrolled} is SourceAFIS's
   * template of {@code image}.
   */
  public Template extract(GreyImage image, @Nullable Object enrolled) {
    FingerprintTemplate nativeTemplate =
        enrolled instanceof FingerprintTemplate reusable ? reusable : extractNativeTemplate(image);
    // SourceAFIS returns coordinates at 500 ppi for any input resolution. It measures no quality,
    // which its ISO record states as 0.
    List<Minutia> minutiae =
        Templates.resample(toTemplate(nativeTemplate), image.ppi()).minutiae().stream()
            .map(minutia -> minutia.withQuality(Minutia.MAX_QUALITY))
            .toList();
    return Template.of(image.width(), image.height(), image.ppi(), minutiae);
  }

  /** Passes raw pixels, since SourceAFIS shifts the grey levels of an encoded image. */
  static FingerprintTemplate extractNativeTemplate(GreyImage image) {
    FingerprintImageOptions options = new FingerprintImageOptions().dpi(image.ppi());
    return new FingerprintTemplate(
        new FingerprintImage(image.width(), image.height(), image.pixels(), options));
  }

  static Template toTemplate(FingerprintTemplate template) {
    return Templates.fromIso(
        FingerprintCompatibility.exportTemplates(TemplateFormat.ISO_19794_2_2005, template));
  }
}
