package org.synfp.core.render;

import static com.google.common.base.Preconditions.checkState;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.synfp.api.Chance;
import org.synfp.api.Contact;
import org.synfp.api.Generator;
import org.synfp.api.GreyImage;
import org.synfp.api.Template;
import org.synfp.core.math.ImageFrame;

/** Renders a contact with any generator at any resolution. */
public final class ContactRenderer {
  /** The arguments of {@link #renderImage}. */
  public record Request(Generator generator, Contact contact, ImageFrame frame, Chance random) {}

  private ContactRenderer() {}

  /**
   * Renders {@code contact}, which is at 500 ppi, as the image of {@code frame}.
   *
   * <p>A generator that does not draw at the frame's resolution renders at 500 ppi. Near 500 ppi
   * the contact is scaled beforehand, since resampling the image by a factor near 1 would blur its
   * grain in periodic bands. At any other resolution the image is resampled.
   *
   * @throws IllegalStateException if the generator returns an image of another size than its input
   */
  public static GreyImage renderImage(
      Generator generator, Contact contact, ImageFrame frame, Chance random) {
    return renderImages(List.of(new Request(generator, contact, frame, random))).get(0);
  }

  /** Renders {@code requests}, which have the same generator and frame, as one batch. */
  public static List<GreyImage> renderImages(List<Request> requests) {
    ImageFrame frame = requests.get(0).frame();
    if (requests.get(0).generator().drawsAt(frame.ppi())) {
      return invokeGenerator(requests, frame::mapContact, frame.ppi());
    }
    if (frame.isNearStandard()) {
      return invokeGenerator(
          requests, contact -> declareStandardPpi(frame.mapContact(contact)), frame.ppi());
    }
    return invokeGenerator(requests, contact -> contact, GreyImage.STANDARD_PPI).stream()
        .map(frame::mapImage)
        .toList();
  }

  /**
   * Returns the generator's images of the mapped contacts, with {@code ppi} as their resolution.
   */
  private static List<GreyImage> invokeGenerator(
      List<Request> requests, UnaryOperator<Contact> mapContact, int ppi) {
    Generator generator = requests.get(0).generator();
    List<Contact> contacts = requests.stream().map(Request::contact).map(mapContact).toList();
    List<GreyImage> images =
        generator.renderAll(contacts, requests.stream().map(Request::random).toList());
    checkState(
        images.size() == contacts.size(),
        "generator '%s' rendered %s images for %s contacts",
        generator.name(),
        images.size(),
        contacts.size());
    return IntStream.range(0, images.size())
        .mapToObj(i -> validateImage(generator, images.get(i), contacts.get(i), ppi))
        .toList();
  }

  private static GreyImage validateImage(
      Generator generator, GreyImage image, Contact contact, int ppi) {
    checkState(
        image.width() == contact.width() && image.height() == contact.height(),
        "generator '%s' rendered an image of the wrong size: %s",
        generator.name(),
        image);
    return image.ppi() == ppi
        ? image
        : GreyImage.of(image.width(), image.height(), ppi, image.pixels());
  }

  private static Contact declareStandardPpi(Contact contact) {
    return new Contact(
        contact.ridges(),
        contact.skin(),
        contact.pressure(),
        contact.moisture(),
        contact.pores(),
        contact.noise(),
        Template.of(contact.width(), contact.height(), contact.template().minutiae()));
  }
}
