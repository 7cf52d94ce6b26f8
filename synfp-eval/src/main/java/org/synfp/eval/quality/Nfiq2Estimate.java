package org.synfp.eval.quality;

import com.google.auto.service.AutoService;
import com.google.common.base.Suppliers;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.function.Supplier;
import org.synfp.api.GreyImage;
import org.synfp.api.QualityScorer;

/**
 * An estimate of NFIQ 2's score that needs no installation and takes a few milliseconds. It is not
 * NFIQ 2: its typical error is five points, and it must not be reported as a conformant score.
 *
 * <p>Scores are integers. Like NFIQ 2, it returns NaN for an image that is blank, that has too
 * little foreground, or that exceeds 800x1000 pixels at 500 ppi without its white border.
 */
@AutoService(QualityScorer.class)
public final class Nfiq2Estimate implements QualityScorer {
  /** The plug-in name of this scorer. */
  public static final String NAME = "nfiq2-estimate";

  private static final Supplier<ObliviousTreeEnsemble> MODEL =
      Suppliers.memoize(Nfiq2Estimate::loadModel);

  /** Creates the scorer. The model is loaded on first use. */
  public Nfiq2Estimate() {}

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String description() {
    return "an embedded estimate of NFIQ 2's score; it is not NFIQ 2";
  }

  @Override
  public double score(GreyImage image) {
    return QualityFeatures.of(image)
        .map(features -> Math.rint(MODEL.get().predictScore(features)))
        .orElse(Double.NaN);
  }

  private static ObliviousTreeEnsemble loadModel() {
    String resourceName = NAME + ".model";
    try {
      return ObliviousTreeEnsemble.read(
          Resources.toByteArray(
              Objects.requireNonNull(
                  ObliviousTreeEnsemble.class.getResource(resourceName), resourceName)));
    } catch (IOException e) {
      throw new UncheckedIOException(resourceName + ": " + e.getMessage(), e);
    }
  }
}
