package org.synfp.benchmarks;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.synfp.api.GreyImage;
import org.synfp.encoding.PrintReader;
import org.synfp.encoding.StoredPrint;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs the selected benchmark cases, and prints a row for each size. */
@CommandLine.Command(
    name = "examples/benchmarks/run",
    description = "Times synfp, on Linux. Without CASE, lists the cases.",
    footer = {
      "",
      "units     CPU time, as a multiple of one SourceAFIS extraction",
      "marginal  units per additional item, relative to the previous row",
      "MB        a command's peak memory, or a Java call's heap allocation",
      "growth    time and MB ratios to the previous row, over the size ratio; 1 is linear"
    })
public final class Benchmarks implements Callable<Integer> {
  private static final String ROW_FORMAT = "%-32s %8s %-11s %8s %8s %8s %8s %7s %11s%n";

  @Parameters(
      paramLabel = "CASE",
      description = "A case name, or a regular expression that matches entire names.")
  List<Pattern> casePatterns = new ArrayList<>();

  @Option(names = "--small", description = "Run only each case's smallest size.")
  boolean smallestSizeOnly;

  @Option(
      names = "--sizes",
      split = ",",
      paramLabel = "N",
      description = "Override the case's default sizes.")
  List<Integer> sizes = new ArrayList<>();

  @Option(
      names = "--runs",
      paramLabel = "N",
      description = "Report the median of N runs (default: 1).")
  int runCount = 1;

  @Option(
      names = "--seconds",
      paramLabel = "S",
      description = "JMH measurement time; the warm-up is three times as long (default: 2).")
  double measurementSeconds = 2;

  @Option(names = "--seed", paramLabel = "N", description = "Seed of the inputs (default: random).")
  long seed = ThreadLocalRandom.current().nextLong(1_000_000_000);

  @Option(
      names = "--unit",
      paramLabel = "PRINTS",
      description = "Image or directory for the reference workload (default: generated prints).")
  @Nullable Path referencePrints;

  @Option(names = "--help", usageHelp = true, description = "Show this help.")
  boolean help;

  private interface Meter {
    ResourceUsage measure(int size) throws Exception;
  }

  /** One measurement, with the CPU seconds of the reference workload at that time. */
  private record Row(int size, ResourceUsage usage, double secondsPerUnit) {
    double computeUnits() {
      return usage.cpuSeconds() / secondsPerUnit;
    }
  }

  private Benchmarks() {}

  /** See {@code --help}. */
  public static void main(String[] args) {
    System.exit(new CommandLine(new Benchmarks()).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    var commandCases = CommandBenchmarks.createCases().stream().filter(this::isSelected).toList();
    var apiCases = ApiBenchmarks.createCases().stream().filter(this::isSelected).toList();
    if (commandCases.isEmpty() && apiCases.isEmpty()) {
      Stream.concat(CommandBenchmarks.createCases().stream(), ApiBenchmarks.createCases().stream())
          .forEach(
              benchmarkCase ->
                  System.out.printf(
                      "%-32s %s %s%n",
                      benchmarkCase.name(), benchmarkCase.sizes(), benchmarkCase.itemLabel()));
      return casePatterns.isEmpty() ? 0 : 2;
    }
    ReferenceWorkload referenceWorkload =
        new ReferenceWorkload(
            referencePrints == null
                ? ReferenceWorkload.generateDefaultPrints()
                : readReferenceImages(referencePrints));
    BenchmarkInputs inputs =
        new BenchmarkInputs(Files.createTempDirectory("synfp-benchmark"), seed);
    System.out.println("seed " + seed);
    System.out.printf(
        ROW_FORMAT, "case", "size", "", "units", "marginal", "unit ms", "wall s", "MB", "growth");
    try {
      for (BenchmarkCase<MeasuredProcess> benchmarkCase : commandCases) {
        runCase(
            benchmarkCase,
            inputs,
            referenceWorkload,
            size -> benchmarkCase.job().prepare(inputs, size).run(inputs.directory()));
      }
      for (BenchmarkCase<?> benchmarkCase : apiCases) {
        runCase(
            benchmarkCase,
            inputs,
            referenceWorkload,
            size -> JmhRunner.measure(benchmarkCase.name(), size, inputs, measurementSeconds));
      }
    } finally {
      deleteDirectory(inputs.directory());
    }
    return 0;
  }

  private boolean isSelected(BenchmarkCase<?> benchmarkCase) {
    return casePatterns.stream()
        .anyMatch(pattern -> pattern.matcher(benchmarkCase.name()).matches());
  }

  private void runCase(
      BenchmarkCase<?> benchmarkCase,
      BenchmarkInputs inputs,
      ReferenceWorkload referenceWorkload,
      Meter meter)
      throws Exception {
    Row previousRow = null;
    for (int size :
        smallestSizeOnly
            ? benchmarkCase.sizes().subList(0, 1)
            : sizes.isEmpty() ? benchmarkCase.sizes() : sizes) {
      List<Row> rows = new ArrayList<>();
      for (int run = 0; run < runCount; run++) {
        Path outputDirectory = Files.createDirectory(inputs.resolvePath("out"));
        rows.add(new Row(size, meter.measure(size), referenceWorkload.measureSmoothedSeconds()));
        deleteDirectory(outputDirectory);
      }
      rows.sort(Comparator.comparingDouble(Row::computeUnits));
      printRow(benchmarkCase, rows.get(runCount / 2), previousRow);
      previousRow = rows.get(runCount / 2);
    }
  }

  private static void printRow(BenchmarkCase<?> benchmarkCase, Row row, @Nullable Row previousRow) {
    String marginalUnits = "";
    String growth = "";
    if (previousRow != null) {
      double sizeRatio = (double) row.size / previousRow.size;
      marginalUnits =
          formatNumber(
              (row.computeUnits() - previousRow.computeUnits()) / (row.size - previousRow.size));
      growth =
          "%.2f  %.2f"
              .formatted(
                  row.computeUnits() / previousRow.computeUnits() / sizeRatio,
                  row.usage.megabytes() / previousRow.usage.megabytes() / sizeRatio);
    }
    System.out.printf(
        ROW_FORMAT,
        benchmarkCase.name(),
        row.size,
        benchmarkCase.itemLabel(),
        formatNumber(row.computeUnits()),
        marginalUnits,
        formatNumber(1000 * row.secondsPerUnit),
        formatNumber(row.usage.wallSeconds()),
        formatNumber(row.usage.megabytes()),
        growth);
  }

  private static String formatNumber(double value) {
    return Double.isFinite(value) ? new BigDecimal(value, new MathContext(3)).toPlainString() : "";
  }

  private static List<GreyImage> readReferenceImages(Path prints) throws IOException {
    List<GreyImage> images = new ArrayList<>();
    List<StoredPrint> files = PrintReader.standard().images(prints);
    for (int i = 0; i < ReferenceWorkload.TIMED_PRINT_COUNT; i++) {
      images.add(files.get(i * files.size() / ReferenceWorkload.TIMED_PRINT_COUNT).image());
    }
    return images;
  }

  private static void deleteDirectory(Path directory) throws IOException {
    MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
  }
}
