package org.synfp.core.dataset;

import com.google.common.base.Suppliers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.synfp.api.GreyImage;
import org.synfp.api.Template;
import org.synfp.core.CaptureProfile;
import org.synfp.core.FingerCondition;
import org.synfp.core.FingerPosition;
import org.synfp.core.Recipe;
import org.synfp.core.dataset.index.DerivedTable;
import org.synfp.core.dataset.index.ManifestFormat;
import org.synfp.core.dataset.index.SegmentRow;
import org.synfp.core.dataset.index.Slot;
import org.synfp.core.dataset.index.SlotGrid;
import org.synfp.core.dataset.index.SubjectTables;
import org.synfp.core.dataset.index.ThumbnailSheet;
import org.synfp.encoding.FingerRepresentation;
import org.synfp.encoding.Format;
import org.synfp.encoding.PrintReader;
import org.synfp.encoding.support.AtomicFile;
import org.synfp.encoding.support.DatasetPaths;

/** Locates and reads the files of a dataset's {@linkplain SlotGrid slots}. Thread-safe. */
final class DatasetLayout {
  static final String MANIFEST_FILE = ManifestFormat.FILE_NAME;
  static final String SEGMENTS_DIRECTORY = "segments";

  private final Path root;
  private final Output output;
  private final SubjectTables subjectTables;
  private final SlotGrid grid;
  private final ManifestFormat manifestFormat;

  DatasetLayout(Path root, Recipe recipe, Output output) {
    this(root, recipe, output, new SubjectTables(recipe)::sampleMissingFingers);
  }

  private DatasetLayout(
      Path root,
      Recipe recipe,
      Output output,
      IntFunction<Map<FingerPosition, FingerCondition>> missingFingersBySubject) {
    this.root = root;
    this.output = output;
    subjectTables = new SubjectTables(recipe);
    grid = new SlotGrid(recipe, output.naming() == FileNamingScheme.FVC, missingFingersBySubject);
    // The manifest of one reference and its marks has grades in place of profile names.
    manifestFormat =
        new ManifestFormat(grid, this::getRelativeImagePath, !RecipeJson.isFlat(recipe));
  }

