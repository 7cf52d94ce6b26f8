package org.synfp.core.dataset;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.synfp.core.dataset.index.DerivedTable;
import org.synfp.core.dataset.index.ManifestRow;
import org.synfp.core.dataset.index.Slot;
import org.synfp.core.dataset.index.SlotGrid;
import org.synfp.core.dataset.tar.TarFileStore;
import org.synfp.encoding.ProgressListener;
import org.synfp.encoding.support.Csv;
import org.synfp.encoding.support.DatasetPaths;
import org.synfp.encoding.support.OrderedExecutor;

/**
 * One verification of a dataset: every row must match its files, every present slot must have a
 * row, the other tables must have exactly their rows, and there must be no extra files.
 */
final class DatasetVerifier {
  private static final int MAX_REPORTED_ERRORS = 100;
  private static final int ROWS_PER_TASK = 32;

  private final DatasetLayout layout;
  private final SlotGrid grid;
  private final RecipeFile recipeFile;
  private final ImpressionFileStore store;
  private final ProgressListener progress;

  /** Includes the absent slots that follow a listed one, so sorted rows give a single range. */
  private final RangeSet<Long> listedIndexes = TreeRangeSet.create();

  private final List<String> firstErrors = new ArrayList<>();
  private long errorCount;
  private long imageCount;
  private long expectedImageCount;

  DatasetVerifier(DatasetLayout layout, RecipeFile recipeFile, ProgressListener progress) {
    this.layout = layout;
    this.grid = layout.getGrid();
    this.recipeFile = recipeFile;
    this.store = new ImpressionFileStore(layout, recipeFile);
    this.progress = progress;
  }

