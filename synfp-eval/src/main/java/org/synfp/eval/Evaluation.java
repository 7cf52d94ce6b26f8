package org.synfp.eval;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.synfp.api.Extractor;
import org.synfp.api.GreyImage;
import org.synfp.api.Matcher;
import org.synfp.api.Options;
import org.synfp.api.Plugins;
import org.synfp.api.QualityScorer;
import org.synfp.core.Recipe;
import org.synfp.encoding.ProgressListener;
import org.synfp.eval.analysis.Evaluator;
import org.synfp.eval.analysis.ReconstructionResult;
import org.synfp.eval.analysis.ScoreFileWriter;
import org.synfp.eval.engine.ComparisonPlan;
import org.synfp.eval.engine.MatcherInputMode;
import org.synfp.eval.engine.PairScorer;
import org.synfp.eval.fidelity.FeatureComparison;
import org.synfp.eval.privacy.Auditor;

/**
 * A matcher and the settings with which it is evaluated. Immutable, and may be run many times.
 *
 * <pre>{@code
 * Prints prints = Prints.of(Recipe.preset("optical").withSubjects(50));
 * Report report = Evaluation.of(MyMatcher::new).withProtocol(Protocol.FVC).run(prints);
 * Rate fnmr = report.overall().fnmrAtFmr(0.01);
 * }</pre>
 *
 * <p>A run continues when the matcher fails on a print or a pair. It throws an {@link IOException}
 * if a file cannot be read, and an {@link InterruptedIOException} if its thread is interrupted.
 */
public final class Evaluation {
  private static final int MAX_THREAD_COUNT = 1024;

  private final EvaluationSettings settings;

  private Evaluation(EvaluationSettings settings) {
    this.settings = settings;
  }

  /**
   * Returns the evaluation of a command without {@code --matcher}. It evaluates {@code sourceafis},
   * to which a threshold or an extractor applies. {@link #compare}, {@link #audit} and {@link
   * #filter} also run the texture matcher {@code keypoints}.
   */
  public static Evaluation ofDefaultMatchers() {
    return of("sourceafis").copyWith(s -> s.addsKeypoints = true);
  }

  /** Evaluates a plug-in by name, such as {@code sourceafis}. */
  public static Evaluation of(String matcher) {
    return of(matcher, Options.NONE);
  }

  /**
   * Evaluates a plug-in by name, with {@code options}.
   *
   * @throws IllegalArgumentException listing the matchers, if none is named {@code matcher}
   */
  public static Evaluation of(String matcher, Options options) {
    Plugins.find(Matcher.class, matcher);
    return of(
        () -> {
          Matcher<?> plugin = Plugins.find(Matcher.class, matcher);
          return plugin.with(options);
        });
  }

  /**
   * Evaluates the matchers that a supplier creates, such as {@code MyMatcher::new}: one for each
   * thread, or a single shared one if it is thread-safe. They are closed after the run.
   */
  public static Evaluation of(Supplier<? extends Matcher<?>> matcherSupplier) {
    return new Evaluation(new EvaluationSettings(matcherSupplier, true));
  }

  /** Evaluates one instance, on one thread unless it is thread-safe. The instance is not closed. */
  public static Evaluation of(Matcher<?> matcher) {
    return new Evaluation(new EvaluationSettings(() -> matcher, false));
  }

  /**
   * Returns an evaluation without a matcher, which supports only {@link #exportPairs} and {@link
   * #importScores}.
   */
  public static Evaluation ofOutsideScores() {
    return of(
        () -> {
          throw new IllegalArgumentException("this evaluation has no matcher to run");
        });
  }

  /**
   * Sets which prints are compared; the default is {@link Protocol#ALL_PAIRS}, and for generated
   * latents {@link Protocol#CLOSED_SET}, which searches each mark among the references. For the
   * presets {@code small-96} and {@code small-160} it is {@link Protocol#MULTI_TOUCH}.
   */
  public Evaluation withProtocol(Protocol protocol) {
    return copyWith(s -> s.protocol = protocol);
  }

