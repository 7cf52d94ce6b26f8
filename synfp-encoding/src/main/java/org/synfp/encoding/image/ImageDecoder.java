package org.synfp.encoding.image;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import org.jnbis.api.Jnbis;
import org.synfp.api.GreyImage;
import org.synfp.encoding.codec.WsqCodec;
import org.synfp.encoding.support.MemoryErrors;

/** Reads an image file through ImageIO, JNBIS or JJ2000, upright and as 8-bit grey. */
public final class ImageDecoder {
  public static final String UNKNOWN_TYPE_MESSAGE =
      "not an image, template or container of a known format";

  private interface DecodeFunction<F, T> {
    T apply(F source, byte[] bytes) throws IOException;
  }

  private ImageDecoder() {}

  public static DecodedImage decode(byte[] bytes) {
    return dispatchByFormat(
        bytes,
        ImageDecoder::decodeWsq,
        ImageDecoder::decodeJpeg2000,
        ImageDecoder::decodeWithImageIo);
  }

  public static DecodedImage.Header readHeader(byte[] bytes) {
    return dispatchByFormat(
        bytes,
        (wsqHeader, fileBytes) ->
            new DecodedImage.Header(
                wsqHeader.width(), wsqHeader.height(), wsqHeader.ppi(), wsqHeader.ppi()),
        (decoder, fileBytes) -> decoder.readHeader(),
        (reader, fileBytes) -> readHeader(reader, fileBytes, ExifTags.read(fileBytes)));
  }

  private static <T> T dispatchByFormat(
      byte[] bytes,
      DecodeFunction<WsqCodec.Header, T> wsqFunction,
      DecodeFunction<Jpeg2000Decoder, T> jpeg2000Function,
      DecodeFunction<ImageReader, T> imageIoFunction) {
    try {
      FileSignature signature = FileSignature.detect(bytes);
      signature.checkSupported();
      if (signature == FileSignature.JPEG_2000) {
        return jpeg2000Function.apply(new Jpeg2000Decoder(bytes), bytes);
      }
      if (!WsqCodec.hasSignature(bytes)) {
        return readWithImageIo(bytes, imageIoFunction);
      }
      WsqCodec.Header header = WsqCodec.readHeader(bytes);
      InputLimits.checkImageSize(header.width(), header.height());
      return wsqFunction.apply(header, bytes);
    } catch (InvalidInputException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      // The decoders throw both exception types for malformed files.
      MemoryErrors.rethrowIfOutOfMemory(e);
      boolean hasMessage = e instanceof IOException && e.getMessage() != null;
      throw new IllegalArgumentException(
          "cannot read the image: " + (hasMessage ? e.getMessage() : "it is truncated or corrupt"),
          e);
    }
  }

  private static DecodedImage decodeWsq(WsqCodec.Header header, byte[] bytes) {
    byte[] pixels = Jnbis.wsq().decode(bytes).asBitmap().getPixels();
    return new DecodedImage(
        GreyImage.of(header.width(), header.height(), pixels), header.ppi(), header.ppi());
  }

  private static <T> T readWithImageIo(byte[] bytes, DecodeFunction<ImageReader, T> function)
      throws IOException {
    try (ImageInputStream in = ImageReaders.openStream(bytes)) {
      ImageReader reader =
          ImageReaders.find(in).orElseThrow(() -> new InvalidInputException(UNKNOWN_TYPE_MESSAGE));
      try {
        InputLimits.checkImageSize(reader.getWidth(0), reader.getHeight(0));
        return function.apply(reader, bytes);
      } finally {
        reader.dispose();
      }
    }
  }

  private static DecodedImage decodeJpeg2000(Jpeg2000Decoder decoder, byte[] bytes)
      throws IOException {
    DecodedImage.Header header = decoder.readHeader();
    GreyImage image = GreyLevels.convert(decoder.readImage(), GreyLevels.UNSPECIFIED);
    return new DecodedImage(image, header.ppiX(), header.ppiY());
  }

  private static DecodedImage decodeWithImageIo(ImageReader reader, byte[] bytes)
      throws IOException {
    if (reader.isImageTiled(0)) {
      InputLimits.checkImageSize(reader.getTileWidth(0), reader.getTileHeight(0));
    }
    // For corrupt data, the JPEG reader only emits a warning and fills the missing pixels with
    // grey.
    List<String> warnings = new ArrayList<>();
    reader.addIIOReadWarningListener((source, warning) -> warnings.add(warning));
    BufferedImage image = reader.read(0);
    for (String warning : warnings) {
      if (warning.startsWith("Truncated") || warning.contains("premature end")) {
        throw new IOException(warning);
      }
    }
    ExifTags exif = ExifTags.read(bytes);
    DecodedImage.Header header = readHeader(reader, bytes, exif);
    GreyImage stored = GreyLevels.convert(image, exif.maxSample());
    return new DecodedImage(exif.orientation().apply(stored), header.ppiX(), header.ppiY());
  }

  private static DecodedImage.Header readHeader(ImageReader reader, byte[] bytes, ExifTags exif)
      throws IOException {
    // A second page of under half the width is a thumbnail.
    if (reader.getFormatName().toLowerCase(Locale.ROOT).matches("(big)?tiff?|gif|webp")
        && reader.getNumImages(true) > 1
        && reader.getWidth(1) > reader.getWidth(0) / 2) {
      throw new InvalidInputException("has several pages; save each as a separate file");
    }
    ResolutionTags tags = ResolutionTags.of(reader, bytes, exif.resolution());
    return exif.orientation()
        .apply(
            new DecodedImage.Header(
                reader.getWidth(0), reader.getHeight(0), tags.ppiX(), tags.ppiY()));
  }
}
