package org.synfp.encoding;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.slf4j.LoggerFactory;
import org.synfp.api.GreyImage;
import org.synfp.api.Template;
import org.synfp.encoding.image.ImageGeometry;
import org.synfp.encoding.image.InputLimits;
import org.synfp.encoding.naming.FileNames;
import org.synfp.encoding.naming.FingerResolver;
import org.synfp.encoding.naming.MatesTable;
import org.synfp.encoding.naming.NamePattern;
import org.synfp.encoding.naming.NamingConventions;

/**
 * Reads prints in every {@link Format}, from a file or a directory, as 8-bit grey images and
 * minutiae at 500 ppi. Invalid input causes an {@link IOException} that names the file. Immutable
 * and thread-safe.
 *
 * <pre>{@code
 * for (StoredPrint print : PrintReader.standard().images(Path.of("scans"))) {
 *   System.out.println(print.name() + " " + print.image());
 * }
 * }</pre>
 */
public final class PrintReader {
  /** A {@code ppi} or {@code viewNumber} of 0 means unset. */
  record Settings(
      int ppi,
      Optional<ImageGeometry> size,
      Optional<Format> xytConvention,
      int viewNumber,
      boolean resample,
      boolean inferXytSize,
      boolean strict) {}

  private final Settings settings;
  private final NoticeDeduplicator notices;
  private final FingerResolver fingerResolver;

  private PrintReader(
      Settings settings, NoticeDeduplicator notices, FingerResolver fingerResolver) {
    this.settings = settings;
    this.notices = notices;
    this.fingerResolver = fingerResolver;
  }

  /** Returns a reader that uses the metadata that each file declares, and logs its notices. */
  public static PrintReader standard() {
    return new PrintReader(
        new Settings(0, Optional.empty(), Optional.empty(), 0, true, false, false),
        new NoticeDeduplicator(notice -> LoggerFactory.getLogger(PrintReader.class).info(notice)),
        new NamingConventions());
  }

  /** Overrides the declared resolution of every file with {@code ppi}. */
  public PrintReader withPpi(int ppi) {
    if (ppi < 100 || ppi > InputLimits.MAX_PPI) {
      throw new IllegalArgumentException(
          "ppi must be from 100 to " + InputLimits.MAX_PPI + ", not " + ppi);
    }
    Settings s = settings;
    return withSettings(
        new Settings(
            ppi, s.size, s.xytConvention, s.viewNumber, s.resample, s.inferXytSize, s.strict));
  }

  /** Sets the size of raw images, and the image size for templates that declare none. */
  public PrintReader withSize(int width, int height) {
    InputLimits.checkImageSize(width, height);
    Optional<ImageGeometry> size =
        Optional.of(new ImageGeometry(width, height, GreyImage.STANDARD_PPI));
    Settings s = settings;
    return withSettings(
        new Settings(
            s.ppi, size, s.xytConvention, s.viewNumber, s.resample, s.inferXytSize, s.strict));
  }

  /** Reads {@code .xyt} files as {@link Format#XYT}, the default, or as {@link Format#XYT_M1}. */
  public PrintReader withXyt(Format convention) {
    if (!convention.isXyt()) {
      throw new IllegalArgumentException(convention + " is not an .xyt convention");
    }
    Settings s = settings;
    return withSettings(
        new Settings(
            s.ppi,
            s.size,
            Optional.of(convention),
            s.viewNumber,
            s.resample,
            s.inferXytSize,
            s.strict));
  }

  /** Selects only print {@code viewNumber}, counted from 1, of each file that contains several. */
  public PrintReader withView(int viewNumber) {
    if (viewNumber < 1) {
      throw new IllegalArgumentException("the view number must be at least 1, not " + viewNumber);
    }
    Settings s = settings;
    return withSettings(
        new Settings(
            s.ppi, s.size, s.xytConvention, viewNumber, s.resample, s.inferXytSize, s.strict));
  }

  /**
   * Keeps images and minutiae at their native resolution. Non-square pixels are still made square.
   */
  public PrintReader withoutResampling() {
    Settings s = settings;
    return withSettings(
        new Settings(
            s.ppi, s.size, s.xytConvention, s.viewNumber, false, s.inferXytSize, s.strict));
  }

  /**
   * Gives an {@code .xyt} file of unknown size a size that encloses its minutiae, instead of
   * rejecting it. Their relative positions are then correct, but their absolute positions in the
   * image are not.
   */
  public PrintReader withFittedFrames() {
    Settings s = settings;
    return withSettings(
        new Settings(s.ppi, s.size, s.xytConvention, s.viewNumber, s.resample, true, s.strict));
  }

  /**
   * Rejects a transaction that also contains unsupported images which may show ridges, such as
   * palms, instead of skipping those images.
   */
  public PrintReader strict() {
    Settings s = settings;
    return withSettings(
        new Settings(
            s.ppi, s.size, s.xytConvention, s.viewNumber, s.resample, s.inferXytSize, true));
  }

