package org.synfp.torch.gan;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.synfp.api.Chance;
import org.synfp.api.GreyImage;
import org.synfp.core.dataset.WorkDirectory;
import org.synfp.core.neural.ModelArchive;
import org.synfp.core.neural.ModelFiles;
import org.synfp.core.support.ImageChecksum;
import org.synfp.encoding.support.Directories;
import org.synfp.torch.AbstractTraining;
import org.synfp.torch.nn.TorchRuntime;
import org.synfp.torch.training.CheckpointFile;
import org.synfp.torch.training.TrainingLoop;

/**
 * Trains a GAN on patches. For a network that draws pixels, the defaults are those of the paper,
 * whose training took days on a GPU. For {@link GanShape#cpu}, they start from pretrained weights,
 * and take minutes on one core. Not thread-safe.
 *
 * <pre>{@code
 * List<GanSnapshot> snapshots =
 *     new GanTraining(GanShape.paper(GanKind.STYLEGAN)).train(patches, Path.of("work/training"));
 * }</pre>
 */
public final class GanTraining extends AbstractTraining<GanTraining> {
  /** The authors' weight of the gradient penalty, for both WGAN-GP and R1. */
  public static final double DEFAULT_PENALTY = 10;

  private static final int DEFAULT_SNAPSHOT_COUNT = 20;
  private static final long LAYOUT_IMAGE_COUNT = 32_000;
  private static final int LAYOUT_SNAPSHOT_COUNT = 10;
  private static final int LAYOUT_BATCH_SIZE = 16;
  private static final double LAYOUT_LEARNING_RATE = 0.006;
  private static final double LAYOUT_R1_PENALTY = 0.1;
  private static final long MAX_IMAGE_COUNT = 999_999_999;

  private static final Pattern SNAPSHOT_NAME_PATTERN =
      Pattern.compile("snapshot-(\\d{9,10})\\.safetensors");

  private final GanShape shape;
  private long totalImageCount;
  private long phaseLength;
  private long snapshotInterval;
  private int batchSize;
  private double learningRate;
  private double penaltyWeight = DEFAULT_PENALTY;
  private List<Augmentation> augmentations = Augmentation.PAPER;
  private boolean isPretrained;

  /** Creates a training with the default settings. */
  public GanTraining(GanShape shape) {
    this.shape = shape;
    totalImageCount =
        switch (shape.kind()) {
          case PROGRESSIVE -> 12_000_000;
          case STYLEGAN -> 7_500_000;
          case STYLEGAN2 -> 4_452_000;
        };
    if (shape.generatesLayout()) {
      totalImageCount = LAYOUT_IMAGE_COUNT;
      batchSize = LAYOUT_BATCH_SIZE;
      learningRate = LAYOUT_LEARNING_RATE;
      penaltyWeight = shape.kind() == GanKind.PROGRESSIVE ? DEFAULT_PENALTY : LAYOUT_R1_PENALTY;
      // The texture network would learn to draw the noise of the paper's augmentations.
      augmentations = List.of();
      isPretrained = true;
    }
  }

  @Override
  protected GanTraining self() {
    return this;
  }

  /** Starts from random weights, as a network that draws pixels always does. */
  public GanTraining fromScratch() {
    isPretrained = false;
    return this;
  }

  /** Returns whether the training starts from the weights that were trained on generated prints. */
  public boolean isPretrained() {
    return isPretrained;
  }

  /** Sets the total number of real images that the discriminator sees. */
  public GanTraining images(long count) {
    totalImageCount = validateImageCount("images", count);
    return this;
  }

  /**
   * Sets the phase length in images: a growing network trains at each resolution for one phase, and
   * fades in the next resolution over another. The default is 600,000, or 2,000 for a layout, or
   * less if the network would not reach its full size. A pretrained network does not grow.
   */
  public GanTraining phase(long count) {
    phaseLength = validateImageCount("phase length", count);
    return this;
  }

  /**
   * Sets the number of images between snapshots; the default is a twentieth of the total, or a
   * tenth for a layout.
   */
  public GanTraining snapshotEvery(long count) {
    snapshotInterval = validateImageCount("snapshot interval", count);
    return this;
  }

