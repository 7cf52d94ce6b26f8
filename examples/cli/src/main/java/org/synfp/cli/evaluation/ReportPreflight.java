package org.synfp.cli.evaluation;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.synfp.eval.Audit;
import org.synfp.eval.ReconstructionMetrics;
import org.synfp.eval.Report;
import org.synfp.eval.ReportableResult;
import org.synfp.eval.SearchResult;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** Checks before a run that its report will not overwrite an input or another user file. */
final class ReportPreflight {
  private ReportPreflight() {}

  /** Treats every path option of {@code command} as an input. */
  static void prepareDirectory(
      Path directory, Class<? extends ReportableResult> resultType, CommandSpec command)
      throws IOException {
    ParseResult arguments = command.commandLine().getParseResult();
    List<Path> inputs = new ArrayList<>();
    for (OptionSpec option : arguments.matchedOptions()) {
      Object value = option.getValue();
      if (value instanceof Path path) {
        boolean isBaseline = option.longestName().equals("--baseline") && Files.isDirectory(path);
        inputs.add(isBaseline ? path.resolve("report.json") : path);
      }
    }
    ReportableResult.prepare(directory, resultType, inputs);
  }

  static Class<? extends ReportableResult> selectResultType(CommandSpec command) {
    ParseResult arguments = command.commandLine().getParseResult();
    return switch (command.name()) {
      case "evaluate" ->
          arguments.hasMatchedOption("--originals") ? ReconstructionMetrics.class : Report.class;
      case "audit" -> Audit.class;
      case "search" -> SearchResult.class;
      default -> ReportableResult.class;
    };
  }
}
