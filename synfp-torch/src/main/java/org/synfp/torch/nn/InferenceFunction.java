package org.synfp.torch.nn;

import java.util.List;
import org.bytedeco.pytorch.Tensor;

/** A trained network as a function. It is called inside {@link TorchRuntime#runInference}. */
public interface InferenceFunction {
  /** Maps {@code inputs}, one equal-sized batch per network input, to a batch of outputs. */
  Tensor apply(List<Tensor> inputs);
}
