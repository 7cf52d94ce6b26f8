package org.synfp.torch.render;

import static com.google.common.collect.Lists.transform;
import static org.synfp.core.neural.TextureNetwork.CELL_SIZE;
import static org.synfp.torch.nn.TensorOps.addScalar;
import static org.synfp.torch.nn.TensorOps.clamp;
import static org.synfp.torch.nn.TensorOps.multiply;
import static org.synfp.torch.nn.TensorOps.runInScope;

import com.google.common.primitives.Ints;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.bytedeco.pytorch.Scalar;
import org.bytedeco.pytorch.Tensor;
import org.bytedeco.pytorch.global.torch;
import org.bytedeco.pytorch.global.torch.ScalarType;
import org.synfp.core.appearance.CellRectangle;
import org.synfp.core.appearance.ImageCompositor;
import org.synfp.core.appearance.MoistureModel;
import org.synfp.core.appearance.NetworkInput;
import org.synfp.core.appearance.PixelPipeline;
import org.synfp.core.appearance.PixelPipeline.Input;
import org.synfp.core.appearance.SensorResponse;
import org.synfp.core.appearance.TextureModel;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.LazyScalarField;
import org.synfp.core.neural.NetworkPlanes;
import org.synfp.core.neural.TextureNetwork;
import org.synfp.torch.nn.ParameterStore;

/**
 * Renders the images of one batch from the planes of their contacts, as the Java pipeline does. The
 * network runs on whole frames, in which everything outside an input's window repeats the window's
 * edge. The network's own operations do the same, so this changes no pixel in the window.
 */
final class BatchRenderer {
  private final Uploader uploader;
  private final List<Input> inputs;
  private final int width;
  private final int height;

  /** Creates a renderer for {@code inputs}, which have the same frame size. */
  BatchRenderer(Uploader uploader, List<Input> inputs) {
    this.uploader = uploader;
    this.inputs = inputs;
    width = inputs.get(0).contact().width();
    height = inputs.get(0).contact().height();
  }

  /** Runs {@code network} on {@code contacts}, and returns the ink in each frame. */
  Tensor renderInk(TextureNetwork network, ParameterStore weights, Tensor contacts) {
    Tensor conditions = uploader.uploadGrids(transform(inputs, BatchRenderer::padConditions));
    PixelSampler frameSampler =
        new PixelSampler(uploader, inputs.stream().map(this::mapToFrame).toList());
    ContactPlanes skin = ContactPlanes.splitChannels(frameSampler.readPlanes(contacts));
    long[] size = {skin.heights().size(2), skin.heights().size(3)};
    Tensor coverage =
        torch.upsample_bilinear2d(
            multiply(addScalar(conditions.narrow(1, 0, 1), 1), 0.5), size, false);

    PixelSampler windowSampler =
        new PixelSampler(uploader, inputs.stream().map(BatchRenderer::mapToWindow).toList());
    List<NetworkInput.Noise> noises = inputs.stream().map(BatchRenderer::sampleNoise).toList();
    NetworkPlanes<Tensor> planes =
        new NetworkPlanes<>(
            runInScope(() -> applyMoisture(skin)).mul_(coverage),
            skin.relief().mul(coverage),
            skin.pores().mul(coverage),
            windowSampler
                .readTransientNoise(transform(noises, NetworkInput.Noise::debris))
                .mul_(addScalar(coverage.neg(), 1)),
            windowSampler.readWhiteNoise(transform(noises, NetworkInput.Noise::white)));
    Tensor ink = network.renderInk(new BatchInvariantOperations(weights), conditions, planes);
    return ink.narrow(2, 0, height).narrow(3, 0, width).mul(createWindowMask());
  }

  private static NetworkInput.Noise sampleNoise(Input input) {
    return NetworkInput.Noise.sampleNoise(
        input.window().columnCount() * CELL_SIZE, input.noiseScale(), input.random());
  }

  private static List<FloatGrid> padConditions(Input input) {
    CellRectangle window = input.window();
    return input.conditions().stream().map(cells -> padToFrame(cells, window)).toList();
  }

  private static FloatGrid padToFrame(FloatGrid cells, CellRectangle window) {
    FloatGrid frame = new FloatGrid(window.frameColumnCount(), window.frameRowCount());
    for (int y = 0, i = 0; y < frame.height; y++) {
      for (int x = 0; x < frame.width; x++, i++) {
        frame.values[i] = cells.at(x - window.left(), y - window.top());
      }
    }
    return frame;
  }

