package org.synfp.eval.analysis;

import com.machinezoo.sourceafis.FingerprintTemplate;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.synfp.api.GreyImage;
import org.synfp.api.Template;
import org.synfp.core.analysis.RidgePeriodEstimate;
import org.synfp.eval.engine.ScoredRun;
import org.synfp.eval.matchers.SourceAfisMatcher;
import org.synfp.eval.sample.PrintHandle;
import org.synfp.eval.sample.PrintSet;

/** Scores a run's prints with SourceAFIS, whose non-mated distribution is known. */
final class ReferenceVerifier {
  static final double NOT_ENROLLED = -1;

  /** In pixels at 500 ppi. Mates from a smaller sensor often do not overlap. */
  private static final int MIN_CLEAR_IMAGE_SIZE = 250;

  /** In pixels at 500 ppi. Up to this size, even overlapping mates share too few minutiae. */
  private static final int MAX_SMALL_AREA_SIZE = 200;

  /** A template's score against itself grows with its minutia count. */
  private static final double MIN_CLEAR_SELF_SCORE = 150;

  final SourceAfisMatcher matcher = new SourceAfisMatcher();

  private final Map<Integer, Optional<FingerprintTemplate>> templates = new HashMap<>();
  private final Map<Integer, Boolean> generatedByIndex = new HashMap<>();
  private final PrintSet prints;
  private final boolean usesTemplates;

  ReferenceVerifier(ScoredRun scored) {
    this(scored.results().prints, scored.digest().startsWith("templates"));
  }

  ReferenceVerifier(PrintSet prints, boolean usesTemplates) {
    this.prints = prints;
    this.usesTemplates = usesTemplates;
  }

  /** Returns the score of the prints at two indices, or {@link #NOT_ENROLLED}. */
  double comparePrints(int first, int second) {
    return templates
        .computeIfAbsent(first, this::enrolPrint)
        .flatMap(
            probe ->
                templates
                    .computeIfAbsent(second, this::enrolPrint)
                    .map(candidate -> matcher.compare(probe, candidate)))
        .orElse(NOT_ENROLLED);
  }

  /** Returns whether the print at {@code index} is large and clear enough to match its mates. */
  boolean isClear(int index) {
    return (!prints.get(index).source().hasImage() || hasClearImage(prints.get(index)))
        && !isSmallArea(index)
        && comparePrints(index, index) >= MIN_CLEAR_SELF_SCORE;
  }

  /**
   * Returns whether the print at {@code index} is generated, or unchanged in its dataset, so that
   * its finger identity is certain.
   */
  boolean isGenerated(int index) throws IOException {
    Boolean cached = generatedByIndex.get(index);
    if (cached == null) {
      PrintHandle.Source source = prints.get(index).source();
      cached = source instanceof PrintHandle.GeneratedSource || source.isSynthetic();
      generatedByIndex.put(index, cached);
    }
    return cached;
  }

  /** Returns whether a low score of the print at {@code index} is no evidence, due to its size. */
  boolean isSmallArea(int index) {
    PrintHandle.Source source = prints.get(index).source();
    PrintHandle.ImpressionCache cache = new PrintHandle.ImpressionCache();
    try {
      if (source.hasImage()) {
        GreyImage image = prints.get(index).loadStandardImage(cache);
        return Math.max(image.width(), image.height()) <= MAX_SMALL_AREA_SIZE;
      }
      Template template = source.loadTemplate(cache);
      return Math.max(template.width(), template.height()) <= MAX_SMALL_AREA_SIZE;
    } catch (IOException unreadable) {
      return false;
    }
  }

  private static boolean hasClearImage(PrintHandle print) {
    try {
      GreyImage image = print.loadStandardImage(new PrintHandle.ImpressionCache());
      return Math.min(image.width(), image.height()) >= MIN_CLEAR_IMAGE_SIZE
          && RidgePeriodEstimate.of(image).filter(RidgePeriodEstimate::isReliable).isPresent();
    } catch (IOException | RuntimeException unreadable) {
      return false;
    }
  }

  /** A print that cannot be enrolled is no evidence; imported scores need no readable files. */
  private Optional<FingerprintTemplate> enrolPrint(int index) {
    PrintHandle print = prints.get(index);
    try {
      return Optional.of(
          print.source().hasImage() && !usesTemplates
              ? matcher.enrol(print.loadStandardImage(new PrintHandle.ImpressionCache()))
              : matcher.enrol(print.source().loadTemplate(new PrintHandle.ImpressionCache())));
    } catch (IOException | RuntimeException e) {
      return Optional.empty();
    }
  }
}
