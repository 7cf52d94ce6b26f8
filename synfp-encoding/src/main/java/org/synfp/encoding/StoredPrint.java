package org.synfp.encoding;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Template;
import org.synfp.encoding.naming.FileNames;
import org.synfp.encoding.naming.NamingConventions;
import org.synfp.encoding.naming.PrintName;
import org.synfp.encoding.standard.FingerView;
import org.synfp.encoding.standard.LazyPrintRecord;
import org.synfp.encoding.standard.PositionCodes;

/**
 * One print on disk, as a {@link PrintReader} lists it: an image, minutiae or both. Its files are
 * read on each call. Immutable.
 */
public final class StoredPrint {
  private static final double MAX_FINGER_WIDTH_INCHES = 1.6;

  private final String name;
  private final @Nullable PrintLocator image;
  private final @Nullable PrintLocator minutiae;

  /**
   * Whether the file was listed on its own, so that its directory may contain an unlisted image of
   * the same name.
   */
  private final boolean isListedAlone;

  /** The identifier of the finger, which is empty if it is unknown. */
  private final String finger;

  /** The error that makes it unreadable, if it was detected during listing. */
  private final @Nullable IOException failure;

  StoredPrint(
      String name,
      @Nullable PrintLocator image,
      @Nullable PrintLocator minutiae,
      boolean isListedAlone) {
    this(name, NamingConventions.removeImpression(name), image, minutiae, isListedAlone, null);
  }

  private StoredPrint(
      String name,
      String finger,
      @Nullable PrintLocator image,
      @Nullable PrintLocator minutiae,
      boolean isListedAlone,
      @Nullable IOException failure) {
    this.name = name;
    this.finger = finger;
    this.image = image;
    this.minutiae = minutiae;
    this.isListedAlone = isListedAlone;
    this.failure = failure;
  }

  /** Returns a placeholder for unreadable content, so that no command skips it silently. */
  static StoredPrint ofUnreadable(
      String name, PrintLocator locator, boolean mayHoldMinutiae, IOException cause) {
    String finger = NamingConventions.removeImpression(name);
    return new StoredPrint(name, finger, locator, mayHoldMinutiae ? locator : null, false, cause);
  }

  /**
   * Returns the only print in {@code file}. Reading throws if it lacks the requested image or
   * template.
   */
  static StoredPrint ofSingleFile(PrintReader reader, Path file) {
    PrintLocator locator = new PrintLocator(reader, file);
    return new StoredPrint(FileNames.getBaseName(file), locator, locator, true);
  }

  /**
   * The file's name without its extension. A container {@code 7.an2} gives {@code 7_<position>_1},
   * and {@code 7_3.an2}, which is interpreted as impression 3 of subject 7, gives {@code
   * 7_<position>_3}.
   */
  public String name() {
    return name;
  }

  /** The finger, as the reader identified it, or the whole name if it is unknown. */
  public String finger() {
    return isFingerKnown() ? finger : name;
  }

  /**
   * The file of the image, or else of the minutiae. All prints of a container have the same file.
   */
  public Path file() {
    return getLocator().file();
  }

  /** The file of the minutiae, if it has any. */
  public Optional<Path> templateFile() {
    return Optional.ofNullable(minutiae).map(PrintLocator::file);
  }

  /** Whether it has an image. */
  public boolean hasImage() {
    return image != null;
  }

  /** Whether it has minutiae. */
  public boolean hasTemplate() {
    return minutiae != null;
  }

  /** Reads the image. */
  public GreyImage image() throws IOException {
    checkReadable();
    return (image == null ? getLocator() : image).readImage().requireImage();
  }

  /** Reads the minutiae. Those of a slap are the union of its fingers' minutiae. */
  public Template template() throws IOException {
    return readMinutiae().requireTemplate();
  }

  /**
   * Reads whether the minutiae are those of a slap: their record declares position 13, 14 or 15, or
   * it declares none, the name has that position and the frame is wider than a rolled print.
   */
  public boolean isSlapTemplate() throws IOException {
    FingerView view = readMinutiae();
    if (view.position() != 0) {
      return PositionCodes.isSlap(view.position());
    }
    Template template = view.requireTemplate();
    return PositionCodes.isSlap(ConversionPlan.parsePosition(name))
        && template.width() > MAX_FINGER_WIDTH_INCHES * template.ppi();
  }

  /** Reads the image and the minutiae, where present, with the metadata of their records. */
  public FingerRepresentation representation() throws IOException {
    return new FingerRepresentation(readView(true, true));
  }