  /**
   * Maps each pixel of the frame's cells to the nearest one of the window, relative to the window.
   */
  private static PixelSampler.Axes mapToWindow(Input input) {
    CellRectangle window = input.window();
    return new PixelSampler.Axes(
        mapAxis(window.frameColumnCount(), window.left(), window.columnCount()),
        mapAxis(window.frameRowCount(), window.top(), window.rowCount()));
  }

  private static int[] mapAxis(int frameCellCount, int firstCell, int cellCount) {
    int[] pixels = new int[frameCellCount * CELL_SIZE];
    Arrays.setAll(
        pixels,
        i -> Ints.constrainToRange(i - firstCell * CELL_SIZE, 0, cellCount * CELL_SIZE - 1));
    return pixels;
  }

  /** As {@link #mapToWindow}, but relative to the frame, and limited to its size in pixels. */
  private PixelSampler.Axes mapToFrame(Input input) {
    PixelSampler.Axes axes = mapToWindow(input);
    return new PixelSampler.Axes(
        IntStream.of(axes.columns())
            .map(x -> Math.min(width - 1, x + input.window().getPixelLeft()))
            .toArray(),
        IntStream.of(axes.rows())
            .map(y -> Math.min(height - 1, y + input.window().getPixelTop()))
            .toArray());
  }

  /** Returns whether each pixel of the frame is in the window. */
  private Tensor createWindowMask() {
    Tensor bounds =
        uploader.uploadParameters(
            inputs.stream()
                .map(Input::window)
                .map(
                    window ->
                        new float[] {
                          window.left(), window.columnCount(), window.top(), window.rowCount()
                        })
                .toList());
    return createAxisMask(bounds.narrow(1, 0, 2), width)
        .logical_and(createAxisMask(bounds.narrow(1, 2, 2), height).transpose(2, 3));
  }

  /** The channels of {@code cellRanges} are the first cell and the number of cells. */
  private static Tensor createAxisMask(Tensor cellRanges, int pixelCount) {
    Tensor ranges = multiply(cellRanges, CELL_SIZE);
    Tensor offsets =
        torch.arange(new Scalar(pixelCount), ranges.options()).sub(ranges.narrow(1, 0, 1));
    return offsets.ge(new Scalar(0)).logical_and(offsets.lt(ranges.narrow(1, 1, 1)));
  }

  /** Returns the heights after {@link MoistureModel}. */
  private static Tensor applyMoisture(ContactPlanes skin) {
    Tensor dryness = clamp(addScalar(skin.moisture().neg(), MoistureModel.DRY_LIMIT), 0, 1);
    Tensor breaks =
        multiply(addScalar(skin.relief(), -MoistureModel.RELIEF_LIMIT), -MoistureModel.DRY_GAIN)
            .mul_(dryness);
    Tensor wetness = clamp(addScalar(skin.moisture(), -MoistureModel.WET_LIMIT), 0, 1);
    Tensor fills =
        multiply(addScalar(skin.relief(), MoistureModel.RELIEF_LIMIT), MoistureModel.WET_GAIN)
            .mul_(wetness);
    Tensor one = dryness.new_ones(1);
    return skin.heights().lerp(one.neg(), clamp(breaks, 0, 1)).lerp_(one, clamp(fills, 0, 1));
  }

  /** Returns the grey levels as bytes, as {@link ImageCompositor} computes them. */
  Tensor compositeInk(TextureModel model, Tensor ink, Tensor pressure) {
    SensorResponse response = model.getAppearance().response();
    ImageCompositor.BackgroundMask backgroundMask = ImageCompositor.createBackgroundMask(model);
    Tensor background = uploadPlane((y, row) -> response.fillBackgroundRow(y, height, row));
    Tensor mask = uploadPlane((y, row) -> backgroundMask.fillRow(y - height / 2.0, row));
    Tensor darkening =
        clamp(mask.add(pressure, new Scalar(1 / PixelPipeline.CONTACT_THRESHOLD)), 0, 1)
            .mul_(ink)
            .mul_(addScalar(background, -response.inkGrey()).relu_())
            .clamp_max_(addScalar(background, -response.minGrey()).relu_());
    Tensor greys = background.sub(darkening).clamp_max_(new Scalar(255));
    return (response.negative() ? addScalar(greys.neg_(), 255) : greys)
        .round_()
        .to(ScalarType.Byte);
  }

  private Tensor uploadPlane(LazyScalarField.RowWriter rows) {
    float[] values = new LazyScalarField(width, height, rows).toArray();
    return uploader.uploadFloats(List.of(values)).view(1, 1, height, width);
  }
}