  VerificationResult run(int threadCount) throws IOException {
    try {
      expectedImageCount = grid.countImages(0, grid.getSlotCount());
      if (layout.getOutput().hasTarFiles()) {
        checkTarLayout(threadCount);
      } else {
        checkDirectoryLayout(threadCount);
      }
    } catch (IOException e) {
      OrderedExecutor.throwIfInterrupted();
      throw e;
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    return new VerificationResult(imageCount, errorCount, firstErrors);
  }

  private void checkDirectoryLayout(int threadCount) throws IOException {
    listedIndexes.add(Range.closedOpen(0L, findPresentIndex(0)));
    checkRows(threadCount);
    checkNoRowIsMissing();
    boolean imagesValid = errorCount == 0;
    if (layout.getOutput().hasImages()) {
      checkContactSheet();
    }
    if (imagesValid) {
      new EnrolmentRecordStore(layout, recipeFile).verifyRecords(threadCount, this::reportError);
    }
    checkTables(imagesValid && grid.hasSlaps() ? List.of(layout.createSegmentTable()) : List.of());
    for (String topDirectory : store.getTopDirectories()) {
      checkNoExtraFiles(layout.getRoot().resolve(topDirectory), store::isDatasetFile);
    }
    if (layout.getOutput().hasMosipProfiles()) {
      checkNoExtraFiles(
          layout.getRoot().resolve(DatasetPaths.MOSIP_DIRECTORY), store::isDatasetFile);
    }
  }

  private record TarResult(Optional<String> error, int sampleCount) {}

  private void checkTarLayout(int threadCount) throws IOException {
    TarFileStore tarStore =
        ShardMetadata.ofUnsharded(layout.getRoot(), recipeFile).createTarStore();
    try (OrderedExecutor<TarResult> executor =
        new OrderedExecutor<>(threadCount, this::recordResult)) {
      for (TarFileStore.TarFile file : tarStore.listFiles()) {
        executor.submit(
            () -> {
              Optional<String> error = tarStore.findError(file);
              return new TarResult(error, error.isEmpty() ? tarStore.readSampleCount(file) : 0);
            });
      }
      executor.awaitCompletion();
    }
    checkTables(errorCount == 0 ? List.of(tarStore.createManifestTable()) : List.of());
    for (Path directory : tarStore.listDirectories()) {
      checkNoExtraFiles(directory, file -> tarStore.findFile(file).isPresent());
    }
  }

  private void recordResult(TarResult result) {
    result.error().ifPresent(this::reportError);
    imageCount += result.sampleCount();
    progress.report("verifying", imageCount, expectedImageCount, "");
  }

  private void checkRows(int threadCount) throws IOException {
    try (Csv.Reader manifest =
            layout
                .getManifestFormat()
                .openReader(layout.getRoot().resolve(DatasetLayout.MANIFEST_FILE));
        OrderedExecutor<List<Optional<String>>> executor =
            new OrderedExecutor<>(threadCount, this::recordResults)) {
      for (List<ManifestRow> rows = readBatch(manifest);
          !rows.isEmpty();
          rows = readBatch(manifest)) {
        List<ManifestRow> batch = rows;
        executor.submit(() -> checkFiles(batch));
      }
      executor.awaitCompletion();
    }
  }

  private List<ManifestRow> readBatch(Csv.Reader manifest) throws IOException {
    List<ManifestRow> rows = new ArrayList<>();
    while (rows.size() < ROWS_PER_TASK) {
      Optional<Csv.Row> cells = manifest.readRow();
      if (cells.isEmpty()) {
        break;
      }
      try {
        ManifestRow row = layout.getManifestFormat().parseRow(cells.get());
        long index = row.slot().index();
        if (!grid.isPresent(row.slot())) {
          throw cells
              .get()
              .createException(row.slot().name() + " is listed, but has no finger that is present");
        }
        if (listedIndexes.contains(index)) {
          throw cells.get().createException(row.slot().name() + " is listed twice");
        }
        listedIndexes.add(Range.closedOpen(index, findPresentIndex(index + 1)));
        rows.add(row);
      } catch (IOException e) {
        reportError(String.valueOf(e.getMessage()));
      }
    }
    return rows;
  }

  /**
   * Returns the index of the first present slot from {@code startIndex}, or else the slot count.
   */
  private long findPresentIndex(long startIndex) {
    return grid.streamPresentSlots(startIndex, grid.getSlotCount())
        .findFirst()
        .map(Slot::index)
        .orElse(grid.getSlotCount());
  }

  private List<Optional<String>> checkFiles(List<ManifestRow> rows) throws IOException {
    List<Optional<String>> errors = new ArrayList<>();
    for (ManifestRow row : rows) {
      errors.add(store.findError(row));
    }
    return errors;
  }

  private void recordResults(List<Optional<String>> errors) {
    errors.forEach(error -> error.ifPresent(this::reportError));
    imageCount += errors.size();
    progress.report("verifying", imageCount, expectedImageCount, "");
  }

  private void checkNoRowIsMissing() {
    Range<Long> allIndexes = Range.closedOpen(0L, grid.getSlotCount());
    for (Range<Long> missingRange : listedIndexes.complement().subRangeSet(allIndexes).asRanges()) {
      long lastIndex = missingRange.upperEndpoint() - 1;
      while (!grid.isPresent(grid.getSlot(lastIndex))) {
        lastIndex--;
      }
      String firstName = grid.getSlot(missingRange.lowerEndpoint()).name();
      String lastName = grid.getSlot(lastIndex).name();
      reportError(
          layout.getRoot().resolve(DatasetLayout.MANIFEST_FILE)
              + (firstName.equals(lastName)
                  ? " lacks " + firstName
                  : " lacks " + firstName + " to " + lastName));
    }
  }

  /**
   * Renders the contact sheet again for comparison, if the images are valid and the running release
   * wrote the dataset.
   */
  private void checkContactSheet() throws IOException {
    Path sheetFile = layout.getRoot().resolve(DatasetPaths.CONTACT_SHEET_FILE);
    if (!Files.exists(sheetFile)) {
      reportError(sheetFile + " is missing");
    } else if (errorCount == 0
        && recipeFile.isCurrentRelease()
        && !Arrays.equals(Files.readAllBytes(sheetFile), layout.renderContactSheet())) {
      reportError(sheetFile + " does not match the images");
    }
  }

  private void checkNoExtraFiles(Path topDirectory, Predicate<Path> isDatasetFile)
      throws IOException {
    if (!Files.isDirectory(topDirectory)) {
      return; // Its files were already reported as missing.
    }
    try (Stream<Path> files =
        Files.find(
            topDirectory,
            Integer.MAX_VALUE,
            (file, attributes) -> !attributes.isDirectory(),
            FileVisitOption.FOLLOW_LINKS)) {
      for (Path file : (Iterable<Path>) files::iterator) {
        OrderedExecutor.throwIfInterrupted();
        if (!OutputDirectoryValidator.isIgnoredFile(file) && !isDatasetFile.test(file)) {
          reportError(file + " is not part of the dataset");
        }
      }
    }
  }

  /**
   * Another release may sample other subjects, so its tables of them are only parsed; {@link
   * #checkRows} has compared the missing fingers with the manifest.
   */
  private void checkTables(List<DerivedTable> fileTables) throws IOException {
    List<DerivedTable> tables = new ArrayList<>();
    if (recipeFile.isCurrentRelease()) {
      tables.addAll(layout.getSubjectTables().listTables());
    } else {
      layout.getSubjectTables().readDuplicates(layout.getRoot());
    }
    tables.addAll(fileTables);
    for (DerivedTable table : tables) {
      table.verify(layout.getRoot(), layout.getRecipe().subjects(), this::reportError);
    }
  }

  private void reportError(String error) {
    if (errorCount++ < MAX_REPORTED_ERRORS) {
      firstErrors.add(error);
    }
  }
}
