package org.synfp.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * Compiles the Java blocks of Markdown pages, each as the body of a method.
 *
 * <p>A block with no imports gets the packages that synfp exports, and common JDK packages.
 * Variables that a block assumes are declared on the preceding line, in an HTML comment: {@code
 * <!-- given: Path file; -->}.
 */
final class SnippetCompiler {
  private static final Pattern BLOCK =
      Pattern.compile("(?ms)^(?:<!-- given:([^\n]*)-->\\s*)?```java\\h*\n(.*?)^ *```");
  private static final Pattern IMPORT = Pattern.compile("(?m)^import .*;");
  private static final List<String> DEFAULT_IMPORTS =
      List.of(
          "java.io",
          "java.nio.file",
          "java.util",
          "java.util.function",
          "java.util.stream",
          "org.junit.jupiter.api",
          "org.synfp.core.Recipe",
          "static org.assertj.core.api.Assertions",
          "static org.junit.jupiter.api.Assertions");

  private SnippetCompiler() {}

  /**
   * Compiles the blocks of {@code pages} into {@code directory}, and returns the diagnostics. The
   * second block of {@code a.md} becomes the main class {@code a_md_2}.
   */
  static List<String> compileCodeBlocks(List<Path> pages, Path directory) throws IOException {
    List<Path> sources = new ArrayList<>();
    for (Path page : pages) {
      String text = Files.readString(page);
      Matcher block = BLOCK.matcher(text);
      int blockCount = 0;
      while (block.find()) {
        String name = page.getFileName().toString().replaceAll("\\W", "_") + "_" + ++blockCount;
        sources.add(
            Files.writeString(directory.resolve(name + ".java"), buildSource(name, text, block)));
      }
      assertThat(blockCount)
          .as("blocks read in %s", page)
          .isEqualTo(text.split("```java\\b", -1).length - 1);
    }
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, UTF_8)) {
      List<String> options = List.of("-proc:none", "-d", directory.toString());
      compiler
          .getTask(
              null, files, diagnostics, options, null, files.getJavaFileObjectsFromPaths(sources))
          .call();
    }
    return diagnostics.getDiagnostics().stream().map(SnippetCompiler::formatDiagnostic).toList();
  }

  /** Wraps {@code block} in a class, preserving its line numbers in the page. */
  private static String buildSource(String name, String text, Matcher block) throws IOException {
    String code = block.group(2);
    String explicitImports =
        IMPORT.matcher(code).results().map(line -> line.group()).collect(Collectors.joining());
    return "%s public class %s { %s void run() throws Exception { %s%s } %s }"
        .formatted(
            explicitImports.isEmpty() ? buildDefaultImports() : explicitImports,
            name,
            Objects.requireNonNullElse(block.group(1), ""),
            text.substring(0, block.start(2)).replaceAll("[^\n]", ""),
            IMPORT.matcher(code).replaceAll("").replaceAll("(?m)^public ", ""),
            "public static void main(String[] args) throws Exception { new "
                + name
                + "().run(); }");
  }

  private static String buildDefaultImports() throws IOException {
    List<String> names = new ArrayList<>(DEFAULT_IMPORTS);
    for (String library : ProjectLayout.LIBRARIES) {
      ProjectLayout.readModuleDescriptor(library).exports().stream()
          .filter(export -> !export.isQualified())
          .forEach(export -> names.add(export.source()));
    }
    return names.stream().map(name -> "import " + name + ".*;").collect(Collectors.joining());
  }

  private static String formatDiagnostic(Diagnostic<? extends JavaFileObject> diagnostic) {
    String file =
        diagnostic.getSource() == null
            ? ""
            : Path.of(diagnostic.getSource().getName()).getFileName().toString();
    return file + ":" + diagnostic.getLineNumber() + ": " + diagnostic.getMessage(Locale.ROOT);
  }
}
