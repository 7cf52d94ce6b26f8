package org.synfp.core.appearance;

import static org.synfp.core.appearance.PixelPipeline.CONTACT_THRESHOLD;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.synfp.api.Chance;
import org.synfp.api.Contact;
import org.synfp.api.Generator;
import org.synfp.api.GreyImage;
import org.synfp.core.appearance.PixelPipeline.Input;
import org.synfp.core.math.FloatGrid;

/** A generator that runs a {@link TextureModel} on a device. */
final class LearnedRenderer implements Generator {

  private final AppearanceModel appearance;
  private final TextureModel model;
  private final PixelPipeline pipeline;

  LearnedRenderer(TextureModel model, PixelPipeline pipeline) {
    this.model = model;
    this.pipeline = pipeline;
    appearance = model.getAppearance();
  }

  @Override
  public String name() {
    return TextureModel.KIND;
  }

  @Override
  public Optional<String> modelChecksum() {
    return Optional.of(model.getChecksum());
  }

  @Override
  public boolean isFittedWithoutMates() {
    return model.getFittedSensor().filter(sensor -> !sensor.mated()).isPresent();
  }

  @Override
  public int batchSize() {
    return pipeline.getBatchSize();
  }

  @Override
  public GreyImage render(Contact contact, Chance random) {
    return renderAll(List.of(contact), List.of(random)).get(0);
  }

  @Override
  public List<GreyImage> renderAll(List<Contact> contacts, List<Chance> randoms) {
    List<Optional<Input>> inputs =
        IntStream.range(0, contacts.size())
            .mapToObj(i -> prepareInput(contacts.get(i), randoms.get(i)))
            .toList();
    Iterator<byte[]> renderedFrames =
        pipeline.renderPixels(inputs.stream().flatMap(Optional::stream).toList()).iterator();
    List<GreyImage> images = new ArrayList<>();
    for (int i = 0; i < contacts.size(); i++) {
      Contact contact = contacts.get(i);
      byte[] pixels =
          inputs.get(i).isPresent()
              ? renderedFrames.next()
              : new ImageCompositor(appearance.response(), contact).completePixels();
      ImageCompositor.addExcessNoise(pixels, contact.noise(), randoms.get(i).derive("noise"));
      images.add(GreyImage.of(contact.width(), contact.height(), pixels));
    }
    return List.copyOf(images);
  }

  /** Returns empty if the frame has no ink. */
  private Optional<Input> prepareInput(Contact contact, Chance random) {
    CellRectangle frame = CellRectangle.ofFrame(contact);
    FloatGrid pressure = frame.sampleField(contact.pressure());
    Optional<CellRectangle> bounds =
        appearance.background().isPresent()
            ? Optional.of(frame)
            : CellRectangle.findBounds(pressure, CONTACT_THRESHOLD);
    return bounds.map(
        window ->
            new Input(
                contact,
                window,
                sampleConditions(contact, window, window.crop(pressure), random),
                Math.min(1, contact.noise()),
                random.derive("texture")));
  }

  private List<FloatGrid> sampleConditions(
      Contact contact, CellRectangle window, FloatGrid pressure, Chance random) {
    CellRegion print = CellRegion.of(pressure.map(value -> value > CONTACT_THRESHOLD ? 1 : 0));
    SkinCondition skin =
        SkinCondition.of(print, pressure, window.sampleField(contact.moisture()), contact.noise());
    int channelCount = model.getNetwork().getConditionCount() - 1;
    AppearanceMaps maps =
        appearance
            .print()
            .samplePrintMaps(
                print,
                window,
                skin,
                SkinAnchoredNoise.ofPrint(contact.skin(), window, random.derive("tones")),
                channelCount);
    Optional<AppearanceMaps> background =
        appearance
            .background()
            .map(
                distribution ->
                    distribution.sampleBackgroundMaps(
                        print.getComplement(),
                        window,
                        skin,
                        SkinAnchoredNoise.ofBackground(
                            contact.skin(), window, random.derive("surround")),
                        channelCount));
    return NetworkInput.createConditions(maps, background);
  }
}