  /**
   * Takes each print's finger from the capturing groups of {@code regex}, which is matched against
   * its name or its relative path.
   *
   * @throws IllegalArgumentException if {@code regex} is invalid or captures no finger
   */
  public PrintReader withNamePattern(String regex) {
    return new PrintReader(settings, notices, new NamePattern(regex));
  }

  /** Takes each print's finger from a CSV file with the columns {@code file,finger}. */
  public PrintReader withMates(Path csv) {
    return new PrintReader(settings, notices, new MatesTable(csv));
  }

  /**
   * Sets the listener that receives one notice for each kind of assumption, change or skipped
   * content.
   */
  public PrintReader withNotices(Consumer<String> listener) {
    return new PrintReader(settings, new NoticeDeduplicator(listener), fingerResolver);
  }

  /** Reads the only image in {@code file}. */
  public GreyImage image(Path file) throws IOException {
    return StoredPrint.ofSingleFile(this, file).image();
  }

  /**
   * Reads the only template in {@code file}. An {@code .xyt} file takes its size from the image
   * with the same name and directory.
   */
  public Template template(Path file) throws IOException {
    return StoredPrint.ofSingleFile(this, file).template();
  }

  /**
   * Reads the minutiae of {@code image}: those in that file, or else those in the template with the
   * same name and directory.
   */
  public Template templateOf(Path image) throws IOException {
    return template(
        PrintFileScanner.findSibling(image, Format::holdsMinutiae)
            .orElseThrow(() -> new IOException(image + ": no template of its name is beside it")));
  }

  /**
   * Reads the template in {@code file}, with the geometry of {@code image} if the template declares
   * none.
   */
  public Template template(Path file, Path image) throws IOException {
    return new StoredPrint(
            FileNames.getBaseName(image),
            new PrintLocator(this, image),
            new PrintLocator(this, file),
            false)
        .template();
  }

  /**
   * Lists the prints in a file, or recursively in a directory, in natural path order (2 before 10).
   * An image and a template with the same name and directory are one print. A file that appears to
   * be a print but cannot be read, such as a HEIC image or a palm record, is listed too, and throws
   * when it is read. Hidden files and other files are skipped; in a dataset, only the {@code
   * images} directory is read.
   *
   * @throws IOException if {@code source} has no prints; a corrupt file is rejected only when its
   *     print is read
   */
  public List<StoredPrint> prints(Path source) throws IOException {
    return listMatchingPrints(source, print -> true, "images or templates");
  }

  /** As {@link #prints}, but only those that have an image. */
  public List<StoredPrint> images(Path source) throws IOException {
    return listMatchingPrints(source, StoredPrint::hasImage, "images");
  }

  /** As {@link #prints}, but only those that have minutiae. */
  public List<StoredPrint> templates(Path source) throws IOException {
    return listMatchingPrints(source, StoredPrint::hasTemplate, "templates");
  }

  /**
   * Lists prints with their fingers, in order of name, for operations that need mated pairs.
   * Fingers come from names such as {@code <finger>_<impression>} or those of a public dataset,
   * from one directory for each finger, or from {@link #withNamePattern} or {@link #withMates}. An
   * image is paired with the template of the same name in any subdirectory.
   *
   * @throws IOException if {@code source} has no prints, two have the same name and cannot be
   *     distinguished, a finger is unknown, a container is unreadable, or a template has no image
   *     where other prints have one
   */
  public List<StoredPrint> mated(Path source) throws IOException {
    List<StoredPrint> prints = PrintFileScanner.scan(this, source);
    for (StoredPrint print : prints) {
      print.checkReadable();
    }
    return MatedNameResolver.validateAndSort(
        resolveFingers(prints, source, "images or templates"), source, fingerResolver, notices);
  }

  Settings settings() {
    return settings;
  }

  NoticeDeduplicator notices() {
    return notices;
  }

  private PrintReader withSettings(Settings newSettings) {
    return new PrintReader(newSettings, notices, fingerResolver);
  }

  private List<StoredPrint> listMatchingPrints(
      Path source, Predicate<StoredPrint> filter, String contentName) throws IOException {
    List<StoredPrint> allPrints = PrintFileScanner.scan(this, source);
    List<StoredPrint> selected =
        resolveFingers(allPrints.stream().filter(filter).toList(), source, contentName);
    Set<String> names = selected.stream().map(StoredPrint::name).collect(Collectors.toSet());
    allPrints.stream()
        .filter(print -> !names.contains(print.name()))
        .findFirst()
        .ifPresent(
            print ->
                notices.emitOnce(
                    "%s and any other prints without " + contentName + " are not used", print));
    return selected;
  }

  private List<StoredPrint> resolveFingers(
      List<StoredPrint> prints, Path source, String contentName) throws IOException {
    if (prints.isEmpty()) {
      throw new IOException(source + ": contains no " + contentName + " of a known format");
    }
    List<String> fingers =
        fingerResolver.resolveFingers(
            prints.stream().map(StoredPrint::toPrintName).toList(), source);
    return IntStream.range(0, prints.size())
        .mapToObj(index -> prints.get(index).withFinger(fingers.get(index)))
        .toList();
  }
}
