package org.synfp.cli.evaluation;

import java.io.IOException;
import java.util.concurrent.Callable;
import org.synfp.cli.support.ScorerOptions;
import org.synfp.cli.support.TerminalProgress;
import org.synfp.eval.Prints;
import org.synfp.eval.Resemblance;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "compare",
    description = "Compares synthetic and real prints by match scores and appearance.")
@SuppressWarnings("NullAway.Init")
public // picocli sets the fields.
final class CompareCommand implements Callable<Integer> {
  @Spec CommandSpec spec;
  @Mixin PrintSetArguments printSets;
  @Mixin EvaluationOptions evaluationOptions;
  @Mixin ScorerOptions scorerOptions;

  @Override
  public Integer call() throws IOException {
    Prints synthetic = printSets.openSyntheticPrints();
    Prints real = printSets.openRealPrints();
    printSets.checkReadable();
    Resemblance resemblance;
    try (TerminalProgress progress = new TerminalProgress()) {
      resemblance =
          scorerOptions
              .applyTo(evaluationOptions.createEvaluation(progress))
              .compare(synthetic, real);
    }
    evaluationOptions.writeResult(
        printSets.includeRealImages ? resemblance.withRealImages() : resemblance,
        spec.commandLine().getOut());
    return 0;
  }
}
