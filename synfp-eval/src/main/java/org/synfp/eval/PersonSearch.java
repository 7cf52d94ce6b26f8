package org.synfp.eval;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import org.synfp.core.Population;
import org.synfp.core.dataset.Dataset;
import org.synfp.core.dataset.Shard;
import org.synfp.eval.person.CandidateListReader;
import org.synfp.eval.person.GeneratedPrints;
import org.synfp.eval.person.PersonProtocol;
import org.synfp.eval.person.PersonSearchRunner;
import org.synfp.eval.person.SearchPlan;
import org.synfp.eval.person.StoredGallery;
import org.synfp.eval.person.StreamedGallery;
import org.synfp.eval.sample.PrintHandle;

/**
 * Searches for persons with 1 to 10 fingers fused, and measures FNIR at FPIR for each number of
 * fingers and several gallery sizes. Immutable.
 *
 * <pre>{@code
 * Prints gallery = Prints.of(Recipe.preset("optical").withFingers(4).withDuplicates(0.1));
 * PersonSearchResult result = PersonSearch.deduplication(Evaluation.of("sourceafis")).run(gallery);
 * Rate fnir = result.byFingers().get(2).fnirAtFpir(0.1);
 * }</pre>
 *
 * <p>The gallery is each subject's first capture of each finger. Only equal positions are compared.
 * The n scores of two enrolments are fused as {@code m + sum(score - m) / sqrt(n)}, where m is the
 * median non-mated score, so that one threshold suits any number of fingers.
 *
 * <p>A run on {@link Prints} makes every search. A run on a {@link Population} makes a {@linkplain
 * #withProbes sample} of them, in memory that does not depend on the gallery's size.
 */
public final class PersonSearch {
  /** The default number of non-mated searches in a population, which resolves an FPIR of 1%. */
  public static final int DEFAULT_NON_MATED_PROBES = 300;

  /** The default number of mated searches in a population. */
  public static final int DEFAULT_MATED_PROBES = 100;

  private final Evaluation evaluation;
  private final PersonProtocol protocol;
  private final List<String> positions;
  private final int nonMatedCount;
  private final int matedCount;

  private PersonSearch(
      Evaluation evaluation,
      PersonProtocol protocol,
      List<String> positions,
      int nonMatedCount,
      int matedCount) {
    this.evaluation = evaluation;
    this.protocol = protocol;
    this.positions = List.copyOf(positions);
    this.nonMatedCount = nonMatedCount;
    this.matedCount = matedCount;
  }

  /**
   * Returns a search of later captures among all first ones.
   *
   * @param evaluation provides the matcher, its input mode, the threshold, the thread count and the
   *     progress listener; for a run on {@link Prints}, also any probes and distractors
   */
  public static PersonSearch identification(Evaluation evaluation) {
    return create(evaluation, PersonProtocol.PERSONS);
  }

  /**
   * Returns a search of each subject among the earlier ones, in which re-enrolments are the mated
   * searches.
   *
   * @param evaluation provides the matcher, its input mode, the threshold, the thread count and the
   *     progress listener
   */
  public static PersonSearch deduplication(Evaluation evaluation) {
    return create(evaluation, PersonProtocol.DEDUPLICATION);
  }

  private static PersonSearch create(Evaluation evaluation, PersonProtocol protocol) {
    return new PersonSearch(
        evaluation, protocol, List.of(), DEFAULT_NON_MATED_PROBES, DEFAULT_MATED_PROBES);
  }

  /**
   * Uses only these finger positions, as ISO codes or as file names spell them. A search with k
   * fingers fuses the first k that the probe has. The default is all positions, right before left,
   * from the index to the little finger and then the thumbs.
   */
  public PersonSearch withPositions(List<String> positions) {
    return new PersonSearch(evaluation, protocol, positions, nonMatedCount, matedCount);
  }

  /** Sets the maximum numbers of searches of a run on a {@link Population}. */
  public PersonSearch withProbes(int nonMatedCount, int matedCount) {
    GallerySearch.validateProbeCounts(nonMatedCount, matedCount);
    return new PersonSearch(evaluation, protocol, positions, nonMatedCount, matedCount);
  }

  /**
   * Makes every search among {@code prints}. In an identification, each search counts as a mated
   * one and, with its mates left out, as a non-mated one.
   *
   * @throws IllegalArgumentException if there are no mated searches, the names give more than ten
   *     finger positions, or the score polarity is reversed
   */
  public PersonSearchResult run(Prints prints) throws IOException {
    StoredGallery gallery = prints.createGallery(positions);
    return new PersonSearchResult(
        PersonSearchRunner.searchStored(
            evaluation.createPairScorer(), planSearches(gallery), gallery));
  }

