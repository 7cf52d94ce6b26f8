package org.synfp.cli.support;

import java.util.LinkedHashMap;
import java.util.Map;
import org.synfp.api.Options;
import org.synfp.api.Plugins;
import org.synfp.api.QualityScorer;
import org.synfp.eval.Evaluation;
import picocli.CommandLine.Option;

/**
 * The options that select a quality scorer, in commands where {@code --option} configures the
 * matcher.
 */
public final class ScorerOptions {
  public static final String DEFAULT_SCORER = "nfiq2-estimate";

  @Option(
      names = "--scorer",
      paramLabel = "NAME",
      description =
          "nfiq2-estimate (default), nfiq2 or a plug-in; none omits quality from a report.")
  String scorerName = DEFAULT_SCORER;

  @Option(
      names = "--scorer-option",
      paramLabel = "NAME=VALUE",
      description = "A scorer option, such as program=/opt/nfiq2.")
  Map<String, String> options = new LinkedHashMap<>();

  public QualityScorer createScorer() {
    return Plugins.find(QualityScorer.class, scorerName).with(new Options(options));
  }

  public boolean isDisabled() {
    return scorerName.equals("none");
  }

  public Evaluation applyTo(Evaluation evaluation) {
    return isDisabled() ? evaluation : evaluation.withScorer(createScorer());
  }
}
