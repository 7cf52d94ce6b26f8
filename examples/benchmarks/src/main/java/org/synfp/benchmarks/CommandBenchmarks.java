package org.synfp.benchmarks;

import static org.synfp.benchmarks.MeasuredProcess.ofSynfp;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.synfp.core.Recipe;
import org.synfp.encoding.Format;

/**
 * Benchmark cases that time a process from start to exit. Each may write to the directory {@code
 * out}.
 */
final class CommandBenchmarks {
  private static final List<Integer> SINGLE_RUN = List.of(1);

  /** The README's first dataset has 160 images. */
  private static final List<Integer> IMAGE_COUNTS = List.of(10, 160, 1600);

  /** An FVC B set has 80 prints, and an A set 800. */
  private static final List<Integer> PRINT_COUNTS = List.of(16, 80, 800);

  private static final List<Integer> SUBJECT_COUNTS = List.of(2, 20, 200);

  /** These presets are timed per subject, with their own fingers and impressions. */
  private static final List<String> WHOLE_PERSON_PRESETS = List.of("rolled", "slap", "tenprint");

  private static final String GENERATE_COMMAND =
      "generate out --seed %s --fingers 1 --subjects %s ";

  private final List<BenchmarkCase<MeasuredProcess>> cases = new ArrayList<>();

  private CommandBenchmarks() {}

  static List<BenchmarkCase<MeasuredProcess>> createCases() {
    CommandBenchmarks benchmarks = new CommandBenchmarks();
    benchmarks.addStartupCases();
    benchmarks.addGenerationCases();
    benchmarks.addDatasetCases();
    benchmarks.addConversionCases();
    benchmarks.addEvaluationCases();
    benchmarks.addSearchCases();
    benchmarks.addNistCases();
    return benchmarks.cases;
  }

  private void addStartupCases() {
    addColdStartCase("cold-print", "learned");
    addColdStartCase("cold-print-gabor", "gabor");
    addCase("help", "run", SINGLE_RUN, (inputs, size) -> ofSynfp("--help"));
    addCase(
        "encode",
        "run",
        SINGLE_RUN,
        (inputs, size) ->
            ofSynfp(
                "encode %s/000/1_2_1.iso out/map.png",
                inputs.prepareConvertedFiles(Format.ISO_2005, 1)));
  }

  private void addColdStartCase(String name, String generator) {
    String javaExecutable = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String coreClassPath = System.getProperty("synfp.core", "");
    addCase(
        name,
        "run",
        SINGLE_RUN,
        (inputs, size) ->
            MeasuredProcess.of(
                javaExecutable,
                "-cp",
                coreClassPath,
                ColdStartBenchmark.class.getName(),
                "" + inputs.seed(),
                generator));
  }

  private void addGenerationCases() {
    for (String generator : List.of("gabor", "learned", "ink")) {
      addGenerateCase(generator, 10, "--size 300x420 --generator " + generator);
    }
    addGenerateCase("gabor-single", 1, "--size 300x420 --generator gabor");
    addCase(
        "generate-pix2pix",
        "images",
        PRINT_COUNTS,
        (inputs, size) ->
            ofSynfp(
                GENERATE_COMMAND + "--impressions 8 --preset paper --generator pix2pix",
                inputs.seed(),
                size / 8));
    for (String preset : Recipe.presets()) {
      if (WHOLE_PERSON_PRESETS.contains(preset)) {
        addSubjectCase("generate-preset-" + preset, "generate out --preset " + preset);
      } else {
        addGenerateCase("preset-" + preset, 5, "--preset " + preset);
      }
    }
    for (Format format : ApiBenchmarks.FORMATS) {
      addGenerateCase(
          "format-" + format,
          10,
          "--generator gabor " + (format.holdsImages() ? "--format " : "--truth ") + format);
    }
  }

  private void addDatasetCases() {
    addGenerateCase("templates", 1, "--generator gabor --format iso");
    addGenerateCase("labels", 10, "--labels all");
    addGenerateCase("webdataset", 10, "--layout webdataset");
    addGenerateCase("ppi-1000", 10, "--ppi 1000");
    addGenerateCase("people", 5, "--people age=5-90 --elapsed-years 10");
    addSubjectCase("generate-transactions", "generate out --preset tenprint --format an2");
    addSubjectCase("generate-mosip", "generate out --preset slap --layout mosip");
    addCase(
        "stream",
        "images",
        IMAGE_COUNTS,
        (inputs, size) ->
            ofSynfp("stream --seed %s --impressions 10 --count %s", inputs.seed(), size));
    addCase(
        "join",
        "prints",
        PRINT_COUNTS,
        (inputs, size) -> ofSynfp("join out %s", String.join(" ", inputs.prepareShards(size))));
    addCase(
        "show",
        "run",
        SINGLE_RUN,
        (inputs, size) ->
            ofSynfp(
                "show %s/images/000/1_2_1.png --out out/minutiae.png",
                inputs.prepareSyntheticDataset(1)));
  }

