package org.synfp.torch.nn;

import java.util.List;
import java.util.function.UnaryOperator;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.pytorch.MemoryFormatOptional;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.TensorOptions;
import org.bytedeco.pytorch.global.torch;
import org.bytedeco.pytorch.global.torch.ScalarType;
import org.synfp.api.GreyImage;

/**
 * Converts between images and tensors in which black is -1 and white is 1. Transfers to and from a
 * device use bytes.
 */
public final class ImageTensors {
  private static final double HALF_GREY_RANGE = 127.5;

  private ImageTensors() {}

  /** Stacks {@code images} of the same size into a batch, which {@code moveToDevice} transfers. */
  public static Tensor toBatch(List<GreyImage> images, UnaryOperator<Tensor> moveToDevice) {
    long[] shape = {images.size(), images.get(0).height(), images.get(0).width(), 1};
    Tensor greys =
        torch.empty(shape, new TensorOptions(ScalarType.Byte), new MemoryFormatOptional());
    BytePointer data = greys.data_ptr_byte();
    for (int i = 0; i < images.size(); i++) {
      data.position(i * shape[1] * shape[2]).put(images.get(i).pixels());
    }
    return moveToDevice
        .apply(greys.permute(0, 3, 1, 2))
        .div(new Scalar(HALF_GREY_RANGE))
        .sub_(new Scalar(1));
  }

  /** Rounds {@code batch} to bytes. */
  public static Tensor toBytes(Tensor batch) {
    Tensor levels =
        TensorOps.multiply(TensorOps.addScalar(batch.to(ScalarType.Float), 1), HALF_GREY_RANGE);
    return TensorOps.clamp(levels, 0, 255).round().to(ScalarType.Byte);
  }

  /** Returns the image in {@code greys}, a batch of one from {@link #toBytes}. */
  public static GreyImage toImage(Tensor greys, int ppi) {
    byte[] pixels = new byte[Math.toIntExact(greys.numel())];
    greys.cpu().contiguous().data_ptr_byte().get(pixels);
    return GreyImage.of((int) greys.size(3), (int) greys.size(2), ppi, pixels);
  }
}
