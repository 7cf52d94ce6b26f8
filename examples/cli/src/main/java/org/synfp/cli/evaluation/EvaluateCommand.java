package org.synfp.cli.evaluation;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.synfp.cli.support.PairingOptions;
import org.synfp.cli.support.ReaderOptions;
import org.synfp.cli.support.ScorerOptions;
import org.synfp.cli.support.TerminalProgress;
import org.synfp.core.dataset.Dataset;
import org.synfp.encoding.PrintReader;
import org.synfp.eval.Evaluation;
import org.synfp.eval.ExtractionResult;
import org.synfp.eval.ExtractorEvaluation;
import org.synfp.eval.PersonSearch;
import org.synfp.eval.PersonSearchResult;
import org.synfp.eval.Prints;
import org.synfp.eval.Protocol;
import org.synfp.eval.Report;
import org.synfp.eval.ReportableResult;
import org.synfp.eval.SegmentationResult;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "evaluate",
    description = "Measures a matcher's error rates on a directory of prints.")
@SuppressWarnings("NullAway.Init")
public // picocli sets the fields.
final class EvaluateCommand implements Callable<Integer> {
  /** Maps each option that selects a mode to the options that this mode would ignore. */
  private static final Map<String, List<String>> CONFLICTING_OPTIONS =
      Map.of(
          "--originals",
          List.of(
              "--probes",
              "--protocol",
              "--enrolled-touches",
              "--distractors",
              "--strangers",
              "--baseline",
              "--scores",
              "--export-pairs",
              "--include-real-images",
              "--classes",
              "--mates",
              "--scorer",
              "--candidates",
              "--positions"),
          "--export-pairs",
          List.of("--scores", "--baseline", "--report", "--matcher"),
          "--scores",
          List.of("--matcher", "--option", "--templates", "--extractor"),
          "--strangers",
          List.of("--distractors"));

  /** The options that only the protocols of single fingers use. */
  private static final List<String> FINGER_OPTIONS =
      List.of(
          "--originals",
          "--enrolled-touches",
          "--strangers",
          "--classes",
          "--scorer",
          "--scorer-option",
          "--baseline",
          "--include-real-images",
          "--export-pairs",
          "--scores");

  private static final List<String> EXTRA_PRINT_OPTIONS = List.of("--probes", "--distractors");

  @Spec CommandSpec spec;

  @Parameters(
      paramLabel = "DIR",
      description = "A dataset, or any images or templates named <finger>_<impression>.")
  Path printDirectory;

  @Mixin EvaluationOptions evaluationOptions;
  @Mixin ProbeOptions probeOptions;

  @Option(
      names = "--protocol",
      paramLabel = "NAME",
      description =
          "all-pairs (default), fvc, paper, closed-set (default for latents), open-set, multi-touch"
              + " (default for small-96 and small-160), persons or deduplication (default with"
              + " re-enrolments).")
  @Nullable String protocol;

  @Mixin PersonOptions personOptions;

  @Option(
      names = "--answer-key",
      paramLabel = "CSV",
      description =
          "A table with the columns subject,duplicate_of, for prints that are not a dataset.")
  @Nullable Path answerKeyFile;

  @Option(
      names = "--enrolled-touches",
      paramLabel = "N",
      description =
          "For multi-touch: enrol each finger's first N impressions (default: half of them).")
  @Nullable Integer enrolledTouchCount;

  @Option(
      names = "--distractors",
      paramLabel = "DIR",
      description = "Additional fingers for the gallery of closed-set, open-set or persons.")
  @Nullable Path distractorDirectory;

  @Option(
      names = "--strangers",
      paramLabel = "N",
      description = "Generate N distractor fingers for that gallery with the dataset's recipe.")
  @Nullable Integer generatedDistractorCount;

  @Option(
      names = "--model",
      paramLabel = "FILE",
      description = "For --strangers: the path of the dataset's model, if it has moved.")
  @Nullable Path modelFile;

  @Option(
      names = "--classes",
      paramLabel = "CSV",
      description = "A table with the columns finger,class, for prints that are not a dataset.")
  @Nullable Path classesFile;