  /** Searches a gallery that is generated on demand and not stored. */
  public PersonSearchResult run(Population population) throws IOException {
    return run(population, Shard.ALL);
  }

  /**
   * As {@link #run(Population)}, for the subjects of one shard. The results of all shards
   * {@linkplain PersonSearchResult#plus merge} to exactly the result for the whole gallery.
   */
  public PersonSearchResult run(Population population, Shard shard) throws IOException {
    return searchStream(
        population, new GeneratedPrints(population).streamReferences(shard).iterator());
  }

  /**
   * Reads the gallery from {@code dataset}.
   *
   * @throws IllegalArgumentException if {@code dataset} is not of {@code population}, from which
   *     the probes are generated
   */
  public PersonSearchResult run(Population population, Dataset dataset) throws IOException {
    return new GalleryReader(population)
        .scanDataset(dataset, references -> searchStream(population, references));
  }

  /**
   * Reads the gallery, or any whole subjects of it, from the caller's own storage.
   *
   * @param gallery first captures of the population's fingers, in ascending order of subject
   */
  public PersonSearchResult run(Population population, Iterator<GallerySearch.Reference> gallery)
      throws IOException {
    return searchStream(population, new GalleryReader(population).toHandles(gallery));
  }

  /**
   * Scores the candidate lists of a de-duplication that ran elsewhere; the matcher is not used.
   *
   * @param csvFile has the columns {@code probe}, {@code candidate} and {@code score}, and
   *     optionally {@code fingers}. Probes and candidates are subjects. A search without a row, or
   *     with an empty candidate, returned nothing.
   * @throws IOException naming the line and the cause, if a row is invalid
   */
  public PersonSearchResult importCandidates(Prints prints, Path csvFile, boolean higherIsBetter)
      throws IOException {
    validateImportProtocol();
    return readCandidates(planSearches(prints.createGallery(positions)), csvFile, higherIsBetter);
  }

  /**
   * As {@link #importCandidates(Prints, Path, boolean)}, with the key of a recipe and no prints.
   */
  public PersonSearchResult importCandidates(
      Population population, Path csvFile, boolean higherIsBetter) throws IOException {
    validateImportProtocol();
    return readCandidates(
        createGallery(population).planImportedDeduplication(), csvFile, higherIsBetter);
  }

  private void validateImportProtocol() {
    checkArgument(
        protocol == PersonProtocol.DEDUPLICATION,
        "candidate lists need the protocol deduplication, not %s",
        protocol.getLabel());
  }

  private PersonSearchResult readCandidates(SearchPlan plan, Path csvFile, boolean higherIsBetter)
      throws IOException {
    return new PersonSearchResult(
        CandidateListReader.read(
            csvFile, plan, higherIsBetter, evaluation.createPairScorer().userThreshold()));
  }

  private SearchPlan planSearches(StoredGallery gallery) throws IOException {
    EvaluationSettings settings = evaluation.getSettings();
    if (protocol == PersonProtocol.PERSONS) {
      Prints probes = settings.probes;
      Prints distractors = settings.distractors;
      return gallery.planIdentification(
          probes == null ? null : probes.namedSet,
          distractors == null ? null : distractors.namedSet);
    }
    validateNoExtraPrints("de-duplication");
    return gallery.planDeduplication();
  }

  private PersonSearchResult searchStream(Population population, Iterator<PrintHandle> references)
      throws IOException {
    validateNoExtraPrints("a search of a population");
    StreamedGallery gallery = createGallery(population);
    SearchPlan plan =
        protocol == PersonProtocol.PERSONS
            ? gallery.planIdentification(nonMatedCount, matedCount)
            : gallery.planDeduplication(nonMatedCount, matedCount);
    return new PersonSearchResult(
        PersonSearchRunner.searchStream(
            evaluation.createPairScorer(), plan, gallery.groupBySubject(references)));
  }

  private void validateNoExtraPrints(String operation) {
    EvaluationSettings settings = evaluation.getSettings();
    checkArgument(
        settings.probes == null && settings.distractors == null,
        "%s takes no separate probes or distractors",
        operation);
  }

  private StreamedGallery createGallery(Population population) {
    return new StreamedGallery(new GeneratedPrints(population), positions);
  }
}
