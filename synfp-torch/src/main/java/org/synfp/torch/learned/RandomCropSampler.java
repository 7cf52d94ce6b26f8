package org.synfp.torch.learned;

import java.util.List;
import org.synfp.api.Chance;
import org.synfp.api.GreyImage;
import org.synfp.core.appearance.AppearanceModel;
import org.synfp.core.appearance.NetworkInput;
import org.synfp.core.appearance.SensorResponse;
import org.synfp.core.calibration.TrainingExample;
import org.synfp.core.calibration.TrainingSkin;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.neural.TensorData;
import org.synfp.core.neural.TextureNetwork;

/** Samples random square training patches from prints. */
final class RandomCropSampler {
  static final int PATCH_SIZE = TrainingExample.PATCH_SIZE;

  /** The fraction of patches sampled from the whole frame, if the background is not blank. */
  private static final double UNIFORM_CROP_PROBABILITY = 0.3;

  /**
   * The network's input, the sensor background, the target image, and its ridges and coverage;
   * greys are scaled by {@link SensorResponse#normalizeGrey}.
   */
  record Patch(
      NetworkInput input,
      TensorData background,
      TensorData target,
      TensorData ridges,
      TensorData coverage) {}

  private final List<TrainingSkin> skins;
  private final SensorResponse response;
  private final boolean blankBackground;

  RandomCropSampler(List<TrainingExample> examples, AppearanceModel appearance, Chance random) {
    skins =
        examples.stream()
            .map(example -> new TrainingSkin(example, appearance, new Chance(random.bits())))
            .toList();
    this.response = appearance.response();
    this.blankBackground = appearance.background().isEmpty();
  }

  Patch samplePatch(Chance random) {
    TrainingSkin skin = skins.get(random.integer(0, skins.size() - 1));
    TrainingExample example = skin.getExample();
    FloatGrid coverage = example.print().region().coverage();
    int width = example.image().width();
    int height = example.image().height();
    boolean uniformCrop = !blankBackground && random.uniform() < UNIFORM_CROP_PROBABILITY;
    int x;
    int y;
    do {
      x = random.integer(0, width - 1);
      y = random.integer(0, height - 1);
    } while (!uniformCrop
        && coverage.at(x / TextureNetwork.CELL_SIZE, y / TextureNetwork.CELL_SIZE) < 0.05);
    int left = alignToCell(Math.max(0, Math.min(width - PATCH_SIZE, x - PATCH_SIZE / 2)));
    int top = alignToCell(Math.max(0, Math.min(height - PATCH_SIZE, y - PATCH_SIZE / 2)));
    return cropPatch(example, left, top, skin.cropInput(left, top, random));
  }

  private static int alignToCell(int pixel) {
    return pixel - pixel % TextureNetwork.CELL_SIZE;
  }

  /**
   * Erases dirt and stray ridges from a blank background, so that the network never learns to
   * render them.
   */
  private Patch cropPatch(TrainingExample example, int left, int top, NetworkInput input) {
    FloatGrid coverage = example.print().region().coverage();
    GreyImage image = example.image();
    float[] background = new float[PATCH_SIZE * PATCH_SIZE];
    float[] target = new float[background.length];
    float[] ridges = new float[background.length];
    float[] coverages = new float[background.length];
    for (int y = top, i = 0; y < top + PATCH_SIZE; y++) {
      for (int x = left; x < left + PATCH_SIZE; x++, i++) {
        coverages[i] = coverage.at(x / TextureNetwork.CELL_SIZE, y / TextureNetwork.CELL_SIZE);
        ridges[i] = (example.heightMap().get(x, y) - 128) / 127f;
        float weight = blankBackground ? Math.min(1, 8 * coverages[i]) : 1;
        float backgroundGrey = response.getBackgroundAt(x, y, image.width(), image.height());
        background[i] = response.normalizeGrey(backgroundGrey);
        target[i] =
            response.normalizeGrey(
                backgroundGrey
                    + weight * (response.applyPolarity(image.get(x, y)) - backgroundGrey));
      }
    }
    return new Patch(
        input, toTensor(background), toTensor(target), toTensor(ridges), toTensor(coverages));
  }

  private static TensorData toTensor(float[] pixels) {
    return new TensorData(pixels, PATCH_SIZE, PATCH_SIZE, 1);
  }
}
