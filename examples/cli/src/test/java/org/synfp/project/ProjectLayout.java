package org.synfp.project;

import java.io.File;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The checkout, and the libraries that were built from it. */
public final class ProjectLayout {
  /** Tests run in their module's directory. */
  static final Path ROOT = Path.of("../..").toAbsolutePath().normalize();

  static final List<String> LIBRARIES = List.of("api", "encoding", "core", "eval", "torch");

  /**
   * The Java blocks and command lines of release 0.1.0's documentation, with explicit imports
   * added. Never change these fixtures.
   */
  public static final Path FORMAT_ONE_DOCS = Path.of("src/test/resources/format-1/docs");

  private ProjectLayout() {}

  /** Returns the README and the pages of the manual. */
  public static List<Path> listDocumentation() throws IOException {
    return Stream.concat(
            Stream.of(ROOT.resolve("README.md")), listPages(ROOT.resolve("docs")).stream())
        .toList();
  }

  /** Returns the Markdown files in {@code directory}. */
  public static List<Path> listPages(Path directory) throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files.filter(file -> file.toString().endsWith(".md")).sorted().toList();
    }
  }

  /** Reads the compiled module descriptor of {@code library}, such as {@code core}. */
  static ModuleDescriptor readModuleDescriptor(String library) throws IOException {
    Path moduleDirectory = ROOT.resolve("synfp-" + library).toRealPath();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      Path path = Path.of(entry);
      if (Files.exists(path) && path.toRealPath().startsWith(moduleDirectory)) {
        return ModuleFinder.of(path).findAll().iterator().next().descriptor();
      }
    }
    throw new IOException("synfp-" + library + " is not on the class path; run Maven with -am");
  }
}
