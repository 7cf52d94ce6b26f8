package org.synfp.torch.gan.ridge;

import java.util.ArrayList;
import java.util.List;
import org.bytedeco.pytorch.Tensor;
import org.synfp.api.Chance;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.neural.TensorData;
import org.synfp.core.synthesis.MasterPrint;
import org.synfp.core.synthesis.RidgeHeightMap;
import org.synfp.core.synthesis.RidgePatternSynthesizer;
import org.synfp.torch.nn.TensorOps;

/**
 * Grows continuous ridges along a layout, on the CPU and without gradients. They start from random
 * phases, so their minutiae are those that the flow forces, and random ones.
 */
final class RidgeWaves {
  private static final double CELL_CENTRE = (RidgeLayout.CELL_SIZE - 1) / 2.0;

  private RidgeWaves() {}

  /** Returns waves from -1 on a ridge to 1 in a valley, on the device of {@code layout}. */
  static Tensor synthesizeWaves(RidgeLayout layout, Chance random) {
    Tensor flows = layout.getFlows().cpu();
    Tensor periods = layout.computePeriods().cpu();
    List<TensorData> waves = new ArrayList<>();
    for (int i = 0; i < flows.size(0); i++) {
      FloatGrid orientations =
          interpolateNodes(flows.select(0, i).select(0, 0))
              .zip(
                  interpolateNodes(flows.select(0, i).select(0, 1)),
                  RidgeWaves::computeOrientation);
      RidgePatternSynthesizer synthesizer =
          new RidgePatternSynthesizer(
              orientations, interpolateNodes(periods.select(0, i).select(0, 0)));
      synthesizer.growFromNoise(random);
      int size = RidgeLayout.CELL_SIZE * (int) flows.size(2);
      RidgeHeightMap heights = synthesizer.toHeightMap(size, size);
      waves.add(
          TensorData.ofChannels(List.of(FloatGrid.of(size, size, (x, y) -> -heights.get(x, y)))));
    }
    return TensorOps.toBatch(waves).to(layout.channels());
  }

  /** Ridges are normal to the gradient, whose doubled angle is that of the flow vector. */
  private static double computeOrientation(double flowX, double flowY) {
    return (Math.PI - FastTrigonometry.atan2(flowY, flowX)) / 2;
  }

  /** Interpolates a square of {@code cells} at the nodes of the synthesiser. */
  private static FloatGrid interpolateNodes(Tensor cells) {
    int cellCount = (int) cells.size(0);
    float[] values = TensorOps.toTensorData(cells).getElements();
    FloatGrid grid = FloatGrid.of(cellCount, cellCount, (x, y) -> values[y * cellCount + x]);
    int nodeCount = FloatGrid.countNodes(RidgeLayout.CELL_SIZE * cellCount, MasterPrint.STEP);
    return FloatGrid.of(nodeCount, nodeCount, (x, y) -> grid.sample(toCell(x), toCell(y)));
  }

  private static double toCell(int nodeIndex) {
    return (nodeIndex * MasterPrint.STEP - CELL_CENTRE) / RidgeLayout.CELL_SIZE;
  }
}
