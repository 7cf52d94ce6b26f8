package org.synfp.eval;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.synfp.api.GreyImage;
import org.synfp.core.dataset.WorkDirectory;
import org.synfp.core.support.ImageChecksum;
import org.synfp.core.support.SystematicSampler;
import org.synfp.encoding.support.AtomicFile;
import org.synfp.encoding.support.Json;
import org.synfp.encoding.support.OrderedExecutor;
import org.synfp.eval.fidelity.SlicedWasserstein;
import org.synfp.eval.metrics.SnapshotScore;
import org.synfp.eval.report.SnapshotReport;

/**
 * Scores the snapshots of a training run, selects the best and plots them. Scores are cached in a
 * directory that only its owner can read. Not thread-safe.
 */
public final class SnapshotScores implements Closeable {
  /** The number of samples per snapshot that the paper scores. */
  public static final int PAPER_SAMPLES = 1000;

  private static final int PREVIEW_COUNT = 4;

  private final WorkDirectory workDirectory;
  private final QualityBar qualityBar;
  private final int sampleCount;
  private final SlicedWasserstein realDistribution;
  private final ImageChecksum realChecksum = new ImageChecksum();
  private final SnapshotReport report;
  private final List<SnapshotScore> scores = new ArrayList<>();
  private Comparator<SnapshotScore> ranking =
      Comparator.comparingInt(SnapshotScore::good).thenComparingDouble(score -> -score.distance());

  /**
   * Opens {@code directory}, which must be new, empty or that of a previous scoring run.
   *
   * @param patches the real training patches: squares of equal size, at least 16 pixels wide
   * @param sampleCount the number of samples to generate from each snapshot
   */
  public SnapshotScores(
      List<GreyImage> patches, QualityBar qualityBar, int sampleCount, Path directory)
      throws IOException {
    checkSamples(sampleCount);
    checkArgument(!patches.isEmpty(), "there are no real patches");
    this.qualityBar = qualityBar;
    this.sampleCount = sampleCount;
    List<GreyImage> sampledPatches =
        SystematicSampler.sample(patches, SlicedWasserstein.MAX_IMAGE_COUNT);
    sampledPatches.forEach(realChecksum::add);
    realDistribution = new SlicedWasserstein(sampledPatches);
    double baselineDistance =
        sampledPatches.size() < 2
            ? Double.NaN
            : describeHalf(sampledPatches, 0).computeDistance(describeHalf(sampledPatches, 1));
    report =
        new SnapshotReport(
            qualityBar.scorer().name(),
            qualityBar.height(),
            createScore(
                0,
                true,
                filterFinite(qualityBar.scoreImages(sampledPatches)),
                sampledPatches.size(),
                baselineDistance));
    this.workDirectory = WorkDirectory.open(directory, Map.of("purpose", "scores of snapshots"));
  }

  private static SlicedWasserstein describeHalf(List<GreyImage> images, int offset) {
    return new SlicedWasserstein(
        IntStream.range(0, images.size() / 2).mapToObj(i -> images.get(2 * i + offset)).toList());
  }

  /**
   * Throws if {@code sampleCount} is out of range, so that a caller can validate it before
   * training.
   */
  public static void checkSamples(int sampleCount) {
    checkArgument(
        sampleCount >= 1 && sampleCount <= 100_000,
        "samples must be from 1 to 100000, not %s",
        sampleCount);
  }

  /**
   * Scores the next snapshot.
   *
   * @param imagesSeen the number of real images seen in training
   * @param fullSize whether it generates at full size; only then can it be the best
   * @param source returns its sample for each index from 0, at the patches' size
   */
  public SnapshotScore add(long imagesSeen, boolean fullSize, LongFunction<GreyImage> source)
      throws IOException {
    List<GreyImage> previews = generateSamples(source, 0, PREVIEW_COUNT);
    String cacheKey =
        String.join(
            ", ",
            qualityBar.scorer().name(),
            sampleCount + " samples",
            realChecksum.toString(),
            new ImageChecksum().add(previews.get(0)).toString());
    Path file = workDirectory.resolve(String.format(Locale.ROOT, "snapshot-%09d.json", imagesSeen));
    if (!Files.exists(file) || !Json.read(file).get("of").asText().equals(cacheKey)) {
      AtomicFile.write(file, Json.format(measureSnapshot(source, cacheKey)).getBytes(UTF_8));
    }
    Json saved = Json.read(file);
    List<Double> qualities = saved.get("qualities").asList().stream().map(Json::asDouble).toList();
    SnapshotScore score =
        createScore(imagesSeen, fullSize, qualities, sampleCount, saved.get("distance").asDouble());
    scores.add(score);
    report.add(score, previews);
    return score;
  }