  /**
   * Returns a layout that reads the missing fingers from the dataset on first use, and throws an
   * {@link UncheckedIOException} if it cannot. Another release may sample other fingers.
   */
  DatasetLayout withStoredMissingFingers() {
    Supplier<Map<Integer, Map<FingerPosition, FingerCondition>>> stored =
        Suppliers.memoize(
            () -> {
              try {
                return subjectTables.readMissingFingers(root);
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
    return new DatasetLayout(
        root, getRecipe(), output, subject -> stored.get().getOrDefault(subject, Map.of()));
  }

  Path getRoot() {
    return root;
  }

  Recipe getRecipe() {
    return grid.getRecipe();
  }

  Output getOutput() {
    return output;
  }

  SlotGrid getGrid() {
    return grid;
  }

  ManifestFormat getManifestFormat() {
    return manifestFormat;
  }

  SubjectTables getSubjectTables() {
    return subjectTables;
  }

  /** Returns the CSV files beside the manifest. */
  List<DerivedTable> listTables() {
    List<DerivedTable> tables = new ArrayList<>(subjectTables.listTables());
    if (grid.hasSlaps() && !output.hasTarFiles()) {
      tables.add(createSegmentTable());
    }
    return tables;
  }

  DerivedTable createSegmentTable() {
    return SegmentRow.createTable(this::readSegmentTableRows);
  }

  private List<List<Object>> readSegmentTableRows(int subject) throws IOException {
    List<List<Object>> rows = new ArrayList<>();
    long startIndex = grid.getFirstSlot(subject).index();
    long endIndex = grid.getFirstSlot(subject + 1).index();
    for (Slot slot :
        grid.streamSlots(startIndex, endIndex)
            .filter(Slot::isSlap)
            .filter(grid::isPresent)
            .toList()) {
      readSegments(slot).forEach(row -> rows.add(row.getTableCells(getRelativeImagePath(slot))));
    }
    return rows;
  }

  /**
   * Returns the directory of {@code slot} under {@code topDirectory}, such as {@link
   * DatasetPaths#IMAGES_DIRECTORY}.
   */
  Path getDirectory(String topDirectory, Slot slot) {
    return root.resolve(grid.getDirectory(topDirectory, slot));
  }

  Path getFilePath(String topDirectory, Slot slot, String extension) {
    return root.resolve(grid.getRelativePath(topDirectory, slot, extension));
  }

  Path getImagePath(Slot slot) {
    return root.resolve(getRelativeImagePath(slot));
  }

  String getRelativeImagePath(Slot slot) {
    return grid.getRelativePath(
        DatasetPaths.IMAGES_DIRECTORY, slot, output.getImageFormat().extension());
  }

  /** Whether each image of {@code profile} is stored with the colour photo it is derived from. */
  boolean hasPhotos(CaptureProfile profile) {
    return output.hasImages() && profile.capture().name().equals(CaptureProfile.CONTACTLESS);
  }

  Path getSegmentsPath(Slot slapSlot) {
    return getFilePath(SEGMENTS_DIRECTORY, slapSlot, "csv");
  }

  /**
   * Returns the path of a file of one enrolment. Its subdirectory is that of the enrolment's first
   * slot, present or not.
   */
  Path getEnrolmentPath(String topDirectory, int subject, int enrolment, String extension) {
    Recipe recipe = getRecipe();
    int position =
        enrolment <= recipe.impressions()
            ? recipe.fingers().get(0).code()
            : recipe.slapPositions().get(0).code();
    Slot firstSlot = grid.findSlot(subject, position, enrolment).orElseThrow();
    return getDirectory(topDirectory, firstSlot)
        .resolve(subject + "_" + enrolment + "." + extension);
  }

  /** Returns {@code representation} with the position and impression type of {@code slot}. */
  FingerRepresentation addMetadata(FingerRepresentation representation, Slot slot) {
    return representation
        .withPosition(slot.position())
        .withImpressionType(grid.getProfile(slot).impressionType());
  }

  /** Returns a reader that supplies the size and resolution, which some formats do not store. */
  private PrintReader createReader(Slot slot) {
    CaptureProfile profile = grid.getProfile(slot);
    return PrintReader.standard()
        .withNotices(notice -> {})
        .withPpi(profile.ppi())
        .withoutResampling()
        .withSize(profile.imageWidth(), profile.imageHeight())
        .withXyt(output.getTemplateFormats().contains(Format.XYT_M1) ? Format.XYT_M1 : Format.XYT);
  }

  GreyImage readImage(Slot slot) throws IOException {
    if (!output.hasImages()) {
      throw new IOException(root + " was written without images");
    }
    return createReader(slot).image(getImagePath(slot));
  }

  byte[] renderContactSheet() throws IOException {
    return ThumbnailSheet.renderPng(grid, this::readImage);
  }

  /** Writes the contact sheet, unless the dataset has no images. */
  void writeContactSheet() throws IOException {
    if (output.hasImages()) {
      AtomicFile.write(root.resolve(DatasetPaths.CONTACT_SHEET_FILE), renderContactSheet());
    }
  }

  /** Throws if the generator's images may differ from their requested minutiae. */
  void checkHasGroundTruth() throws IOException {
    if (!RecipeFile.hasGroundTruth(getRecipe())) {
      throw new IOException(
          root + " has no ground truth: its images may differ from the requested minutiae");
    }
  }

  /** Reads all minutiae of {@code slot} in the most precise format available. */
  Template readTemplate(Slot slot) throws IOException {
    if (output.getTemplateFormats().isEmpty()) {
      throw new IOException(root + " was written without ground truth");
    }
    return createReader(slot)
        .template(
            getFilePath(
                DatasetPaths.IMAGES_DIRECTORY,
                slot,
                output.getTemplateFormats().get(0).extension()));
  }

  /**
   * Reads the view of the slap's segment {@code segmentIndex}, in the slap's pixels. If no format
   * of the dataset has views, returns the minutiae of all fingers.
   */
  Template readSegmentTemplate(Slot slapSlot, int segmentIndex) throws IOException {
    Optional<Format> format =
        output.getTemplateFormats().stream().filter(Format::holdsSeveral).findFirst();
    return format.isEmpty()
        ? readTemplate(slapSlot)
        : createReader(slapSlot)
            .withView(segmentIndex + 1)
            .template(
                getFilePath(DatasetPaths.IMAGES_DIRECTORY, slapSlot, format.get().extension()));
  }

  /** Reads the fingers that a slap shows, in order of position. */
  List<SegmentRow> readSegments(Slot slapSlot) throws IOException {
    return SegmentRow.readFile(getSegmentsPath(slapSlot));
  }
}
