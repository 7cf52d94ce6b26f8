package org.synfp.cli.evaluation;

import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Rejects the options that a command's mode would ignore. */
record OptionConflicts(CommandSpec command) {
  boolean isSpecified(String option) {
    return command.commandLine().getParseResult().hasMatchedOption(option);
  }

  /**
   * Throws if {@code modeOption} comes with an option of the command but {@code allowedOptions}.
   */
  void rejectOtherOptions(String modeOption, List<String> allowedOptions) {
    rejectOptions(
        modeOption,
        command.options().stream()
            .filter(option -> !option.inherited())
            .map(OptionSpec::longestName)
            .filter(name -> !name.equals(modeOption) && !allowedOptions.contains(name))
            .toList());
  }

  /** Throws if any of {@code ignoredOptions} is specified; {@code mode} names the reason. */
  void rejectOptions(String mode, List<String> ignoredOptions) {
    for (String option : ignoredOptions) {
      if (isSpecified(option)) {
        throw new IllegalArgumentException(option + " cannot be used with " + mode);
      }
    }
  }
}
