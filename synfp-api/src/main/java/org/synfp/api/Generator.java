package org.synfp.api;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Renders the sensor image of a contact. Implementations are thread-safe. */
public interface Generator extends Plugin {
  /**
   * Renders an image of the size of {@code contact}. The result depends only on the two arguments.
   */
  GreyImage render(Contact contact, Chance chance);

  /**
   * Renders each of {@code contacts} with the element of {@code chances} at the same index. Each
   * image must equal that of {@link #render}, whatever else is in the list.
   */
  default List<GreyImage> renderAll(List<Contact> contacts, List<Chance> chances) {
    return IntStream.range(0, contacts.size())
        .mapToObj(i -> render(contacts.get(i), chances.get(i)))
        .toList();
  }

  /**
   * The number of contacts that {@link #renderAll} should be given at once; 1 if it gains nothing.
   */
  default int batchSize() {
    return 1;
  }

  /**
   * Whether this generator renders contacts at {@code ppi}, which {@code contact.template().ppi()}
   * then gives. Every generator must render at 500 ppi, from which synfp derives any other
   * resolution: from 475 to 525 ppi it scales the contact and passes it as one of 500 ppi, and
   * otherwise it resamples the image.
   */
  default boolean drawsAt(int ppi) {
    return ppi == GreyImage.STANDARD_PPI;
  }

  /**
   * Returns this generator configured with {@code options}, such as {@code model}, {@code encoder}
   * or {@code device}.
   *
   * @throws IllegalArgumentException if an option is unknown or invalid
   */
  default Generator with(Options options) {
    options.allowOnly(this);
    return this;
  }

  /**
   * The SHA-256 of the model that this generator runs, in hexadecimal, if it runs one. A dataset
   * records it, so that no other model can extend that dataset.
   */
  default Optional<String> modelChecksum() {
    return Optional.empty();
  }

  /**
   * Whether its images preserve the contact's minutiae, orientation field and outline. If not, its
   * impressions have no ground truth, and their datasets contain images only.
   */
  default boolean preservesGroundTruth() {
    return true;
  }

  /**
   * Whether its model was fitted to a sensor's prints without mates, so that error rates on its
   * images do not predict those on the sensor. Datasets and reports state this.
   */
  default boolean isFittedWithoutMates() {
    return false;
  }
}
