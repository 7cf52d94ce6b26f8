package org.synfp.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Compiles all Java blocks of release 0.1.0's documentation against this release, and runs those
 * that are complete programs.
 */
@EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
class FormatOneSnippetsTest {
  @TempDir static Path classDirectory;

  @BeforeAll
  static void compileSnippets() throws IOException {
    List<Path> pages = ProjectLayout.listPages(ProjectLayout.FORMAT_ONE_DOCS);
    assertThat(SnippetCompiler.compileCodeBlocks(pages, classDirectory)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"README_md_1", "api_md_1", "latents_md_1", "learned_md_1"})
  void singlePrintProgramRuns(String className) throws IOException {
    try (URLClassLoader loader =
        new URLClassLoader(
            new URL[] {classDirectory.toUri().toURL()}, getClass().getClassLoader())) {
      assertThatNoException()
          .isThrownBy(
              () ->
                  loader
                      .loadClass(className)
                      .getMethod("main", String[].class)
                      .invoke(null, (Object) new String[0]));
    }
  }

  /** These programs generate up to 1,600 images, so only {@code .ci/run} enables them. */
  @ParameterizedTest
  @CsvSource({
    "datasets_md_1, out/images/000/10_7_8.png, 10_7_8",
    "datasets_md_2, out/images/006/100_7_8.png, ''",
    "formats_md_1, scan.wsq, ''",
    "galleries_md_1, scans/scan.png, %"
  })
  void datasetProgramRuns(
      String className, String expectedFile, String expectedOutput, @TempDir Path workingDirectory)
      throws IOException, InterruptedException {
    Files.copy(
        ProjectLayout.ROOT.resolve(
            "synfp-eval/src/test/resources/format-1/prints/images/000/1_2_1.png"),
        Files.createDirectory(workingDirectory.resolve("scans")).resolve("scan.png"));
    String classPath = classDirectory + File.pathSeparator + System.getProperty("java.class.path");

    String output =
        ChildJvm.of(workingDirectory, "-XX:TieredStopAtLevel=4", "-cp", classPath, className).run();

    assertThat(output).contains(expectedOutput);
    assertThat(workingDirectory.resolve(expectedFile)).exists();
  }
}
