package org.synfp.encoding.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.github.jaiimageio.jpeg2000.impl.J2KImageReader;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;

/**
 * Reads a JP2 file or a bare JPEG 2000 codestream, after checking its header against the limits.
 */
final class Jpeg2000Decoder {
  private static final String END_OF_CODESTREAM = "\u00ff\u00d9";
  private static final int SYCC = 18;
  private static final int MAX_COMPONENTS = 4;
  private static final int MAX_DEPTH = 16;
  private static final int MAX_TILES = 65_535;
  private static final int HIGH_THROUGHPUT_FLAG = 0x4000;

  // Offsets in the codestream of the fields of its SIZ segment. Each y follows its x.
  private static final int CAPABILITIES = 6;
  private static final int GRID_SIZE = 8;
  private static final int IMAGE_OFFSET = 16;
  private static final int TILE_SIZE = 24;
  private static final int COMPONENT_COUNT = 40;
  private static final int COMPONENTS = 42;

  private final byte[] file;
  private final ByteBuffer codestream;
  private final ResolutionTags resolution;
  private final boolean hasPalette;

  Jpeg2000Decoder(byte[] file) {
    this.file = file;
    if (file[0] != 0) {
      codestream = ByteBuffer.wrap(file); // A JP2 file begins with the length of a box.
      resolution = ResolutionTags.NONE;
      hasPalette = false;
    } else {
      Jp2Boxes boxes = Jp2Boxes.parse(file);
      if (boxes.find("colr").filter(box -> box.get(0) == 1 && box.getInt(3) == SYCC).isPresent()) {
        throw new InvalidInputException(
            "JPEG 2000 in the sYCC colour space is not read; save it as grey");
      }
      codestream = boxes.find(Jp2Boxes.CODESTREAM).orElseThrow();
      resolution = boxes.getResolution();
      hasPalette = boxes.find("pclr").isPresent();
    }
  }

  DecodedImage.Header readHeader() {
    long width = readUnsigned(GRID_SIZE, 0) - readUnsigned(IMAGE_OFFSET, 0);
    long height = readUnsigned(GRID_SIZE, 1) - readUnsigned(IMAGE_OFFSET, 1);
    InputLimits.checkImageSize(width, height);
    if ((width / readUnsigned(TILE_SIZE, 0)) * (height / readUnsigned(TILE_SIZE, 1)) > MAX_TILES) {
      throw new InvalidInputException("over the limit of " + MAX_TILES + " JPEG 2000 tiles");
    }
    return new DecodedImage.Header((int) width, (int) height, resolution.ppiX(), resolution.ppiY());
  }

  BufferedImage readImage() throws IOException {
    readHeader();
    checkSupported();
    // The library decodes a truncated codestream to a blurred image, with no error.
    int start = file.length - codestream.limit();
    int end = new String(file, ISO_8859_1).lastIndexOf(END_OF_CODESTREAM);
    if (end < start) {
      throw new IOException("the JPEG 2000 codestream is truncated");
    }
    // The library rejects some valid boxes, so the boxes are passed only if it must apply a
    // palette.
    byte[] input = Arrays.copyOfRange(file, hasPalette ? 0 : start, end + 2);
    ImageReader reader = new J2KImageReader(null);
    try (ImageInputStream in = ImageReaders.openStream(input)) {
      reader.setInput(in, false, true);
      return reader.read(0);
    } catch (VirtualMachineError e) {
      throw e;
    } catch (Error e) { // JJ2000 reports a corrupt packet with a plain Error.
      throw new IOException("the JPEG 2000 codestream is corrupt", e);
    } finally {
      reader.dispose();
    }
  }

  private void checkSupported() {
    if ((codestream.getChar(CAPABILITIES) & HIGH_THROUGHPUT_FLAG) != 0) {
      throw new InvalidInputException(
          "High-Throughput JPEG 2000 is not read; save it as JPEG 2000 Part 1");
    }
    int componentCount = codestream.getChar(COMPONENT_COUNT);
    if (componentCount > MAX_COMPONENTS) {
      throw new InvalidInputException(
          "JPEG 2000 with " + componentCount + " components is not read");
    }
    for (int offset = COMPONENTS; offset < COMPONENTS + 3 * componentCount; offset += 3) {
      boolean isSubsampled = codestream.get(offset + 1) != 1 || codestream.get(offset + 2) != 1;
      if (Byte.toUnsignedInt(codestream.get(offset)) >= MAX_DEPTH || isSubsampled) {
        throw new InvalidInputException(
            "JPEG 2000 with signed or subsampled components, or over 16 bits, is not read");
      }
    }
  }

  private long readUnsigned(int field, int axis) {
    return Integer.toUnsignedLong(codestream.getInt(field + axis * Integer.BYTES));
  }
}
