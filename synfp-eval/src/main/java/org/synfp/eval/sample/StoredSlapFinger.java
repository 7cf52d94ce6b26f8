package org.synfp.eval.sample;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.synfp.api.GreyImage;
import org.synfp.api.Template;
import org.synfp.core.Recipe;
import org.synfp.core.dataset.SlapEntry;
import org.synfp.encoding.Templates;
import org.synfp.eval.sample.PrintHandle.ImpressionCache;

/** The upright crop of one finger of a dataset's slap. */
public record StoredSlapFinger(SlapFiles files, SlapEntry.Segment segment)
    implements PrintHandle.Source {
  /** Reads the image of a whole slap at its own resolution. */
  public interface ImageReader {
    GreyImage readImage() throws IOException;
  }

  /**
   * One slap of a dataset of {@code recipe}.
   *
   * @param file the file that {@code imageReader} reads, or else that of the minutiae
   */
  public record SlapFiles(
      Recipe recipe,
      SlapEntry entry,
      GeneratedPerson person,
      Path file,
      Optional<ImageReader> imageReader,
      boolean hasTemplate) {
    /**
     * Returns the files that {@code entry} names.
     *
     * @param originalsByDuplicate the dataset's answer key
     */
    public static SlapFiles of(
        Recipe recipe,
        SlapEntry entry,
        Map<Integer, Integer> originalsByDuplicate,
        boolean hasImages) {
      return new SlapFiles(
          recipe,
          entry,
          GeneratedPerson.of(entry.subject(), entry.traits(), originalsByDuplicate),
          entry.file(),
          hasImages ? Optional.of(entry::image) : Optional.empty(),
          true);
    }

    /** Lists the fingers that the slap shows and that the recipe lists, in ISO order. */
    public List<PrintHandle> listRecipePrints() throws IOException {
      return entry.segments().stream()
          .filter(segment -> recipe.fingers().contains(segment.position()))
          .map(this::createHandle)
          .toList();
    }

    /** Lists all fingers that the slap shows, in ISO order. */
    List<PrintHandle> listAllPrints() throws IOException {
      return entry.segments().stream().map(this::createHandle).toList();
    }

    /** A real slap that replaced the dataset's own does not match the manifest. */
    boolean isIntact() throws IOException {
      return Files.exists(entry.file())
          && Files.isSameFile(file, entry.file())
          && entry.isImageIntact();
    }

    private PrintHandle createHandle(SlapEntry.Segment segment) {
      return PrintHandle.ofSlapFinger(
          entry.subject(),
          segment.position(),
          entry.impression(),
          segment.pattern(),
          new StoredSlapFinger(this, segment));
    }
  }

  @Override
  public boolean hasImage() {
    return files.imageReader().isPresent();
  }

  @Override
  public boolean hasTemplate() {
    return files.hasTemplate();
  }

  @Override
  public GreyImage loadNativeImage(ImpressionCache cache) throws IOException {
    return segment.box().crop(cache.getSlapImage(files));
  }

  @Override
  public Template loadTemplate(ImpressionCache cache) throws IOException {
    return Templates.resample(segment.template(), GreyImage.STANDARD_PPI);
  }

  @Override
  public boolean isSynthetic() throws IOException {
    return files.isIntact();
  }

  @Override
  public Optional<GeneratedCapture> findCapture() {
    return Optional.of(GeneratedCapture.ofSlap(files.recipe(), files.entry().impression()));
  }

  @Override
  public Optional<GeneratedFinger> findFinger() {
    return Optional.of(
        new GeneratedFinger(files.recipe(), files.entry().subject(), segment.position()));
  }

  @Override
  public Optional<GeneratedPerson> findPerson() {
    return Optional.of(files.person());
  }

  @Override
  public Optional<Path> findContainingFile() {
    return Optional.of(files.file());
  }
}
