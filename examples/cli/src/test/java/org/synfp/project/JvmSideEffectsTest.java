package org.synfp.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.dataset.Dataset;
import org.synfp.encoding.Conversion;
import org.synfp.encoding.Format;
import org.synfp.encoding.PrintReader;
import org.synfp.encoding.ProgressListener;
import org.synfp.eval.Evaluation;
import org.synfp.eval.Prints;

/** Tests that the library has no side effects on the host application's JVM. */
@Timeout(300)
@EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
class JvmSideEffectsTest {
  /** The JDK and JavaCPP start these threads once per JVM. */
  private static final Set<String> SHARED_THREAD_NAMES =
      Set.of("Java2D Disposer", "JavaCPP Deallocator", "process reaper");

  private static final Recipe RECIPE =
      Recipe.preset("optical")
          .withGenerator("learned")
          .withSubjects(1)
          .withFingers(2)
          .withImpressions(2);

  /**
   * All classes are initialised concurrently, as in parallel tests, and libtorch is extracted with
   * the interrupt flag set.
   */
  @Test
  void parallelJobsInNewJvmGiveEqualResultsWithoutSideEffects(@TempDir Path directory)
      throws Exception {
    ChildJvm host =
        ChildJvm.of(
            directory,
            "-Djava.awt.headless=true",
            "-Dorg.slf4j.simpleLogger.defaultLogLevel=off",
            "-Dorg.bytedeco.javacpp.cachedir=" + directory.resolve("natives"),
            HostApplication.class.getName());

    assertThat(host.run()).as("output that bypassed SLF4J").isEmpty();
  }

  static List<String> findLeakedThreads(Set<Thread> initialThreads) {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> !initialThreads.contains(thread))
        .filter(
            thread ->
                !thread.isDaemon()
                    || SHARED_THREAD_NAMES.stream().noneMatch(thread.getName()::startsWith))
        .map(Thread::getName)
        .filter(name -> !name.startsWith("junit-"))
        .toList();
  }

  static final class HostApplication {
    public static void main(String[] args) throws Exception {
      Set<Thread> initialThreads = Thread.getAllStackTraces().keySet();
      Map<Object, Object> initialProperties = new HashMap<>(System.getProperties());

      Thread.currentThread().interrupt();
      Population.of(RECIPE);
      assertThat(Thread.interrupted()).isTrue();

      List<FutureTask<List<String>>> results = new ArrayList<>();
      List<Thread> workers = new ArrayList<>();
      for (String name : List.of("first", "second", "third")) {
        FutureTask<List<String>> job = new FutureTask<>(() -> runPipeline(Path.of(name)));
        results.add(job);
        workers.add(new Thread(job));
      }
      workers.forEach(Thread::start);
      for (Thread thread : workers) {
        thread.join();
      }
      List<String> expected = runPipeline(Path.of("alone"));
      for (Future<List<String>> result : results) {
        assertThat(result.get()).isEqualTo(expected);
      }

      assertThat(findLeakedThreads(initialThreads)).isEmpty();
      assertThat(ImageIO.getUseCache()).isTrue();
      Map<Object, Object> finalProperties = new HashMap<>(System.getProperties());
      // The JDK sets these properties lazily.
      finalProperties
          .keySet()
          .removeIf(
              key ->
                  !initialProperties.containsKey(key)
                      && key.toString().matches("sun\\..*|user\\.timezone"));
      assertThat(finalProperties).isEqualTo(initialProperties);
    }

    private static List<String> runPipeline(Path directory) throws IOException {
      Path prints = directory.resolve("prints");
      Path converted = directory.resolve("converted");
      Dataset.write(RECIPE, prints);
      Conversion.of(PrintReader.standard())
          .to(List.of(Format.TIFF))
          .run(prints, converted, ProgressListener.NONE);
      Evaluation.of("sourceafis").run(Prints.open(converted)).write(directory.resolve("report"));
      return List.of(
          Files.readString(prints.resolve("manifest.csv")),
          Files.readString(directory.resolve("report/scores.csv")));
    }
  }
}
