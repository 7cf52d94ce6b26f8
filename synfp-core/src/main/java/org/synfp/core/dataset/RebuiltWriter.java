package org.synfp.core.dataset;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import com.google.common.collect.Sets;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.synfp.api.Minutia;
import org.synfp.api.Template;
import org.synfp.core.GroundTruth;
import org.synfp.core.RebuiltFinger;
import org.synfp.core.RebuiltImpression;
import org.synfp.core.Recipe;
import org.synfp.core.Reconstructor;
import org.synfp.core.math.ImageFrame;
import org.synfp.core.render.RenderingMemory;
import org.synfp.core.support.DirectoryLock;
import org.synfp.encoding.Images;
import org.synfp.encoding.ProgressListener;
import org.synfp.encoding.StoredPrint;
import org.synfp.encoding.Templates;
import org.synfp.encoding.support.AtomicFile;
import org.synfp.encoding.support.Csv;
import org.synfp.encoding.support.DatasetPaths;
import org.synfp.encoding.support.Directories;
import org.synfp.encoding.support.Json;
import org.synfp.encoding.support.OrderedExecutor;

/**
 * Writes prints that are reconstructed from templates. The output directory is not a {@link
 * Dataset}, so that its images are not mistaken for synthetic ones, and its manifest states that
 * they are not anonymous. Immutable.
 */
public final class RebuiltWriter {
  private static final String NOTICE =
      "These images are not anonymous: each matches the finger that its template came from.";

  /** The content of the metadata file, and the number of threads that the heap allows. */
  private record Plan(Map<String, Object> metadata, int threadCount) {}

  private final Reconstructor reconstructor;
  private final Set<GroundTruthMap> labels;
  private final int threadCount;
  private final ProgressListener progress;

  private RebuiltWriter(
      Reconstructor reconstructor,
      Set<GroundTruthMap> labels,
      int threadCount,
      ProgressListener progress) {
    this.labels = labels;
    this.reconstructor = reconstructor;
    this.threadCount = threadCount;
    this.progress = progress;
  }

  /** Returns a writer that uses all CPUs. */
  public static RebuiltWriter of(Reconstructor reconstructor) {
    return new RebuiltWriter(
        reconstructor, Set.of(), OrderedExecutor.getDefaultThreadCount(), ProgressListener.NONE);
  }

  /** Sets the number of threads, which does not affect the output. */
  public RebuiltWriter withThreads(int threadCount) {
    return new RebuiltWriter(
        reconstructor, labels, OrderedExecutor.validateThreadCount(threadCount), progress);
  }

  /**
   * Sets the listener that receives the number of completed images, on the thread that calls {@link
   * #write}.
   */
  public RebuiltWriter withProgress(ProgressListener listener) {
    return new RebuiltWriter(reconstructor, labels, threadCount, listener);
  }

  /**
   * Sets the ground truth maps to write, each in its own directory beside {@code images}.
   *
   * @throws IllegalArgumentException if there are any, and the generator gives no ground truth
   */
  public RebuiltWriter withLabels(Set<GroundTruthMap> newLabels) {
    checkArgument(
        newLabels.isEmpty() || reconstructor.generator().preservesGroundTruth(),
        "generator '%s' gives no ground truth, so its prints cannot have labels",
        reconstructor.generator().name());
    return new RebuiltWriter(
        reconstructor, Sets.immutableEnumSet(newLabels), threadCount, progress);
  }

  /**
   * Returns the base name of an impression's files: {@code templateName} for the first, then {@code
   * <name>-2} and so on, which does not change the finger identifier parsed from the name.
   */
  static String getBaseName(String templateName, int impression) {
    return impression == 1 ? templateName : templateName + "-" + impression;
  }