  @Mixin ReaderOptions readerOptions;

  @Mixin PairingOptions pairingOptions;

  @Mixin ScorerOptions scorerOptions;

  @Option(
      names = "--baseline",
      paramLabel = "REPORT",
      description = "Test whether the matcher is better than in this earlier report.")
  @Nullable Path baselineReport;

  @Option(
      names = "--include-real-images",
      description = "Show the worst pairs even if they may be real people's prints.")
  boolean includeRealImages;

  @Option(
      names = "--export-pairs",
      paramLabel = "CSV",
      description = "Only write the protocol's pairs, for external scoring.")
  @Nullable Path pairsFile;

  @Option(
      names = "--scores",
      paramLabel = "CSV",
      description = "Read the columns probe,candidate,score instead of running a matcher.")
  @Nullable Path scoresFile;

  @Option(
      names = "--lower-is-better",
      description = "The scores of --scores or --candidates are distances.")
  boolean lowerIsBetter;

  @Option(
      names = "--originals",
      paramLabel = "DIR",
      description =
          "The originals of reconstructed prints; report the type 1 and type 2 rates instead.")
  @Nullable Path originalsDirectory;

  @Option(
      names = "--segments",
      paramLabel = "CSV",
      description = "Score these finger boxes against the dataset's segments.csv instead.")
  @Nullable Path segmentsFile;

  @Mixin ExtractorOptions extractorOptions;

  @Override
  public Integer call() throws IOException {
    extractorOptions.validateOptions(new OptionConflicts(spec));
    if (extractorOptions.isSelected()) {
      evaluationOptions.writeResult(scoreExtractor(), spec.commandLine().getOut());
      return 0;
    }
    if (segmentsFile != null) {
      evaluationOptions.writeResult(scoreSegments(segmentsFile), spec.commandLine().getOut());
      return 0;
    }
    validateOptionCombination();
    PrintReader reader = pairingOptions.configureReader(readerOptions.getReader());
    Prints prints = openPrints(reader);
    String protocolLabel = selectProtocol(prints);
    personOptions.validateOptions(protocolLabel, new OptionConflicts(spec));
    if (PersonOptions.PROTOCOLS.contains(protocolLabel)) {
      evaluationOptions.writeResult(
          searchPersons(protocolLabel, prints, reader), spec.commandLine().getOut());
      return 0;
    }
    ReportableResult result;
    try (TerminalProgress progress = new TerminalProgress()) {
      Evaluation evaluation =
          probeOptions.applyTo(
              configureEvaluation(evaluationOptions.createEvaluation(progress), prints), reader);
      if (pairsFile != null) {
        return exportPairs(evaluation, prints, pairsFile);
      }
      if (originalsDirectory != null) {
        result = evaluation.reconstruction(prints, Prints.open(originalsDirectory, reader));
      } else {
        Report report =
            scoresFile == null
                ? evaluation.run(prints)
                : evaluation.importScores(prints, scoresFile, !lowerIsBetter);
        result = includeRealImages ? report.withRealImages() : report;
      }
    }
    evaluationOptions.writeResult(result, spec.commandLine().getOut());
    return 0;
  }

  private SegmentationResult scoreSegments(Path csv) throws IOException {
    new OptionConflicts(spec).rejectOtherOptions("--segments", List.of("--report", "--threads"));
    Dataset dataset = Dataset.open(printDirectory);
    evaluationOptions.prepareReport(SegmentationResult.class);
    return SegmentationResult.score(dataset, csv, evaluationOptions.threadsOption.threadCount);
  }

  private ExtractionResult scoreExtractor() throws IOException {
    Dataset dataset = Dataset.open(printDirectory);
    ExtractorEvaluation evaluation =
        extractorOptions
            .createEvaluation(
                evaluationOptions.matcherOptions.getOptions(), readerOptions.getReader())
            .withThreads(evaluationOptions.threadsOption.threadCount);
    evaluationOptions.prepareReport(ExtractionResult.class);
    try (TerminalProgress progress = new TerminalProgress()) {
      return evaluation.withProgress(progress).run(dataset);
    }
  }

