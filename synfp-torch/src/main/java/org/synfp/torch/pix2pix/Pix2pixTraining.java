package org.synfp.torch.pix2pix;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import org.synfp.api.Chance;
import org.synfp.api.Encoder;
import org.synfp.api.Extractor;
import org.synfp.api.Matcher;
import org.synfp.api.Options;
import org.synfp.api.Plugins;
import org.synfp.core.neural.ModelArchive;
import org.synfp.core.neural.ModelFiles;
import org.synfp.core.neural.TensorData;
import org.synfp.encoding.Images;
import org.synfp.encoding.PrintReader;
import org.synfp.torch.AbstractTraining;
import org.synfp.torch.nn.TorchRuntime;
import org.synfp.torch.training.CheckpointFile;
import org.synfp.torch.training.SnapshotListener;
import org.synfp.torch.training.TrainingLoop;

/**
 * Trains the paper's pix2pix; every setting defaults to the paper's value. A tenth of the fingers
 * are held out, and the snapshot with the highest reconstruction rate on their prints is kept as
 * the best.
 *
 * <p>An interrupted training resumes when it is run again on the same directory, and on the same
 * CPU type it ends with the same weights. Not thread-safe.
 */
public final class Pix2pixTraining extends AbstractTraining<Pix2pixTraining> {
  /** The encoder of the paper's best model. */
  public static final String DEFAULT_ENCODER = "pointing-minutiae";

  /**
   * The result of a training.
   *
   * @param model the file of the best snapshot
   * @param best the metrics of that snapshot
   * @param snapshots the metrics of all snapshots, starting with the untrained network
   */
  public record Result(Path model, EpochMetrics best, List<EpochMetrics> snapshots) {}

  private Architecture architecture = Pix2pixPreset.PAPER.architecture();
  private String encoder = DEFAULT_ENCODER;
  private int epochCount = Pix2pixPreset.PAPER.epochCount();
  private int snapshotInterval = Pix2pixPreset.PAPER.snapshotInterval();
  private int batchSize = Pix2pixPreset.PAPER.batchSize();
  private double learningRate = Pix2pixPreset.PAPER.learningRate();
  private OptionalDouble threshold = OptionalDouble.empty();
  private boolean includeRealImages;
  private PrintReader reader = PrintReader.standard();

  /** Creates a training with the paper's settings. */
  public Pix2pixTraining() {}

  @Override
  protected Pix2pixTraining self() {
    return this;
  }

  /** Sets all the settings that {@code preset} has. */
  public Pix2pixTraining preset(Pix2pixPreset preset) {
    return architecture(preset.architecture())
        .epochs(preset.epochCount())
        .snapshotEvery(preset.snapshotInterval())
        .batch(preset.batchSize())
        .rate(preset.learningRate());
  }

  /** Sets the network architecture. */
  public Pix2pixTraining architecture(Architecture value) {
    architecture = value;
    return this;
  }

  /** Sets the {@link Encoder} of the minutiae maps by name. */
  public Pix2pixTraining encoder(String name) {
    encoder = Plugins.find(Encoder.class, name).name();
    return this;
  }

  /**
   * Sets the number of epochs. The learning rate is constant in the first half, then decays
   * linearly to 0.
   */
  public Pix2pixTraining epochs(int count) {
    epochCount = requirePositive("epochs", count);
    return this;
  }

  /** Sets the number of epochs between snapshots. The last epoch always produces a snapshot. */
  public Pix2pixTraining snapshotEvery(int count) {
    snapshotInterval = requirePositive("the snapshot interval", count);
    return this;
  }

  /** Sets the batch size. */
  public Pix2pixTraining batch(int count) {
    batchSize = requirePositive("batch", count);
    return this;
  }

  /** Sets Adam's learning rate. */
  public Pix2pixTraining rate(double value) {
    checkArgument(value > 0 && value < 1, "rate must lie between 0 and 1, not %s", value);
    learningRate = value;
    return this;
  }

