package org.synfp.torch.pix2pix;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import org.synfp.api.Chance;
import org.synfp.api.GreyImage;
import org.synfp.api.Matcher;
import org.synfp.api.Template;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.encoding.support.OrderedExecutor;

/** Evaluates a snapshot on the held-out prints, and renders its sample sheet. */
record SnapshotValidator<T>(
    List<TrainingPair> validationPairs, Matcher.OfImages<T> matcher, double threshold) {
  private static final int SHEET_COLUMN_COUNT = 4;

  EpochMetrics evaluateSnapshot(UNetInferenceEngine engine, int epoch) {
    int sign = matcher.higherIsBetter() ? 1 : -1;
    List<Double> scores = new ArrayList<>();
    double meanError = 0;
    for (TrainingPair pair : validationPairs) {
      OrderedExecutor.cancelIfInterrupted();
      GreyImage generated = render(engine, pair.template());
      compareImages(generated, pair.image()).ifPresent(score -> scores.add(sign * score));
      meanError += computeMeanAbsoluteError(generated, pair.image()) / validationPairs.size();
    }
    int matchedCount = (int) scores.stream().filter(score -> score >= sign * threshold).count();
    double worstScore = matcher.higherIsBetter() ? 0 : Double.NEGATIVE_INFINITY;
    double meanScore = scores.stream().mapToDouble(score -> score).average().orElse(worstScore);
    return new EpochMetrics(epoch, matchedCount, validationPairs.size(), meanScore, meanError);
  }

  /**
   * Early snapshots generate images that fail to enrol; this counts as a non-match, not an error.
   */
  private OptionalDouble compareImages(GreyImage generated, GreyImage original) {
    try {
      double score = matcher.compare(matcher.enrol(generated), matcher.enrol(original));
      return Double.isFinite(score) ? OptionalDouble.of(score) : OptionalDouble.empty();
    } catch (RuntimeException e) {
      OrderedExecutor.cancelIfInterrupted();
      return OptionalDouble.empty();
    }
  }

  private static double computeMeanAbsoluteError(GreyImage a, GreyImage b) {
    long sum = 0;
    for (int y = 0; y < a.height(); y++) {
      for (int x = 0; x < a.width(); x++) {
        sum += Math.abs(a.get(x, y) - b.get(x, y));
      }
    }
    return sum / ((double) a.width() * a.height());
  }

  /**
   * Renders a row of synthetic minutiae maps and a row of the generated images. It contains no
   * training print.
   */
  static GreyImage renderSyntheticSheet(UNetInferenceEngine engine) {
    Recipe recipe =
        Recipe.preset("paper").withSubjects(SHEET_COLUMN_COUNT).withFingers(1).withImpressions(1);
    List<Template> templates =
        Population.of(recipe)
            .impressions()
            .map(impression -> impression.truth().template())
            .toList();
    return tileImages(renderRows(engine, templates));
  }

  /**
   * Renders three rows: the minutiae maps of held-out prints, the generated images, and the
   * original prints.
   */
  GreyImage renderRealSheet(UNetInferenceEngine engine) {
    List<TrainingPair> pairs =
        validationPairs.subList(0, Math.min(SHEET_COLUMN_COUNT, validationPairs.size()));
    List<List<GreyImage>> rows =
        renderRows(engine, pairs.stream().map(TrainingPair::template).toList());
    return tileImages(
        List.of(rows.get(0), rows.get(1), pairs.stream().map(TrainingPair::image).toList()));
  }

  private static List<List<GreyImage>> renderRows(
      UNetInferenceEngine engine, List<Template> templates) {
    return List.of(
        templates.stream().map(engine::encodeMinutiaeMap).toList(),
        templates.stream().map(template -> render(engine, template)).toList());
  }

  /** Every snapshot gets the same noise, so that only the weights differ. */
  private static GreyImage render(UNetInferenceEngine engine, Template template) {
    return engine.render(template, new Chance(0));
  }

  private static GreyImage tileImages(List<List<GreyImage>> rows) {
    int width = rows.get(0).stream().mapToInt(GreyImage::width).max().orElseThrow() + 2;
    int height = rows.get(0).stream().mapToInt(GreyImage::height).max().orElseThrow() + 2;
    int stride = width * rows.get(0).size();
    byte[] pixels = new byte[stride * height * rows.size()];
    for (int row = 0; row < rows.size(); row++) {
      for (int column = 0; column < rows.get(row).size(); column++) {
        GreyImage image = rows.get(row).get(column);
        byte[] source = image.pixels();
        for (int y = 0; y < image.height(); y++) {
          int start = (row * height + y + 1) * stride + column * width + 1;
          System.arraycopy(source, y * image.width(), pixels, start, image.width());
        }
      }
    }
    return GreyImage.of(stride, height * rows.size(), pixels);
  }
}
