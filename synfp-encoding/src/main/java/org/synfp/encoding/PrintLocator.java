package org.synfp.encoding;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.synfp.api.GreyImage;
import org.synfp.api.Template;
import org.synfp.encoding.image.DecodedImage;
import org.synfp.encoding.image.ImageGeometry;
import org.synfp.encoding.image.InputLimits;
import org.synfp.encoding.image.LanczosResampler;
import org.synfp.encoding.naming.FileNames;
import org.synfp.encoding.standard.FingerView;
import org.synfp.encoding.standard.LazyPrintRecord;
import org.synfp.encoding.standard.PositionCodes;
import org.synfp.encoding.standard.XytCodec;

/**
 * The location of a print's image or minutiae, which it reads with the settings of {@code reader}.
 *
 * @param index the index of the print in {@code file}, or {@link #SINGLE_PRINT}
 */
record PrintLocator(PrintReader reader, Path file, int index) {

  private static final int SINGLE_PRINT = -1;

  /** The ANSI/NIST-ITL types of body photos, voice, dental, DNA, context and assurance data. */
  private static final Set<Integer> NON_PRINT_TYPES = Set.of(10, 11, 12, 18, 21, 22, 98);

  interface IoSupplier<T> {
    T get() throws IOException;
  }

  /** Locates the file's only print, or the one chosen with {@link PrintReader#withView}. */
  PrintLocator(PrintReader reader, Path file) {
    this(reader, file, SINGLE_PRINT);
  }

  /** Returns the file's prints that the reader's settings select. */
  List<LazyPrintRecord> readPrintRecords() throws IOException {
    return runWithFileContext(() -> readPrintRecords(Optional::empty, this::handleUnreadRecord));
  }

  /**
   * As {@link #readPrintRecords()}, but passes the type of each unsupported print record to {@code
   * unreadTypeListener}.
   */
  List<LazyPrintRecord> readPrintRecords(IntConsumer unreadTypeListener) throws IOException {
    IntConsumer dispatch =
        type -> {
          if (reader.settings().strict() || NON_PRINT_TYPES.contains(type)) {
            handleUnreadRecord(type);
          } else {
            unreadTypeListener.accept(type);
          }
        };
    return runWithFileContext(() -> readPrintRecords(Optional::empty, dispatch));
  }

  /** Reads the image, with the finger position that its file declares. */
  FingerView readImage() throws IOException {
    return runWithFileContext(
        () -> {
          LazyPrintRecord printRecord = selectImageRecord();
          DecodedImage decoded = printRecord.decodeImage();
          int ppiX = resolvePpi(decoded.ppiX());
          int ppiY = resolvePpi(decoded.ppiY() > 0 ? decoded.ppiY() : decoded.ppiX());
          if (reader.settings().ppi() == 0 && !ImageGeometry.isScannerResolution(decoded.ppiX())) {
            reader
                .notices()
                .emitOnce(
                    "%s and others without a scanner resolution tag are treated as 500 ppi; --ppi"
                        + " overrides this",
                    file);
          }
          GreyImage image =
              LanczosResampler.resampleImage(
                  decoded.pixels(), ppiX, ppiY, selectTargetPpi(Math.max(ppiX, ppiY)));
          return printRecord
              .metadata()
              .with(image)
              .scaleSegments((double) image.ppi() / ppiX, (double) image.ppi() / ppiY);
        });
  }

  PrintLocator updateReader(UnaryOperator<PrintReader> update) {
    return new PrintLocator(update.apply(reader), file, index);
  }

  DecodedImage.Header readHeader() throws IOException {
    return runWithFileContext(() -> selectImageRecord().readHeader());
  }

  /**
   * Reads the geometry of the image before resampling, which the coordinates of its minutiae refer
   * to.
   */
  ImageGeometry readGeometry() throws IOException {
    return runWithFileContext(
        () -> {
          DecodedImage.Header header = readHeader();
          return ImageGeometry.fromDeclared(
              header.width(),
              header.height(),
              resolvePpi(header.ppiX()),
              resolvePpi(header.ppiY()));
        });
  }

  /**
   * Reads the minutiae: one view, or one for each finger if the file is named as a slap. They take
   * the image's geometry if neither their file nor the reader specifies one.
   */
  List<FingerView> readMinutiae(IoSupplier<Optional<PrintLocator>> imageLookup) throws IOException {
    boolean isSlap =
        PositionCodes.isSlap(ConversionPlan.parsePosition(FileNames.getBaseName(file)));
    return runWithFileContext(
        () ->
            selectPrintRecords(
                    () -> readGeometry(imageLookup),
                    LazyPrintRecord::hasMinutiae,
                    "minutiae",
                    isSlap)
                .stream()
                .map(this::decodeMinutiae)
                .toList());
  }