  private Map<String, ?> measureSnapshot(LongFunction<GreyImage> source, String cacheKey) {
    List<GreyImage> firstBatch = generateSamples(source, 0, SlicedWasserstein.MAX_IMAGE_COUNT);
    List<Double> qualities = new ArrayList<>(filterFinite(qualityBar.scoreImages(firstBatch)));
    for (int next = firstBatch.size(); next < sampleCount; next += firstBatch.size()) {
      qualities.addAll(
          filterFinite(qualityBar.scoreImages(generateSamples(source, next, firstBatch.size()))));
    }
    return Map.of(
        "of",
        cacheKey,
        "distance",
        realDistribution.computeDistance(new SlicedWasserstein(firstBatch)),
        "qualities",
        qualities);
  }

  private List<GreyImage> generateSamples(LongFunction<GreyImage> source, int from, int maxCount) {
    return generateRange(source, from, Math.min(sampleCount, from + maxCount));
  }

  static List<GreyImage> generateRange(LongFunction<GreyImage> source, long from, long to) {
    List<GreyImage> images = new ArrayList<>();
    for (long index = from; index < to; index++) {
      OrderedExecutor.cancelIfInterrupted();
      images.add(source.apply(index));
    }
    return images;
  }

  private static List<Double> filterFinite(double[] qualities) {
    return Arrays.stream(qualities).filter(Double::isFinite).boxed().toList();
  }

  private SnapshotScore createScore(
      long imagesSeen, boolean fullSize, List<Double> qualities, int count, double distance) {
    int goodCount = (int) qualities.stream().filter(qualityBar::isExceededBy).count();
    return new SnapshotScore(imagesSeen, fullSize, qualities, count, goodCount, distance);
  }

  /**
   * Makes {@link #best} the last snapshot that has any sample above the quality threshold. This
   * suits a pretrained network, whose quality can be highest before it has learned from the
   * patches.
   */
  public void preferLastSnapshot() {
    ranking =
        Comparator.comparing((SnapshotScore score) -> score.good() > 0)
            .thenComparingLong(SnapshotScore::shown);
  }

  /**
   * By default, the trained full-size snapshot with the most samples above the quality threshold,
   * as in the paper; ties go to the smallest distance from the real patches.
   *
   * @throws IllegalStateException if there is none
   */
  public SnapshotScore best() {
    return scores.stream()
        .filter(score -> score.fullSize() && score.shown() > 0)
        .max(ranking)
        .orElseThrow(() -> new IllegalStateException("no trained snapshot has the full size"));
  }

  /** The scores as a table of plain text. */
  public String summary() {
    return report.createTable(best()).formatText();
  }

  /**
   * Writes {@code snapshots.csv} and the plots into the directory, and returns the path of the HTML
   * page.
   */
  public Path writeReport() throws IOException {
    return writeReport(false);
  }

  /**
   * As {@link #writeReport()}. If {@code includeSamples}, the page shows unaudited samples, which
   * may be copies of real prints.
   */
  public Path writeReport(boolean includeSamples) throws IOException {
    Path page = workDirectory.resolve("report.html");
    AtomicFile.write(workDirectory.resolve("snapshots.csv"), report::writeCsv);
    AtomicFile.write(page, report.createPage(best(), includeSamples).renderHtml().getBytes(UTF_8));
    return page;
  }

  @Override
  public void close() throws IOException {
    workDirectory.close();
  }
}
