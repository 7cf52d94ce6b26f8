package org.synfp.cli.evaluation;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.synfp.cli.support.RecipeOptions;
import org.synfp.cli.support.TerminalProgress;
import org.synfp.core.Population;
import org.synfp.core.dataset.Dataset;
import org.synfp.encoding.support.DatasetPaths;
import org.synfp.eval.Evaluation;
import org.synfp.eval.GallerySearch;
import org.synfp.eval.PersonSearch;
import org.synfp.eval.PersonSearchResult;
import org.synfp.eval.ReportableResult;
import org.synfp.eval.SearchResult;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "search",
    description = "Searches probes in a gallery of any size, in constant memory.",
    footer = "%nThe gallery is the first impression of each finger. Probes are generated.")
@SuppressWarnings("NullAway.Init")
public // picocli sets the fields.
final class SearchCommand implements Callable<Integer> {
  private static final String FINGERS = "fingers";

  @Parameters(
      paramLabel = "DATASET",
      arity = "0..1",
      description =
          "A directory written by generate. If omitted, the gallery is generated in memory.")
  @Nullable Path datasetDirectory;

  @Option(
      names = "--protocol",
      paramLabel = "NAME",
      description = "fingers (default), persons or deduplication (default with --candidates).")
  @Nullable String protocol;

  @Option(
      names = "--probes",
      paramLabel = "N",
      description = "Number of non-mated probes (default: 100 fingers, or 300 persons).")
  @Nullable Integer nonMatedProbeCount;

  @Option(
      names = "--mated-probes",
      paramLabel = "N",
      description =
          "Number of probes with a mate in the gallery (default: 10 fingers, or 100 persons).")
  @Nullable Integer matedProbeCount;

  @Mixin PersonOptions personOptions;

  @Option(names = "--lower-is-better", description = "The scores of --candidates are distances.")
  boolean lowerIsBetter;

  @Mixin EvaluationOptions evaluationOptions;

  @Mixin RecipeOptions recipeOptions;

  @Spec CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    String protocolLabel = selectProtocol();
    Dataset dataset = datasetDirectory == null ? null : Dataset.open(datasetDirectory);
    if (dataset != null) {
      if (recipeOptions.presetName != null || recipeOptions.recipeFile != null) {
        throw new IllegalArgumentException(
            "a dataset has its own recipe; omit --preset and --recipe");
      }
      recipeOptions.recipeFile = dataset.folder().resolve(DatasetPaths.RECIPE_FILE);
    }
    Population population = recipeOptions.resolveSelection().population();
    ReportableResult result;
    try (TerminalProgress progress = new TerminalProgress()) {
      Evaluation evaluation = evaluationOptions.createEvaluation(progress);
      result =
          protocolLabel.equals(FINGERS)
              ? searchFingers(
                  GallerySearch.of(evaluation, population).withProgress(progress), dataset)
              : searchPersons(
                  personOptions.createSearch(protocolLabel, evaluation), population, dataset);
    }
    evaluationOptions.writeResult(result, spec.commandLine().getOut());
    return 0;
  }

  /** Returns the protocol's label, and rejects the options that do not apply to it. */
  private String selectProtocol() {
    boolean importsLists = personOptions.candidatesFile != null;
    String label =
        PersonOptions.parseProtocol(
            requireNonNullElse(protocol, importsLists ? PersonOptions.DEDUPLICATION : FINGERS),
            List.of(FINGERS));
    OptionConflicts conflicts = new OptionConflicts(spec);
    personOptions.validateOptions(label, conflicts);
    if (importsLists) {
      conflicts.rejectOptions("--candidates", List.of("--probes", "--mated-probes"));
    } else if (lowerIsBetter) {
      throw new IllegalArgumentException(
          "--lower-is-better requires --candidates; a matcher declares its own score direction");
    }
    return label;
  }

  private SearchResult searchFingers(GallerySearch defaultSearch, @Nullable Dataset dataset)
      throws IOException {
    GallerySearch search =
        defaultSearch.withProbes(
            requireNonNullElse(nonMatedProbeCount, GallerySearch.DEFAULT_NON_MATED_PROBES),
            requireNonNullElse(matedProbeCount, GallerySearch.DEFAULT_MATED_PROBES));
    return dataset == null ? search.run() : search.run(dataset);
  }

  private PersonSearchResult searchPersons(
      PersonSearch defaultSearch, Population population, @Nullable Dataset dataset)
      throws IOException {
    PersonSearch search =
        defaultSearch.withProbes(
            requireNonNullElse(nonMatedProbeCount, PersonSearch.DEFAULT_NON_MATED_PROBES),
            requireNonNullElse(matedProbeCount, PersonSearch.DEFAULT_MATED_PROBES));
    Path candidatesFile = personOptions.candidatesFile;
    if (candidatesFile == null) {
      return dataset == null ? search.run(population) : search.run(population, dataset);
    }
    if (dataset != null) {
      dataset.checkIsOf(population);
    }
    return search.importCandidates(population, candidatesFile, !lowerIsBetter);
  }
}