  /**
   * Whether its resolution comes from {@link PrintReader#withPpi} or from a dataset's recipe, and
   * not from the file's tag or the default of 500 ppi.
   */
  public boolean isPpiStated() {
    return getLocator().reader().settings().ppi() > 0;
  }

  /** Returns this print as if it had been listed by a reader with {@link PrintReader#withPpi}. */
  public StoredPrint withPpi(int ppi) {
    return updateReader(reader -> reader.withPpi(ppi));
  }

  /** Returns this print at its native resolution, as with {@link PrintReader#withoutResampling}. */
  public StoredPrint withoutResampling() {
    return updateReader(PrintReader::withoutResampling);
  }

  private StoredPrint updateReader(UnaryOperator<PrintReader> update) {
    return new StoredPrint(
        name,
        finger,
        image == null ? null : image.updateReader(update),
        minutiae == null ? null : minutiae.updateReader(update),
        isListedAlone,
        failure);
  }

  /** The file's path, and the print's name if it is not the file's. */
  @Override
  public String toString() {
    return toPrintName().toString();
  }

  /**
   * As {@link #toString}, but relative to {@code source}, the directory or file that it was listed
   * from.
   */
  public String nameIn(Path source) {
    return toPrintName().describeIn(source);
  }

  PrintName toPrintName() {
    return new PrintName(file(), name, hasImage());
  }

  /**
   * Reads the image if {@code withImage} and the minutiae if {@code withMinutiae}, where present.
   */
  FingerView readView(boolean withImage, boolean withMinutiae) throws IOException {
    checkReadable();
    FingerView view = withMinutiae && hasTemplate() ? readMinutiae() : FingerView.EMPTY;
    if (withImage && image != null) {
      FingerView imageView = image.readImage();
      view = view.with(imageView.requireImage()).withMetadataOf(imageView);
    }
    return view;
  }

  /** Whether the reader identified its finger. */
  public boolean isFingerKnown() {
    return !finger.isEmpty();
  }

  StoredPrint withFinger(String newFinger) {
    return new StoredPrint(name, newFinger, image, minutiae, isListedAlone, failure);
  }

  Optional<IOException> getFailure() {
    return Optional.ofNullable(failure);
  }

  /**
   * Throws the error that was detected during listing, if any. Code that reads only a sample of the
   * prints calls this for all of them; it opens no file.
   */
  public void checkReadable() throws IOException {
    if (failure != null) {
      throw failure;
    }
  }

  PrintLocator getLocator() {
    return image != null ? image : Objects.requireNonNull(minutiae);
  }

  StoredPrint withMinutiaeOf(StoredPrint other) {
    return new StoredPrint(name, finger, image, other.minutiae, false, failure);
  }

  Path getMinutiaeFile() {
    return Objects.requireNonNull(minutiae).file();
  }

  private FingerView readMinutiae() throws IOException {
    List<FingerView> views = readMinutiaeViews();
    FingerView first = views.get(0);
    int position = ConversionPlan.parsePosition(name);
    boolean isFingerOfSlap =
        position != first.position() && PositionCodes.includesFinger(position, first.position());
    if (views.size() == 1 && !isFingerOfSlap) {
      return first;
    }
    Template frame = first.requireTemplate();
    List<Minutia> union =
        views.stream().flatMap(view -> view.requireTemplate().minutiae().stream()).toList();
    return first
        .with(Template.of(frame.width(), frame.height(), frame.ppi(), union))
        .withPosition(position)
        .withQualityCode(-1);
  }

  /** Reads the minutiae as they are stored: a slap may have one view for each finger. */
  List<FingerView> readMinutiaeViews() throws IOException {
    checkReadable();
    PrintLocator locator = minutiae == null ? getLocator() : minutiae;
    return locator.readMinutiae(
        () -> isListedAlone ? findSiblingImage(locator) : Optional.ofNullable(image));
  }

  /** A transaction of the template's name may hold only minutiae. */
  private static Optional<PrintLocator> findSiblingImage(PrintLocator template) throws IOException {
    Optional<PrintLocator> sibling =
        PrintFileScanner.findSibling(template.file(), Format::holdsImages)
            .map(file -> new PrintLocator(template.reader(), file));
    boolean hasImage =
        sibling.isPresent()
            && sibling.get().readPrintRecords().stream().anyMatch(LazyPrintRecord::hasImage);
    return hasImage ? sibling : Optional.empty();
  }
}
