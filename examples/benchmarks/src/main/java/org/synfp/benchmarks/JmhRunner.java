package org.synfp.benchmarks;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.ScalarResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs one of the {@link ApiBenchmarks} under JMH, in a forked JVM with a 1 GB heap. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class JmhRunner {
  private static final String CPU_TIME_LABEL = "processor";

  @Param("")
  String name;

  @Param("1")
  int size;

  @Param(".")
  String directory;

  @Param("1")
  long seed;

  @Param("0")
  double warmUpSeconds;

  private Callable<?> task;

  /**
   * Creates the inputs, and warms up for {@code warmUpSeconds} of CPU time. JMH's warm-up counts
   * wall time, which is insufficient on a loaded machine.
   */
  @Setup
  public void prepare() throws Exception {
    var benchmarkCase =
        ApiBenchmarks.createCases().stream()
            .filter(c -> c.name().equals(name))
            .findAny()
            .orElseThrow();
    task = benchmarkCase.job().prepare(new BenchmarkInputs(Path.of(directory), seed), size);
    Duration warmUpDeadline = getProcessCpuTime().plusMillis((long) (1000 * warmUpSeconds));
    while (getProcessCpuTime().compareTo(warmUpDeadline) < 0) {
      task.call();
    }
  }

  /** Runs the timed task. */
  @Benchmark
  public Object call() throws Exception {
    return task.call();
  }

  /** Measures a case for {@code measurementSeconds}, after a warm-up three times as long. */
  static ResourceUsage measure(
      String name, int size, BenchmarkInputs inputs, double measurementSeconds)
      throws RunnerException {
    OptionsBuilder options = new OptionsBuilder();
    options
        .include(JmhRunner.class.getName())
        .param("name", name)
        .param("size", String.valueOf(size))
        .param("directory", inputs.directory().toString())
        .param("seed", String.valueOf(inputs.seed()))
        .param("warmUpSeconds", String.valueOf(3 * measurementSeconds))
        .mode(Mode.AverageTime)
        .timeUnit(TimeUnit.SECONDS)
        .forks(1)
        .jvmArgsAppend("-Xmx1g")
        .warmupIterations(1) // Profilers include the set-up in the first iteration.
        .warmupTime(TimeValue.milliseconds(1))
        .measurementIterations(1)
        .measurementTime(TimeValue.milliseconds((long) (1000 * measurementSeconds)))
        .timeout(TimeValue.hours(1))
        .addProfiler(ProcessorTime.class.getName())
        .addProfiler(GCProfiler.class)
        .shouldFailOnError(true)
        .verbosity(VerboseMode.SILENT);
    RunResult result = new Runner(options.build()).runSingle();
    return new ResourceUsage(
        getSecondaryScore(result, CPU_TIME_LABEL),
        result.getPrimaryResult().getScore(),
        getSecondaryScore(result, "gc.alloc.rate.norm") / 1e6);
  }

  private static Duration getProcessCpuTime() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
  }

  private static double getSecondaryScore(RunResult run, String label) {
    Result<?> result = run.getSecondaryResults().get(label);
    return result == null ? Double.NaN : result.getScore();
  }

  /** Profiles CPU time. JMH measures wall time, which increases with the machine's load. */
  public static final class ProcessorTime implements InternalProfiler {
    private Duration startCpuTime = Duration.ZERO;

    @Override
    public String getDescription() {
      return "CPU time of all threads of the process";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
      startCpuTime = getProcessCpuTime();
    }

    @Override
    public List<ScalarResult> afterIteration(
        BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
      double seconds =
          getProcessCpuTime().minus(startCpuTime).toNanos()
              / 1e9
              / result.getMetadata().getAllOps();
      return List.of(new ScalarResult(CPU_TIME_LABEL, seconds, "s/op", AggregationPolicy.AVG));
    }
  }
}
