package org.synfp.core.dataset;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.collect.Streams;
import com.google.common.hash.HashFunction;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.synfp.api.GreyImage;
import org.synfp.core.CaptureProfile;
import org.synfp.core.dataset.index.CaptureRequest;
import org.synfp.core.dataset.index.EncodedFiles;
import org.synfp.core.dataset.index.ManifestRow;
import org.synfp.core.dataset.index.ManifestRow.Label;
import org.synfp.core.dataset.index.SegmentRow;
import org.synfp.core.dataset.index.Slot;
import org.synfp.core.dataset.index.SlotGrid;
import org.synfp.core.dataset.record.RecordChecksums;
import org.synfp.encoding.FingerRepresentation;
import org.synfp.encoding.support.AtomicFile;
import org.synfp.encoding.support.DatasetPaths;
import org.synfp.encoding.support.Directories;

/**
 * Writes the files of an impression or a slap, and verifies them against its manifest row.
 * Thread-safe.
 */
final class ImpressionFileStore {
  private final DatasetLayout layout;
  private final Output output;
  private final String recipeIdentity;
  private final EnrolmentRecordStore recordStore;
  private final ImpressionEncoder encoder;

  ImpressionFileStore(DatasetLayout layout, RecipeFile recipeFile) {
    this.layout = layout;
    output = recipeFile.output();
    recipeIdentity = RecipeIdentity.of(recipeFile).computeDigest();
    recordStore = new EnrolmentRecordStore(layout, recipeFile);
    encoder = new ImpressionEncoder(layout);
  }

  /** Returns the names of the top-level directories that contain per-impression files. */
  List<String> getTopDirectories() {
    List<String> directories = new ArrayList<>(List.of(DatasetPaths.IMAGES_DIRECTORY));
    output.extras().forEach(truthMap -> directories.add(truthMap.getLabel()));
    if (layout.getRecipe().profiles().stream().anyMatch(layout::hasPhotos)) {
      directories.add(DatasetPaths.PHOTOS_DIRECTORY);
    }
    if (layout.getGrid().hasSlaps()) {
      directories.add(DatasetLayout.SEGMENTS_DIRECTORY);
    }
    if (output.hasTransactions()) {
      directories.add(DatasetPaths.TRANSACTIONS_DIRECTORY);
    }
    if (output.hasRecords()) {
      directories.add(RecordChecksums.TOP_DIRECTORY);
    }
    return directories;
  }

  /** Rejects an image size that is too small for WSQ, before anything is written. */
  static void validateImageSize(DatasetLayout layout) {
    if (!layout.getOutput().hasImages() || layout.getOutput().hasMosipProfiles()) {
      return;
    }
    for (CaptureProfile profile : layout.getRecipe().profiles()) {
      int width = profile.imageWidth();
      int height = profile.imageHeight();
      FingerRepresentation blank =
          FingerRepresentation.of(
              GreyImage.of(width, height, profile.ppi(), new byte[width * height]));
      layout.getOutput().format().encode(List.of(blank), layout.getOutput().compression());
    }
  }

  void createDirectories(Slot slot) throws IOException {
    for (String topDirectory : getTopDirectories()) {
      Directories.createDirectory(layout.getDirectory(topDirectory, slot));
    }
  }

  /** Deletes the temporary files that a killed run left in the directories of {@code slot}. */
  void deleteTemporaryFiles(Slot slot) throws IOException {
    for (String topDirectory : getTopDirectories()) {
      Directories.deleteTemporaryFiles(layout.getDirectory(topDirectory, slot));
    }
  }

  /** The contents of an impression's files: those of {@link #getTruthPaths}, then the image. */
  record EncodedImpression(ManifestRow row, List<byte[]> contents) {}

