package org.synfp.core.neural;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.synfp.api.Chance;
import org.synfp.core.math.FloatGrid;

/**
 * The network that renders a print. It is a hypernetwork: from the smooth appearance maps, a
 * multilayer perceptron predicts the local coefficients of a model of the sensor. That model cuts
 * the skin's relief at a level, shades the parts with and without contact, blurs them with the
 * optics, and adds sensor noise.
 *
 * <p>All texture therefore comes from the relief, and moves with the skin. Every pixel is computed
 * in the same way, so the cells leave no grid, and no weight can hold a ridge pattern.
 *
 * <p>This is the only description of the layers. The Java engine, the trainer and the CUDA engine
 * all run {@link #renderInk}, each with its own {@link NetworkOperations}.
 *
 * @param width the number of channels in each hidden layer
 * @param depth the number of hidden layers after the first
 */
public record TextureNetwork(int width, int depth) implements NetworkArchitecture {
  /** The side in pixels of the cells on which appearance maps and coefficients are computed. */
  public static final int CELL_SIZE = 4;

  /** The conditions that the network reads: coverage, ink, roughness and contrast. */
  public static final int INPUT_CHANNEL_COUNT = 4;

  public static final TextureNetwork DEFAULT = new TextureNetwork(24, 1);

  static final String ARCHITECTURE_KEY = "architecture";

  /**
   * A layer that predicts the coefficients of one linear combination.
   *
   * @param scale makes the coefficients of all heads about 1, so that they learn at the same rate
   * @param initialBiases the coefficients before training, which render a plain optical print
   */
  private record Head(String name, double scale, List<Double> initialBiases) {}

  private static final Head CONTACT = new Head("contact", 5, List.of(0.2, 1.0, 0.1));
  private static final Head RIDGE = new Head("ridge", 0.4, List.of(1.9, 0.0, 0.0));
  private static final Head VALLEY = new Head("valley", 0.25, List.of(0.0, 0.0, 0.1));
  private static final List<Head> HEADS = List.of(CONTACT, RIDGE, VALLEY);

  private static final List<String> FILTERS =
      List.of("blur.across", "blur.down", "grain.across", "grain.down");

  /** The logit of contact between pores, and its change with a pore's depth, both divided by 5. */
  private static final String PORE_LOGITS = "pores";

  /** The noise amplitude without contact, and its increase with contact. */
  private static final String NOISE_AMPLITUDES = "grain.amplitudes";

  @Override
  public Map<String, Object> getSettings() {
    return Map.of(ARCHITECTURE_KEY, "hypernetwork", "width", width, "depth", depth);
  }

  @Override
  public int getConditionCount() {
    return INPUT_CHANNEL_COUNT;
  }

  @Override
  public Map<String, long[]> getParameterShapes() {
    Map<String, long[]> shapes = new LinkedHashMap<>();
    for (int layer = 0; layer <= depth; layer++) {
      addLayerShapes(shapes, "layer" + layer, width, layer == 0 ? INPUT_CHANNEL_COUNT : width, 1);
    }
    for (Head head : HEADS) {
      addLayerShapes(shapes, head.name, head.initialBiases.size(), width, 1);
    }
    for (String filter : FILTERS) {
      shapes.put(filter, new long[] {3});
    }
    shapes.put(PORE_LOGITS, new long[] {2});
    shapes.put(NOISE_AMPLITUDES, new long[] {2});
    return shapes;
  }

  static void addLayerShapes(
      Map<String, long[]> shapes,
      String name,
      int outputChannels,
      int inputChannels,
      int kernelSize) {
    shapes.put(
        name + ".weight", new long[] {outputChannels, inputChannels, kernelSize, kernelSize});
    shapes.put(name + ".bias", new long[] {outputChannels});
  }

  /** Returns the weights from which training starts. */
  public Map<String, TensorData> initializeWeights(Chance random) {
    Map<String, TensorData> values = new LinkedHashMap<>();
    getParameterShapes()
        .forEach(
            (name, shape) -> {
              double gain = name.startsWith("layer") ? 0.8 : 0.02;
              double fanIn = shape.length == 4 ? shape[1] : 4;
              values.put(
                  name, TensorData.of(shape, () -> random.normal(0, gain / Math.sqrt(fanIn))));
            });
    for (Head head : HEADS) {
      List<Double> biases = head.initialBiases;
      values.put(
          head.name + ".bias", TensorData.of(new long[] {biases.size()}, biases.iterator()::next));
    }
    for (String filter : FILTERS) {
      float gain = filter.startsWith("blur") ? 1 : 0.3f;
      values.put(filter, new TensorData(new float[] {0.1f * gain, 0.8f * gain, 0.1f * gain}, 3));
    }
    values.put(PORE_LOGITS, new TensorData(new float[] {0.7f, -1.2f}, 2));
    values.put(NOISE_AMPLITUDES, new TensorData(new float[] {0.2f, 0.15f}, 2));
    return values;
  }

  @Override
  public float[][] renderInkInJava(
      Map<String, TensorData> weights,
      List<FloatGrid> conditions,
      NetworkPlanes<float[][]> planes) {
    return renderInk(
        new JavaNetworkOperations(weights), conditions.subList(0, INPUT_CHANNEL_COUNT), planes);
  }

  /** Returns the ink of each pixel: about 0 for the bare sensor and 1 for its darkest ridges. */
  public <I, F> I renderInk(NetworkOperations<I, F> ops, F conditions, NetworkPlanes<I> planes) {
    F features = conditions;
    for (int layer = 0; layer <= depth; layer++) {
      features = ops.applyLeakyRelu(ops.convolve("layer" + layer, features));
    }
    List<I> skin = List.of(planes.heights(), planes.relief());
    // Pores are holes in the skin, so they do not depend on the appearance maps.
    I contact =
        ops.multiply(
            ops.applySigmoid(applyHead(ops, CONTACT, features, skin)),
            ops.applySigmoid(ops.applyAffine(planes.pores(), PORE_LOGITS, 5)));
    I ridge = applyHead(ops, RIDGE, features, skin);
    I valley = applyHead(ops, VALLEY, features, List.of(planes.relief(), planes.debris()));
    I ink = ops.filter(ops.interpolate(valley, ridge, contact), "blur.across", "blur.down");
    // The noise is the sensor's, so it must not stand in for the roughness of the skin.
    return ops.addProduct(
        ink,
        ops.applyAffine(contact, NOISE_AMPLITUDES, 1),
        ops.filter(planes.noise(), "grain.across", "grain.down"));
  }

  private static <I, F> I applyHead(
      NetworkOperations<I, F> ops, Head head, F features, List<I> terms) {
    return ops.combine(ops.convolve(head.name, features), head.scale, terms);
  }
}
