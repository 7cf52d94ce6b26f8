package org.synfp.encoding;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.synfp.encoding.image.FileSignature;
import org.synfp.encoding.naming.FileNames;
import org.synfp.encoding.standard.TemplateJson;
import org.synfp.encoding.support.BoundedFileReader;
import org.synfp.encoding.support.Json;

/** Decides whether a file in a directory is a print, from its content or else its extension. */
final class FormatDetector {
  /** Extensions of images that have no {@link Format}: they are read or rejected, never skipped. */
  private static final Set<String> OTHER_IMAGE_EXTENSIONS =
      Set.of(
          "avif", "cr2", "dcm", "dib", "dng", "exr", "gif", "heic", "heif", "jfif", "jls", "jpe",
          "jpf", "jph", "jpl", "jpx", "jxl", "jxr", "nef", "pam", "pbm", "pct", "pcx", "pnm", "ppm",
          "psd", "qoi", "tga", "webp");

  private static final Set<String> COMPRESSED_EXTENSIONS = Set.of("bz2", "gz", "xz", "zst");

  /** No extension, a number, or an extension that capture programs give to headerless pixels. */
  private static final Pattern DUMP_EXTENSION =
      Pattern.compile("\\d*|bin|buf|dat|data|dmp|dump|gr[ae]y|img|pix|raw\\d+|y8");

  private static final Pattern PRINT_BASE_NAME =
      Pattern.compile("(?i)\\d|finger|print|thumb(?!s|nail)|left|right|scan|capture|image|img");

  /** The length of an 8-bit image of 64x64 pixels. */
  private static final int MIN_DUMP_LENGTH = 4096;

  private static final int DUMP_SAMPLE_LENGTH = 65_536;
  private static final double MIN_NON_TEXT_FRACTION = 0.1;

  private FormatDetector() {}

  /**
   * Returns the format of {@code file}, if it appears to be a print. The minutiae record formats
   * are not distinguished by content, and PNG is returned for any image whose extension matches no
   * image format.
   */
  static Optional<Format> detect(Path file) {
    Optional<Format> extensionFormat = Format.of(file);
    if (extensionFormat.equals(Optional.of(Format.JSON))) {
      return Optional.of(file).filter(Files::isRegularFile).flatMap(FormatDetector::detectInJson);
    }
    if (extensionFormat.equals(Optional.of(Format.XYT))
        || extensionFormat.equals(Optional.of(Format.MIN))) {
      return extensionFormat;
    }
    FileSignature signature = readSignature(file);
    if (extensionFormat.equals(Optional.of(Format.RAW)) && !signature.isRecord()) {
      return extensionFormat;
    }
    return selectFormat(file, signature);
  }

  private static Optional<Format> selectFormat(Path file, FileSignature signature) {
    Optional<Format> extensionFormat = Format.of(file).filter(format -> format != Format.JSON);
    return switch (signature) {
      case MINUTIAE_RECORD ->
          extensionFormat.filter(Format::isMinutiaeRecord).or(() -> Optional.of(Format.ISO_2005));
      case IMAGE_RECORD -> Optional.of(Format.FIR);
      case TRANSACTION, XML_TRANSACTION -> Optional.of(Format.AN2);
      case OTHER_MODALITY -> Optional.empty();
      case UNKNOWN ->
          extensionFormat
              .or(() -> Optional.of(Format.PNG).filter(png -> hasPrintFileName(file)))
              .or(() -> Optional.of(Format.RAW).filter(raw -> isRawDump(file) && !isSidecar(file)));
      default -> extensionFormat.filter(f -> !f.holdsSeveral()).or(() -> Optional.of(Format.PNG));
    };
  }

  /** Returns the type of the file, or of what it encodes as Base64 or hexadecimal text. */
  static FileSignature readSignature(Path file) {
    if (!Files.isRegularFile(file)) {
      return FileSignature.UNKNOWN; // A pipe can be read only once.
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] head = in.readNBytes(FileSignature.LENGTH);
      FileSignature signature = FileSignature.detect(head);
      boolean mayBeEncoded =
          signature == FileSignature.UNKNOWN && !FileNames.getExtension(file).equals("csv");
      return mayBeEncoded ? TextEncoding.detectContent(head) : signature;
    } catch (IOException e) {
      // The caller falls back to the extension, and reading the file reports the error.
      return FileSignature.UNKNOWN;
    }
  }

  /** Whether the extension is that of a format of images or templates. */
  static boolean hasPrintExtension(Path file) {
    return Format.of(file).isPresent()
        || OTHER_IMAGE_EXTENSIONS.contains(FileNames.getExtension(file));
  }

  private static boolean hasPrintFileName(Path file) {
    Path uncompressed = file.resolveSibling(FileNames.getBaseName(file));
    return hasPrintExtension(file)
        || (COMPRESSED_EXTENSIONS.contains(FileNames.getExtension(file))
            && Format.of(uncompressed).filter(format -> format != Format.JSON).isPresent());
  }

  /** Whether a file without a format's extension has the name and content of headerless pixels. */
  static boolean isRawDump(Path file) {
    if (!DUMP_EXTENSION.matcher(FileNames.getExtension(file)).matches()
        || !hasPrintBaseName(file)
        || !Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] head = in.readNBytes(DUMP_SAMPLE_LENGTH);
      long nonTextCount =
          IntStream.range(0, head.length)
              .filter(i -> head[i] < ' ' && !Character.isWhitespace(head[i]))
              .count();
      return head.length >= MIN_DUMP_LENGTH && nonTextCount > MIN_NON_TEXT_FRACTION * head.length;
    } catch (IOException e) {
      return true; // Reading the file reports the error.
    }
  }

  private static boolean hasPrintBaseName(Path file) {
    return PRINT_BASE_NAME.matcher(FileNames.getBaseName(file)).find();
  }

  /** Whether an image has the same base name, so that {@code file} is data about that image. */
  private static boolean isSidecar(Path file) {
    return Stream.of(Format.values())
        .filter(Format::holdsImages)
        .map(format -> file.resolveSibling(FileNames.getBaseName(file) + "." + format.extension()))
        .anyMatch(Files::exists);
  }

  /** An embedded image may also be a logo, or an annotation tool's copy of the annotated image. */
  private static Optional<Format> detectInJson(Path file) {
    if (isJsonTemplate(file)) {
      return Optional.of(Format.JSON);
    }
    try {
      return EmbeddedFiles.findEncodedPrints(BoundedFileReader.readText(file)).stream()
          .map(TextEncoding::detectContent)
          .filter(type -> type.isRecord() || (hasPrintBaseName(file) && !isSidecar(file)))
          .findFirst()
          .flatMap(type -> selectFormat(file, type));
    } catch (IOException | IllegalArgumentException notJson) {
      return Optional.empty();
    }
  }

  /**
   * Directories also contain other JSON files. A malformed template must still be detected, so that
   * it is rejected.
   */
  private static boolean isJsonTemplate(Path file) {
    boolean containsMinutiaeKey = false;
    try {
      containsMinutiaeKey =
          BoundedFileReader.readText(file).contains('"' + TemplateJson.MINUTIAE_KEY + '"');
      return containsMinutiaeKey
          && Json.read(file).find(TemplateJson.MINUTIAE_KEY).filter(Json::isList).isPresent();
    } catch (IOException e) {
      return containsMinutiaeKey;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }
}
