package org.synfp.encoding.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.synfp.api.GreyImage;

/** The boxes of the JP2 file format (ISO/IEC 15444-1, Annex I), which wrap a codestream. */
final class Jp2Boxes {
  static final String CODESTREAM = "jp2c";

  private static final int HEADER_BYTES = 8;
  private static final int GREYSCALE = 17;
  private static final int WAVELET_COMPRESSION = 7;
  private static final double METRES_PER_INCH = 0.0254;

  private final Map<String, ByteBuffer> contentByType = new HashMap<>();

  private Jp2Boxes() {}

  /** Parses the boxes up to the first codestream, which extends to the end of {@code file}. */
  static Jp2Boxes parse(byte[] file) {
    Jp2Boxes boxes = new Jp2Boxes();
    ByteBuffer in = ByteBuffer.wrap(file);
    while (boxes.find(CODESTREAM).isEmpty()) {
      int start = in.position();
      long length = Integer.toUnsignedLong(in.getInt());
      String type = new String(file, in.position(), Integer.BYTES, ISO_8859_1);
      in.getInt();
      length = length == 1 ? in.getLong() : length;
      boxes.contentByType.putIfAbsent(type, in.slice());
      boolean isSuperbox = type.equals("jp2h") || type.equals("res ");
      if (!isSuperbox && !type.equals(CODESTREAM)) {
        in.position(Math.toIntExact(start + Math.max(length, HEADER_BYTES)));
      }
    }
    return boxes;
  }

  /** Returns the file from the start of the content of the first box of {@code type}. */
  Optional<ByteBuffer> find(String type) {
    return Optional.ofNullable(contentByType.get(type));
  }

  /** Returns the capture resolution, or else the display resolution. */
  ResolutionTags getResolution() {
    return Stream.of("resc", "resd")
        .flatMap(type -> find(type).stream())
        .map(box -> new ResolutionTags(readPpi(box, 1), readPpi(box, 0)))
        .reduce(
            (capture, display) ->
                ImageGeometry.isScannerResolution(capture.ppiX()) ? capture : display)
        .orElse(ResolutionTags.NONE);
  }

  /** Axis 0 is vertical. Each axis has a fraction and a power of ten, in pixels per metre. */
  private static double readPpi(ByteBuffer box, int axis) {
    double fraction = box.getChar(4 * axis) / (double) box.getChar(4 * axis + 2);
    return fraction * StrictMath.pow(10, box.get(8 + axis)) * METRES_PER_INCH;
  }

  /** Returns the JP2 file of the codestream of {@code image}, with its resolution. */
  static byte[] wrap(byte[] codestream, GreyImage image) {
    ByteBuffer imageHeader = ByteBuffer.allocate(14).putInt(image.height()).putInt(image.width());
    imageHeader.putChar((char) 1).put((byte) (Byte.SIZE - 1)).put((byte) WAVELET_COMPRESSION);
    ByteBuffer colour = ByteBuffer.allocate(7).put((byte) 1).putInt(3, GREYSCALE);
    return concatenate(
        encodeBox("jP  ", "\r\n\u0087\n".getBytes(ISO_8859_1)),
        encodeBox("ftyp", "jp2 \0\0\0\0jp2 ".getBytes(ISO_8859_1)),
        encodeBox(
            "jp2h",
            encodeBox("ihdr", imageHeader.array()),
            encodeBox("colr", colour.array()),
            encodeBox("res ", encodeBox("resc", encodeResolution(image.ppi())))),
        encodeBox(CODESTREAM, codestream));
  }

  /** The denominators are 1, because MOSIP's decoder uses integer division. */
  private static byte[] encodeResolution(int ppi) {
    double pixelsPerMetre = ppi / METRES_PER_INCH;
    byte exponent = 0;
    for (; pixelsPerMetre > Character.MAX_VALUE; pixelsPerMetre /= 10) {
      exponent++;
    }
    char numerator = (char) Math.round(pixelsPerMetre);
    ByteBuffer box = ByteBuffer.allocate(10);
    box.putChar(numerator).putChar((char) 1).putChar(numerator).putChar((char) 1);
    return box.put(exponent).put(exponent).array();
  }

  private static byte[] encodeBox(String type, byte[]... children) {
    byte[] content = concatenate(children);
    int length = HEADER_BYTES + content.length;
    ByteBuffer box = ByteBuffer.allocate(length).putInt(length);
    return box.put(type.getBytes(ISO_8859_1)).put(content).array();
  }

  private static byte[] concatenate(byte[]... arrays) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Stream.of(arrays).forEach(out::writeBytes);
    return out.toByteArray();
  }
}
