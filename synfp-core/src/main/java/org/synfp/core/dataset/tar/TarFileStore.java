package org.synfp.core.dataset.tar;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.base.Strings;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import com.google.common.hash.HashingOutputStream;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.Subject;
import org.synfp.core.dataset.index.DerivedTable;
import org.synfp.core.dataset.index.ManifestFormat;
import org.synfp.core.dataset.index.SlotGrid;
import org.synfp.core.dataset.record.RecordChecksums;
import org.synfp.encoding.ProgressListener;
import org.synfp.encoding.support.AtomicFile;
import org.synfp.encoding.support.Csv;
import org.synfp.encoding.support.DatasetPaths;
import org.synfp.encoding.support.Directories;
import org.synfp.encoding.support.OrderedExecutor;

/**
 * Writes, copies and verifies the tar files of layout {@code webdataset}. Thread-safe.
 *
 * <p>The subjects are divided into ranges of a fixed length, each with one tar file for each split,
 * so no file depends on the shard count, and only the last range on the subject count. A shard
 * writes the ranges that start at one of its subjects. Each tar file is followed by a checksum file
 * with its manifest row, which lets a later run keep it; the manifest is derived from those.
 */
public final class TarFileStore {

  private static final ImmutableList<String> COLUMNS =
      ImmutableList.of("file", "split", "first_subject", "last_subject", "samples", "checksum");
  private static final int MIN_INDEX_DIGITS = 6;
  private static final Pattern NAME_PATTERN = Pattern.compile("([a-z]+)-(\\d{6,9})\\..*");

  /** One tar file: the samples of those subjects in an inclusive range that are in a split. */
  public record TarFile(String name, String split, int firstSubject, int lastSubject) {
    String getRelativePath() {
      return DatasetPaths.TAR_DIRECTORY + "/" + name + ".tar";
    }
  }

  /** The values of a checksum file that do not follow from the recipe. */
  private record StoredRow(int lastSubject, int sampleCount, String checksum) {}

  private final Path root;
  private final SampleEncoder encoder;
  private final Recipe recipe;
  private final Map<String, Predicate<Subject>> splitsByName;
  private final int subjectsPerTar;
  private final String recipeIdentity;

  /** Creates a store. {@code splitsByName} iterates in manifest order. */
  public TarFileStore(
      Path root,
      SampleEncoder encoder,
      Map<String, Predicate<Subject>> splitsByName,
      int samplesPerTar,
      String recipeIdentity) {
    this.root = root;
    this.encoder = encoder;
    this.splitsByName = splitsByName;
    this.recipeIdentity = recipeIdentity;
    recipe = encoder.getGrid().getRecipe();
    subjectsPerTar = Math.max(1, samplesPerTar / SlotGrid.countSlotsPerSubject(recipe));
  }

  /** Returns all tar files, in manifest order. */
  public List<TarFile> listFiles() {
    return listFiles(IntStream.rangeClosed(1, recipe.subjects()));
  }

  /** Returns the tar files whose ranges start at one of {@code subjects}. */
  public List<TarFile> listFiles(IntStream subjects) {
    return subjects
        .filter(this::startsRange)
        .boxed()
        .flatMap(subject -> listFilesStartingAt(subject).stream())
        .toList();
  }

  private boolean startsRange(int subject) {
    return (subject - 1) % subjectsPerTar == 0;
  }

  private List<TarFile> listFilesStartingAt(int subject) {
    return startsRange(subject)
        ? splitsByName.keySet().stream()
            .map(split -> getFile(split, (subject - 1) / subjectsPerTar))
            .toList()
        : List.of();
  }

  private TarFile getFile(String split, int index) {
    int firstSubject = index * subjectsPerTar + 1;
    return new TarFile(
        split + "-" + Strings.padStart(Integer.toString(index), MIN_INDEX_DIGITS, '0'),
        split,
        firstSubject,
        (int) Math.min(recipe.subjects(), firstSubject - 1L + subjectsPerTar));
  }

