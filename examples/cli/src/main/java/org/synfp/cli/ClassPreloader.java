package org.synfp.cli;

import java.util.List;

/**
 * Loads the classes that the common commands need, by running minimal commands in the working
 * directory. The launcher makes the JVM list these classes, and builds a class-data sharing archive
 * from the list.
 */
final class ClassPreloader {
  static final List<String> COMMAND_LINES =
      List.of(
          "--help",
          "generate --help",
          "generate prints --subjects 1 --fingers 2 --impressions 2 --size 200x200",
          "verify prints",
          "convert prints converted --format wsq,iso",
          "evaluate prints --report report");

  private ClassPreloader() {}

  public static void main(String[] args) {
    int status = 0;
    for (String commandLine : COMMAND_LINES) {
      status |= Synfp.run(commandLine.split(" "));
    }
    System.exit(status);
  }
}
