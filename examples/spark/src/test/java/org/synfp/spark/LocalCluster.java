package org.synfp.spark;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.spark.launcher.JavaModuleOptions;

/**
 * One spark-submit run of the job's jar, with two executor processes that listen on loopback only.
 */
final class LocalCluster implements AutoCloseable {
  private static final String LOOPBACK = "127.0.0.1";

  /** The JVMs run for seconds, so optimising JIT compilation would only add time. */
  private static final String FAST_STARTUP_OPTIONS = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

  private final Path directory;
  private final Process driver;

  LocalCluster(Path directory, Path pluginJar, Object... arguments) throws IOException {
    this.directory = Files.createDirectories(directory);
    Path sparkHome = Path.of(System.getProperty("synfp.spark.home"));
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        List.of(
            (FAST_STARTUP_OPTIONS + " " + JavaModuleOptions.defaultModuleOptions()).split(" ")));
    command.addAll(
        List.of("-cp", sparkHome.resolve("jars") + "/*", "org.apache.spark.deploy.SparkSubmit"));
    command.addAll(List.of("--master", "local-cluster[2,1,1024]", "--jars", pluginJar.toString()));
    Map.of(
            "spark.driver.host", LOOPBACK,
            "spark.ui.enabled", "false",
            "spark.cores.max", "2",
            "spark.scheduler.minRegisteredResourcesRatio", "1",
            "spark.scheduler.maxRegisteredResourcesWaitingTime", "5min",
            "spark.executor.extraJavaOptions", FAST_STARTUP_OPTIONS,
            "spark.eventLog.enabled", "true",
            "spark.eventLog.compress", "false",
            "spark.eventLog.rolling.enabled", "false",
            "spark.eventLog.dir", Files.createDirectory(directory.resolve("events")).toString())
        .forEach((key, value) -> command.addAll(List.of("--conf", key + "=" + value)));
    command.add(System.getProperty("synfp.job"));
    Stream.of(arguments).map(Object::toString).forEach(command::add);

    ProcessBuilder submit = new ProcessBuilder(command).directory(directory.toFile());
    submit.environment().put("SPARK_HOME", sparkHome.toString());
    submit.environment().put("SPARK_SCALA_VERSION", "2.13");
    submit.environment().put("SPARK_LOCAL_IP", LOOPBACK);
    submit.environment().put("SPARK_LOCAL_HOSTNAME", LOOPBACK);
    submit.environment().put("SPARK_LOCAL_DIRS", directory.toString());
    submit.redirectOutput(directory.resolve("out").toFile());
    driver = submit.redirectError(directory.resolve("log").toFile()).start();
  }

  /**
   * Waits until a task writes its process ID to {@code pidFile}, and kills that executor forcibly.
   */
  void killExecutorByPidFile(Path pidFile) throws Exception {
    while (!Files.exists(pidFile) || Files.size(pidFile) == 0) {
      assertThat(driver.waitFor(50, TimeUnit.MILLISECONDS)).as(this::readLog).isFalse();
    }
    long pid = Long.parseLong(Files.readString(pidFile));
    ProcessHandle executor =
        driver.descendants().filter(process -> process.pid() == pid).findAny().orElseThrow();
    assertThat(executor.destroyForcibly()).isTrue();
    executor.onExit().get();
  }

  /** Waits for the job to succeed, and returns its standard output. */
  String awaitSuccess() throws Exception {
    assertThat(driver.waitFor()).as(this::readLog).isZero();
    return Files.readString(directory.resolve("out"));
  }

  /** A task-end event from Spark's event log. */
  record Task(int index, int attempt, String executor, String reason) {}

  List<Task> readTasks() throws IOException {
    try (Stream<Path> logs = Files.list(directory.resolve("events"))) {
      Path eventLog =
          logs.filter(f -> f.getFileName().toString().startsWith("app-")).findAny().get();
      return Files.readAllLines(eventLog).stream()
          .map(line -> JsonParser.parseString(line).getAsJsonObject())
          .filter(event -> event.get("Event").getAsString().equals("SparkListenerTaskEnd"))
          .map(LocalCluster::parseTask)
          .toList();
    }
  }

  private static Task parseTask(JsonObject event) {
    JsonObject info = event.getAsJsonObject("Task Info");
    return new Task(
        info.get("Index").getAsInt(),
        info.get("Attempt").getAsInt(),
        info.get("Executor ID").getAsString(),
        event.getAsJsonObject("Task End Reason").get("Reason").getAsString());
  }

  private String readLog() {
    try {
      return Files.readString(directory.resolve("log"));
    } catch (IOException e) {
      return e.toString();
    }
  }

  @Override
  public void close() {
    List<ProcessHandle> executors = driver.descendants().toList();
    driver.destroyForcibly();
    executors.forEach(ProcessHandle::destroyForcibly);
  }
}
