package org.synfp.torch.pix2pix;

import java.util.List;
import java.util.Map;
import org.bytedeco.pytorch.Tensor;
import org.synfp.torch.nn.ParameterStore;
import org.synfp.torch.nn.RandomTensorSource;

/** A network that renders prints from minutiae maps. Both range from -1 (black) to 1 (white). */
interface Pix2pixNetwork {
  Map<String, long[]> getParameterShapes();

  /** Returns the random inputs of {@link #forward} for the batch {@code maps}. */
  List<Tensor> sampleNoise(Tensor maps, ForwardMode mode, RandomTensorSource random);

  Tensor forward(ParameterStore weights, Tensor maps, List<Tensor> noise, ForwardMode mode);
}
