package org.synfp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.project.ChildJvm;
import picocli.CommandLine;

class StartUpTest {

  private static final String NATIVE_LIBRARY_PATTERN =
      "(?i).*Loaded library .*(torch|blas|javacpp|jline|awt).*";

  @TempDir Path directory;

  @Test
  @EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
  void singleSubcommandParserPrintsSameHelpAndErrors() {
    List<String> lines = new ArrayList<>(List.of("--help", "-V", "generat", "train", "--help fit"));
    for (String name : Synfp.createCommandLine().getSubcommands().keySet()) {
      lines.addAll(List.of(name + " -h", name + " --version", name + " --nonsense"));
    }
    for (String line : lines) {
      String[] args = line.split(" ");
      assertThat(captureOutput(Synfp.createCommandLineFor(args), args))
          .isEqualTo(captureOutput(Synfp.createCommandLine(), args));
    }
    assertThat(captureOutput(Synfp.createCommandLineFor()))
        .startsWith("synfp: Missing required subcommand");
    assertThat(Synfp.createCommandLineFor("verify").getSubcommands()).containsOnlyKeys("verify");
  }

  @Test
  void cachedHelpMatchesPicocliOutput() throws IOException {
    Path file = Path.of("src/main/resources/org/synfp/cli/help.txt");
    String expected = Synfp.createCommandLine().getUsageMessage(CommandLine.Help.Ansi.OFF);
    if (Boolean.getBoolean("synfp.rewrite")) {
      Files.writeString(file, expected);
    }

    assertThat(file)
        .as("to regenerate it, run this test with -Dsynfp.rewrite")
        .hasContent(expected);
    assertThat(Synfp.readHelpText()).startsWith("Usage: synfp");
  }

  @Test
  void helpLoadsNoNativeLibraries() throws IOException, InterruptedException {
    assertThat(listLoadedLibraries(HelpPrinter.class))
        .anyMatch(line -> line.contains("Loaded library"))
        .noneMatch(line -> line.matches(NATIVE_LIBRARY_PATTERN));
  }

  /** Reports load the JDK's AWT library, which confirms that the log records such libraries. */
  @Test
  @EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
  void generateAndEvaluateLoadNoLibtorchClasses() throws IOException, InterruptedException {
    assertThat(listLoadedLibraries(ClassPreloader.class))
        .anyMatch(line -> line.matches(NATIVE_LIBRARY_PATTERN))
        .noneMatch(line -> line.contains("jnitorch"));
    assertThat(Files.readAllLines(directory.resolve("classes")))
        .anyMatch(line -> line.contains("org.synfp.core.neural."))
        .noneMatch(line -> line.contains("org.bytedeco."));
    assertThat(directory.resolve("report/report.html")).exists();
  }

  static final class HelpPrinter {
    public static void main(String[] args) {
      int status = Synfp.run("--help");
      for (String name : Synfp.createCommandLine().getSubcommands().keySet()) {
        status |= Synfp.run(name, "--help");
      }
      System.exit(status);
    }
  }

  private List<String> listLoadedLibraries(Class<?> mainClass)
      throws IOException, InterruptedException {
    ChildJvm.of(
            directory,
            "-Xlog:library:file=libraries",
            "-Xlog:class+load:file=classes",
            mainClass.getName())
        .run();
    return Files.readAllLines(directory.resolve("libraries"));
  }

  private static String captureOutput(CommandLine command, String... args) {
    StringWriter text = new StringWriter();
    PrintWriter writer = new PrintWriter(text, true);
    int status = command.setOut(writer).setErr(writer).execute(args);
    return text + "status " + status;
  }
}