  private void addSearchCases() {
    addSubjectCase("search", "search --fingers 10 --report out");
    addSubjectCase(
        "search-deduplication", "search --protocol deduplication --duplicates 0.5 --report out");
    addSubjectCase("sweep", "sweep --fingers 1 --factor rotation --report out");
  }

  private void addConversionCases() {
    for (Format format : ApiBenchmarks.FORMATS) {
      Format defaultFormat = format.holdsImages() ? Format.PNG : Format.ISO_2005;
      addCase(
          "convert-to-" + format,
          "prints",
          PRINT_COUNTS,
          (inputs, size) ->
              ofSynfp(
                  "convert %s out --format %s",
                  inputs.prepareConvertedFiles(defaultFormat, size), format));
      if (format != defaultFormat) {
        addCase(
            "convert-from-" + format,
            "prints",
            PRINT_COUNTS,
            (inputs, size) ->
                ofSynfp(
                    "convert %s out --format %s --size 400x500",
                    inputs.prepareConvertedFiles(format, size), defaultFormat));
      }
    }
    for (String generator : List.of("learned", "gabor")) {
      addCase(
          "reconstruct-" + generator,
          "prints",
          List.of(1, 80, 800),
          (inputs, size) ->
              ofSynfp(
                  "reconstruct %s out --generator %s",
                  inputs.prepareConvertedFiles(Format.ISO_2005, size), generator));
    }
  }

  private void addEvaluationCases() {
    addCase(
        "verify",
        "prints",
        PRINT_COUNTS,
        (inputs, size) -> ofSynfp("verify %s", inputs.prepareSyntheticDataset(size)));
    addCase(
        "quality",
        "prints",
        PRINT_COUNTS,
        (inputs, size) -> ofSynfp("quality %s", inputs.prepareSyntheticDataset(size)));
    addCase(
        "evaluate",
        "prints",
        PRINT_COUNTS,
        (inputs, size) ->
            ofSynfp(
                "evaluate %s --protocol fvc --report out", inputs.prepareSyntheticDataset(size)));
    addCase(
        "evaluate-templates",
        "pairs",
        List.of(120, 3160, 31_600),
        (inputs, size) ->
            ofSynfp(
                "evaluate %s --report out",
                inputs.prepareConvertedFiles(
                    Format.ISO_2005, ApiBenchmarks.computePrintCount(size))));
    addCase(
        "audit",
        "prints",
        PRINT_COUNTS,
        (inputs, size) ->
            ofSynfp(
                    "audit %s %s --report out",
                    inputs.prepareSyntheticDataset(size), inputs.prepareMockRealDataset(80))
                .withSuccessStatuses(0, 3, 4));
    addCase(
        "compare",
        "prints",
        PRINT_COUNTS,
        (inputs, size) ->
            ofSynfp(
                "compare %s %s --report out",
                inputs.prepareSyntheticDataset(size), inputs.prepareMockRealDataset(size)));
    addCase(
        "fit",
        "prints",
        List.of(80, 800),
        (inputs, size) ->
            ofSynfp(
                "fit %s out/fitted.safetensors --steps 20", inputs.prepareMockRealDataset(size)));
  }

  /** Adds cases that run NIST's programs on the same files. The programs must be on the PATH. */
  private void addNistCases() {
    addCase(
        "nist-cwsq",
        "prints",
        PRINT_COUNTS,
        (inputs, size) ->
            createPerFileProcess(
                inputs.prepareConvertedFiles(Format.RAW, size),
                "cwsq 0.75 wsq $f -raw_in 400,500,8,500"));
    addCase(
        "nist-dwsq",
        "prints",
        PRINT_COUNTS,
        (inputs, size) ->
            createPerFileProcess(
                inputs.prepareConvertedFiles(Format.WSQ, size), "dwsq raw $f -raw_out"));
    addCase(
        "nist-nfiq2",
        "prints",
        PRINT_COUNTS,
        (inputs, size) ->
            ofSynfp("quality %s --scorer nfiq2", inputs.prepareSyntheticDataset(size)));
  }

  /**
   * NIST's programs write into their input's directory, so they run on hard links in {@code out}.
   */
  private static MeasuredProcess createPerFileProcess(String directory, String command) {
    return MeasuredProcess.of(
        "sh",
        "-ec",
        "cd out; ln ../%s/*/* .; for f in *; do %s; done".formatted(directory, command));
  }

  private void addSubjectCase(String name, String arguments) {
    addCase(
        name,
        "subjects",
        SUBJECT_COUNTS,
        (inputs, size) -> ofSynfp("%s --seed %s --subjects %s", arguments, inputs.seed(), size));
  }

  private void addGenerateCase(String name, int impressionCount, String options) {
    addCase(
        "generate-" + name,
        "images",
        IMAGE_COUNTS,
        (inputs, size) ->
            ofSynfp(
                GENERATE_COMMAND + "--impressions %s %s",
                inputs.seed(),
                size / impressionCount,
                impressionCount,
                options));
  }

  private void addCase(
      String name, String itemLabel, List<Integer> sizes, BenchmarkCase.Job<MeasuredProcess> job) {
    cases.add(new BenchmarkCase<>(name, itemLabel, sizes, job));
  }
}
