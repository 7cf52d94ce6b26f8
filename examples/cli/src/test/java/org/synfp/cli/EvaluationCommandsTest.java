package org.synfp.cli;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.synfp.encoding.support.Json;
import org.synfp.torch.learned.LearnedModel;

@EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
class EvaluationCommandsTest {
  @TempDir static Path directory;

  /**
   * Generates "real", with two impressions of each of two fingers, and "other", with one print of a
   * third finger.
   */
  @BeforeAll
  static void generateDatasets() {
    String commonOptions = " --preset easy --generator gabor --fingers 1 --size 240x280";
    assertThat(run("generate @real --subjects 2 --impressions 2" + commonOptions).status())
        .isZero();
    assertThat(
            run("generate @other --subjects 1 --impressions 1 --seed 9" + commonOptions).status())
        .isZero();
  }

  @Test
  void evaluatesAndComparesWithABaseline() throws IOException {
    CommandResult first = run("evaluate @real --report @first");
    assertThat(first.out()).contains("sourceafis on real: 4 prints of 2 fingers", "By quality");
    assertThat(first.out()).endsWith(directory.resolve("first/report.html") + "\n");
    assertThat(first.err()).isEmpty();
    Json json = Json.read(directory.resolve("first/report.json"));
    assertThat(json.get("genuinePairs").asLong(0, 9)).isEqualTo(2);
    assertThat(json.get("impostorPairs").asLong(0, 9)).isEqualTo(4);

    assertThat(run("evaluate @real --templates --scorer none --baseline @first").out())
        .contains("as templates", "Not shown to be better or worse than the baseline");
  }

  @Test
  void verifiesProbesAgainstReferences() throws IOException {
    Path probes = Files.createDirectories(directory.resolve("probes"));
    Path references = Files.createDirectories(directory.resolve("references"));
    for (int subject = 1; subject <= 2; subject++) {
      String prefix = "real/images/000/" + subject + "_2_";
      Files.copy(directory.resolve(prefix + "1.iso"), references.resolve(subject + "_1.iso"));
      Files.copy(directory.resolve(prefix + "2.iso"), probes.resolve("p" + subject + "-a.iso"));
    }
    String command = "evaluate @references --probes @probes --probe-name-pattern p(.)-";
    assertThat(run(command).out()).containsPattern("references / probes +2 +2 +no errors");
    assertThat(run("evaluate @real --probes @real").err()).contains("the same files");
    assertThat(run("evaluate @real --probe-ppi 500").err()).contains("require --probes");
  }

  @Test
  void exportsPairsAndImportsDistances() throws IOException {
    assertThat(run("evaluate @real --protocol fvc --export-pairs @pairs.csv").out())
        .startsWith("3 pairs");
    Path pairs = directory.resolve("pairs.csv");
    Files.writeString(
        pairs, Files.readString(pairs).replace(",1,,", ",1,2,").replace(",0,,", ",0,9,"));

    String importCommand = "evaluate @real --protocol fvc --scorer none --scores @pairs.csv";
    assertThat(run(importCommand + " --lower-is-better").out()).containsPattern("EER +no errors");
    assertThat(run(importCommand).out()).containsPattern("EER +100%");
    assertThat(run("evaluate @real --export-pairs @pairs.csv").err())
        .contains("may contain scores");
  }

  @Test
  void distractorsUseDatasetModelAfterItIsMoved() throws IOException {
    Path model = directory.resolve("sensor.safetensors");
    LearnedModel.bundled().save(model);
    run(
        "generate @twin --model @sensor.safetensors --subjects 1 --impressions 2 --size 200x200"
            + " --device cpu");
    Files.move(model, directory.resolve("moved.safetensors"));
    String search = "evaluate @twin --protocol closed-set --strangers 1 --scorer none";

    assertThat(run(search).err()).hasLineCount(1).contains("sensor.safetensors", "with --model");
    assertThat(run(search + " --model @moved.safetensors").out()).contains("Search of 3 entries");
    assertThat(run(search + " --model bundled:desktop").err()).contains("is another model");
  }

  @Test
  void sweepUsesRequestedLevels() {
    CommandResult sweep =
        run("sweep --generator gabor --subjects 2 --fingers 1 --templates --factor cut=0,0.9");
    assertThat(sweep.out()).containsPattern("\n +0 +0 of 2 .*\n +0.9 .* of 2");
  }

  @Test
  void comparesASetWithItself() {
    assertThat(run("compare @real @real --report @alike").out())
        .containsPattern("genuine .* 0.00 ")
        .containsPattern("appearance \\(mean\\) +0.00 ")
        .doesNotContain("differs\n");
    assertThat(directory.resolve("alike/report.html")).exists();
  }

  @Test
  void auditExitStatusReflectsVerdict() throws IOException {
    Path real = Files.createDirectories(directory.resolve("training"));
    Path shared = Files.createDirectories(directory.resolve("shared"));
    Files.copy(directory.resolve("real/images/000/1_2_1.png"), real.resolve("anyone.png"));
    Files.copy(directory.resolve("other/images/000/1_2_1.png"), shared.resolve("0.png"));
    String audit = "audit @shared @training --report @audit";
    assertThat(run(audit).status()).isZero();

    Files.writeString(shared.resolve("1.png"), "broken");
    assertThat(run(audit).status()).isEqualTo(3);
    assertThat(directory.resolve("audit/audit.csv")).content().contains("1.png,not-compared");

    Files.copy(
        directory.resolve("real/images/000/1_2_2.png"), shared.resolve("1.png"), REPLACE_EXISTING);
    assertThat(run(audit).status()).isEqualTo(4);
    assertThat(directory.resolve("audit/audit.csv")).content().contains("1.png,linkable,1,");

    for (String unreadable : new String[] {"broken.png", "scan.JP2"}) {
      Files.writeString(real.resolve(unreadable), "no image");
      CommandResult failedRun = run(audit);
      assertThat(failedRun.status()).isOne();
      assertThat(failedRun.err()).hasLineCount(1).contains(unreadable);
      Files.delete(real.resolve(unreadable));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "evaluate @real --matcher bozorth, 2, 'known: command, keypoints, nbis, sourceafis'",
    "evaluate @real --matcher nbis --option mindtct=@absent, 2, lessandro/nbis",
    "evaluate @real --protocol all, 2, known: all-pairs",
    "evaluate @real --strangers 5, 2, closed-set or open-set",
    "evaluate @real --scores @x --matcher nbis, 2, cannot be used with",
    "evaluate @real --baseline @absent, 1, no such file",
    "evaluate @other, 2, no mated pairs",
    "evaluate @absent, 1, no such file",
    "sweep --generator gabor --factor rotation=a, 2, must have the form rotation=",
    "sweep --generator gabor --factor spin, 2, known: rotation",
    "audit @other @real --templates, 2, requires images",
    "audit @other @real --view 1, 2, omit --view",
    "compare @real @absent, 1, no such file"
  })
  void invalidCommandPrintsOneLine(String commandLine, int expectedStatus, String expectedMessage) {
    CommandResult result = run(commandLine);
    assertThat(result.err()).hasLineCount(1).contains(expectedMessage);
    assertThat(result.out()).isEmpty();
    assertThat(result.status()).isEqualTo(expectedStatus);
  }

  private static CommandResult run(String commandLine) {
    return CommandResult.of(directory, commandLine);
  }
}
