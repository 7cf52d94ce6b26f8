package org.synfp.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.api.Matcher;
import org.synfp.api.Plugins;
import org.synfp.core.Recipe;
import org.synfp.core.dataset.Dataset;
import org.synfp.eval.Evaluation;
import org.synfp.eval.Prints;
import org.synfp.eval.ReconstructionMetrics;

@EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
class ReconstructCommandTest {
  @TempDir Path directory;

  @Test
  void printsReconstructedFromXytMatchSourceFingers() throws IOException {
    Path originals = directory.resolve("originals");
    Dataset.write(
        Recipe.preset("easy").withSubjects(2).withFingers(1).withImpressions(2), originals);
    Path templateDirectory = Files.createDirectory(directory.resolve("bare"));
    try (var files = Files.newDirectoryStream(originals.resolve("images/000"), "*.xyt")) {
      for (Path file : files) {
        Files.copy(file, templateDirectory.resolve(file.getFileName()));
      }
    }
    Path outputDirectory = directory.resolve("out");
    assertThat(
            CommandResult.of(directory, "reconstruct @bare @out --generator gabor --impressions 2")
                .out())
        .contains("8 images from 4 templates; not anonymous");

    try (Matcher<?> matcher = Plugins.find(Matcher.class, "sourceafis")) {
      ReconstructionMetrics metrics =
          Evaluation.of(matcher)
              .reconstruction(Prints.open(outputDirectory), Prints.open(originals));
      assertThat(metrics.type1().toString()).endsWith("4 of 4");
      assertThat(metrics.type2().toString()).endsWith("4 of 4");
    }
  }

  @Test
  void reportsMalformedTemplateAndWritesNothing() throws IOException {
    Files.writeString(directory.resolve("1_1.xyt"), "10 20 30\nten 20 30\n");
    Path outputDirectory = directory.resolve("out");
    CommandResult result =
        CommandResult.of(directory, "reconstruct @1_1.xyt @out --generator gabor");

    assertThat(result.status()).isOne();
    assertThat(result.err()).hasLineCount(1).contains("1_1.xyt: line 2");
    assertThat(outputDirectory).doesNotExist();
  }
}