  /** Returns the tar file whose data or checksum is at {@code path}, if the recipe includes it. */
  public Optional<TarFile> findFile(Path path) {
    Matcher matcher = NAME_PATTERN.matcher(String.valueOf(path.getFileName()));
    if (!matcher.matches()) {
      return Optional.empty();
    }
    int index = Integer.parseInt(matcher.group(2));
    return Optional.of(matcher.group(1))
        .filter(splitsByName::containsKey)
        .filter(split -> (long) index * subjectsPerTar < recipe.subjects())
        .map(split -> getFile(split, index))
        .filter(file -> path.equals(getPath(file)) || path.equals(getChecksumPath(file)));
  }

  SampleEncoder getEncoder() {
    return encoder;
  }

  public Path getPath(TarFile file) {
    return root.resolve(file.getRelativePath());
  }

  private Path getChecksumPath(TarFile file) {
    return root.resolve(RecordChecksums.TOP_DIRECTORY).resolve(file.name() + ".csv");
  }

  public List<Path> listDirectories() {
    return List.of(
        root.resolve(DatasetPaths.TAR_DIRECTORY), root.resolve(RecordChecksums.TOP_DIRECTORY));
  }

  /** Deletes the temporary files of killed runs. No other run may be writing to the dataset. */
  public void deleteTemporaryFiles() throws IOException {
    for (Path directory : listDirectories()) {
      Directories.deleteTemporaryFiles(Directories.createDirectory(directory));
    }
  }

  /** Returns {@code manifest.csv}, which has one row for each tar file. */
  public DerivedTable createManifestTable() {
    return new DerivedTable(
        ManifestFormat.FILE_NAME,
        COLUMNS,
        ImmutableSet.of("file", "split", "checksum"),
        subject -> {
          List<List<Object>> rows = new ArrayList<>();
          for (TarFile file : listFilesStartingAt(subject)) {
            rows.add(getCells(file, readRow(file)));
          }
          return rows;
        });
  }

  /** Writes those of {@code files}, which are consecutive, that are missing or invalid. */
  public void writeFiles(
      List<TarFile> files, Population population, int threadCount, ProgressListener progress)
      throws IOException {
    createDirectories();
    SampleTarWriter writer = new SampleTarWriter(encoder, threadCount, population.batchSize());
    long slotsPerSubject = SlotGrid.countSlotsPerSubject(recipe);
    for (TarFile file : files) {
      long startIndex = (files.get(0).firstSubject() - 1) * slotsPerSubject;
      long slotCount = files.get(files.size() - 1).lastSubject() * slotsPerSubject - startIndex;
      // The test file repeats the subject range of the train file, so it reports no progress.
      LongConsumer slotProgress =
          slotIndex -> {
            if (file.split().equals(files.get(0).split())) {
              progress.report("generating", slotIndex + 1 - startIndex, slotCount, "");
            }
          };
      if (findError(file).isPresent()) {
        writeFile(file, population, writer, slotProgress);
      }
      slotProgress.accept(file.lastSubject() * slotsPerSubject - 1);
    }
  }

  private void createDirectories() throws IOException {
    for (Path directory : listDirectories()) {
      Directories.createDirectory(directory);
    }
  }

  private void writeFile(
      TarFile file, Population population, SampleTarWriter writer, LongConsumer progress)
      throws IOException {
    AtomicReference<StoredRow> row = new AtomicReference<>();
    AtomicFile.write(
        getPath(file),
        out -> {
          HashingOutputStream hashingStream = new HashingOutputStream(Hashing.crc32(), out);
          long sampleCount =
              writer.writeArchive(
                  IntStream.rangeClosed(file.firstSubject(), file.lastSubject())
                      .mapToObj(population::subject)
                      .filter(splitsByName.get(file.split())),
                  Long.MAX_VALUE,
                  hashingStream,
                  progress);
          row.set(createRow(file, Math.toIntExact(sampleCount), hashingStream.hash()));
        });
    AtomicFile.write(
        getChecksumPath(file),
        out -> {
          Csv.Writer csvWriter = Csv.createWriter(out, COLUMNS);
          csvWriter.writeRow(getCells(file, Objects.requireNonNull(row.get())).toArray());
          csvWriter.flush();
        });
  }

