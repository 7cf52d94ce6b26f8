package org.synfp.eval;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.synfp.api.GreyImage;
import org.synfp.api.Template;
import org.synfp.core.CaptureProfile;
import org.synfp.core.FingerPosition;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.dataset.Dataset;
import org.synfp.core.dataset.Shard;
import org.synfp.encoding.ProgressListener;
import org.synfp.eval.engine.ComparisonPairs;
import org.synfp.eval.engine.ScoredRun;
import org.synfp.eval.person.GeneratedPrints;
import org.synfp.eval.sample.GeneratedFinger;
import org.synfp.eval.sample.PrintHandle;
import org.synfp.eval.sample.PrintSet;

/**
 * Searches for a few probes in a gallery of any size. The gallery is streamed, so memory use does
 * not depend on its size. Immutable.
 *
 * <pre>{@code
 * Population people = Population.of(Recipe.preset("optical").withSubjects(10_000));
 * SearchResult found = GallerySearch.of(Evaluation.of("sourceafis").withTemplates(), people).run();
 * }</pre>
 *
 * <p>The gallery is the first impression of each finger. Probes are second impressions or, with
 * several profiles, the first of the second profile: a mated one is of a finger in the gallery, and
 * an unrelated (non-mated) one of a subject who is not in it. The results for the parts of a
 * gallery {@linkplain SearchResult#plus merge} to exactly the result for the whole.
 */
public final class GallerySearch {
  /** The maximum number of mated probes, and of non-mated probes. */
  public static final int MAX_PROBES = 5000;

  /** The default number of non-mated probes. */
  public static final int DEFAULT_NON_MATED_PROBES = 100;

  /** The default number of mated probes. */
  public static final int DEFAULT_MATED_PROBES = 10;

  /**
   * The number of gallery entries in memory at once. The probes are enrolled again for each chunk.
   */
  static final int CHUNK_SIZE = 2000;

  /**
   * One finger's entry in a gallery. Only the matcher's input is read, on any thread.
   *
   * @param subject the subject's number
   * @param position the finger position
   * @param image reads its image; null in a gallery of templates
   * @param template reads its minutiae
   */
  public record Reference(
      int subject,
      FingerPosition position,
      @Nullable Stored<GreyImage> image,
      Stored<Template> template) {}

  /**
   * A value that is read lazily.
   *
   * @param <T> the type of the value
   */
  public interface Stored<T> {
    /** Reads the value; an exception aborts the search. */
    T read() throws IOException;
  }

  private final Evaluation evaluation;
  private final Population population;
  private final GeneratedPrints generatedPrints;
  private final int nonMatedCount;
  private final int matedCount;
  private final ProgressListener progress;

  private GallerySearch(
      Evaluation evaluation,
      Population population,
      int nonMatedCount,
      int matedCount,
      ProgressListener progress) {
    this.evaluation = evaluation;
    this.population = population;
    generatedPrints = new GeneratedPrints(population);
    this.nonMatedCount = nonMatedCount;
    this.matedCount = matedCount;
    this.progress = progress;
  }

  /**
   * Returns a search of {@code population}, with 100 non-mated probes and 10 mated ones.
   *
   * @param evaluation provides the matcher, its input mode, the threshold and the thread count
   */
  public static GallerySearch of(Evaluation evaluation, Population population) {
    return new GallerySearch(
        evaluation.withProgress(ProgressListener.NONE),
        population,
        DEFAULT_NON_MATED_PROBES,
        DEFAULT_MATED_PROBES,
        ProgressListener.NONE);
  }

  /** Sets the numbers of probes. There is at most one mated probe per subject. */
  public GallerySearch withProbes(int nonMatedCount, int matedCount) {
    validateProbeCounts(nonMatedCount, matedCount);
    return new GallerySearch(evaluation, population, nonMatedCount, matedCount, progress);
  }

  static void validateProbeCounts(int nonMatedCount, int matedCount) {
    checkArgument(
        Math.min(nonMatedCount, matedCount) >= 0
            && Math.max(nonMatedCount, matedCount) <= MAX_PROBES,
        "there must be from 0 to %s probes of each kind, not %s unrelated and %s mated",
        MAX_PROBES,
        nonMatedCount,
        matedCount);
    checkArgument(
        nonMatedCount + matedCount > 0,
        "a search requires at least one probe, but both probe counts are 0");
  }

  /**
   * Sets the listener that receives the number of entries searched so far, on the caller's thread.
   */
  public GallerySearch withProgress(ProgressListener listener) {
    return new GallerySearch(evaluation, population, nonMatedCount, matedCount, listener);
  }

  /** Runs the search on a gallery that is generated on demand and not stored. */
  public SearchResult run() throws IOException {
    return run(Shard.ALL);
  }

  /** As {@link #run()}, for the fingers of one shard. */
  public SearchResult run(Shard shard) throws IOException {
    return searchPrints(generatedPrints.streamReferences(shard).iterator());
  }

