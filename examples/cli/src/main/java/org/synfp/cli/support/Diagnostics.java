package org.synfp.cli.support;

import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import picocli.CommandLine;

/** Writes warnings and errors to standard error. */
public final class Diagnostics {
  private Diagnostics() {}

  /** Prints {@code message} as one line that starts with {@code synfp:}. */
  public static void printDiagnostic(CommandLine command, String message) {
    command.getErr().println("synfp: " + message.strip().replaceAll("\\s*\\R\\s*", " "));
    command.getErr().flush();
  }

  /**
   * Returns the message of {@code e}, adding the reason to file system exceptions whose message is
   * only a path.
   */
  public static String describeError(Throwable e) {
    if (e instanceof NoSuchFileException missing && missing.getReason() == null) {
      return e.getMessage() + ": no such file or directory";
    }
    if (e instanceof AccessDeniedException) {
      return e.getMessage() + ": permission denied";
    }
    if (e instanceof NotDirectoryException) {
      return e.getMessage() + ": not a directory";
    }
    if (e instanceof FileAlreadyExistsException) {
      return e.getMessage() + ": a file with that name already exists";
    }
    return e.getMessage() == null ? e.toString() : e.getMessage();
  }
}
