package org.synfp.torch.render;

import static org.synfp.torch.nn.TensorOps.concatChannels;

import java.util.List;
import java.util.stream.Stream;
import org.bytedeco.pytorch.Tensor;
import org.synfp.api.Contact;
import org.synfp.core.math.FloatGrid;

/** The fields of a batch of contacts that the {@code learned} generator reads at every pixel. */
record ContactPlanes(
    Tensor heights, Tensor relief, Tensor pores, Tensor moisture, Tensor pressure) {
  /** Splits a result of {@link #stackChannels}. */
  static ContactPlanes splitChannels(Tensor batch) {
    return new ContactPlanes(
        batch.narrow(1, 0, 1),
        batch.narrow(1, 1, 1),
        batch.narrow(1, 2, 1),
        batch.narrow(1, 3, 1),
        batch.narrow(1, 4, 1));
  }

  /** Computes the fields of {@code contact} on the host, in the order of the components. */
  static List<FloatGrid> readFields(Contact contact) {
    return Stream.of(
            contact.ridges(),
            contact.skin().relief(),
            contact.skin().poreDepths(),
            contact.moisture(),
            contact.pressure())
        .map(FloatGrid::of)
        .toList();
  }

  /** Returns one batch with a channel for each component. */
  Tensor stackChannels() {
    return concatChannels(heights, relief, pores, moisture, pressure);
  }
}