  private static long validateImageCount(String name, long count) {
    checkArgument(
        count >= 1 && count <= MAX_IMAGE_COUNT,
        "%s must be from 1 to %s, not %s",
        name,
        MAX_IMAGE_COUNT,
        count);
    return count;
  }

  /**
   * Sets the batch size. By default it decreases as the resolution grows, down to 4 at 512 pixels;
   * for a layout it is 16.
   */
  public GanTraining batch(int count) {
    checkArgument(count >= 2 && count <= 1024, "batch size must be from 2 to 1024, not %s", count);
    batchSize = count;
    return this;
  }

  /**
   * Sets Adam's learning rate; the default is the authors' value for the network and its current
   * resolution, or 0.006 for a layout. The texture networks have a fixed rate.
   */
  public GanTraining rate(double value) {
    checkArgument(
        value > 0 && value <= 1,
        "learning rate must be greater than 0 and at most 1, not %s",
        value);
    learningRate = value;
    return this;
  }

  /** Sets the weight of the gradient penalty. */
  public GanTraining penalty(double weight) {
    checkArgument(
        weight >= 0 && weight <= 10_000, "penalty weight must be from 0 to 10000, not %s", weight);
    penaltyWeight = weight;
    return this;
  }

  /**
   * Sets the augmentations, which are {@linkplain Augmentation#at scaled} to the resolution of the
   * patches.
   */
  public GanTraining augmentations(List<Augmentation> augmentationList) {
    augmentations = List.copyOf(augmentationList);
    return this;
  }

  /**
   * Estimates the remaining duration of the training in {@code directory}, by timing a few steps at
   * each resolution. It writes nothing, and takes seconds, or a minute or two for the paper's
   * networks on a CPU.
   */
  public Duration estimate(Path directory) throws IOException {
    TrainingSchedule schedule = createSchedule();
    long imagesSeen =
        new CheckpointFile(directory, GanTrainer.CHECKPOINT_KIND)
            .read()
            .map(GanTrainer::readImagesSeen)
            .orElse(0L);
    if (imagesSeen >= totalImageCount) {
      return Duration.ZERO;
    }
    Chance random = new Chance(seed());
    int size = shape.size();
    GreyImage blank = GreyImage.of(size, size, Patches.PAPER_PPI, new byte[size * size]);
    AugmentedPatchSampler patchSampler =
        new AugmentedPatchSampler(List.of(blank), augmentations, random);
    TorchRuntime runtime = TorchRuntime.forDevice(device());
    try (GanTrainer temporaryTrainer =
        new GanTrainer(
            schedule, totalImageCount, patchSampler, readPretrainedWeights(), random, runtime)) {
      return new TrainingTimeEstimator(temporaryTrainer, schedule, patchSampler, runtime, threads())
          .estimateDuration(imagesSeen, totalImageCount);
    }
  }

  /**
   * Starts or resumes the training in {@code directory}. The directory is accessible only to its
   * owner, since weights can memorise real prints. A finished training resumes if the total image
   * count is raised.
   *
   * @param patches square images of the network's size, all of one resolution
   * @return the snapshots in order, from the initial network to the last
   * @throws IOException if {@code directory} contains other files, or a training with other
   *     settings
   * @throws IllegalStateException if the training diverges
   */
  public List<GanSnapshot> train(List<GreyImage> patches, Path directory) throws IOException {
    TrainingSchedule schedule = createSchedule();
    Map<String, Object> settings = createSettings(schedule, patches);
    TorchRuntime runtime = TorchRuntime.forDevice(device());
    Chance random = new Chance(seed());
    AugmentedPatchSampler patchSampler =
        new AugmentedPatchSampler(patches, augmentations, random.derive("lessons"));
    int ppi = patches.get(0).ppi();
    Optional<ModelArchive> pretrained = readPretrainedWeights();
    try (WorkDirectory workDirectory = WorkDirectory.open(directory, settings);
        GanTrainer trainer =
            new GanTrainer(schedule, totalImageCount, patchSampler, pretrained, random, runtime)) {
      new TrainingLoop(runtime, threads(), progress())
          .runResumableTraining(
              trainer,
              new CheckpointFile(directory, GanTrainer.CHECKPOINT_KIND),
              resolveSnapshotInterval(),
              imagesSeen ->
                  ModelFiles.write(
                      GanSampler.createArchive(
                          shape, ppi, schedule.getStage(imagesSeen), trainer.copySnapshotTensors()),
                      workDirectory.resolve(formatSnapshotName(imagesSeen))));
      return listSnapshots(schedule, directory);
    }
  }