  /**
   * Reads the gallery from {@code dataset}.
   *
   * @throws IllegalArgumentException if {@code dataset} is not of this population, from which the
   *     probes are generated
   */
  public SearchResult run(Dataset dataset) throws IOException {
    return new GalleryReader(population).scanDataset(dataset, this::searchPrints);
  }

  /**
   * Reads the gallery, or any part of it, from the caller's own storage.
   *
   * @param gallery first impressions of this population's fingers, each once, in any order
   * @throws java.io.InterruptedIOException if the thread is interrupted
   */
  public SearchResult run(Iterator<Reference> gallery) throws IOException {
    return searchPrints(new GalleryReader(population).toHandles(gallery));
  }

  private SearchResult searchPrints(Iterator<PrintHandle> gallery) throws IOException {
    List<PrintHandle> chunk = readNextChunk(gallery);
    List<PrintHandle> probes = createProbes(chunk.isEmpty() || chunk.get(0).source().hasImage());
    SearchResult result = searchChunk(probes, chunk, true);
    while (gallery.hasNext()) {
      reportProgress(result);
      result = result.plus(searchChunk(probes, readNextChunk(gallery), false));
    }
    reportProgress(result);
    return result;
  }

  private void reportProgress(SearchResult partialResult) {
    Recipe recipe = population.recipe();
    progress.report(
        "searching",
        partialResult.gallery(),
        (long) recipe.subjects() * recipe.fingers().size(),
        "");
  }

  private static List<PrintHandle> readNextChunk(Iterator<PrintHandle> gallery) {
    return ImmutableList.copyOf(Iterators.limit(gallery, CHUNK_SIZE));
  }

  private List<PrintHandle> createProbes(boolean hasImages) {
    return Stream.of(
            generatedPrints.selectNonMatedSubjects(nonMatedCount),
            generatedPrints.selectMatedSubjects(matedCount))
        .flatMap(
            subjects ->
                IntStream.range(0, subjects.size())
                    .mapToObj(i -> createProbe(subjects.get(i), i, hasImages)))
        .toList();
  }

  /** Probes take the positions in turn. Each caches its template, which every chunk enrols. */
  private PrintHandle createProbe(int subject, int probeIndex, boolean hasImage) {
    List<PrintHandle> prints = generatedPrints.listProbes(subject);
    PrintHandle.Source source = prints.get(probeIndex % prints.size()).source();
    AtomicReference<@Nullable Template> cachedTemplate = new AtomicReference<>();
    Reference reference =
        new Reference(
            subject,
            source.findFinger().orElseThrow().position(),
            hasImage ? () -> source.loadNativeImage(new PrintHandle.ImpressionCache()) : null,
            () -> {
              Template template = cachedTemplate.get();
              if (template == null) {
                template = source.loadTemplate(new PrintHandle.ImpressionCache());
                cachedTemplate.set(template);
              }
              return template;
            });
    List<CaptureProfile> profiles = population.recipe().profiles();
    boolean usesSecondProfile = profiles.size() > 1 && !population.recipe().hasWeights();
    return new GalleryReader(population)
        .toHandle(reference, usesSecondProfile ? profiles.get(0).impressions() + 1 : 2);
  }

  private SearchResult searchChunk(
      List<PrintHandle> probes, List<PrintHandle> chunk, boolean isFirstChunk) throws IOException {
    List<PrintHandle> prints = new ArrayList<>(probes);
    // The finger of a slap is named as a single finger is.
    chunk.forEach(
        p -> prints.add(new PrintHandle(p.finger() + "_1", p.finger(), null, p.source())));
    ComparisonPairs pairs = createPairs(prints, probes.size());
    ScoredRun scoredRun =
        evaluation
            .createPairScorer()
            .scorePairs(new PrintSet("a gallery", prints, null), hasThreshold -> pairs, null);
    if (isFirstChunk) {
      scoredRun.results().checkAnySuccess();
    }
    return SearchResult.of(
        scoredRun, nonMatedCount, probes.size(), generatedPrints.listProvenance(2));
  }

  /** The probe's finger in another enrolment of its person is neither its mate nor non-mated. */
  private ComparisonPairs createPairs(List<PrintHandle> prints, int probeCount) {
    List<GeneratedFinger> fingers =
        prints.stream().map(print -> print.source().findFinger().orElseThrow()).toList();
    int[] persons =
        fingers.stream().mapToInt(f -> generatedPrints.getPerson(f.subject())).toArray();
    return ComparisonPairs.of(
        sink -> {
          for (int probe = 0; probe < probeCount; probe++) {
            for (int entry = probeCount; entry < prints.size(); entry++) {
              boolean isReenrolment =
                  persons[probe] == persons[entry]
                      && fingers.get(probe).subject() != fingers.get(entry).subject()
                      && fingers.get(probe).position() == fingers.get(entry).position();
              if (!isReenrolment) {
                sink.add(probe, entry);
              }
            }
          }
        });
  }
}