  /**
   * Sets how many impressions of each finger {@link Protocol#MULTI_TOUCH} enrols, and makes that
   * the default protocol. The default is half of the median finger's impressions, or with
   * {@linkplain #withProbes separate probes} all of them.
   */
  public Evaluation withEnrolledTouches(int touchCount) {
    checkArgument(touchCount >= 1, "enrolled touches must be at least 1, not %s", touchCount);
    return copyWith(s -> s.touchCount = touchCount);
  }

  /** Sets the worst score that is a match, overriding the matcher's own threshold. */
  public Evaluation withThreshold(double threshold) {
    checkArgument(Double.isFinite(threshold), "threshold must be finite, not %s", threshold);
    return copyWith(s -> s.threshold = OptionalDouble.of(threshold));
  }

  /** Sets the number of threads; the default is one for each CPU core. No rate depends on it. */
  public Evaluation withThreads(int threadCount) {
    checkArgument(
        threadCount >= 1 && threadCount <= MAX_THREAD_COUNT,
        "threads must be from 1 to %s, not %s",
        MAX_THREAD_COUNT,
        threadCount);
    return copyWith(s -> s.threadCount = threadCount);
  }

  /**
   * Passes the matcher each print's own template, such as the ground truth, instead of its image.
   */
  public Evaluation withTemplates() {
    return copyWith(s -> s.inputMode = new MatcherInputMode(false, null));
  }

  /** Passes the matcher the minutiae that {@code extractor} finds in each image. */
  public Evaluation withExtractor(Extractor extractor) {
    return copyWith(s -> s.inputMode = new MatcherInputMode(true, extractor));
  }

  /** Scores each image's quality, for rates by quality. By default none is scored. */
  public Evaluation withScorer(QualityScorer scorer) {
    return copyWith(s -> s.scorer = scorer);
  }

  /**
   * Compares {@code probes} with the prints that are passed to {@link #run}, {@link #exportPairs}
   * or {@link #importScores}, which become the references; no two prints of one set are compared.
   * Mates are the prints of one finger, whatever their impression numbers. Reports name each probe
   * with the prefix {@code probe/}. The run is refused if the sets are of different people, or have
   * prints in common.
   */
  public Evaluation withProbes(Prints probes) {
    return copyWith(s -> s.probes = probes);
  }

  /** Adds the first impression of each of these fingers to the gallery of a 1:N protocol. */
  public Evaluation withDistractors(Prints distractors) {
    return copyWith(s -> s.distractors = distractors);
  }

  /**
   * Compares the results with an earlier report on the same pairs.
   *
   * @param reportPath the report's directory, or its {@code report.json}
   */
  public Evaluation withBaseline(Path reportPath) {
    return copyWith(s -> s.baseline = reportPath);
  }

  /** Sets a listener for the progress of a run. It is called on any of the threads. */
  public Evaluation withProgress(ProgressListener listener) {
    return copyWith(s -> s.progress = listener);
  }

  /**
   * Runs the matcher on the protocol's pairs.
   *
   * @throws IllegalArgumentException before scoring, if {@code prints} are incompatible with the
   *     matcher, the protocol or the baseline, or the pairs exceed the heap, or the ridge period
   *     contradicts the resolution; after scoring, if the score polarity is reversed or the scores
   *     contradict the pairing
   */
  public Report run(Prints prints) throws IOException {
    return new Report(createEvaluator(prints).runMatcher(), false);
  }

  /**
   * Writes the protocol's pairs as CSV, for an external matcher. Fill in the column {@code score}
   * and pass the file to {@link #importScores}.
   *
   * @return the number of pairs
   */
  public int exportPairs(Prints prints, Path csvFile) throws IOException {
    ComparisonPlan plan = settings.createPlan(prints);
    ScoreFileWriter.writePairs(plan.prints(), plan.pairs(), csvFile);
    return plan.pairs().size();
  }

