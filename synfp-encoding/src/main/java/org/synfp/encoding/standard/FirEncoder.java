package org.synfp.encoding.standard;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.OptionalInt;
import org.synfp.api.GreyImage;
import org.synfp.encoding.image.ImageEncoder;
import org.synfp.encoding.record.Compression;
import org.synfp.encoding.record.QualityAlgorithm;

/** Writes ISO/IEC 19794-4:2011 finger image records. */
public final class FirEncoder {
  private static final byte[] SIGNATURE = "FIR\000020\000".getBytes(US_ASCII);
  static final int HEADER_BYTES = 16;
  private static final int VIEW_HEADER_BYTES = 40; // Without the quality blocks and their count.
  static final int QUALITY_BLOCK_BYTES = 5;
  static final char COMMENT_BLOCK_TYPE = 3;
  static final int BLOCK_HEADER_BYTES = 4;
  private static final byte PER_INCH = 1;
  private static final byte UNCOMPRESSED = 0;
  private static final byte WSQ = 2;
  private static final byte JPEG_2000_LOSSY = 4;
  private static final byte JPEG_2000_LOSSLESS = 5;

  private FirEncoder() {}

  public static byte[] encode(List<FingerView> views, Compression compression) {
    if (views.size() > 255) {
      throw new IllegalArgumentException("fir cannot store " + views.size() + " prints");
    }
    List<byte[]> images =
        views.stream().map(v -> EmbeddedImage.encode(v.requireImage(), compression)).toList();
    int length =
        HEADER_BYTES
            + images.stream().mapToInt(image -> image.length).sum()
            + views.stream().mapToInt(FirEncoder::computeMetadataLength).sum();
    ByteBuffer out = ByteBuffer.allocate(length).put(SIGNATURE).putInt(length);
    out.putChar((char) views.size());
    out.put((byte) 0); // No certificates.
    out.put((byte) views.stream().mapToInt(FingerView::position).distinct().count());
    for (int i = 0; i < views.size(); i++) {
      GreyImage image = views.get(i).requireImage();
      ImageEncoder.checkDimensions(image, 1, "fir");
      out.putInt(computeMetadataLength(views.get(i)) + images.get(i).length);
      // Midnight on 1 January 2000, because some readers fail on the standard's code for no date.
      out.putChar((char) 2000).put((byte) 1).put((byte) 1).put(new byte[5]);
      out.put(new byte[5]); // An unknown device.
      out.put(encodeQualityBlocks(views.get(i)));
      out.put((byte) views.get(i).position())
          .put((byte) FingerView.countPrecedingViewsOfFinger(views, i));
      char ppi = (char) image.ppi();
      out.put(PER_INCH).putChar(ppi).putChar(ppi).putChar(ppi).putChar(ppi);
      out.put((byte) 8).put(getCompressionCode(compression));
      out.put((byte) ImpressionCodes.FIR.findNearest(views.get(i).impressionType()).code());
      out.putChar((char) image.width()).putChar((char) image.height());
      out.putInt(images.get(i).length).put(images.get(i));
      out.put(encodeExtendedData(views.get(i)));
    }
    return out.array();
  }

  private static byte getCompressionCode(Compression compression) {
    return switch (compression.getContainerCodec()) {
      case NONE -> UNCOMPRESSED;
      case WSQ -> WSQ;
      case JP2 -> compression.isLossy() ? JPEG_2000_LOSSY : JPEG_2000_LOSSLESS;
    };
  }

  private static int computeMetadataLength(FingerView view) {
    return VIEW_HEADER_BYTES + encodeQualityBlocks(view).length + encodeExtendedData(view).length;
  }

  /** Returns the block count, 0 or 1, and the block. A slap's scores are those of its segments. */
  private static byte[] encodeQualityBlocks(FingerView view) {
    QualityAlgorithm algorithm = view.qualityAlgorithm();
    OptionalInt score = findScoreCode(view);
    if (score.isEmpty()) {
      return new byte[] {0};
    }
    ByteBuffer out = ByteBuffer.allocate(1 + QUALITY_BLOCK_BYTES);
    out.put((byte) 1).put((byte) score.getAsInt());
    if (!algorithm.equals(QualityAlgorithm.UNKNOWN)) { // Codes of 0 mean "unreported".
      out.putChar((char) algorithm.vendorId()).putChar((char) algorithm.productId());
    }
    return out.array();
  }

  private static OptionalInt findScoreCode(FingerView view) {
    return view.segments().isEmpty()
        ? QualityLabels.encodeScore(view.fingerQuality(), view.qualityAlgorithm())
        : view.fingerQuality();
  }

  /** Returns a comment block that names the algorithm of the quality block, or no bytes. */
  private static byte[] encodeExtendedData(FingerView view) {
    byte[] comment = QualityLabels.formatComment(view.qualityAlgorithm()).getBytes(US_ASCII);
    if (comment.length == 0 || findScoreCode(view).isEmpty()) {
      return new byte[0];
    }
    int length = BLOCK_HEADER_BYTES + comment.length;
    return ByteBuffer.allocate(length)
        .putChar(COMMENT_BLOCK_TYPE)
        .putChar((char) length)
        .put(comment)
        .array();
  }
}