  /**
   * Writes to a new or empty {@code directory}, or resumes one that was started with the same
   * templates and recipe.
   *
   * @throws IOException with {@code directory} unmodified, if it has other content, a template is a
   *     slap or cannot be reconstructed, or two file names would collide; or during the run, if a
   *     file cannot be written
   * @throws java.io.InterruptedIOException if the thread is interrupted; its interrupt flag stays
   *     set
   */
  public void write(List<StoredPrint> templates, Path directory) throws IOException {
    checkUniqueNames(templates);
    Plan plan = createPlan(templates);
    Map<String, Object> metadata = plan.metadata();
    validateDirectory(directory, metadata);
    Directories.createDirectory(directory);
    DirectoryLock lock = DirectoryLock.acquireExclusive(directory);
    try (lock) {
      validateDirectory(
          directory, metadata); // Repeated under the lock, in case of a concurrent run.
      // Written first, so that no image ever exists without the privacy notice.
      AtomicFile.write(
          directory.resolve(DatasetPaths.RECONSTRUCTION_FILE),
          Json.format(metadata).getBytes(UTF_8));
      Path imageDirectory =
          Directories.createDirectory(directory.resolve(DatasetPaths.IMAGES_DIRECTORY));
      Directories.deleteTemporaryFiles(directory);
      Directories.deleteTemporaryFiles(imageDirectory);
      for (GroundTruthMap label : labels) {
        Directories.deleteTemporaryFiles(
            Directories.createDirectory(directory.resolve(label.getLabel())));
      }
      AtomicLong completedCount = new AtomicLong();
      long imageCount = (long) templates.size() * reconstructor.recipe().impressions();
      try (var executor =
          new OrderedExecutor<Integer>(
              plan.threadCount(),
              count ->
                  progress.report(
                      "reconstructing", completedCount.addAndGet(count), imageCount, ""))) {
        for (StoredPrint template : templates) {
          executor.submit(() -> writeImpressions(template, imageDirectory));
        }
        executor.awaitCompletion();
      }
      AtomicFile.write(
          directory.resolve(DatasetLayout.MANIFEST_FILE), out -> writeManifest(templates, out));
    }
  }

  /** Rejects duplicate names, ignoring case, as most desktop file systems do. */
  private void checkUniqueNames(List<StoredPrint> templates) throws IOException {
    Map<String, StoredPrint> templatesByName = new HashMap<>();
    for (StoredPrint template : templates) {
      for (int impressionNumber = 1;
          impressionNumber <= reconstructor.recipe().impressions();
          impressionNumber++) {
        String name = getBaseName(template.name(), impressionNumber);
        StoredPrint duplicate = templatesByName.put(name.toLowerCase(Locale.ROOT), template);
        if (duplicate != null) {
          throw new IOException(
              duplicate + " and " + template + " would both be written to " + name + ".png");
        }
      }
    }
  }

  private Map<String, Object> describeSettings() {
    Recipe recipe = RecipeFile.withoutGeneratorOption("device", reconstructor.recipe());
    Map<String, Object> metadata = new LinkedHashMap<>();
    metadata.put("format", 1);
    metadata.put("anonymous", false);
    metadata.put("notice", NOTICE);
    metadata.put("release", ReleaseVersion.current());
    Map<String, Object> settings =
        RecipeJson.toMembers(RecipeFile.withoutGeneratorOption("model", recipe));
    List.of("seed", "impressions", "perturbations", "generator")
        .forEach(key -> metadata.put(key, settings.get(key)));
    metadata.put("ppi", recipe.ppi());
    if (!labels.isEmpty()) {
      metadata.put("labels", labels.stream().map(GroundTruthMap::getLabel).toList());
    }
    reconstructor
        .generator()
        .modelChecksum()
        .ifPresent(checksum -> metadata.put("model_checksum", checksum));
    return metadata;
  }

  /** Reads and validates every template. */
  private Plan createPlan(List<StoredPrint> templates) throws IOException {
    Map<String, Object> metadata = describeSettings();
    int limitedThreadCount = threadCount;
    Hasher identityHasher = Hashing.sha256().newHasher().putString(Json.format(metadata), UTF_8);
    for (StoredPrint stored : templates) {
      OrderedExecutor.throwIfInterrupted();
      if (stored.isSlapTemplate()) {
        throw new IOException(
            stored
                + ": the template is a slap, with the minutiae of several fingers, but only single"
                + " fingers can be reconstructed; write each print to its own file with convert,"
                + " and remove the slaps");
      }
      Template template = rebuildFinger(stored).template();
      ImageFrame frame =
          ImageFrame.ofStandardSize(
              template.width(), template.height(), reconstructor.recipe().ppi());
      limitedThreadCount = RenderingMemory.limitThreadCount(limitedThreadCount, Stream.of(frame));
      identityHasher
          .putString(stored.name(), UTF_8)
          .putInt(template.width())
          .putInt(template.height());
      for (Minutia m : template.minutiae()) {
        identityHasher.putDouble(m.x()).putDouble(m.y()).putDouble(m.direction());
        identityHasher.putString(m.type().name(), US_ASCII);
      }
    }
    metadata.put("identity", identityHasher.hash().toString());
    return new Plan(metadata, limitedThreadCount);
  }

