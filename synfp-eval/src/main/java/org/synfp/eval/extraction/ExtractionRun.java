package org.synfp.eval.extraction;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.synfp.api.Minutia;
import org.synfp.api.Pose;
import org.synfp.core.CaptureProfile;
import org.synfp.core.Finger;
import org.synfp.core.GroundTruth;
import org.synfp.core.Impression;
import org.synfp.core.Population;
import org.synfp.core.Slap;
import org.synfp.core.Subject;
import org.synfp.core.dataset.Dataset;
import org.synfp.core.dataset.Entry;
import org.synfp.core.dataset.SlapEntry;
import org.synfp.encoding.ProgressListener;
import org.synfp.encoding.support.OrderedExecutor;
import org.synfp.eval.extraction.DetectionSource.DetectionException;
import org.synfp.eval.extraction.DetectionSource.ImageLoader;
import org.synfp.eval.extraction.MinutiaPairing.Tolerance;

/**
 * Scores the detections in every print of a population, one subject in each task. The ground truth
 * is generated again, since a dataset need not store the labels, and its templates are quantised.
 */
public final class ExtractionRun {
  /** The result of a run. {@code conventionWarning} is present if the coordinates appear wrong. */
  public record Scores(List<PrintScore> prints, Optional<String> conventionWarning) {}

  /** The manifest's precision. */
  private static final double MAX_SHIFT_ERROR = 1e-4;

  private record Sample(
      String name, CaptureProfile profile, Supplier<GroundTruth> truth, ImageLoader imageLoader) {}

  private record SubjectScores(List<PrintScore> prints, ConventionCheck conventionCheck) {}

  private final Population population;
  private final Map<String, Entry> entriesByName = new HashMap<>();
  private final Map<String, SlapEntry> slapsByName = new HashMap<>();

  /** Creates a run that renders the images of {@code population}. */
  public ExtractionRun(Population population) {
    for (CaptureProfile profile : population.recipe().profiles()) {
      checkArgument(
          population.generator(profile).preservesGroundTruth(),
          "generator '%s' gives no ground truth to score an extractor against",
          profile.generator().name());
    }
    this.population = population;
  }

  /** Creates a run that reads the images of {@code dataset}. */
  public static ExtractionRun ofDataset(Dataset dataset) throws IOException {
    try (Stream<Entry> entries = dataset.entries();
        Stream<SlapEntry> slaps = dataset.slaps()) {
      ExtractionRun run = new ExtractionRun(dataset.population());
      entries.forEach(entry -> run.entriesByName.put(getName(entry), entry));
      slaps.forEach(slap -> run.slapsByName.put(slap.name(), slap));
      return run;
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  /** Returns the name of the impression, which in layout {@code fvc} is not that of its file. */
  private static String getName(Entry entry) {
    return entry.subject() + "_" + entry.position().code() + "_" + entry.impression();
  }

  public Population getPopulation() {
    return population;
  }

  /**
   * Scores every print.
   *
   * @throws IOException also if {@code source} fails on every print
   */
  public Scores scorePrints(
      DetectionSource source, Tolerance tolerance, int threadCount, ProgressListener progress)
      throws IOException {
    List<PrintScore> prints = new ArrayList<>();
    ConventionCheck conventionCheck = new ConventionCheck();
    try (OrderedExecutor<SubjectScores> executor =
        new OrderedExecutor<>(
            threadCount,
            scores -> {
              prints.addAll(scores.prints());
              conventionCheck.addAll(scores.conventionCheck());
              progress.report("scoring", prints.size(), population.recipe().images(), "");
            })) {
      for (int number = 1; number <= population.recipe().subjects(); number++) {
        int subjectNumber = number;
        executor.submit(() -> scoreSubject(population.subject(subjectNumber), source, tolerance));
      }
      executor.awaitCompletion();
    }
    if (!prints.isEmpty() && prints.stream().allMatch(print -> print.failure().isPresent())) {
      throw new IOException(
          "no print could be scored; the first error: " + prints.get(0).failure().orElseThrow());
    }
    return new Scores(prints, conventionCheck.findWarning());
  }

  private SubjectScores scoreSubject(Subject subject, DetectionSource source, Tolerance tolerance)
      throws IOException {
    SubjectScores scores = new SubjectScores(new ArrayList<>(), new ConventionCheck());
    for (Finger finger : subject.fingers()) {
      for (int number = 1; number <= population.recipe().impressions(); number++) {
        scoreSample(createSample(finger.impression(number)), subject, source, tolerance, scores);
      }
    }
    for (Slap slap : subject.slaps()) {
      SlapEntry entry = slapsByName.get(slap.name());
      ImageLoader imageLoader = entry == null ? slap::image : entry::image;
      Sample sample = new Sample(slap.name(), slap.profile(), slap::truth, imageLoader);
      scoreSample(sample, subject, source, tolerance, scores);
    }
    return scores;
  }

  private Sample createSample(Impression impression) throws IOException {
    Entry entry = entriesByName.get(impression.name());
    if (entry == null) {
      return new Sample(
          impression.name(), impression.profile(), impression::truth, impression::image);
    }
    Pose pose = impression.pose();
    if (Math.abs(pose.shiftX() - entry.pose().shiftX()) > MAX_SHIFT_ERROR
        || Math.abs(pose.shiftY() - entry.pose().shiftY()) > MAX_SHIFT_ERROR) {
      throw new IOException(
          entry.file() + " was made by another build of synfp or a plug-in, whose prints differ");
    }
    return new Sample(entry.name(), impression.profile(), impression::truth, entry::image);
  }

  private static void scoreSample(
      Sample sample,
      Subject subject,
      DetectionSource source,
      Tolerance tolerance,
      SubjectScores scores)
      throws IOException {
    OrderedExecutor.throwIfInterrupted();
    List<Minutia> detections = List.of();
    Optional<String> failure = Optional.empty();
    try {
      detections = source.detectMinutiae(sample.name(), sample.profile(), sample.imageLoader());
    } catch (DetectionException e) {
      failure = Optional.of(String.valueOf(e.getMessage()));
    }
    PrintScorer scorer = new PrintScorer(sample.truth().get());
    scores.conventionCheck().addPrint(scorer.getTemplate(), detections, tolerance);
    scores
        .prints()
        .add(
            new PrintScore(
                sample.name(),
                subject.number(),
                sample.profile(),
                scorer.scoreDetections(detections, tolerance),
                failure));
  }
}