  /**
   * Sets the score at which a reconstruction counts as a match, overriding the matcher's threshold.
   */
  public Pix2pixTraining threshold(double score) {
    checkArgument(Double.isFinite(score), "threshold must be finite, not %s", score);
    threshold = OptionalDouble.of(score);
    return this;
  }

  /**
   * Sets whether the sample sheets show held-out prints and the images generated from their
   * minutiae.
   */
  public Pix2pixTraining includeRealImages(boolean include) {
    includeRealImages = include;
    return this;
  }

  /** Sets the reader for the directory of prints. */
  public Pix2pixTraining reader(PrintReader value) {
    reader = value;
    return this;
  }

  private static int requirePositive(String parameterName, int count) {
    checkArgument(count >= 1, "%s must be at least 1, not %s", parameterName, count);
    return count;
  }

  /**
   * Trains on the prints in {@code printDirectory}. The images of a generated dataset are paired
   * with their ground truth, and other images with the minutiae from {@code extractor}.
   *
   * @see #train(List, Matcher, Path)
   */
  public Result train(
      Path printDirectory, Extractor extractor, Matcher<?> matcher, Path outputDirectory)
      throws IOException {
    openRuntime(); // Validates the device and memory before loading the prints.
    return train(
        TrainingPairLoader.loadPairs(printDirectory, reader, extractor, progress()),
        matcher,
        outputDirectory);
  }

  /**
   * Starts or resumes a training.
   *
   * @param matcher scores the snapshots; it must accept images
   * @param outputDirectory receives the snapshots, their sample sheets and scores, and the
   *     checkpoint. Only its owner can access it.
   * @throws IOException if {@code outputDirectory} contains other files or another training
   * @throws IllegalArgumentException if the device is unavailable or has too little memory
   * @throws IllegalStateException if the training diverges
   * @throws java.util.concurrent.CancellationException if the thread is interrupted
   */
  public Result train(List<TrainingPair> pairs, Matcher<?> matcher, Path outputDirectory)
      throws IOException {
    Chance random = new Chance(seed());
    EpochSampler sampler = new EpochSampler(pairs, architecture, random.derive("lessons"));
    SnapshotValidator<?> validator = createValidator(sampler, matcher);
    TorchRuntime runtime = openRuntime();
    Encoder mapEncoder = Plugins.find(Encoder.class, encoder).with(Options.NONE);
    // A GPU would otherwise wait for one core to augment and encode the samples.
    int loaderThreadCount = runtime.isCuda() ? getWorkerThreadCount() : 1;
    BatchLoader batchLoader = new BatchLoader(sampler, mapEncoder, batchSize, loaderThreadCount);
    long stepsPerEpoch = batchLoader.getStepsPerEpoch();
    try (TrainingDirectory directory =
            new TrainingDirectory(outputDirectory, createSettings(sampler, validator));
        Pix2pixTrainer trainer =
            new Pix2pixTrainer(
                architecture,
                batchLoader,
                epochCount,
                learningRate,
                random.derive("weights"),
                runtime)) {
      new TrainingLoop(runtime, threads(), progress())
          .runResumableTraining(
              trainer,
              new CheckpointFile(outputDirectory, Pix2pixTrainer.CHECKPOINT_KIND),
              snapshotInterval * stepsPerEpoch,
              new SnapshotWriter(
                  trainer, stepsPerEpoch, mapEncoder, validator, directory, runtime));
      List<EpochMetrics> snapshots = directory.getSnapshots();
      return new Result(
          outputDirectory.resolve(TrainingDirectory.BEST_MODEL_FILE_NAME),
          TrainingDirectory.selectBestSnapshot(snapshots),
          snapshots);
    }
  }

  private Map<String, Object> createSettings(EpochSampler sampler, SnapshotValidator<?> validator) {
    Map<String, Object> settings = Pix2pixModel.createMetadata(architecture, encoder);
    settings.putAll(
        Map.of("epochs", epochCount, "batch", batchSize, "rate", learningRate, "seed", seed()));
    settings.put("checksum of prints", sampler.computeChecksum());
    settings.put("matcher", validator.matcher().name());
    settings.put("threshold", validator.threshold());
    return settings;
  }

