package org.synfp.encoding.codec;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.Adler32;

/**
 * Writes a zlib stream (RFC 1950) of one Huffman block (RFC 1951).
 *
 * <p>Skin texture is noisy and does not repeat, so there is no general match search. The only
 * matches are runs of zeros, which the PNG filter produces from a blank background. The data is
 * read eight bytes at a time, in one pass that counts symbols and one that writes them.
 */
final class DeflateEncoder {
  private static final int END_OF_BLOCK = 256;
  private static final int SYMBOL_COUNT = 286;
  private static final int MAX_RUN_LENGTH = 256;

  /** Four codes of this length, plus the buffered bits, fit in one 64-bit word. */
  private static final int MAX_CODE_LENGTH = 14;

  private static final int HEADER_BYTES = 160;

  private final byte[] data;
  private final int[] codeLengths;
  private final int[] codes;
  private final byte[] out;
  private int position;
  private long bitBuffer;
  private int bufferedBitCount;

  private DeflateEncoder(byte[] data) {
    int[] counts = countSymbols(data);
    this.data = data;
    codeLengths = HuffmanCodeBuilder.computeCodeLengths(counts, MAX_CODE_LENGTH);
    codes = HuffmanCodeBuilder.computeCanonicalCodes(codeLengths);
    Arrays.setAll(codes, symbol -> Integer.reverse(codes[symbol]) >>> (32 - codeLengths[symbol]));
    long bitCount = 0;
    for (int symbol = 0; symbol < SYMBOL_COUNT; symbol++) {
      bitCount += (long) counts[symbol] * (codeLengths[symbol] + (symbol > END_OF_BLOCK ? 6 : 0));
    }
    out = new byte[HEADER_BYTES + (int) (bitCount / 8) + 2 * Long.BYTES];
  }

  static ByteBuffer compress(byte[] data) {
    DeflateEncoder encoder = new DeflateEncoder(data);
    encoder.writeHeader();
    encoder.writeData();
    Adler32 checksum = new Adler32();
    checksum.update(data);
    int end = encoder.position + (encoder.bufferedBitCount > 0 ? 1 : 0);
    return ByteBuffer.wrap(encoder.out).position(end).putInt((int) checksum.getValue()).flip();
  }

  private static int[] countSymbols(byte[] data) {
    int[] counts = new int[SYMBOL_COUNT];
    int[] oddByteCounts =
        new int[256]; // A second table avoids a data dependency between equal adjacent bytes.
    int offset = 0;
    while (offset + 8 <= data.length) {
      long word = LittleEndianLongs.get(data, offset);
      int runLength = word == 0 ? measureZeroRun(data, offset) : 0;
      if (runLength > 0) {
        counts[getRunSymbol(runLength)]++;
        offset += runLength;
        continue;
      }
      for (int shift = 0; shift < 64; shift += 16) {
        counts[(int) (word >>> shift) & 0xff]++;
        oddByteCounts[(int) (word >>> (shift + 8)) & 0xff]++;
      }
      offset += 8;
    }
    for (; offset < data.length; offset++) {
      counts[data[offset] & 0xff]++;
    }
    Arrays.setAll(counts, symbol -> counts[symbol] + (symbol < 256 ? oddByteCounts[symbol] : 0));
    counts[END_OF_BLOCK] = 1;
    return counts;
  }

  /**
   * Returns the length in bytes of the run of zero words at {@code offset}, or 0 if no zero byte
   * precedes it.
   */
  private static int measureZeroRun(byte[] data, int offset) {
    if (offset == 0 || data[offset - 1] != 0) {
      return 0;
    }
    int runLength = 0;
    while (runLength < MAX_RUN_LENGTH
        && offset + runLength + 8 <= data.length
        && LittleEndianLongs.get(data, offset + runLength) == 0) {
      runLength += 8;
    }
    return runLength;
  }

  private static int getExtraBitCount(int runLength) {
    return Math.max(0, 29 - Integer.numberOfLeadingZeros(runLength - 3));
  }

  private static int getRunSymbol(int runLength) {
    return END_OF_BLOCK
        + 1
        + 4 * getExtraBitCount(runLength)
        + ((runLength - 3) >> getExtraBitCount(runLength));
  }

  private void writeHeader() {
    writeBits(0x0178, 16); // Deflate with a 32 KB window.
    writeBits(0b101, 3); // Final block, with dynamic Huffman codes.
    writeBits(SYMBOL_COUNT - 257, 5);
    writeBits(2 - 1, 5); // Two distance codes; only distance 1 is used.
    writeBits(19 - 4, 4);
    for (int i = 0; i < 19; i++) {
      writeBits(
          i < 3 ? 0 : 4, 3); // Code lengths are written in four bits each, without repeat codes.
    }
    for (int symbol = 0; symbol < SYMBOL_COUNT + 2; symbol++) {
      writeBits(Integer.reverse(symbol < SYMBOL_COUNT ? codeLengths[symbol] : 1) >>> 28, 4);
    }
  }

  private void writeData() {
    int offset = 0;
    while (offset + 8 <= data.length) {
      long word = LittleEndianLongs.get(data, offset);
      int runLength = word == 0 ? measureZeroRun(data, offset) : 0;
      if (runLength > 0) {
        writeSymbol(getRunSymbol(runLength));
        writeBits(
            (runLength - 3) & ((1 << getExtraBitCount(runLength)) - 1),
            getExtraBitCount(runLength) + 1); // The additional bit is distance code 0.
        offset += runLength;
        continue;
      }
      writeFourLiterals((int) word);
      writeFourLiterals((int) (word >>> 32));
      offset += 8;
    }
    for (; offset < data.length; offset++) {
      writeSymbol(data[offset] & 0xff);
    }
    writeSymbol(END_OF_BLOCK);
  }

  private void writeFourLiterals(int bytes) {
    int a = bytes & 0xff;
    int b = (bytes >>> 8) & 0xff;
    int c = (bytes >>> 16) & 0xff;
    int d = bytes >>> 24;
    long firstPair = codes[a] | codes[b] << codeLengths[a];
    long secondPair = codes[c] | codes[d] << codeLengths[c];
    int firstBitCount = codeLengths[a] + codeLengths[b];
    writeBits(
        firstPair | secondPair << firstBitCount, firstBitCount + codeLengths[c] + codeLengths[d]);
  }

  private void writeSymbol(int symbol) {
    writeBits(codes[symbol], codeLengths[symbol]);
  }

  private void writeBits(long value, int bitCount) {
    long word = bitBuffer | value << bufferedBitCount;
    int totalBitCount = bufferedBitCount + bitCount;
    LittleEndianLongs.set(out, position, word);
    position += totalBitCount >>> 3;
    bitBuffer = word >>> (totalBitCount & ~7);
    bufferedBitCount = totalBitCount & 7;
  }
}