  private Prints openPrints(PrintReader reader) throws IOException {
    Prints prints = Prints.open(printDirectory, reader);
    prints = classesFile == null ? prints : prints.withClasses(classesFile);
    return answerKeyFile == null ? prints : prints.withAnswerKey(answerKeyFile);
  }

  /** Returns the protocol's label, or an empty string if the evaluation selects its default. */
  private String selectProtocol(Prints prints) {
    if (protocol != null) {
      return PersonOptions.parseProtocol(
          protocol, Arrays.stream(Protocol.values()).map(Protocol::label).toList());
    }
    boolean comparesFingers =
        Stream.concat(listFingerOptions().stream(), EXTRA_PRINT_OPTIONS.stream())
            .anyMatch(new OptionConflicts(spec)::isSpecified);
    return personOptions.candidatesFile != null || (prints.hasDuplicates() && !comparesFingers)
        ? PersonOptions.DEDUPLICATION
        : "";
  }

  private PersonSearchResult searchPersons(String protocolLabel, Prints prints, PrintReader reader)
      throws IOException {
    new OptionConflicts(spec).rejectOptions("the protocol " + protocolLabel, listFingerOptions());
    try (TerminalProgress progress = new TerminalProgress()) {
      Evaluation evaluation =
          evaluationOptions.createEvaluation(progress, PersonSearchResult.class);
      PersonSearch search =
          personOptions.createSearch(
              protocolLabel, probeOptions.applyTo(addStoredDistractors(evaluation), reader));
      Path candidatesFile = personOptions.candidatesFile;
      return candidatesFile == null
          ? search.run(prints)
          : search.importCandidates(prints, candidatesFile, !lowerIsBetter);
    }
  }

  /** Searches of persons score no quality, so {@code --scorer none} suits them. */
  private List<String> listFingerOptions() {
    return FINGER_OPTIONS.stream()
        .filter(option -> !(option.equals("--scorer") && scorerOptions.isDisabled()))
        .toList();
  }

  private Evaluation addStoredDistractors(Evaluation evaluation) throws IOException {
    return distractorDirectory == null
        ? evaluation
        : evaluation.withDistractors(Prints.open(distractorDirectory, readerOptions.getReader()));
  }

  private Evaluation configureEvaluation(Evaluation baseEvaluation, Prints prints)
      throws IOException {
    Evaluation evaluation =
        scorerOptions.applyTo(
            protocol == null ? baseEvaluation : baseEvaluation.withProtocol(Protocol.of(protocol)));
    if (enrolledTouchCount != null) {
      evaluation = evaluation.withEnrolledTouches(enrolledTouchCount);
    }
    evaluation = addStoredDistractors(evaluation);
    if (generatedDistractorCount != null) {
      evaluation =
          evaluation.withDistractors(
              modelFile == null
                  ? prints.generateDistractors(generatedDistractorCount)
                  : prints.generateDistractors(generatedDistractorCount, modelFile));
    }
    return baselineReport == null ? evaluation : evaluation.withBaseline(baselineReport);
  }

  private int exportPairs(Evaluation evaluation, Prints prints, Path csvFile) throws IOException {
    if (Files.exists(csvFile)) {
      throw new IOException(csvFile + " exists and may contain scores; specify another file");
    }
    int pairCount = evaluation.exportPairs(prints, csvFile);
    spec.commandLine().getOut().println(pairCount + " pairs written to " + csvFile);
    return 0;
  }

  private void validateOptionCombination() {
    OptionConflicts conflicts = new OptionConflicts(spec);
    CONFLICTING_OPTIONS.forEach(
        (modeOption, ignoredOptions) -> {
          if (conflicts.isSpecified(modeOption)) {
            conflicts.rejectOptions(modeOption, ignoredOptions);
          }
        });
    if (modelFile != null && generatedDistractorCount == null) {
      throw new IllegalArgumentException("--model requires --strangers");
    }
    if (lowerIsBetter && scoresFile == null && personOptions.candidatesFile == null) {
      throw new IllegalArgumentException(
          "--lower-is-better requires --scores or --candidates; a matcher declares its own score"
              + " direction");
    }
  }
}
