package org.synfp.encoding.naming;

import java.io.File;
import java.nio.file.Path;

/**
 * The properties of a listed print from which its finger is resolved.
 *
 * @param name the base name of {@code file}, or a name derived from it if it holds several prints
 */
public record PrintName(Path file, String name, boolean hasImage) {
  /** Returns the directory relative to {@code source} and the name, separated by "/". */
  public String getRelativeName(Path source) {
    return file.equals(source)
        ? name
        : source.relativize(file).resolveSibling(name).toString().replace(File.separatorChar, '/');
  }

  /** As {@link #toString}, but relative to {@code source}, which it was listed from. */
  public String describeIn(Path source) {
    return describe(file.equals(source) ? file.getFileName() : source.relativize(file));
  }

  /** The file's path, and the print's name if it is not the file's. */
  @Override
  public String toString() {
    return describe(file);
  }

  private String describe(Path path) {
    return name.equals(FileNames.getBaseName(file)) ? path.toString() : path + "#" + name;
  }
}
