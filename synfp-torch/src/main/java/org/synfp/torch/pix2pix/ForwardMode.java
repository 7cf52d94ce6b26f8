package org.synfp.torch.pix2pix;

import static com.google.common.base.Preconditions.checkArgument;

import org.synfp.encoding.support.EnumLabels;

/** How dropout and batch normalisation behave in a forward pass. */
enum ForwardMode {
  /** A training step: dropout is on, and the batch's statistics are used and accumulated. */
  TRAINING,
  /** The authors' inference: dropout is on, and each image is normalised by its own statistics. */
  AUTHORS,
  /** PyTorch's {@code eval()}: dropout is off, and the running statistics are used. */
  EVAL;

  /** Parses the generator's option {@code mode}. */
  static ForwardMode parseInferenceMode(String name) {
    checkArgument(
        name.equals("authors") || name.equals("eval"),
        "mode must be authors or eval, not '%s'",
        name);
    return EnumLabels.parseLabel("mode", ForwardMode.class, name);
  }

  @Override
  public String toString() {
    return EnumLabels.of(this);
  }
}
