package org.synfp.eval;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterators;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.synfp.api.GreyImage;
import org.synfp.api.Template;
import org.synfp.core.Population;
import org.synfp.core.dataset.Dataset;
import org.synfp.encoding.Templates;
import org.synfp.eval.GallerySearch.Reference;
import org.synfp.eval.sample.GeneratedFinger;
import org.synfp.eval.sample.PrintHandle;
import org.synfp.eval.sample.StoredSlapFinger.SlapFiles;

/** Streams the stored references of a population as print handles. */
record GalleryReader(Population population) {
  /** Consumes a gallery's references. */
  interface Scan<T> {
    T scanGallery(Iterator<PrintHandle> references) throws IOException;
  }

  /** Passes the first capture of each finger of {@code dataset} to {@code scan}. */
  <T> T scanDataset(Dataset dataset, Scan<T> scan) throws IOException {
    dataset.checkIsOf(population);
    try (Stream<PrintHandle> references =
        population.recipe().profiles().get(0).isSlap()
            ? streamSlapFingers(dataset)
            : streamSingleFingers(dataset)) {
      return scan.scanGallery(references.iterator());
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private Stream<PrintHandle> streamSingleFingers(Dataset dataset) throws IOException {
    boolean hasImages = dataset.output().hasImages();
    return dataset
        .entries()
        .filter(entry -> entry.impression() == 1)
        .map(
            e -> new Reference(e.subject(), e.position(), hasImages ? e::image : null, e::template))
        .map(this::toGalleryHandle);
  }

  private Stream<PrintHandle> streamSlapFingers(Dataset dataset) throws IOException {
    return dataset
        .slaps()
        .filter(slap -> slap.impression() == 1)
        .flatMap(
            slap -> {
              try {
                // Searches take each subject's person from the population, and not from the key.
                return SlapFiles.of(dataset.recipe(), slap, Map.of(), dataset.output().hasImages())
                    .listRecipePrints()
                    .stream();
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
  }

  Iterator<PrintHandle> toHandles(Iterator<Reference> references) {
    return Iterators.transform(references, this::toGalleryHandle);
  }

  private PrintHandle toGalleryHandle(Reference reference) {
    return toHandle(reference, 1);
  }

  PrintHandle toHandle(Reference reference, int impression) {
    String finger = reference.subject() + "_" + reference.position().code();
    return new PrintHandle(
        finger + "_" + impression, finger, null, new ReferenceSource(reference, population));
  }

  private record ReferenceSource(Reference reference, Population population)
      implements PrintHandle.Source {
    @Override
    public Optional<Population> findPopulation() {
      return Optional.of(population);
    }

    @Override
    public Optional<GeneratedFinger> findFinger() {
      return Optional.of(
          new GeneratedFinger(population.recipe(), reference.subject(), reference.position()));
    }

    @Override
    public boolean hasImage() {
      return reference.image() != null;
    }

    @Override
    public boolean hasTemplate() {
      return true;
    }

    @Override
    public GreyImage loadNativeImage(PrintHandle.ImpressionCache fingers) throws IOException {
      return requireNonNull(reference.image()).read();
    }

    @Override
    public Template loadTemplate(PrintHandle.ImpressionCache fingers) throws IOException {
      return Templates.resample(reference.template().read(), GreyImage.STANDARD_PPI);
    }

    @Override
    public boolean isSynthetic() {
      return false; // The origin is unknown here, and search reports contain no images.
    }
  }
}
