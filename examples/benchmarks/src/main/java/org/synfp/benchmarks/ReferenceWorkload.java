package org.synfp.benchmarks;

import com.machinezoo.sourceafis.FingerprintImage;
import com.machinezoo.sourceafis.FingerprintImageOptions;
import com.machinezoo.sourceafis.FingerprintTemplate;
import java.lang.management.ManagementFactory;
import java.util.List;
import org.synfp.api.GreyImage;
import org.synfp.core.Impression;
import org.synfp.core.Population;
import org.synfp.core.Recipe;

/** The unit of CPU time: one SourceAFIS template extraction in a warmed-up JVM. */
final class ReferenceWorkload {
  private static final int WARM_UP_PRINT_COUNT = 32;
  static final int TIMED_PRINT_COUNT = 8;

  private final List<GreyImage> prints;
  private double lastSeconds;

  ReferenceWorkload(List<GreyImage> prints) {
    this.prints = prints;
    extractTemplates(WARM_UP_PRINT_COUNT);
    lastSeconds = measureSeconds();
  }

  /** Generates a fixed set of prints, at the image size of a Cross Match Verifier 300. */
  static List<GreyImage> generateDefaultPrints() {
    Recipe recipe =
        Recipe.preset("optical")
            .withGenerator("gabor")
            .withSize(504, 480)
            .withFingers(1)
            .withImpressions(1);
    return Population.of(recipe.withSubjects(TIMED_PRINT_COUNT))
        .impressions()
        .map(Impression::image)
        .toList();
  }

  /**
   * Returns the CPU seconds per extraction, as the mean of a new measurement and the previous one,
   * since it drifts with the machine's load.
   */
  double measureSmoothedSeconds() {
    double previousSeconds = lastSeconds;
    lastSeconds = measureSeconds();
    return (previousSeconds + lastSeconds) / 2;
  }

  private double measureSeconds() {
    long startNanos = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    extractTemplates(TIMED_PRINT_COUNT);
    return (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - startNanos)
        / 1e9
        / TIMED_PRINT_COUNT;
  }

  static FingerprintTemplate extractTemplate(GreyImage print) {
    FingerprintImageOptions options = new FingerprintImageOptions().dpi(print.ppi());
    return new FingerprintTemplate(
        new FingerprintImage(print.width(), print.height(), print.pixels(), options));
  }

  private void extractTemplates(int printCount) {
    for (int i = 0; i < printCount; i++) {
      extractTemplate(prints.get(i % prints.size()));
    }
  }
}
