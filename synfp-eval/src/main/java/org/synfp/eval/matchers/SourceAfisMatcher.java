package org.synfp.eval.matchers;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.auto.service.AutoService;
import com.machinezoo.sourceafis.FingerprintCompatibility;
import com.machinezoo.sourceafis.FingerprintMatcher;
import com.machinezoo.sourceafis.FingerprintTemplate;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.DoubleConsumer;
import org.synfp.api.GreyImage;
import org.synfp.api.Matcher;
import org.synfp.api.Template;

/**
 * SourceAFIS, in this JVM. Preprocessing a probe costs as much as dozens of comparisons, so prefer
 * {@link #compareAll}. A print without minutiae is rejected, since its scores of 0 would count as
 * correct rejections.
 */
@AutoService(Matcher.class)
@SuppressWarnings("rawtypes") // AutoService requires this for providers of a generic service.
public final class SourceAfisMatcher
    implements Matcher.OfImages<FingerprintTemplate>,
        Matcher.OfMinutiae<FingerprintTemplate>,
        CalibratedMatcher<FingerprintTemplate> {
  /** For ServiceLoader. */
  public SourceAfisMatcher() {}

  @Override
  public String name() {
    return "sourceafis";
  }

  @Override
  public String description() {
    return "SourceAFIS 3.18.1, embedded; takes images or minutiae";
  }

  @Override
  public FingerprintTemplate enrol(GreyImage image) {
    FingerprintTemplate nativeTemplate = SourceAfisExtractor.extractNativeTemplate(image);
    checkArgument(countFeatures(nativeTemplate) > 0, "no minutiae");
    return nativeTemplate;
  }

  @Override
  public FingerprintTemplate enrol(Template template) {
    checkArgument(!template.minutiae().isEmpty(), "no minutiae");
    return FingerprintCompatibility.importTemplate(IsoTemplateEncoder.encode(template));
  }

  @Override
  public double compare(FingerprintTemplate probe, FingerprintTemplate candidate) {
    return new FingerprintMatcher(probe).match(candidate);
  }

  @Override
  public void compareAll(
      FingerprintTemplate probe, List<FingerprintTemplate> candidates, DoubleConsumer scores) {
    FingerprintMatcher probeMatcher = new FingerprintMatcher(probe);
    for (FingerprintTemplate candidate : candidates) {
      scores.accept(probeMatcher.match(candidate));
    }
  }

  @Override
  public OptionalDouble threshold() {
    return OptionalDouble.of(40);
  }

  @Override
  public double getLinkThreshold() {
    return 32;
  }

  @Override
  public int countFeatures(FingerprintTemplate nativeTemplate) {
    return SourceAfisExtractor.toTemplate(nativeTemplate).minutiae().size();
  }

  @Override
  public boolean isThreadSafe() {
    return true;
  }
}