  /**
   * Checks the memory first: the operating system would kill a training that exceeds it, with no
   * error message.
   */
  private TorchRuntime openRuntime() {
    TorchRuntime runtime = TorchRuntime.forDevice(device());
    double totalBytes =
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
    double requiredBytes = Pix2pixTrainer.estimateMemoryBytes(architecture, batchSize);
    checkArgument(
        runtime.isCuda() || requiredBytes <= totalBytes,
        "batch size %s requires about %s GB, but this machine has %s GB;"
            + " train on a GPU, or lower the batch, width or side",
        batchSize,
        Math.round(requiredBytes / 1e9),
        Math.round(totalBytes / 1e9));
    return runtime;
  }

  private SnapshotValidator<?> createValidator(EpochSampler sampler, Matcher<?> matcher) {
    if (!(matcher instanceof Matcher.OfImages<?> ofImages)) {
      throw new IllegalArgumentException(
          "the matcher '" + matcher.name() + "' does not accept images");
    }
    OptionalDouble score = threshold.isPresent() ? threshold : matcher.threshold();
    checkArgument(
        score.isPresent(),
        "the matcher '%s' has no default threshold; specify one",
        matcher.name());
    return new SnapshotValidator<>(sampler.getValidationPairs(), ofImages, score.getAsDouble());
  }

  /** Validates each snapshot, and writes its model, its sample sheet and its metrics. */
  private final class SnapshotWriter implements SnapshotListener {
    private final Pix2pixTrainer trainer;
    private final long stepsPerEpoch;
    private final Encoder mapEncoder;
    private final SnapshotValidator<?> validator;
    private final TrainingDirectory directory;
    private final TorchRuntime runtime;

    SnapshotWriter(
        Pix2pixTrainer trainer,
        long stepsPerEpoch,
        Encoder mapEncoder,
        SnapshotValidator<?> validator,
        TrainingDirectory directory,
        TorchRuntime runtime) {
      this.trainer = trainer;
      this.stepsPerEpoch = stepsPerEpoch;
      this.mapEncoder = mapEncoder;
      this.validator = validator;
      this.directory = directory;
      this.runtime = runtime;
    }

    @Override
    public void writeSnapshot(long stepCount) throws IOException {
      int epoch = (int) (stepCount / stepsPerEpoch);
      Map<String, TensorData> weights = trainer.exportGeneratorWeights();
      try (UNetInferenceEngine engine =
          new UNetInferenceEngine(
              architecture, weights, architecture.getDefaultInferenceMode(), mapEncoder, runtime)) {
        directory.addSnapshot(validator.evaluateSnapshot(engine, epoch));
        if (epoch > 0) {
          ModelFiles.write(
              Pix2pixModel.createArchive(architecture, encoder, weights),
              directory.getModelPath(epoch));
          Images.write(
              includeRealImages
                  ? validator.renderRealSheet(engine)
                  : SnapshotValidator.renderSyntheticSheet(engine),
              directory.getSheetPath(epoch));
        }
      }
    }

    @Override
    public void onSnapshotCommitted() throws IOException {
      directory.writeResults();
      EpochMetrics metrics = requireNonNull(Iterables.getLast(directory.getSnapshots()));
      String message =
          String.format(
              Locale.ROOT,
              "reconstructs %d of %d held-out prints, mean score %.1f, error %.1f",
              metrics.matched(),
              metrics.prints(),
              metrics.meanScore(),
              metrics.error());
      progress().report("snapshot", metrics.epoch(), epochCount, message);
    }

    @Override
    public Map<String, Object> exportMetadata() {
      return Map.of("snapshots", directory.formatSnapshots());
    }

    @Override
    public void restoreMetadata(ModelArchive checkpoint) throws IOException {
      directory.restoreSnapshots(checkpoint.getText("snapshots"));
    }
  }
}
