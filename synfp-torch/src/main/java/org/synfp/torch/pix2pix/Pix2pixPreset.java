package org.synfp.torch.pix2pix;

/**
 * A named set of settings for {@link Pix2pixTraining}.
 *
 * @param architecture the networks
 * @param epochCount the number of epochs
 * @param snapshotInterval the number of epochs between snapshots
 * @param batchSize the number of samples in a step
 * @param learningRate Adam's initial learning rate
 */
public record Pix2pixPreset(
    Architecture architecture,
    int epochCount,
    int snapshotInterval,
    int batchSize,
    double learningRate) {
  /** The paper's settings, for a GPU. Its best snapshot was that of epoch 15. */
  public static final Pix2pixPreset PAPER =
      new Pix2pixPreset(Architecture.PAPER, 120, 5, 64, 0.002);

  /** The settings of the bundled model, for 2,000 prints on one CPU core. */
  public static final Pix2pixPreset CPU =
      new Pix2pixPreset(
          new Architecture(24, 5, Norm.BATCH, 320, 2, Pix2pixVariant.COMPACT), 1, 1, 4, 0.0015);

  /**
   * Returns the preset {@code paper} or {@code cpu}.
   *
   * @throws IllegalArgumentException for any other name
   */
  public static Pix2pixPreset named(String name) {
    return switch (name) {
      case "paper" -> PAPER;
      case "cpu" -> CPU;
      default ->
          throw new IllegalArgumentException("preset must be paper or cpu, not '" + name + "'");
    };
  }
}
