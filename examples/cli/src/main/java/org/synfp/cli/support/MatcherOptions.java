package org.synfp.cli.support;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.synfp.api.Matcher;
import org.synfp.api.Options;
import org.synfp.api.Plugins;
import org.synfp.eval.Evaluation;
import picocli.CommandLine.Option;

/** The options that select a matcher. */
public final class MatcherOptions {
  @Option(
      names = "--matcher",
      paramLabel = "NAME",
      description =
          "sourceafis (default), keypoints, nbis, command or a plug-in. Without it, compare, audit"
              + " and anonymize also run keypoints.")
  @Nullable String name;

  @Option(
      names = "--option",
      paramLabel = "NAME=VALUE",
      description = "A matcher option, such as command='python3 match.py' or timeout=10.")
  Map<String, String> options = new LinkedHashMap<>();

  /** Returns one matcher instance, which the caller must close. */
  public Matcher<?> openMatcher() {
    Matcher<?> matcher = Plugins.find(Matcher.class, getName());
    return matcher.with(getOptions());
  }

  public Evaluation createEvaluation() {
    return name == null && options.isEmpty()
        ? Evaluation.ofDefaultMatchers()
        : Evaluation.of(getName(), getOptions());
  }

  public Options getOptions() {
    return new Options(options);
  }

  private String getName() {
    return Objects.requireNonNullElse(name, "sourceafis");
  }
}
