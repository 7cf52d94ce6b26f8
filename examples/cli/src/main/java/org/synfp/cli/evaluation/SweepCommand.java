package org.synfp.cli.evaluation;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.synfp.cli.support.RecipeOptions;
import org.synfp.cli.support.TerminalProgress;
import org.synfp.core.Recipe;
import org.synfp.eval.PerturbationSweep;
import org.synfp.eval.PerturbationSweep.Factor;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "sweep",
    description = "Measures a matcher's FNMR against one perturbation at a time.")
@SuppressWarnings("NullAway.Init")
public // picocli sets the fields.
final class SweepCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Mixin EvaluationOptions evaluationOptions;

  @Option(
      names = "--factor",
      paramLabel = "NAME[=LEVELS]",
      description = {
        "rotation, shift, cut, stretch, pressure, moisture or noise, such as rotation=0,15,30.",
        "May be repeated (default: all, at their default levels)."
      })
  List<String> factorArguments = new ArrayList<>();

  @Mixin RecipeOptions recipeOptions;

  @Override
  public Integer call() throws IOException {
    if (recipeOptions.impressionCount != null) {
      throw new IllegalArgumentException("sweep uses one impression per level; omit --impressions");
    }
    Recipe recipe = recipeOptions.resolveSelection().population().recipe();
    Map<Factor, List<Double>> levels = parseLevels();
    PerturbationSweep sweep;
    try (TerminalProgress progress = new TerminalProgress()) {
      var evaluation = evaluationOptions.createEvaluation(progress);
      sweep = levels.isEmpty() ? evaluation.sweep(recipe) : evaluation.sweep(recipe, levels);
    }
    evaluationOptions.writeResult(sweep, spec.commandLine().getOut());
    return 0;
  }

  private Map<Factor, List<Double>> parseLevels() {
    Map<Factor, List<Double>> levels = new EnumMap<>(Factor.class);
    for (String argument : factorArguments) {
      String[] parts = argument.split("=", 2);
      Factor factor = Factor.of(parts[0].strip());
      try {
        levels
            .computeIfAbsent(factor, f -> new ArrayList<>())
            .addAll(
                parts.length == 1
                    ? factor.levels()
                    : Arrays.stream(parts[1].split(",", -1)).map(Double::valueOf).toList());
      } catch (NumberFormatException e) {
        throw new IllegalArgumentException(
            "--factor '" + argument + "' must have the form rotation=0,15,30", e);
      }
    }
    return levels;
  }
}
