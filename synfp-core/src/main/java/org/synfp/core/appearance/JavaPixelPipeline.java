package org.synfp.core.appearance;

import java.util.List;
import org.synfp.api.Contact;

/** Renders one image at a time in plain Java, with the same bytes on every JDK and CPU. */
final class JavaPixelPipeline implements PixelPipeline {
  private final TextureModel model;
  private final ImageCompositor.BackgroundMask backgroundMask;

  JavaPixelPipeline(TextureModel model) {
    this.model = model;
    backgroundMask = ImageCompositor.createBackgroundMask(model);
  }

  @Override
  public int getBatchSize() {
    return 1;
  }

  @Override
  public List<byte[]> renderPixels(List<Input> inputs) {
    return inputs.stream().map(this::renderFrame).toList();
  }

  private byte[] renderFrame(Input input) {
    NetworkInput networkInput =
        NetworkInput.create(
            input.conditions(), readSkin(input), input.noiseScale(), input.random());
    float[][] ink =
        model
            .getNetwork()
            .renderInkInJava(model.getWeights(), input.conditions(), networkInput.planes());
    ImageCompositor compositor =
        new ImageCompositor(model.getAppearance().response(), input.contact());
    compositor.compositeInk(ink, input.window(), backgroundMask);
    return compositor.completePixels();
  }

  /** Returns the heights, the relief and the pore depths. */
  private static List<float[][]> readSkin(Input input) {
    Contact contact = input.contact();
    List<float[][]> planes =
        input
            .window()
            .readRows(
                List.of(
                    contact.ridges(),
                    contact.skin().relief(),
                    contact.skin().poreDepths(),
                    contact.moisture()));
    float[][] heights = planes.get(0);
    float[][] relief = planes.get(1);
    float[][] moisture = planes.get(3);
    float[] scratch = new float[heights[0].length];
    for (int y = 0; y < heights.length; y++) {
      MoistureModel.apply(heights[y], relief[y], moisture[y], scratch);
    }
    return planes.subList(0, 3);
  }
}
