package org.synfp.core.dataset;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Suppliers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.synfp.core.CaptureProfile;
import org.synfp.core.dataset.index.Slot;
import org.synfp.core.dataset.index.SlotGrid;
import org.synfp.core.dataset.record.MosipProfile;
import org.synfp.core.dataset.record.RecordChecksums;
import org.synfp.core.dataset.record.RecordFile;
import org.synfp.core.dataset.record.RecordScorer;
import org.synfp.encoding.Format;
import org.synfp.encoding.support.DatasetPaths;
import org.synfp.encoding.support.Directories;
import org.synfp.encoding.support.OrderedExecutor;

/**
 * Writes and verifies the records of each enrolment: its ANSI/NIST-ITL transaction, or its MOSIP
 * profile. They are encoded from the dataset's images and templates. Thread-safe.
 */
final class EnrolmentRecordStore {
  /** Matches a file or a directory whose name is {@code <subject>_<enrolment>}. */
  private static final Pattern ENROLMENT_NAME = Pattern.compile("(\\d{1,9})_(\\d{1,4})(\\.\\w+)?");

  /** Type-9 coordinates have four digits, in units of 0.01 mm. */
  private static final double MAX_TYPE_9_INCHES = 100 / 25.4;

  private final DatasetLayout layout;
  private final SlotGrid grid;
  private final Output output;
  private final RecipeFile recipeFile;
  private final Supplier<String> recipeIdentity;
  private final Supplier<RecordScorer> scorer;

  EnrolmentRecordStore(DatasetLayout layout, RecipeFile recipeFile) {
    this.layout = layout;
    this.recipeFile = recipeFile;
    grid = layout.getGrid();
    output = layout.getOutput();
    recipeIdentity = Suppliers.memoize(() -> RecipeIdentity.of(recipeFile).computeDigest());
    scorer = Suppliers.memoize(() -> RecordScorer.find(output.scorer()));
  }

  /** Rejects a recipe whose records cannot be written, before anything is written. */
  static void validateRecipe(RecipeFile recipeFile) {
    Output output = recipeFile.output();
    RecordScorer.find(output.scorer());
    for (CaptureProfile profile : recipeFile.recipe().profiles()) {
      if (output.hasMosipProfiles() && !profile.impressionType().isLatent()) {
        MosipProfile.validateResolution(profile);
      }
      int longerSide = Math.max(profile.imageWidth(), profile.imageHeight());
      checkArgument(
          !output.hasTransactions()
              || output.truth().isEmpty()
              || longerSide < MAX_TYPE_9_INCHES * profile.ppi(),
          "an2 stores minutiae only in images under 100 mm, but profile '%s' has %sx%s pixels at"
              + " %s ppi; set the truth to none",
          profile.name(),
          profile.imageWidth(),
          profile.imageHeight(),
          profile.ppi());
    }
  }

  /** Returns the number of enrolments of each subject, or 0 if the dataset has no records. */
  int getEnrolmentCount() {
    return output.hasRecords() ? grid.getEnrolmentCount() : 0;
  }

  /**
   * Writes the records of an enrolment whose images are written. Valid records are kept, or copied
   * from a dataset in {@code sourceRoots}, since encoding them costs more than rendering.
   */
  void writeRecords(int subject, int number, List<Path> sourceRoots) throws IOException {
    RecordChecksums checksums = createChecksums(subject, number);
    if (checksums.records().isEmpty() || checksums.findError().isEmpty()) {
      return;
    }
    if (output.hasMosipProfiles()) {
      for (Path directory : createProfile(subject, number).listDirectories()) {
        Directories.deleteTemporaryFiles(Directories.createDirectory(directory));
      }
    }
    for (Path sourceRoot : sourceRoots) {
      if (checksums.copyRecordsIfValid(sourceRoot)) {
        return;
      }
    }
    for (RecordFile file : readRecordFiles(subject, number, scorer.get())) {
      file.write();
    }
    checksums.write();
  }

