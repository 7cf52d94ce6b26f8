package org.synfp.eval.quality;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.synfp.api.Chance;
import org.synfp.api.GreyImage;
import org.synfp.encoding.Images;
import org.synfp.eval.quality.GradientBoostingTrainer.Example;

/** The prints that the estimate is fitted to and tested on, each with NFIQ 2's score. */
final class QualityTrainingCorpus {
  /** Another generator's prints, which are used only for testing. */
  private static final String HELD_OUT_SOURCE = "sfinge-fvc2004-db4b";

  /** The number of degraded prints per sensor, regardless of its number of real prints. */
  private static final int DEGRADED_COUNT_PER_SENSOR = 280;

  /** The number of subjects per generated source of weight 1, each with ten prints. */
  private static final int FITTING_SUBJECT_COUNT = 10;

  private static final int TEST_SUBJECT_COUNT = 6;

  /** One in this many generated prints also has a degraded copy. */
  private static final int DEGRADATION_INTERVAL = 8;

  /** Not seeds that users are likely to score. Each source adds its index. */
  private static final long FITTING_SEED = 29_794_000;

  private static final long TEST_SEED = 29_795_000;

  /** A print's features and score. A degraded print has the source of its original. */
  record Sample(String source, boolean degraded, Example example) {
    boolean isForFitting() {
      return !source.equals(HELD_OUT_SOURCE);
    }
  }

  private final Path cacheFile;
  private final Map<String, Double> scoresByImageKey = new HashMap<>();

  /** {@code cacheFile} stores NFIQ 2's scores by image hash, so that no image is scored twice. */
  QualityTrainingCorpus(Path cacheFile) throws IOException {
    this.cacheFile = cacheFile;
    if (Files.exists(cacheFile)) {
      for (String line : Files.readAllLines(cacheFile)) {
        String[] cells = line.split(" ", -1);
        scoresByImageKey.put(cells[0], Double.valueOf(cells[1]));
      }
    }
  }

  /** Returns the prints that {@code nist/nfiq2-scores.csv} lists, and degraded copies of them. */
  List<Sample> loadRealSamples(Path dataDirectory) throws IOException {
    List<Sample> samples = new ArrayList<>();
    Map<String, List<Path>> filesBySensor = new TreeMap<>();
    for (ScoredPrint print : ScoredPrint.readAll(dataDirectory)) {
      Path file = print.file();
      addSample(samples, print.getSource(), false, Images.read(file), print.score());
      filesBySensor.computeIfAbsent(print.getSource(), name -> new ArrayList<>()).add(file);
    }
    filesBySensor.remove(HELD_OUT_SOURCE);
    for (Map.Entry<String, List<Path>> sensor : filesBySensor.entrySet()) {
      List<Path> files = sensor.getValue();
      List<GreyImage> images = new ArrayList<>();
      for (int i = 0; i < DEGRADED_COUNT_PER_SENSOR; i++) {
        Chance random = new Chance(i).derive(sensor.getKey());
        images.add(ImageDegrader.apply(Images.read(files.get(i % files.size())), random));
      }
      samples.addAll(scoreImages(sensor.getKey(), true, images));
    }
    return samples;
  }

  /** Returns prints of every {@link GeneratedSource}, and degraded copies of some. */
  List<Sample> generateFittingSamples() throws IOException {
    List<Sample> samples = new ArrayList<>();
    long seed = FITTING_SEED;
    for (GeneratedSource source : GeneratedSource.ALL) {
      List<GreyImage> images = source.generateImages(seed++, FITTING_SUBJECT_COUNT);
      List<GreyImage> degraded = new ArrayList<>();
      for (int i = 0; i < images.size(); i += DEGRADATION_INTERVAL) {
        degraded.add(ImageDegrader.apply(images.get(i), new Chance(i).derive(source.name())));
      }
      samples.addAll(scoreImages(source.name(), false, images));
      samples.addAll(scoreImages(source.name(), true, degraded));
    }
    return samples;
  }

  /** Returns prints of every {@link GeneratedSource}, from seeds that are in no fit. */
  List<Sample> generateTestSamples() throws IOException {
    List<Sample> samples = new ArrayList<>();
    long seed = TEST_SEED;
    for (GeneratedSource source : GeneratedSource.ALL) {
      samples.addAll(
          scoreImages(source.name(), false, source.generateImages(seed++, TEST_SUBJECT_COUNT)));
    }
    return samples;
  }

  private List<Sample> scoreImages(String source, boolean degraded, List<GreyImage> images)
      throws IOException {
    List<GreyImage> uncachedImages =
        images.stream()
            .filter(image -> !scoresByImageKey.containsKey(computeCacheKey(image)))
            .toList();
    double[] newScores = new Nfiq2Scorer().scoreAll(uncachedImages);
    for (int i = 0; i < newScores.length; i++) {
      scoresByImageKey.put(computeCacheKey(uncachedImages.get(i)), newScores[i]);
      Files.writeString(
          cacheFile,
          computeCacheKey(uncachedImages.get(i)) + " " + newScores[i] + "\n",
          CREATE,
          APPEND);
    }
    List<Sample> samples = new ArrayList<>();
    for (GreyImage image : images) {
      double score = Objects.requireNonNull(scoresByImageKey.get(computeCacheKey(image)));
      addSample(samples, source, degraded, image, score);
    }
    return samples;
  }

  private static void addSample(
      List<Sample> samples, String source, boolean degraded, GreyImage image, double score) {
    QualityFeatures.of(image)
        .filter(features -> !Double.isNaN(score))
        .ifPresent(
            features -> samples.add(new Sample(source, degraded, new Example(features, score))));
  }

  private static String computeCacheKey(GreyImage image) {
    return image.width() + "-" + Hashing.farmHashFingerprint64().hashBytes(image.pixels());
  }
}
