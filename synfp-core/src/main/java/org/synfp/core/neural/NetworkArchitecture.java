package org.synfp.core.neural;

import java.util.List;
import java.util.Map;
import org.synfp.core.math.FloatGrid;

/** The layers of a {@code learned} model, without their weights. */
public sealed interface NetworkArchitecture permits TextureNetwork, CellNetwork {
  /** Returns the architecture that the settings of {@code model} describe. */
  static NetworkArchitecture read(ModelArchive model) {
    int width = (int) model.getNumber("width", 1, 512);
    int depth = (int) model.getNumber("depth", 0, 32);
    return model.settings().containsKey(TextureNetwork.ARCHITECTURE_KEY)
        ? new TextureNetwork(width, depth)
        : new CellNetwork(width, depth);
  }

  /** Returns the settings from which {@link #read} restores this architecture. */
  Map<String, Object> getSettings();

  /** Returns the number of leading conditions that the network reads, including the coverage. */
  int getConditionCount();

  /** Returns the shape of each weight by its name. */
  Map<String, long[]> getParameterShapes();

  /**
   * Runs the network in plain Java, and returns the rows of the ink image. It may overwrite {@code
   * planes}.
   *
   * @param conditions the coverage and the appearance channels, with one value for each cell
   * @param planes arrays of rows, with 4x4 pixels for each cell
   */
  float[][] renderInkInJava(
      Map<String, TensorData> weights, List<FloatGrid> conditions, NetworkPlanes<float[][]> planes);
}
