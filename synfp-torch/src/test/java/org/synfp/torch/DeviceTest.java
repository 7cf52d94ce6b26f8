package org.synfp.torch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.io.Resources;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.Recipe.Step;
import org.synfp.torch.nn.TorchRuntime;

@EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
class DeviceTest {
  @Test
  void constructorNormalizesAndValidatesName() {
    assertThat(new Device(" CUDA:1 ").name()).isEqualTo("cuda:1");
    for (String invalidName : List.of("gpu", "cuda:", "cuda:-1", "")) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> new Device(invalidName))
          .withMessageContaining("known: auto, cpu, cuda");
    }
  }

  @Test
  void missingCudaIsRejectedWithoutFallback() {
    assumeFalse(TorchRuntime.forDevice(Device.AUTO).isCuda());
    Recipe recipe =
        Recipe.preset("optical").withGenerator(Step.of("learned").with("device", "cuda"));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Population.of(recipe))
        .withMessageMatching(".*(-Dcuda|finds no GPU).*");
  }

  @Test
  void errorReportsMissingNativeLibraries(@TempDir Path cacheDirectory) throws Exception {
    List<String> entries = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      if (!entry.matches(".*(pytorch|openblas)-.*-(linux|macosx|windows)-.*")) {
        entries.add(entry);
      }
    }
    Process process =
        startJava(
            "-Dorg.bytedeco.javacpp.cachedir=" + cacheDirectory,
            "-cp",
            String.join(File.pathSeparator, entries),
            LearnedGeneratorProbe.class.getName());
    assertThat(process.getInputStream())
        .asString(UTF_8)
        .contains("rendered", "IllegalArgumentException: libtorch's natives for", "training");
    assertThat(process.waitFor()).isNotZero();
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, architectures = "amd64")
  void errorNamesMissingCudaDependencyForCudaAndAuto(@TempDir Path directory) throws Exception {
    assumeTrue(System.getProperty("java.class.path").matches(".*pytorch[^:]*x86_64\\.jar.*"));
    // A small, valid library whose one dependency is renamed to a library that does not exist.
    Path library = directory.resolve("org/bytedeco/pytorch/linux-x86_64-gpu/libtorch_cuda.so");
    Files.createDirectories(library.getParent());
    URL original = Resources.getResource("org/bytedeco/pytorch/linux-x86_64/libtorch.so");
    Files.writeString(
        library,
        Resources.toString(original, ISO_8859_1).replace("libtorch_cpu.so", "libabsent.so.99"),
        ISO_8859_1);

    String classPath = System.getProperty("java.class.path") + File.pathSeparator + directory;
    Process process = startJava("-cp", classPath, DeviceProbe.class.getName());

    assertThat(process.getInputStream())
        .asString(UTF_8)
        .containsPattern("auto: .*libabsent.so.99.*NCCL")
        .containsPattern("cuda: .*libabsent.so.99.*NCCL")
        .contains("cpu: cpu");
    assertThat(process.waitFor()).isZero();
  }

  private static Process startJava(String... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("-XX:TieredStopAtLevel=1");
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command).redirectErrorStream(true).start();
  }

  /** Prints the runtime or the error of each device. */
  static final class DeviceProbe {
    public static void main(String[] args) {
      for (String name : List.of("auto", "cuda", "cpu")) {
        try {
          System.out.println(name + ": " + TorchRuntime.forDevice(new Device(name)));
        } catch (IllegalArgumentException e) {
          System.out.println(name + ": " + e.getMessage());
        }
      }
    }
  }

  /** Renders with the learned generator, and then loads libtorch. */
  static final class LearnedGeneratorProbe {
    public static void main(String[] args) {
      Population.of(Recipe.preset("optical").withGenerator("learned").withSize(64, 64))
          .impressions()
          .findFirst()
          .orElseThrow()
          .image();
      System.out.println("rendered");
      TorchRuntime.forDevice(Device.CPU);
    }
  }
}
