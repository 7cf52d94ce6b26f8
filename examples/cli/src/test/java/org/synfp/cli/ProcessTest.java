package org.synfp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.core.Recipe;
import org.synfp.core.dataset.Dataset;
import org.synfp.core.support.DirectoryLock;
import org.synfp.project.ChildJvm;

/** Tests the command in a separate operating system process. */
@EnabledOnOs(OS.LINUX)
@Timeout(120)
@EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
class ProcessTest {
  private static final String MAIN_CLASS = Synfp.class.getName();

  @TempDir Path directory;

  @Test
  void sigtermStopsNativeWorkAndReleasesLock() throws IOException, InterruptedException {
    ChildJvm jvm = ChildJvm.of(directory, MAIN_CLASS, "generate", "out", "--subjects", "100000");
    Process process = jvm.builder().start();
    try {
      while (process.isAlive() && !Files.exists(directory.resolve("out/images/000/1_2_1.png"))) {
        Thread.sleep(20);
      }
      process.destroy();
      assertThat(process.waitFor()).isEqualTo(143);
    } finally {
      process.destroyForcibly();
    }
    assertThat(jvm.logFile()).hasContent("synfp: interrupted");
    assertThat(directory.resolve("out").resolve(DirectoryLock.FILE_NAME)).doesNotExist();
  }

  @Test
  void reportOmitsOnlyChartsWhenFontsAreMissing() throws IOException, InterruptedException {
    Dataset.write(
        Recipe.preset("optical").withSubjects(1).withFingers(2).withImpressions(2),
        directory.resolve("out"));
    ChildJvm jvm =
        ChildJvm.of(
            directory,
            "-Duser.home=" + directory,
            MAIN_CLASS,
            "evaluate",
            "out",
            "--report",
            "report");
    Path emptyFontConfig = Files.writeString(directory.resolve("fonts.conf"), "<fontconfig/>");
    jvm.builder().environment().put("FONTCONFIG_FILE", emptyFontConfig.toString());

    assertThat(jvm.run()).containsOnlyOnce("Install fontconfig");
    assertThat(directory.resolve("report/report.html"))
        .content()
        .contains("Genuine pairs", "Install fontconfig");
  }
}