  /**
   * Reports on externally computed scores; the matcher is not used.
   *
   * @param csvFile has the columns {@code probe}, {@code candidate} and {@code score}, and a row
   *     for each of the protocol's pairs, in either order. An empty score or NaN is a failure.
   * @throws IOException naming the line or the pair, if one is invalid or missing
   */
  public Report importScores(Prints prints, Path csvFile, boolean higherIsBetter)
      throws IOException {
    return new Report(createEvaluator(prints).importScores(csvFile, higherIsBetter), false);
  }

  /** Sweeps all factors over their default levels; see {@link #sweep(Recipe, Map)}. */
  public PerturbationSweep sweep(Recipe recipe) throws IOException {
    return sweep(
        recipe,
        Maps.toMap(List.of(PerturbationSweep.Factor.values()), PerturbationSweep.Factor::levels));
  }

  /**
   * Measures FNMR against each factor separately. Every finger of {@code recipe} yields one
   * unperturbed impression and one at each level; the recipe's own impressions and perturbations
   * are not used.
   */
  public PerturbationSweep sweep(Recipe recipe, Map<PerturbationSweep.Factor, List<Double>> levels)
      throws IOException {
    return PerturbationSweep.run(createPairScorer(), recipe, levels);
  }

  /**
   * Measures how well images reconstructed from minutiae match their originals.
   *
   * @param rebuilt the reconstructed images, each with the name of its original
   */
  public ReconstructionMetrics reconstruction(Prints rebuilt, Prints originals) throws IOException {
    return new ReconstructionMetrics(
        ReconstructionResult.of(createPairScorer(), rebuilt.set, originals.set));
  }

  /**
   * Compares the distributions of scores, quality, minutiae and appearance features in two sets. A
   * set with over 1,000 prints is reduced to a systematic sample of its fingers. Quality is
   * compared if there is a {@linkplain #withScorer scorer}.
   */
  public Resemblance compare(Prints synthetic, Prints real) throws IOException {
    return new Resemblance(
        FeatureComparison.of(
            settings.createPairScorers(), synthetic.set, real.set, settings.scorer),
        false);
  }

  /**
   * Compares every synthetic print with every real one, unmirrored and mirrored. The threshold of
   * this evaluation is the worst score at which two prints are linkable.
   *
   * @throws IOException if a real print cannot be read or enrolled, since then no print can pass
   * @throws IllegalArgumentException if no threshold is known or can be calibrated, or the ridge
   *     period contradicts the resolution that a set's files declare
   */
  public Audit audit(Prints synthetic, Prints real) throws IOException {
    return new Audit(
        Auditor.auditPrints(settings.createPairScorers(), synthetic.set, real.set), false);
  }

  /**
   * Enrols the real prints for an {@linkplain #audit audit} of images that will be generated later.
   * The caller closes the filter.
   *
   * @param patches the crops of the real prints on which a generator was trained, if any. A copy of
   *     a small patch may match the patch but not the whole print, so images are compared with
   *     both.
   */
  public AnonymityFilter filter(Prints real, List<GreyImage> patches, QualityBar qualityBar)
      throws IOException {
    return AnonymityFilter.open(settings.createPairScorers(), real.set, patches, qualityBar);
  }

  EvaluationSettings getSettings() {
    return settings;
  }

  PairScorer createPairScorer() {
    return settings.createPairScorer();
  }

  private Evaluator createEvaluator(Prints prints) {
    return new Evaluator(
        settings.createPlan(prints), createPairScorer(), settings.scorer, settings.baseline);
  }

  private Evaluation copyWith(Consumer<EvaluationSettings> mutator) {
    EvaluationSettings copy = settings.copy();
    mutator.accept(copy);
    return new Evaluation(copy);
  }
}