  private RebuiltFinger rebuildFinger(StoredPrint stored) throws IOException {
    try {
      return reconstructor.rebuild(stored.withoutResampling().template());
    } catch (IllegalArgumentException e) {
      throw new IOException(stored + ": " + e.getMessage(), e);
    }
  }

  private static void validateDirectory(Path directory, Map<String, Object> expectedMetadata)
      throws IOException {
    if (!Files.exists(directory)) {
      return;
    }
    if (!Files.isDirectory(directory)) {
      throw new IOException(directory + " is a file, not a directory");
    }
    if (Files.exists(directory.resolve(DatasetPaths.RECONSTRUCTION_FILE))) {
      Json existingMetadata = Json.read(directory.resolve(DatasetPaths.RECONSTRUCTION_FILE));
      if (existingMetadata
          .find("identity")
          .filter(id -> id.asText().equals(expectedMetadata.get("identity")))
          .isEmpty()) {
        throw new IOException(
            directory
                + " was rebuilt from other templates or settings; specify a new or empty"
                + " directory");
      }
      return;
    }
    try (Stream<Path> files = Files.list(directory)) {
      if (!files.allMatch(
          file ->
              OutputDirectoryValidator.isIgnoredFile(file)
                  || file.endsWith(DirectoryLock.FILE_NAME))) {
        throw new IOException(directory + " holds other content; specify a new or empty directory");
      }
    }
  }

  private int writeImpressions(StoredPrint stored, Path imageDirectory) throws IOException {
    List<RebuiltImpression> impressions = rebuildFinger(stored).impressions();
    for (RebuiltImpression impression : impressions) {
      OrderedExecutor.throwIfInterrupted();
      String name = getBaseName(stored.name(), impression.number());
      Path truthPath = imageDirectory.resolve(name + ".xyt");
      Path imagePath = imageDirectory.resolve(name + ".png");
      if (reconstructor.generator().preservesGroundTruth() && !Files.exists(truthPath)) {
        AtomicFile.write(
            truthPath, Templates.xyt(impression.truth().template()).getBytes(US_ASCII));
      }
      writeLabels(impression, name, imageDirectory);
      if (!Files.exists(imagePath)) {
        Images.write(impression.image(), imagePath);
      }
    }
    return impressions.size();
  }

  private void writeLabels(RebuiltImpression impression, String name, Path imageDirectory)
      throws IOException {
    Supplier<GroundTruth> truth = Suppliers.memoize(impression::truth);
    for (GroundTruthMap label : labels) {
      Path labelPath =
          imageDirectory
              .resolveSibling(label.getLabel())
              .resolve(name + "." + label.getExtension());
      if (!Files.exists(labelPath)) {
        AtomicFile.write(labelPath, label.encodeFile(truth.get()));
      }
    }
  }

  private void writeManifest(List<StoredPrint> templates, OutputStream out) throws IOException {
    Csv.Writer csvWriter =
        Csv.createWriter(out, List.of("file", "template", "impression", "anonymous"));
    for (StoredPrint template : templates) {
      for (int impressionNumber = 1;
          impressionNumber <= reconstructor.recipe().impressions();
          impressionNumber++) {
        String file =
            DatasetPaths.IMAGES_DIRECTORY
                + "/"
                + getBaseName(template.name(), impressionNumber)
                + ".png";
        csvWriter.writeRow(file, template.name(), impressionNumber, false);
      }
    }
    csvWriter.flush();
  }
}
