package org.synfp.encoding.standard;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.synfp.encoding.image.ImageGeometry;
import org.synfp.encoding.image.InputLimits;
import org.synfp.encoding.image.RawPixels;

/**
 * Splits a finger image record into its views. Programs write wrong lengths and counts, so a view
 * ends where the header of the next is found, and the last view extends to the end of the file.
 */
public final class FirDecoder {
  private final ByteBuffer file;
  private final FirHeaders headers;

  private FirDecoder(byte[] bytes) {
    file = ByteBuffer.wrap(bytes);
    headers = new FirHeaders(file);
  }

  public static List<LazyPrintRecord> decode(byte[] bytes) {
    try {
      return new FirDecoder(bytes).readViews();
    } catch (BufferUnderflowException | IndexOutOfBoundsException e) {
      throw new IllegalArgumentException("the finger image record is truncated in a header", e);
    }
  }

  private List<LazyPrintRecord> readViews() {
    int statedCount = headers.getViewCount();
    InputLimits.checkRecordCount(statedCount);
    List<LazyPrintRecord> printRecords = new ArrayList<>();
    FirHeaders.ViewHeader view = headers.readView(headers.getFirstViewOffset());
    for (var next = findNextView(view, 1);
        next.isPresent();
        next = findNextView(view, printRecords.size() + 1)) {
      printRecords.add(createPrintRecord(view, next.get().offset()));
      InputLimits.checkRecordCount(printRecords.size() + 1);
      view = next.get();
    }
    printRecords.add(createPrintRecord(view, file.limit()));
    boolean isComplete =
        headers.getRecordLength() == file.limit()
            && listStatedEnds(view).anyMatch(end -> end == file.limit());
    if (printRecords.size() < statedCount && !isComplete) {
      throw new IllegalArgumentException(
          "only %s of its %s views are found: the record is truncated, or a length field is wrong"
              .formatted(printRecords.size(), statedCount));
    }
    return printRecords;
  }

  private Optional<FirHeaders.ViewHeader> findNextView(FirHeaders.ViewHeader view, int foundCount) {
    LongStream rawEnds = listRawLengths(view).map(length -> view.imageOffset() + length);
    return LongStream.concat(listStatedEnds(view), rawEnds)
        .filter(end -> end > view.imageOffset() && end < file.limit())
        .mapToObj(end -> headers.findView((int) end))
        .flatMap(Optional::stream)
        .filter(next -> foundCount < headers.getViewCount() || isConsistent(next))
        .findFirst();
  }

  /** Distinguishes a view beyond the declared count from extended data or trailing bytes. */
  private boolean isConsistent(FirHeaders.ViewHeader view) {
    long end = view.offset() + view.length();
    return view.imageLength() > 0
        && view.imageOffset() + view.imageLength() <= end
        && end <= Math.max(file.limit(), headers.getRecordLength())
        && ImageGeometry.isScannerResolution(view.image().ppiX());
  }

  /**
   * Returns the end offsets implied by the length fields of {@code view}, with and without its
   * header.
   */
  private static LongStream listStatedEnds(FirHeaders.ViewHeader view) {
    return LongStream.of(
        view.offset() + view.length(),
        view.imageOffset() + view.imageLength(),
        view.imageOffset() + view.length());
  }

  private static LongStream listRawLengths(FirHeaders.ViewHeader view) {
    return RawPixels.listLengths(view.image().width(), view.image().height(), view.image().depth());
  }

  /**
   * Compressed data has an end marker. Uncompressed data ends where the image size agrees with a
   * length field.
   */
  private LazyPrintRecord createPrintRecord(FirHeaders.ViewHeader view, int limit) {
    int start = view.imageOffset();
    long end =
        listStatedEnds(view)
            .filter(stated -> stated <= limit)
            .filter(stated -> listRawLengths(view).anyMatch(length -> start + length == stated))
            .findFirst()
            .orElse(limit);
    EmbeddedImage image = view.image().withData(file.slice(start, (int) end - start));
    return LazyPrintRecord.ofImage(view.metadata(), image::decode);
  }
}
