package org.synfp.torch.render;

import java.util.List;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch.ScalarType;
import org.synfp.core.math.FloatGrid;
import org.synfp.torch.nn.TorchRuntime;

/** Concatenates arrays on the host, and copies them to the device in one asynchronous transfer. */
record Uploader(TorchRuntime runtime) {
  /** Returns a vector. */
  Tensor uploadFloats(List<float[]> arrays) {
    Tensor tensor =
        runtime.allocateHostTensor(
            ScalarType.Float, arrays.stream().mapToLong(array -> array.length).sum());
    FloatPointer data = tensor.data_ptr_float();
    for (float[] array : arrays) {
      if (array.length > 0) { // The pointer of an empty tensor is null.
        data.put(array).position(data.position() + array.length);
      }
    }
    return runtime.uploadTensor(tensor);
  }

  /** Returns a vector of unsigned bytes. */
  Tensor uploadBytes(List<byte[]> arrays) {
    Tensor tensor =
        runtime.allocateHostTensor(
            ScalarType.Byte, arrays.stream().mapToLong(array -> array.length).sum());
    BytePointer data = tensor.data_ptr_byte();
    arrays.forEach(array -> data.put(array).position(data.position() + array.length));
    return runtime.uploadTensor(tensor);
  }

  /** Returns a vector of the type that libtorch requires for indexes. */
  Tensor uploadIndexes(long[] indexes) {
    Tensor tensor = runtime.allocateHostTensor(ScalarType.Long, indexes.length);
    if (indexes.length > 0) {
      tensor.data_ptr_long().put(indexes);
    }
    return runtime.uploadTensor(tensor);
  }

  /** Returns a batch with the given channels of each image, which all have the same size. */
  Tensor uploadGrids(List<List<FloatGrid>> channelsByImage) {
    FloatGrid first = channelsByImage.get(0).get(0);
    return uploadFloats(
            channelsByImage.stream().flatMap(List::stream).map(grid -> grid.values).toList())
        .view(channelsByImage.size(), -1, first.height, first.width);
  }

  /** Returns a batch of single pixels, whose channels are each image's {@code parameters}. */
  Tensor uploadParameters(List<float[]> parameters) {
    return uploadFloats(parameters).view(parameters.size(), -1, 1, 1);
  }
}