  /**
   * Throws {@link IllegalArgumentException} if the settings conflict, so that a caller can check
   * them before it extracts patches.
   */
  public void validateSettings() {
    if (isPretrained) {
      PretrainedWeights.validateShape(shape);
    }
    createSchedule();
  }

  private Optional<ModelArchive> readPretrainedWeights() throws IOException {
    return isPretrained ? Optional.of(PretrainedWeights.readSnapshot(shape)) : Optional.empty();
  }

  private long resolvePhaseLength() {
    if (isPretrained) {
      checkArgument(
          phaseLength == 0,
          "a pretrained network does not grow, so a phase length needs a training from scratch");
      return 0;
    }
    boolean hasCustomPhase = phaseLength > 0 && TrainingSchedule.countDoublings(shape) > 0;
    return hasCustomPhase
        ? phaseLength
        : TrainingSchedule.computeDefaultPhaseLength(shape, totalImageCount);
  }

  private TrainingSchedule createSchedule() {
    TrainingSchedule schedule =
        new TrainingSchedule(shape, resolvePhaseLength(), batchSize, learningRate, penaltyWeight);
    checkArgument(
        totalImageCount >= schedule.getGrowthImageCount(),
        "with a phase length of %s, the network needs %s images to reach its full size; got %s",
        schedule.phaseLength(),
        schedule.getGrowthImageCount(),
        totalImageCount);
    return schedule;
  }

  private Map<String, Object> createSettings(TrainingSchedule schedule, List<GreyImage> patches) {
    checkArgument(!patches.isEmpty(), "patches must not be empty");
    int ppi = patches.get(0).ppi();
    shape.validatePpi(ppi);
    ImageChecksum checksum = new ImageChecksum();
    for (GreyImage patch : patches) {
      checkArgument(
          patch.width() == shape.size() && patch.height() == shape.size() && patch.ppi() == ppi,
          "every patch must be %s pixels square at %s ppi; got %s",
          shape.size(),
          ppi,
          patch);
      checksum.add(patch);
    }
    Map<String, Object> settings = new HashMap<>(shape.toMetadata());
    settings.put("patches", checksum);
    settings.put(
        "augmentations", augmentations.stream().map(a -> a.filter() + " " + a.strength()).toList());
    settings.put("seed", seed());
    settings.put("phase", isPretrained ? "none (pretrained)" : schedule.phaseLength());
    settings.put("batch", batchSize > 0 ? batchSize : "usual");
    settings.put("rate", learningRate > 0 ? learningRate : "usual");
    settings.put("penalty", penaltyWeight);
    return settings;
  }

  private long resolveSnapshotInterval() {
    return snapshotInterval > 0
        ? snapshotInterval
        : Math.max(
            1,
            totalImageCount
                / (shape.generatesLayout() ? LAYOUT_SNAPSHOT_COUNT : DEFAULT_SNAPSHOT_COUNT));
  }

  private static String formatSnapshotName(long imagesSeen) {
    return String.format(Locale.ROOT, "snapshot-%09d.safetensors", imagesSeen);
  }

  private static List<GanSnapshot> listSnapshots(TrainingSchedule schedule, Path directory)
      throws IOException {
    List<GanSnapshot> snapshots = new ArrayList<>();
    for (Path file : Directories.listEntries(directory)) {
      Matcher nameMatcher = SNAPSHOT_NAME_PATTERN.matcher(String.valueOf(file.getFileName()));
      if (nameMatcher.matches()) {
        long imagesSeen = Long.parseLong(nameMatcher.group(1));
        snapshots.add(
            new GanSnapshot(file, imagesSeen, imagesSeen >= schedule.getGrowthImageCount()));
      }
    }
    return List.copyOf(snapshots);
  }
}
