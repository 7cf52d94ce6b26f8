package org.synfp.cli.evaluation;

import java.io.IOException;
import java.util.concurrent.Callable;
import org.synfp.cli.support.TerminalProgress;
import org.synfp.eval.Audit;
import org.synfp.eval.Prints;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "audit",
    description = "Checks that no synthetic print can be linked to a real one.",
    footer =
        "%n--threshold is the score at which two prints are linked (default: 30 for nbis, 32 for"
            + " sourceafis, 12 for keypoints). Without --matcher, it applies to sourceafis.",
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {
      "0:Every print is anonymous.",
      "1, 2:The audit could not be completed.",
      "3:Some prints are linkable, or could not be compared.",
      "4:There are copies, or more or stronger matches than expected by chance."
    })
@SuppressWarnings("NullAway.Init")
public // picocli sets the fields.
final class AuditCommand implements Callable<Integer> {
  @Spec CommandSpec spec;
  @Mixin PrintSetArguments printSets;
  @Mixin EvaluationOptions evaluationOptions;

  @Override
  public Integer call() throws IOException {
    if (printSets.readerOptions.viewNumber != null) {
      throw new IllegalArgumentException("audit compares every print in a file; omit --view");
    }
    Prints synthetic = printSets.openSyntheticPrints();
    Prints real = printSets.openRealPrints();
    Audit audit;
    try (TerminalProgress progress = new TerminalProgress()) {
      audit = evaluationOptions.createEvaluation(progress).audit(synthetic, real);
    }
    evaluationOptions.writeResult(
        printSets.includeRealImages ? audit.withRealImages() : audit, spec.commandLine().getOut());
    return switch (audit.verdict()) {
      case PASSED -> 0;
      case NOT_PASSED -> 3;
      case ABOVE_CHANCE -> 4;
    };
  }
}
