package org.synfp.torch.gan;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.synfp.core.neural.ModelArchive;
import org.synfp.encoding.support.EnumLabels;
import org.synfp.torch.gan.ridge.RidgeLayout;
import org.synfp.torch.gan.ridge.RidgeTextureDiscriminator;
import org.synfp.torch.gan.ridge.RidgeTextureGenerator;

/**
 * The dimensions of a GAN. The channel count doubles with each halving of the resolution, from
 * {@code outer} up to {@code width}.
 *
 * @param kind the network architecture
 * @param size the side length of its patches: a power of two from 16 to 1024, and at least 128 for
 *     a layout
 * @param width the maximum channel count of a layer, and the length of a latent vector
 * @param outer the channel count at the generator's highest resolution
 * @param output what the generator draws
 */
public record GanShape(GanKind kind, int size, int width, int outer, GanOutput output) {
  /** The side length of the paper's images. */
  public static final int PAPER_SIZE = 512;

  /** The width of the paper's networks. */
  public static final int PAPER_WIDTH = 512;

  /** The resolution of the innermost layers. */
  static final int BASE_RESOLUTION = 4;

  private static final int MIN_LAYOUT_SIZE = 128;

  /**
   * Throws {@link IllegalArgumentException} if {@code size}, {@code width} or {@code outer} is
   * invalid.
   */
  public GanShape {
    checkArgument(
        size >= 16 && size <= 1024 && Integer.bitCount(size) == 1,
        "size must be a power of two from 16 to 1024, not %s",
        size);
    checkArgument(
        output == GanOutput.PIXELS || size >= MIN_LAYOUT_SIZE,
        "size must be at least %s for a layout, not %s",
        MIN_LAYOUT_SIZE,
        size);
    checkArgument(width >= 2 && width <= 1024, "width must be from 2 to 1024, not %s", width);
    checkArgument(
        outer >= 1 && outer <= width,
        "outer channel count must be from 1 to width (%s), not %s",
        width,
        outer);
  }

  /** Creates the shape of a network that draws pixels. */
  public GanShape(GanKind kind, int size, int width, int outer) {
    this(kind, size, width, outer, GanOutput.PIXELS);
  }

  /** The small network for {@link Patches#CPU}, which draws layouts and has pretrained weights. */
  public static GanShape cpu(GanKind kind) {
    return new GanShape(kind, Patches.CPU.size(), 32, 16, GanOutput.LAYOUT);
  }

  /** The network of the paper's Table 2, at 512x512 pixels. */
  public static GanShape paper(GanKind kind) {
    return of(kind, PAPER_SIZE, PAPER_WIDTH);
  }

  /**
   * Returns a shape whose channel count decreases with resolution as in the original architecture.
   */
  public static GanShape of(GanKind kind, int size, int width) {
    long maxFullWidthResolution = kind == GanKind.STYLEGAN2 ? 64 : 32;
    long outerChannelCount = Math.min(width, width * maxFullWidthResolution / Math.max(1, size));
    return new GanShape(kind, size, width, (int) Math.max(1, outerChannelCount));
  }

  /** The number of the generator's trainable weights, including those of a texture network. */
  public long generatorWeights() {
    return createGenerator().getRegistry().countParameters()
        + (generatesLayout() ? new RidgeTextureGenerator().getRegistry().countParameters() : 0);
  }

  /** The number of the discriminator's trainable weights, including those of a texture network. */
  public long discriminatorWeights() {
    return new GanDiscriminator(this).getRegistry().countParameters()
        + (generatesLayout() ? new RidgeTextureDiscriminator().getRegistry().countParameters() : 0);
  }

  GeneratorNetwork createGenerator() {
    return switch (kind) {
      case PROGRESSIVE -> new ProgressiveGenerator(this);
      case STYLEGAN -> new StyleGenerator(this);
      case STYLEGAN2 -> new Style2Generator(this);
    };
  }

  /** Throws {@link IllegalArgumentException} if the network cannot learn patches at {@code ppi}. */
  public void validatePpi(int ppi) {
    checkArgument(
        !generatesLayout() || ppi == Patches.CPU.ppi(),
        "a network that draws layouts needs patches at %s ppi, not %s",
        Patches.CPU.ppi(),
        ppi);
  }

  boolean generatesLayout() {
    return output == GanOutput.LAYOUT;
  }

  /** Returns the side length of the full-grown generator's output. */
  int getMaxResolution() {
    return generatesLayout() ? size / RidgeLayout.CELL_SIZE : size;
  }

  int getOutputChannelCount() {
    return generatesLayout() ? RidgeLayout.CHANNEL_COUNT : 1;
  }

  int getChannelCount(int resolution) {
    return Math.min(width, outer * (getMaxResolution() / resolution));
  }

  /** Returns the resolution of each level: 4, 8 and so on. */
  List<Integer> getResolutions() {
    return IntStream.iterate(
            BASE_RESOLUTION,
            resolution -> resolution <= getMaxResolution(),
            resolution -> 2 * resolution)
        .boxed()
        .toList();
  }

  /** Returns the index of {@code resolution} in {@link #getResolutions}. */
  static int getLevel(int resolution) {
    return Integer.numberOfTrailingZeros(resolution / BASE_RESOLUTION);
  }

  Map<String, Object> toMetadata() {
    Map<String, Object> metadata =
        new HashMap<>(Map.of("network", kind, "size", size, "width", width, "outer", outer));
    if (generatesLayout()) {
      metadata.put("output", output);
    }
    return metadata;
  }

  static GanShape readMetadata(ModelArchive model) {
    return new GanShape(
        GanKind.named(model.getText("network")),
        (int) model.getNumber("size", 16, 1024),
        (int) model.getNumber("width", 2, 1024),
        (int) model.getNumber("outer", 1, 1024),
        EnumLabels.parseLabel(
            "output",
            GanOutput.class,
            model.settings().getOrDefault("output", GanOutput.PIXELS.toString())));
  }
}
