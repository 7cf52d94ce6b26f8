package org.synfp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
class GalleryCommandsTest {
  private static final String TEMPLATE_DATASET_OPTIONS =
      " --format iso --preset easy --subjects 3 --impressions 2";

  @TempDir Path directory;

  @Test
  void joinsShardsOfTemplatesAndSearchesThem() {
    assertThat(run("generate @a --shard 1/2" + TEMPLATE_DATASET_OPTIONS).out())
        .isEqualTo(directory.resolve("a") + ": shard 1/2 is finished, with 4 prints\n");
    assertThat(run("generate @b --shard 2/2" + TEMPLATE_DATASET_OPTIONS).status()).isZero();
    assertThat(run("generate @b --shard 0/2" + TEMPLATE_DATASET_OPTIONS).err())
        .contains("count from 1/2");
    for (String command : List.of("verify", "evaluate", "search", "join")) {
      CommandResult rejected = run(command + " @a");
      assertThat(rejected.status()).isOne();
      assertThat(rejected.err()).hasLineCount(1).contains("of 2 shards it lacks 2");
    }

    assertThat(run("join @out @a @b").out()).contains("12 templates (3 subjects");

    assertThat(directory.resolve("out").toFile().list())
        .containsOnly("images", "manifest.csv", "recipe.json");
    assertThat(run("verify @out").out()).contains("is valid");
    assertThat(run("evaluate @out").out()).contains("12 prints of 6 fingers, as templates");
    CommandResult searchResult = run("search @out --probes 5 --report @report");
    assertThat(searchResult.out())
        .contains("a gallery of 6 fingers, as templates", "0 of 30", "3 of 3");
    assertThat(directory.resolve("report/candidates.csv")).content().contains("3_2_2,3_2_1,true,");
    assertThat(run("search --templates --probes 5 --preset easy --subjects 3 --report @report"))
        .isEqualTo(searchResult);
    assertThat(run("search @out --seed 2").err()).contains("made with seed 1, not 2");
  }

  @Test
  @Timeout(120)
  void shardsRunConcurrentlyAndKilledShardResumes() throws Exception {
    String options = " --generator gabor --subjects 2 --fingers 1 --impressions 200 --size 64x64";
    try (InterpretedCommandProcess otherProcess =
        new InterpretedCommandProcess(
            directory, "generate @out --threads 1 --shard 1/2" + options)) {
      otherProcess.waitForFile(directory.resolve("out/images/000/1_2_1.png"));
      assertThat(run("generate @out --shard 1/2" + options).err()).contains("writing shard 1/2");
      assertThat(run("generate @out" + options).err()).contains("another run is writing");
      assertThat(run("generate @out --shard 2/2" + options).out()).hasLineCount(1);
    }

    assertThat(run("generate @out --shard 1/2" + options).out()).contains("400 images");

    assertThat(run("generate @single" + options).status()).isZero();
    assertThat(run("verify @out").status()).isZero();
    assertThat(directory.resolve("out/manifest.csv"))
        .hasSameBinaryContentAs(directory.resolve("single/manifest.csv"));
    assertThat(directory.resolve("out").toFile().list())
        .containsOnly(directory.resolve("single").toFile().list());
  }

  private CommandResult run(String commandLine) {
    return CommandResult.of(directory, commandLine);
  }
}
