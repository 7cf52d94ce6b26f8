package org.synfp.eval.quality;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.synfp.eval.quality.GradientBoostingTrainer.Example;
import org.synfp.eval.quality.QualityTrainingCorpus.Sample;

/**
 * Fits the model of {@link Nfiq2Estimate}. Prints its accuracy on generated prints from other
 * seeds, and its leave-one-source-out accuracy on real prints. {@code docs/quality.md} gives the
 * command.
 */
final class FitEstimate {
  private static final String COLUMN_HEADINGS =
      "Images | NFIQ 2 mean, sd | Spearman | Mean absolute error | Bias |";

  private FitEstimate() {}

  /** Takes the directory of real prints and scores, the score cache file, and the model file. */
  public static void main(String[] args) throws IOException {
    if (args.length != 3) {
      throw new IllegalArgumentException("usage: FitEstimate DATA_DIRECTORY CACHE_FILE MODEL_FILE");
    }
    QualityTrainingCorpus corpus = new QualityTrainingCorpus(Path.of(args[1]));
    fitAndReport(
        corpus.loadRealSamples(Path.of(args[0])),
        corpus.generateFittingSamples(),
        corpus.generateTestSamples(),
        Path.of(args[2]));
  }

  private static void fitAndReport(
      List<Sample> realSamples,
      List<Sample> generatedSamples,
      List<Sample> generatedTestSamples,
      Path modelFile)
      throws IOException {
    List<Sample> samples = new ArrayList<>(realSamples);
    samples.addAll(generatedSamples);
    ObliviousTreeEnsemble model = fitModel(samples, sample -> true);
    Files.write(modelFile, model.toBytes());
    System.out.println("Fitted to " + samples.stream().filter(Sample::isForFitting).count());

    System.out.println("| Generated | " + COLUMN_HEADINGS);
    groupBySource(generatedTestSamples)
        .forEach(
            (source, testSamples) ->
                printRow(source, addEstimates(model, testSamples, new AccuracyStatistics())));
    printHeldOutAccuracy(samples, realSamples);
  }

  private static void printHeldOutAccuracy(List<Sample> samples, List<Sample> realSamples) {
    System.out.println("| Held out | " + COLUMN_HEADINGS);
    AccuracyStatistics pooledAgreement = new AccuracyStatistics();
    groupBySource(realSamples)
        .forEach(
            (source, testSamples) -> {
              ObliviousTreeEnsemble model =
                  fitModel(samples, sample -> !sample.source().equals(source));
              printRow(source, addEstimates(model, testSamples, new AccuracyStatistics()));
              addEstimates(
                  model,
                  testSamples.stream().filter(Sample::isForFitting).toList(),
                  pooledAgreement);
            });
    printRow("All real sensors", pooledAgreement);
  }

  /** Groups the samples that are not degraded, in order of appearance. */
  private static Map<String, List<Sample>> groupBySource(List<Sample> samples) {
    return samples.stream()
        .filter(sample -> !sample.degraded())
        .collect(Collectors.groupingBy(Sample::source, LinkedHashMap::new, Collectors.toList()));
  }

  private static AccuracyStatistics addEstimates(
      ObliviousTreeEnsemble model, List<Sample> samples, AccuracyStatistics statistics) {
    for (Sample sample : samples) {
      Example example = sample.example();
      statistics.add(Math.rint(model.predictScore(example.features())), example.score());
    }
    return statistics;
  }

  private static ObliviousTreeEnsemble fitModel(List<Sample> samples, Predicate<Sample> filter) {
    return GradientBoostingTrainer.fit(
        samples.stream().filter(Sample::isForFitting).filter(filter).map(Sample::example).toList());
  }

  private static void printRow(String name, AccuracyStatistics agreement) {
    System.out.printf(
        Locale.ROOT,
        "| %s | %d | %.0f, %.0f | %.2f | %.1f | %+.1f |%n",
        name,
        agreement.getReferenceStatistics().count(),
        agreement.getReferenceStatistics().mean(),
        agreement.getReferenceStatistics().sampleStandardDeviation(),
        agreement.computeSpearmanCorrelation(),
        agreement.computeMeanAbsoluteError(),
        agreement.computeBias());
  }
}
