package org.synfp.cli;

import java.nio.file.Path;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Converts a path argument: expands a leading {@code ~/} and rejects an empty string. */
final class PathConverter implements ITypeConverter<Path> {
  @Override
  public Path convert(String text) {
    if (text.isEmpty()) { // Typically an unset shell variable. It would resolve to the working
      // directory.
      throw new TypeConversionException("the path is empty");
    }
    // No shell expands the tilde of --report=~/out.
    return Path.of(
        text.startsWith("~/") ? System.getProperty("user.home") + text.substring(1) : text);
  }
}
