package org.synfp.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Arrays;

/** The exit status, standard output and standard error of one command run. */
record CommandResult(int status, String out, String err) {
  /** Runs {@code commandLine}, in which {@code @name} denotes a file in {@code directory}. */
  static CommandResult of(Path directory, String commandLine) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Synfp.createCommandLine()
            .setOut(new PrintWriter(out, true))
            .setErr(new PrintWriter(err, true))
            .execute(parseArguments(directory, commandLine));
    return new CommandResult(status, out.toString().replace("\r", ""), err.toString());
  }

  static String[] parseArguments(Path directory, String commandLine) {
    return Arrays.stream(commandLine.split(" "))
        .map(
            argument -> argument.replace("@", directory + directory.getFileSystem().getSeparator()))
        .toArray(String[]::new);
  }
}
