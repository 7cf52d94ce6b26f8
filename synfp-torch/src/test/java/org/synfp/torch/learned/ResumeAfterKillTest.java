package org.synfp.torch.learned;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.api.GreyImage;
import org.synfp.torch.Device;

@Timeout(300)
@EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
class ResumeAfterKillTest {
  private static final int STEP_COUNT = 25;
  private static final int KILLED_STEP = 22;
  private static final List<GreyImage> PRINTS =
      SimulatedSensor.createFingers(6, false).stream().map(prints -> prints.get(0)).toList();

  @TempDir Path directory;

  private static LearnedTraining createTraining() {
    return new LearnedTraining().device(Device.CPU).steps(STEP_COUNT);
  }

  /** Trains until {@link #KILLED_STEP}, and then blocks until it is killed. */
  static final class TrainingProcess {
    public static void main(String[] args) throws IOException {
      createTraining()
          .progress(
              (stage, completedCount, totalCount, detail) -> {
                if (stage.equals("training") && completedCount == KILLED_STEP) {
                  System.out.println("ready");
                  Uninterruptibles.sleepUninterruptibly(Duration.ofMinutes(5));
                }
              })
          .train(PRINTS, Path.of(args[0]));
    }
  }

  private static void killTraining(Path modelFile) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                TrainingProcess.class.getName(),
                modelFile.toString())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try (BufferedReader output = process.inputReader(UTF_8)) {
      assertThat(output.readLine()).isEqualTo("ready");
    } finally {
      process.destroyForcibly().waitFor();
    }
  }

  @Test
  void killedTrainingResumesWithSameModel() throws IOException, InterruptedException {
    Path modelFile = directory.resolve("model.safetensors");
    Path workDirectory = directory.resolve("model.safetensors.work");
    killTraining(modelFile);
    assertThat(modelFile).doesNotExist();
    if (directory.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(workDirectory)))
          .isEqualTo("rwx------");
    }
    Map<String, LearnedTraining> otherTrainings =
        Map.of(
            "(seed: 1, not 2)", createTraining().seed(2),
            "(steps: 25, not 30)", createTraining().steps(30),
            "(starting model: none, not", createTraining().from(LearnedModel.bundled()));
    otherTrainings.forEach(
        (message, training) ->
            assertThatIOException()
                .isThrownBy(() -> training.train(PRINTS, modelFile))
                .withMessageContaining(message));
    assertThatIOException()
        .isThrownBy(() -> createTraining().train(Lists.reverse(PRINTS), modelFile))
        .withMessageContaining("(prints: 10 with checksum");

    List<Long> resumedSteps = new ArrayList<>();
    createTraining()
        .progress(
            (stage, completedCount, totalCount, detail) -> {
              if (stage.equals("training")) {
                resumedSteps.add(completedCount);
              }
            })
        .train(PRINTS, modelFile);
    assertThat(resumedSteps).containsExactly(21L, 22L, 23L, 24L, 25L);
    assertThat(workDirectory).doesNotExist();
    Path expectedFile = directory.resolve("expected.safetensors");
    createTraining().train(PRINTS).save(expectedFile);
    assertThat(modelFile).hasSameBinaryContentAs(expectedFile);
  }

  @Test
  void failureBeforeFirstCheckpointLeavesNoFile() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> createTraining().train(PRINTS.subList(0, 2), directory.resolve("model")));
    assertThat(directory).isEmptyDirectory();
  }
}
