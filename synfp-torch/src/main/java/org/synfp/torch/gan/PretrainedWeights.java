package org.synfp.torch.gan;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.io.Resources;
import java.io.IOException;
import org.synfp.core.neural.ModelArchive;
import org.synfp.core.neural.Safetensors;

/** The bundled snapshots of {@link GanShape#cpu}, which were trained on generated prints only. */
final class PretrainedWeights {
  private PretrainedWeights() {}

  /** Throws {@link IllegalArgumentException} if there are no weights for {@code shape}. */
  static void validateShape(GanShape shape) {
    GanShape cpuShape = GanShape.cpu(shape.kind());
    checkArgument(
        shape.equals(cpuShape),
        "size, width and outer are %s, %s and %s, but the pretrained weights have %s, %s and %s;"
            + " this network must be trained from scratch",
        shape.size(),
        shape.width(),
        shape.outer(),
        cpuShape.size(),
        cpuShape.width(),
        cpuShape.outer());
  }

  /** Returns the snapshot for {@code shape}. */
  static ModelArchive readSnapshot(GanShape shape) throws IOException {
    validateShape(shape);
    String resourceName = shape.kind() + ".safetensors";
    return Safetensors.read(
        Resources.asByteSource(requireNonNull(PretrainedWeights.class.getResource(resourceName))),
        "the pretrained " + shape.kind(),
        GanSampler.KIND);
  }
}
