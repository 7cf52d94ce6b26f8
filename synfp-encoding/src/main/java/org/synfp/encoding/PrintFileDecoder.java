package org.synfp.encoding;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.synfp.api.GreyImage;
import org.synfp.encoding.image.DecodedImage;
import org.synfp.encoding.image.FileSignature;
import org.synfp.encoding.image.ImageDecoder;
import org.synfp.encoding.image.ImageGeometry;
import org.synfp.encoding.image.InputLimits;
import org.synfp.encoding.image.InvalidInputException;
import org.synfp.encoding.image.RawPixels;
import org.synfp.encoding.naming.FileNames;
import org.synfp.encoding.standard.An2Decoder;
import org.synfp.encoding.standard.FingerView;
import org.synfp.encoding.standard.FirDecoder;
import org.synfp.encoding.standard.FmrDecoder;
import org.synfp.encoding.standard.LazyPrintRecord;
import org.synfp.encoding.standard.MinDecoder;
import org.synfp.encoding.standard.TemplateJson;
import org.synfp.encoding.standard.XytCodec;
import org.synfp.encoding.support.BoundedFileReader;
import org.synfp.encoding.support.Json;

/**
 * Splits a file of any format into prints. The format is detected from the content, or else from
 * the extension.
 */
final class PrintFileDecoder {
  /** Camera raw files begin like TIFF, whose reader would return only their thumbnail. */
  private static final Set<String> CAMERA_RAW_EXTENSIONS = Set.of("arw", "cr2", "dng", "nef");

  /**
   * Information that some formats do not store.
   *
   * @param size the image size that the user specifies
   * @param geometrySupplier supplies the geometry of minutiae: the user's, or that of their image
   * @param xytCodec the coordinate convention of an {@code .xyt} file
   * @param inferXytSize whether an {@code .xyt} file of unknown size gets a size that encloses its
   *     minutiae
   * @param unreadTypeListener receives the type of each unsupported transaction record that may
   *     contain ridges
   */
  record Hints(
      Optional<ImageGeometry> size,
      Supplier<Optional<ImageGeometry>> geometrySupplier,
      XytCodec xytCodec,
      boolean inferXytSize,
      IntConsumer unreadTypeListener) {}

  private PrintFileDecoder() {}

  static List<LazyPrintRecord> decode(Path file, Hints hints) throws IOException {
    if (CAMERA_RAW_EXTENSIONS.contains(FileNames.getExtension(file))) {
      throw new InvalidInputException("is a camera's raw file, which is not read");
    }
    Format extensionFormat =
        Format.of(file).orElseGet(() -> FormatDetector.isRawDump(file) ? Format.RAW : Format.PNG);
    return switch (extensionFormat) {
      case XYT -> {
        String text = BoundedFileReader.readText(file);
        yield List.of(
            LazyPrintRecord.ofMinutiae(
                FingerView.EMPTY,
                () -> hints.xytCodec().decode(text, resolveXytGeometry(hints, text))));
      }
      case MIN -> {
        String text = BoundedFileReader.readText(file);
        yield List.of(
            LazyPrintRecord.ofMinutiae(
                FingerView.EMPTY, () -> MinDecoder.decode(text, resolvePpi(hints))));
      }
      case JSON -> decodeJson(file, hints);
      default ->
          decodeBinary(
              BoundedFileReader.readBytes(file, InputLimits.MAX_FILE_MB), extensionFormat, hints);
    };
  }

  private static List<LazyPrintRecord> decodeJson(Path file, Hints hints) throws IOException {
    String text = BoundedFileReader.readText(file);
    Json json = Json.read(text, file.toString());
    boolean isTemplate =
        json.isObject() && json.find(TemplateJson.MINUTIAE_KEY).filter(Json::isList).isPresent();
    List<byte[]> embedded = isTemplate ? List.of() : EmbeddedFiles.findEncodedPrints(text);
    if (embedded.size() > 1) {
      throw new InvalidInputException(
          "contains " + embedded.size() + " records as text; save each as its own file");
    }
    return embedded.isEmpty()
        ? List.of(LazyPrintRecord.ofDecoded(TemplateJson.decode(json)))
        : decodeBinary(embedded.get(0), Format.PNG, hints);
  }

  private static List<LazyPrintRecord> decodeBinary(
      byte[] content, Format extensionFormat, Hints hints) {
    if (content.length == 0) {
      throw new IllegalArgumentException("is empty");
    }
    boolean isText =
        FileSignature.detect(content) == FileSignature.UNKNOWN
            && TextEncoding.detectContent(content) != FileSignature.UNKNOWN;
    byte[] bytes = isText ? TextEncoding.decode(content) : content;
    FileSignature signature = FileSignature.detect(bytes);
    if (extensionFormat == Format.RAW && isRaw(bytes, signature, hints)) {
      return List.of(LazyPrintRecord.ofImage(FingerView.EMPTY, () -> decodeRaw(bytes, hints)));
    }
    signature.checkSupported();
    if (signature == FileSignature.UNKNOWN && extensionFormat.holdsSeveral()) {
      throw new InvalidInputException(ImageDecoder.UNKNOWN_TYPE_MESSAGE);
    }
    List<LazyPrintRecord> printRecords =
        switch (signature) {
          case IMAGE_RECORD -> FirDecoder.decode(bytes);
          case TRANSACTION -> An2Decoder.decode(bytes, hints.size(), hints.unreadTypeListener());
          case MINUTIAE_RECORD ->
              FmrDecoder.decode(bytes).stream().map(LazyPrintRecord::ofDecoded).toList();
          default -> List.of(LazyPrintRecord.ofImageFile(bytes));
        };
    if (printRecords.isEmpty()) {
      throw new IllegalArgumentException("contains no print");
    }
    return printRecords;
  }

  /**
   * Raw pixels can match an image signature by chance, so the specified size takes precedence over
   * the signature.
   */
  private static boolean isRaw(byte[] bytes, FileSignature signature, Hints hints) {
    boolean hasStatedSize =
        hints.size().stream()
            .flatMapToLong(size -> RawPixels.listLengths(size.width(), size.height(), 4))
            .anyMatch(length -> length == bytes.length);
    return signature == FileSignature.UNKNOWN || (hasStatedSize && !signature.isRecord());
  }

  private static DecodedImage decodeRaw(byte[] bytes, Hints hints) {
    ImageGeometry size =
        hints
            .size()
            .orElseThrow(
                () ->
                    new IllegalArgumentException("a raw image stores no size; specify --size WxH"));
    return new DecodedImage(RawPixels.decodeHeaderless(bytes, size.width(), size.height()), 0, 0);
  }

  private static ImageGeometry resolveXytGeometry(Hints hints, String text) {
    return hints
        .geometrySupplier()
        .get()
        .or(
            () ->
                hints.inferXytSize() ? Optional.of(XytCodec.inferGeometry(text)) : Optional.empty())
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "an .xyt file stores no size; specify --size WxH, or put its image in the same"
                        + " directory"));
  }

  private static int resolvePpi(Hints hints) {
    return hints.geometrySupplier().get().map(ImageGeometry::ppi).orElse(GreyImage.STANDARD_PPI);
  }
}
