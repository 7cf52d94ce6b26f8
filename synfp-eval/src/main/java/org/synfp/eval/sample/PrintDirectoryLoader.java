package org.synfp.eval.sample;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.synfp.api.GreyImage;
import org.synfp.api.Template;
import org.synfp.core.Mark;
import org.synfp.core.Recipe;
import org.synfp.core.dataset.Dataset;
import org.synfp.core.dataset.Entry;
import org.synfp.core.dataset.SlapEntry;
import org.synfp.encoding.PrintReader;
import org.synfp.encoding.StoredPrint;
import org.synfp.eval.sample.StoredSlapFinger.SlapFiles;

/**
 * Lists the prints in a directory, with their manifest entries if it is a dataset. A dataset's slap
 * gives one print for each finger.
 */
public final class PrintDirectoryLoader {
  private final Path directory;
  private final @Nullable Dataset dataset;
  private final Map<String, Entry> entries = new HashMap<>();
  private final Map<String, SlapEntry> slaps;
  private final Map<Integer, Integer> originalsByDuplicate;
  private final @Nullable GenerationProvenance provenance;

  private PrintDirectoryLoader(Path directory) throws IOException {
    this.directory = directory;
    dataset = Dataset.isDataset(directory) ? Dataset.open(directory) : null;
    slaps = dataset == null ? Map.of() : SlapSegmentIndex.readSlaps(dataset);
    originalsByDuplicate = dataset == null ? Map.of() : dataset.duplicates();
    provenance =
        dataset == null ? null : GenerationProvenance.of(dataset.recipe(), dataset::modelChecksum);
    try (Stream<Entry> datasetEntries = dataset == null ? Stream.empty() : dataset.entries()) {
      datasetEntries.forEach(entry -> entries.put(entry.name(), entry));
    } catch (UncheckedIOException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  public static PrintSet loadMatedPrints(Path directory, PrintReader reader) throws IOException {
    PrintDirectoryLoader loader = new PrintDirectoryLoader(directory);
    List<StoredPrint> stored = reader.mated(directory);
    boolean hasDuplicateNames =
        stored.stream().map(StoredPrint::name).distinct().count() < stored.size();
    List<PrintHandle> prints = new ArrayList<>();
    Set<Path> slapFiles = new HashSet<>();
    for (StoredPrint print : stored) {
      Optional<SlapFiles> slap = loader.findSlapFiles(print);
      if (slap.isPresent()) {
        if (slapFiles.add(print.file())) {
          prints.addAll(slap.get().listRecipePrints());
        }
      } else {
        String name = hasDuplicateNames ? print.nameIn(directory) : print.name();
        prints.add(loader.createHandle(print, name, print.finger()));
      }
    }
    GenerationProvenance provenance = loader.provenance;
    return new PrintSet(
        loader.getTitle(),
        provenance == null ? prints : PrintOrder.sortPrints(prints, provenance.recipe()),
        provenance);
  }

  /** A slap that differs from its manifest stays whole, since its boxes could hide a real print. */
  public static PrintSet loadImages(Path directory, PrintReader reader) throws IOException {
    PrintDirectoryLoader loader = new PrintDirectoryLoader(directory);
    List<StoredPrint> images = reader.strict().images(directory);
    UnlistedImageValidator.validateAllListed(directory, images, loader.dataset);
    List<PrintHandle> prints = new ArrayList<>();
    for (StoredPrint image : images) {
      Optional<SlapFiles> slap = loader.findSlapFiles(image);
      String name = image.nameIn(directory);
      if (slap.isPresent() && slap.get().isIntact()) {
        for (PrintHandle finger : slap.get().listAllPrints()) {
          String fingerName = name + " (" + finger.name() + ")";
          prints.add(
              new PrintHandle(fingerName, finger.finger(), finger.pattern(), finger.source()));
        }
      } else {
        prints.add(loader.createHandle(image, name, image.isFingerKnown() ? image.finger() : ""));
      }
    }
    return PrintSet.ofAnyNames(loader.getTitle(), prints, loader.provenance);
  }

  private PrintHandle createHandle(StoredPrint stored, String name, String finger) {
    Entry entry = entries.get(stored.name());
    return new PrintHandle(
        name,
        finger,
        entry == null ? null : PrintHandle.getClassLabel(entry.pattern(), entry.position()),
        new StoredSource(
            stored,
            entry,
            provenance == null ? null : provenance.recipe(),
            entry == null
                ? null
                : GeneratedPerson.of(entry.subject(), entry.traits(), originalsByDuplicate)));
  }

  private Optional<SlapFiles> findSlapFiles(StoredPrint stored) {
    // Without an image, each view of a slap's minutiae record is listed under a name of its own.
    SlapEntry slap =
        slaps.get(
            stored.hasImage() ? stored.name() : MoreFiles.getNameWithoutExtension(stored.file()));
    if (slap == null || provenance == null) {
      return Optional.empty();
    }
    return Optional.of(
        new SlapFiles(
            provenance.recipe(),
            slap,
            GeneratedPerson.of(slap.subject(), slap.traits(), originalsByDuplicate),
            stored.file(),
            stored.hasImage() ? Optional.of(stored.withoutResampling()::image) : Optional.empty(),
            stored.hasTemplate()));
  }

  private String getTitle() {
    return Objects.toString(directory.toAbsolutePath().normalize().getFileName(), "/");
  }

  private record StoredSource(
      StoredPrint stored,
      @Nullable Entry entry,
      @Nullable Recipe recipe,
      @Nullable GeneratedPerson person)
      implements PrintHandle.Source, ResolutionValidator.FileSource {
    @Override
    public boolean hasImage() {
      return stored.hasImage();
    }

    @Override
    public boolean hasTemplate() {
      return stored.hasTemplate();
    }

    @Override
    public GreyImage loadImage(PrintHandle.ImpressionCache fingers) throws IOException {
      return stored.image();
    }

    @Override
    public GreyImage loadNativeImage(PrintHandle.ImpressionCache fingers) throws IOException {
      return stored.withoutResampling().image();
    }

    @Override
    public Template loadTemplate(PrintHandle.ImpressionCache fingers) throws IOException {
      return stored.template();
    }

    @Override
    public Optional<Mark> findMark(PrintHandle.ImpressionCache fingers) {
      return Optional.ofNullable(entry).flatMap(Entry::mark);
    }

    /** A real print that was added to a dataset, under any name, does not match its manifest. */
    @Override
    public boolean isSynthetic() throws IOException {
      return entry != null
          && !PrintHandle.isOnPhoto(entry.mark())
          && Files.exists(entry.file())
          && Files.isSameFile(stored.file(), entry.file())
          && entry.isImageIntact();
    }

    @Override
    public Optional<GeneratedCapture> findCapture() {
      return entry == null || recipe == null
          ? Optional.empty()
          : Optional.of(
              GeneratedCapture.of(recipe, entry.subject(), entry.position(), entry.impression()));
    }

    @Override
    public Optional<GeneratedFinger> findFinger() {
      return entry == null || recipe == null
          ? Optional.empty()
          : Optional.of(new GeneratedFinger(recipe, entry.subject(), entry.position()));
    }

    @Override
    public Optional<GeneratedPerson> findPerson() {
      return Optional.ofNullable(person);
    }

    @Override
    public Optional<Path> findFile() {
      return Optional.of(stored.file());
    }
  }
}