  /**
   * Copies {@code file} from {@code source}, unless it is valid here. Returns an error message if
   * it is valid in neither store.
   */
  public Optional<String> copyFile(TarFile file, TarFileStore source) throws IOException {
    if (findError(file).isEmpty()) {
      return Optional.empty();
    }
    Optional<String> error = source.findError(file);
    if (error.isEmpty()) {
      createDirectories();
      AtomicFile.write(getPath(file), out -> Files.copy(source.getPath(file), out));
      AtomicFile.write(getChecksumPath(file), Files.readAllBytes(source.getChecksumPath(file)));
    }
    return error;
  }

  /** Returns an error message if {@code file} or its checksum file is missing or modified. */
  public Optional<String> findError(TarFile file) throws IOException {
    Path path = getPath(file);
    if (!Files.exists(path)) {
      return Optional.of(path + " is missing");
    }
    StoredRow storedRow;
    try {
      storedRow = readRow(file);
    } catch (NoSuchFileException e) {
      return Optional.of(e.getFile() + " is missing");
    } catch (IOException e) {
      OrderedExecutor.throwIfInterrupted();
      return Optional.of(String.valueOf(e.getMessage()));
    }
    HashCode crc = MoreFiles.asByteSource(path).hash(Hashing.crc32());
    return storedRow.equals(createRow(file, storedRow.sampleCount(), crc))
        ? Optional.empty()
        : Optional.of(path + " does not match its checksum");
  }

  /** Reads the number of samples in {@code file} from its checksum file. */
  public int readSampleCount(TarFile file) throws IOException {
    return readRow(file).sampleCount();
  }

  /** A tar file with labels is mostly uncompressed arrays, so its SHA-256 would be a bottleneck. */
  private StoredRow createRow(TarFile file, int sampleCount, HashCode crc) {
    String text =
        String.join(
            " ",
            recipeIdentity,
            file.name(),
            Integer.toString(file.lastSubject()),
            Integer.toString(sampleCount),
            crc.toString());
    return new StoredRow(
        file.lastSubject(), sampleCount, Hashing.sha256().hashString(text, US_ASCII).toString());
  }

  private static List<Object> getCells(TarFile file, StoredRow row) {
    return List.of(
        file.getRelativePath(),
        file.split(),
        file.firstSubject(),
        row.lastSubject(),
        row.sampleCount(),
        row.checksum());
  }

  private StoredRow readRow(TarFile file) throws IOException {
    Path path = getChecksumPath(file);
    try (Csv.Reader reader = Csv.openReader(path, COLUMNS)) {
      Csv.Row cells = reader.readRow().orElseThrow(() -> new IOException(path + " has no row"));
      return new StoredRow(
          cells.getInt("last_subject"), cells.getInt("samples"), cells.getText("checksum"));
    }
  }

  /** Returns the last subject of the existing tar files, or 0 if there is none. */
  public int findLastSubject() throws IOException {
    int lastSubject = 0;
    for (TarFile file : listExistingFiles()) {
      lastSubject =
          Math.max(
              lastSubject,
              Files.exists(getChecksumPath(file))
                  ? readRow(file).lastSubject()
                  : file.firstSubject());
    }
    return lastSubject;
  }

  List<TarFile> listExistingFiles() throws IOException {
    Path directory = root.resolve(DatasetPaths.TAR_DIRECTORY);
    if (!Files.isDirectory(directory)) {
      return List.of();
    }
    try (Stream<Path> paths = Files.list(directory)) {
      return paths.flatMap(path -> findFile(path).stream()).toList();
    }
  }
}