  private FingerView decodeMinutiae(LazyPrintRecord printRecord) {
    FingerView decoded = printRecord.decodeMinutiae();
    FingerView view = printRecord.metadata().withMetadataOf(decoded);
    Template stored = decoded.requireTemplate();
    reportTemplateWarnings(stored);
    int ppi = reader.settings().ppi() > 0 ? reader.settings().ppi() : stored.ppi();
    return view.with(LanczosResampler.resampleTemplate(stored, ppi, selectTargetPpi(ppi)));
  }

  /** An empty {@code .xyt} file is valid: mindtct writes one for a blank image. */
  private void reportTemplateWarnings(Template stored) {
    if (stored.minutiae().isEmpty()) {
      reader.notices().emitOnce("%s is a template with no minutiae", file);
    }
    if (Format.of(file).equals(Optional.of(Format.XYT))
        && reader.settings().xytConvention().isEmpty()
        && XytCodec.isLikelyM1(stored)) {
      reader
          .notices()
          .emitOnce("%s has no theta above 179; if mindtct -m1 wrote it, specify --xyt m1", file);
    }
  }

  private Optional<ImageGeometry> readGeometry(IoSupplier<Optional<PrintLocator>> imageLookup) {
    try {
      Optional<PrintLocator> imageLocator = imageLookup.get();
      Optional<ImageGeometry> size = reader.settings().size();
      if (imageLocator.isEmpty()) {
        return size;
      }
      ImageGeometry imageGeometry = imageLocator.get().readGeometry();
      return Optional.of(
          size.map(s -> new ImageGeometry(s.width(), s.height(), imageGeometry.ppi()))
              .orElse(imageGeometry));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private int resolvePpi(double taggedPpi) {
    if (reader.settings().ppi() > 0) {
      return reader.settings().ppi();
    }
    if (ImageGeometry.toNominalPpi(taggedPpi) > InputLimits.MAX_PPI) {
      throw new IllegalArgumentException(
          "its tag of "
              + ImageGeometry.toNominalPpi(taggedPpi)
              + " ppi is not a scanner resolution; specify the actual one with --ppi");
    }
    return ImageGeometry.toNominalPpi(taggedPpi);
  }

  private int selectTargetPpi(int ppi) {
    if (!reader.settings().resample() || ppi == GreyImage.STANDARD_PPI) {
      return ppi;
    }
    reader.notices().emitOnce("%s is at %s ppi; it and others not at 500 are resampled", file, ppi);
    return GreyImage.STANDARD_PPI;
  }

  private LazyPrintRecord selectImageRecord() throws IOException {
    return selectPrintRecords(Optional::empty, LazyPrintRecord::hasImage, "image", false).get(0);
  }

  private List<LazyPrintRecord> selectPrintRecords(
      Supplier<Optional<ImageGeometry>> geometrySupplier,
      Predicate<LazyPrintRecord> filter,
      String contentName,
      boolean allowsSeveral)
      throws IOException {
    List<LazyPrintRecord> allRecords = readPrintRecords(geometrySupplier, this::handleUnreadRecord);
    List<LazyPrintRecord> printRecords =
        allRecords.stream()
            .skip(Math.max(0, index))
            .limit(index == SINGLE_PRINT ? allRecords.size() : 1)
            .filter(filter)
            .toList();
    boolean isOnePerFinger =
        printRecords.stream().map(LazyPrintRecord::position).distinct().count()
            == printRecords.size();
    if (printRecords.isEmpty() || (printRecords.size() > 1 && !(allowsSeveral && isOnePerFinger))) {
      throw new IllegalArgumentException(
          printRecords.isEmpty()
              ? "contains no " + contentName
              : "contains " + allRecords.size() + " prints; choose one with --view N");
    }
    return printRecords;
  }

  private List<LazyPrintRecord> readPrintRecords(
      Supplier<Optional<ImageGeometry>> geometrySupplier, IntConsumer unreadTypeListener)
      throws IOException {
    PrintReader.Settings settings = reader.settings();
    List<LazyPrintRecord> printRecords =
        PrintFileDecoder.decode(
            file,
            new PrintFileDecoder.Hints(
                settings.size(),
                geometrySupplier,
                settings.xytConvention().orElse(Format.XYT).getXytCodec(),
                settings.inferXytSize(),
                unreadTypeListener));
    if (settings.viewNumber() == 0 || printRecords.size() == 1) {
      return printRecords;
    }
    if (settings.viewNumber() > printRecords.size()) {
      throw new IllegalArgumentException(
          "contains " + printRecords.size() + " prints, so no view " + settings.viewNumber());
    }
    return List.of(printRecords.get(settings.viewNumber() - 1));
  }

  private void handleUnreadRecord(int type) {
    if (reader.settings().strict()) {
      throw new IllegalArgumentException(
          "its Type-"
              + type
              + " record may show ridges, and cannot be read; extract the prints with convert");
    }
    reader
        .notices()
        .emitOnce("the Type-" + type + " image in %s, and others of that type, are skipped", file);
  }

  private <T> T runWithFileContext(IoSupplier<T> supplier) throws IOException {
    try {
      return supplier.get();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } catch (IllegalArgumentException e) {
      throw new IOException(file + ": " + e.getMessage(), e);
    }
  }
}
