package org.synfp.core.capture.contactless;

import com.google.common.base.Suppliers;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Supplier;
import org.synfp.api.Chance;
import org.synfp.api.Contact;
import org.synfp.api.GreyImage;
import org.synfp.api.Point;
import org.synfp.core.capture.Capture;
import org.synfp.core.capture.IntensityQuantizer;
import org.synfp.core.contact.TouchProjection;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.ImageFrame;
import org.synfp.encoding.ColourImage;

/** One photo of a fingertip. It is rendered once, and then kept at three bytes a pixel. */
final class ContactlessCapture implements Capture {
  private record Rendering(ColourImage photo, GreyImage image) {}

  private final Supplier<PhotoScene> scene;
  private final Supplier<TouchProjection> projection;
  private final ImageFrame frame;
  private final Chance random;
  private final Supplier<Rendering> rendering = Suppliers.memoize(this::renderBoth);

  ContactlessCapture(
      Supplier<PhotoScene> scene,
      Supplier<TouchProjection> projection,
      ImageFrame frame,
      Chance random) {
    this.scene = scene;
    this.projection = projection;
    this.frame = frame;
    this.random = random;
  }

  @Override
  public ImageFrame getFrame() {
    return frame;
  }

  @Override
  public TouchProjection getProjection() {
    return projection.get();
  }

  @Override
  public boolean isReadable(Point feature) {
    return true;
  }

  @Override
  public DoubleBinaryOperator computeClarityMap() {
    return (x, y) -> scene.get().computeRidgeContrast(projection.get().toPad(x, y));
  }

  @Override
  public GreyImage renderImage() {
    return rendering.get().image();
  }

  @Override
  public Optional<ColourImage> renderPhoto() {
    return Optional.of(rendering.get().photo());
  }

  @Override
  public Map<String, String> getAttributes() {
    return Map.of();
  }

  private Rendering renderBoth() {
    int ppi = scene.get().ppi();
    ImageFrame photoFrame =
        ImageFrame.ofStandardSize(frame.standardWidth(), frame.standardHeight(), ppi);
    Contact contact = projection.get().createContact();
    List<FloatGrid> channels =
        new PhotoRenderer(scene.get(), projection.get(), contact, photoFrame, random.derive("look"))
            .renderChannels();
    // The pressure of an unpressed touch rises from 0 to 1 across the outline.
    float[] foreground = frame.mapNearest(contact.pressure()).toArray();
    for (int i = 0; i < foreground.length; i++) {
      foreground[i] = FloatGrid.clampToUnit(3 * foreground[i] - 0.6f);
    }
    return new Rendering(
        new ColourImage(
            IntensityQuantizer.quantizeGrid(channels.get(0), ppi),
            IntensityQuantizer.quantizeGrid(channels.get(1), ppi),
            IntensityQuantizer.quantizeGrid(channels.get(2), ppi)),
        PhotoNormalizer.normalizePhoto(channels, ppi, foreground, frame));
  }
}