  EncodedImpression renderFiles(CaptureRequest request) throws IOException {
    Slot slot = request.slot();
    EncodedFiles files = encoder.encodeFiles(request);
    List<byte[]> contents = new ArrayList<>(files.truthFiles().values());
    if (slot.isSlap()) {
      contents.add(SegmentRow.encodeFile(layout.getRelativeImagePath(slot), files.segments()));
    }
    Hasher truthHasher = createTruthHasher(slot, files.label());
    Streams.forEachPair(
        getTruthPaths(slot).stream(),
        contents.stream(),
        (file, content) ->
            truthHasher.putBytes(getHashFunction(file).hashBytes(content).asBytes()));
    contents.add(files.image());
    String checksum = Hashing.sha256().hashBytes(files.image()).toString();
    return new EncodedImpression(
        new ManifestRow(slot, files.label(), checksum, truthHasher.hash().toString()), contents);
  }

  EncodedImpression readFiles(ManifestRow row) throws IOException {
    List<byte[]> contents = new ArrayList<>();
    for (Path file : getFilePaths(row.slot())) {
      contents.add(Files.readAllBytes(file));
    }
    return new EncodedImpression(row, contents);
  }

  ManifestRow writeFiles(EncodedImpression encoded) throws IOException {
    List<Path> files = getFilePaths(encoded.row().slot());
    for (int i = 0; i < files.size(); i++) {
      AtomicFile.write(files.get(i), encoded.contents().get(i));
    }
    return encoded.row();
  }

  /** Returns an error message if a file of {@code row} is missing or modified. */
  Optional<String> findError(ManifestRow row) throws IOException {
    Path imagePath = layout.getImagePath(row.slot());
    Hasher truthHasher = createTruthHasher(row.slot(), row.label());
    try {
      if (!row.isChecksumOf(imagePath)) {
        return Optional.of(imagePath + " does not match its checksum");
      }
      for (Path file : getTruthPaths(row.slot())) {
        truthHasher.putBytes(MoreFiles.asByteSource(file).hash(getHashFunction(file)).asBytes());
      }
    } catch (NoSuchFileException e) {
      return Optional.of(e.getFile() + " is missing");
    }
    return truthHasher.hash().toString().equals(row.truthChecksum())
        ? Optional.empty()
        : Optional.of("the ground truth of " + imagePath + " has changed, in its files or its row");
  }

  /** Whether {@code file} is one of the dataset's expected files. */
  boolean isDatasetFile(Path file) {
    return findOwningSlot(file).isPresent();
  }

  /**
   * Returns the present slot to which {@code file} belongs; for a record, its enrolment's first.
   */
  Optional<Slot> findOwningSlot(Path file) {
    SlotGrid grid = layout.getGrid();
    return grid.findSlot(MoreFiles.getNameWithoutExtension(file))
        .filter(slot -> grid.isPresent(slot) && getFilePaths(slot).contains(file))
        .or(() -> recordStore.findOwningSlot(file));
  }

  /**
   * Returns the paths in write order. The image is last, so that it never exists without its ground
   * truth.
   */
  private List<Path> getFilePaths(Slot slot) {
    List<Path> files = getTruthPaths(slot);
    files.add(layout.getImagePath(slot));
    return files;
  }

  private List<Path> getTruthPaths(Slot slot) {
    List<Path> files = new ArrayList<>();
    output
        .truth()
        .forEach(
            format ->
                files.add(
                    layout.getFilePath(DatasetPaths.IMAGES_DIRECTORY, slot, format.extension())));
    output
        .extras()
        .forEach(
            truthMap ->
                files.add(layout.getFilePath(truthMap.getLabel(), slot, truthMap.getExtension())));
    if (layout.hasPhotos(layout.getGrid().getProfile(slot))) {
      files.add(layout.getFilePath(DatasetPaths.PHOTOS_DIRECTORY, slot, "png"));
    }
    if (slot.isSlap()) {
      files.add(layout.getSegmentsPath(slot));
    }
    return files;
  }

  /** An uncompressed array has 30 times an image's bytes, so its SHA-256 would be a bottleneck. */
  private static HashFunction getHashFunction(Path truthFile) {
    return MoreFiles.getFileExtension(truthFile).equals("npy") ? Hashing.crc32() : Hashing.sha256();
  }

  private Hasher createTruthHasher(Slot slot, Label label) {
    String header = recipeIdentity + " " + slot.name() + " " + label.toChecksumText();
    return Hashing.sha256().newHasher().putString(header, US_ASCII);
  }
}