  /** Reports each enrolment with a missing or modified record to {@code errorHandler}. */
  void verifyRecords(int threadCount, Consumer<String> errorHandler) throws IOException {
    int subjectCount = output.hasRecords() ? layout.getRecipe().subjects() : 0;
    try (OrderedExecutor<Optional<String>> executor =
        new OrderedExecutor<>(threadCount, error -> error.ifPresent(errorHandler))) {
      for (int subject = 1; subject <= subjectCount; subject++) {
        for (int number = 1; number <= getEnrolmentCount(); number++) {
          int subjectNumber = subject;
          int enrolmentNumber = number;
          executor.submit(() -> findError(subjectNumber, enrolmentNumber));
        }
      }
      executor.awaitCompletion();
    }
  }

  private Optional<String> findError(int subject, int number) throws IOException {
    RecordChecksums checksums = createChecksums(subject, number);
    if (checksums.records().isEmpty()) {
      return Optional.empty();
    }
    if (recipeFile.isCurrentRelease() || Files.exists(checksums.file())) {
      return checksums.findError();
    }
    // Release 0.1.0 wrote no checksums of records.
    return readRecordFiles(subject, number, RecordScorer.NONE).stream()
        .filter(file -> !file.hasExpectedImages())
        .map(file -> RecordChecksums.describeError(file.path()))
        .findFirst();
  }

  /** Returns the first slot of the enrolment, if {@code file} is its record or checksum file. */
  Optional<Slot> findOwningSlot(Path file) {
    for (Path name : output.hasRecords() ? layout.getRoot().relativize(file) : List.<Path>of()) {
      Matcher matcher = ENROLMENT_NAME.matcher(name.toString());
      if (matcher.matches()) {
        int subject = Integer.parseInt(matcher.group(1));
        int number = Integer.parseInt(matcher.group(2));
        return grid.listEnrolment(subject, number).stream()
            .findFirst()
            .filter(slot -> listPossiblePaths(subject, number).contains(file));
      }
    }
    return Optional.empty();
  }

  /** As {@link #listRecordPaths} with the checksum file, but reads no segments. */
  private List<Path> listPossiblePaths(int subject, int number) {
    List<Path> paths = new ArrayList<>(List.of(getChecksumPath(subject, number)));
    if (output.hasMosipProfiles()) {
      paths.addAll(
          createProfile(subject, number)
              .listPaths(new EnrolmentReader(layout, subject, number).listPresentFingers()));
    } else {
      paths.add(getTransactionPath(subject, number));
    }
    return paths;
  }

  /** An enrolment with no print has no record. */
  private List<Path> listRecordPaths(int subject, int number) throws IOException {
    if (output.hasMosipProfiles()) {
      return createProfile(subject, number)
          .listPaths(new EnrolmentReader(layout, subject, number).readFingerPositions());
    }
    return grid.listEnrolment(subject, number).isEmpty()
        ? List.of()
        : List.of(getTransactionPath(subject, number));
  }

  private List<RecordFile> readRecordFiles(int subject, int number, RecordScorer recordScorer)
      throws IOException {
    EnrolmentReader reader = new EnrolmentReader(layout, subject, number);
    if (output.hasMosipProfiles()) {
      return createProfile(subject, number).listFiles(reader.readFingers(recordScorer));
    }
    return List.of(
        new RecordFile(
            getTransactionPath(subject, number),
            Format.AN2,
            output.compression(),
            reader.readPrints(recordScorer, recipeIdentity.get())));
  }

  private RecordChecksums createChecksums(int subject, int number) throws IOException {
    return new RecordChecksums(
        layout.getRoot(),
        getChecksumPath(subject, number),
        grid.listEnrolment(subject, number).stream().map(layout::getImagePath).toList(),
        listRecordPaths(subject, number));
  }

  private MosipProfile createProfile(int subject, int number) {
    return new MosipProfile(layout.getRoot(), subject, number, output.compression());
  }

  private Path getTransactionPath(int subject, int number) {
    return layout.getEnrolmentPath(DatasetPaths.TRANSACTIONS_DIRECTORY, subject, number, "an2");
  }

  private Path getChecksumPath(int subject, int number) {
    return layout.getEnrolmentPath(RecordChecksums.TOP_DIRECTORY, subject, number, "sha256");
  }
}
