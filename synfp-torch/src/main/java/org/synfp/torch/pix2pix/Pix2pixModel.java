package org.synfp.torch.pix2pix;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.synfp.core.neural.ModelArchive;
import org.synfp.core.neural.ModelFiles;
import org.synfp.core.neural.TensorData;
import org.synfp.encoding.support.EnumLabels;
import org.synfp.torch.pix2pix.UNet.Level;

/**
 * A trained U-Net.
 *
 * @param encoder the encoder that it was trained with; empty for the authors' files, which do not
 *     record it
 * @param mode its default inference mode
 */
record Pix2pixModel(
    Architecture architecture,
    Map<String, TensorData> weights,
    Optional<String> encoder,
    ForwardMode mode) {
  static final String KIND = "pix2pix";
  private static final String MODE_KEY = "mode";
  private static final String VARIANT_KEY = "variant";

  /**
   * Reads a synfp model or one of the authors' checkpoints, detecting the format from the content.
   */
  static Pix2pixModel read(Path file) throws IOException {
    byte[] header = ModelFiles.toByteSource(file).slice(0, 4).read();
    if (StateDictReader.hasTorchMagic(header)) {
      ModelArchive model =
          new ModelArchive(file.toString(), Map.of(), StateDictReader.read(file, header));
      return of(model, inferArchitecture(model), Optional.empty(), ForwardMode.AUTHORS);
    }
    return of(ModelFiles.read(file, KIND));
  }

  /** Models of format 1 record no mode; they were trained without dropout. */
  static Pix2pixModel of(ModelArchive model) {
    String variant = model.settings().getOrDefault(VARIANT_KEY, Pix2pixVariant.PAPER.toString());
    String mode = model.settings().getOrDefault(MODE_KEY, ForwardMode.EVAL.toString());
    Architecture architecture =
        new Architecture(
            (int) model.getNumber("width", 1, 96),
            (int) model.getNumber("depth", 2, 10),
            Norm.named(model.getText("norm")),
            (int) model.getNumber("size", 64, 2048),
            (int) model.getNumber("shrink", 1, 2),
            EnumLabels.parseLabel(VARIANT_KEY, Pix2pixVariant.class, variant));
    return of(
        model,
        architecture,
        Optional.of(model.getText("encoder")),
        ForwardMode.parseInferenceMode(mode));
  }

  /** Returns the metadata that {@link #read} requires. The paper's variant is not recorded. */
  static Map<String, Object> createMetadata(Architecture architecture, String encoder) {
    Map<String, Object> metadata =
        new TreeMap<>(
            Map.of(
                "width",
                architecture.width(),
                "depth",
                architecture.depth(),
                "norm",
                architecture.norm(),
                "size",
                architecture.size(),
                "shrink",
                architecture.shrink(),
                "encoder",
                encoder));
    if (architecture.variant() != Pix2pixVariant.PAPER) {
      metadata.put(VARIANT_KEY, architecture.variant());
    }
    return metadata;
  }

  /** Returns the archive of a snapshot. */
  static ModelArchive createArchive(
      Architecture architecture, String encoder, Map<String, TensorData> weights) {
    Map<String, Object> metadata = createMetadata(architecture, encoder);
    metadata.put(MODE_KEY, architecture.getDefaultInferenceMode());
    return ModelArchive.of(KIND, metadata, weights);
  }

  private static Pix2pixModel of(
      ModelArchive model, Architecture architecture, Optional<String> encoder, ForwardMode mode) {
    Map<String, TensorData> weights =
        model.tensors("", architecture.createNetwork().getParameterShapes());
    Set<String> unexpectedNames = new TreeSet<>(model.tensors().keySet());
    unexpectedNames.removeAll(weights.keySet());
    if (!unexpectedNames.isEmpty()) {
      throw new IllegalArgumentException(
          "%s has the tensor '%s', which is not a parameter of the U-Net"
              .formatted(model.source(), unexpectedNames.iterator().next()));
    }
    return new Pix2pixModel(architecture, weights, encoder, mode);
  }

  /**
   * Infers the architecture from tensor names and shapes, since the authors' files have no
   * metadata.
   */
  private static Architecture inferArchitecture(ModelArchive model) {
    Map<String, TensorData> tensors = model.tensors();
    int depth = 0;
    while (tensors.containsKey(new Level(depth + 1, 0).getDownConvName() + ".weight")) {
      depth++;
    }
    checkArgument(
        depth >= 2,
        "%s is not a pix2pix U-Net generator, such as <epoch>_net_G.pth",
        model.source());
    String firstLayer = new Level(1, depth).getDownConvName();
    long[] kernelShape = Objects.requireNonNull(tensors.get(firstLayer + ".weight")).getShape();
    checkArgument(
        kernelShape.length == 4 && kernelShape[1] == 1,
        "%s is not a U-Net for grey images",
        model.source());
    Norm norm = tensors.containsKey(firstLayer + ".bias") ? Norm.INSTANCE : Norm.BATCH;
    return new Architecture((int) kernelShape[0], depth, norm, Math.max(512, 1 << depth), 1);
  }
}
