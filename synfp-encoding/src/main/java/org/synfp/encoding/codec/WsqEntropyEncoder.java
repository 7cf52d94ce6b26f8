package org.synfp.encoding.codec;

import java.io.ByteArrayOutputStream;
import java.util.List;

/** Entropy-codes blocks of bin indices that share one Huffman table. */
final class WsqEntropyEncoder {
  private static final int MAX_SHORT_RUN_LENGTH = 100;
  private static final int POSITIVE_BYTE = 101;
  private static final int NEGATIVE_BYTE = 102;
  private static final int POSITIVE_WORD = 103;
  private static final int NEGATIVE_WORD = 104;
  private static final int RUN_BYTE = 105;
  private static final int RUN_WORD = 106;
  private static final int MIN_DIRECT_INDEX = -73;
  private static final int MAX_DIRECT_INDEX = 74;
  private static final int DIRECT_INDEX_OFFSET = 180;

  /** Never written: it reserves the all-ones code, which pads a block's last byte. */
  private static final int RESERVED_SYMBOL = 256;

  private static final int TABLE_LENGTH_COUNT = 16;
  private static final int MAX_CODE_LENGTH = 15;

  private interface SymbolSink {
    void add(int symbol, int extraValue, int extraBitCount);
  }

  private final int[] codeLengths;
  private final int[] codes;

  WsqEntropyEncoder(List<int[]> blocks) {
    int[] counts = new int[RESERVED_SYMBOL + 1];
    blocks.forEach(
        block -> emitSymbols(block, (symbol, extraValue, extraBitCount) -> counts[symbol] += 2));
    counts[1] += 2; // A blank image needs a table too.
    counts[RESERVED_SYMBOL] = 1;
    codeLengths = HuffmanCodeBuilder.computeCodeLengths(counts, MAX_CODE_LENGTH);
    codes = HuffmanCodeBuilder.computeCanonicalCodes(codeLengths);
  }

  /** Returns the number of codes of each length, followed by the symbols in code order. */
  byte[] serializeTable() {
    ByteArrayOutputStream counts = new ByteArrayOutputStream();
    ByteArrayOutputStream symbols = new ByteArrayOutputStream();
    for (int length = 1; length <= TABLE_LENGTH_COUNT; length++) {
      int previousSize = symbols.size();
      for (int symbol = 0; symbol < RESERVED_SYMBOL; symbol++) {
        if (codeLengths[symbol] == length) {
          symbols.write(symbol);
        }
      }
      counts.write(symbols.size() - previousSize);
    }
    counts.writeBytes(symbols.toByteArray());
    return counts.toByteArray();
  }

  byte[] encode(int[] block) {
    BitWriter writer = new BitWriter();
    emitSymbols(
        block,
        (symbol, extraValue, extraBitCount) -> {
          writer.writeBits(codes[symbol], codeLengths[symbol]);
          writer.writeBits(extraValue, extraBitCount);
        });
    return writer.finish();
  }

  private static void emitSymbols(int[] block, SymbolSink sink) {
    for (int offset = 0; offset < block.length; ) {
      int runLength = 0;
      while (runLength < 0xffff
          && offset + runLength < block.length
          && block[offset + runLength] == 0) {
        runLength++;
      }
      if (runLength == 0) {
        emitIndex(block[offset++], sink);
      } else if (runLength <= MAX_SHORT_RUN_LENGTH) {
        sink.add(runLength, 0, 0);
      } else {
        sink.add(runLength <= 0xff ? RUN_BYTE : RUN_WORD, runLength, runLength <= 0xff ? 8 : 16);
      }
      offset += runLength;
    }
  }

  private static void emitIndex(int index, SymbolSink sink) {
    if (index >= MIN_DIRECT_INDEX && index <= MAX_DIRECT_INDEX) {
      sink.add(DIRECT_INDEX_OFFSET + index, 0, 0);
    } else if (Math.abs(index) <= 0xff) {
      sink.add(index > 0 ? POSITIVE_BYTE : NEGATIVE_BYTE, Math.abs(index), 8);
    } else {
      sink.add(index > 0 ? POSITIVE_WORD : NEGATIVE_WORD, Math.abs(index), 16);
    }
  }

  /**
   * Writes bits, most significant first. Stuffs a zero byte after each 0xff, which would otherwise
   * begin a marker.
   */
  private static final class BitWriter {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private int bitBuffer;
    private int bufferedBitCount;

    void writeBits(int bits, int bitCount) {
      bitBuffer = bitBuffer << bitCount | bits;
      for (bufferedBitCount += bitCount; bufferedBitCount >= 8; bufferedBitCount -= 8) {
        int completedByte = bitBuffer >>> (bufferedBitCount - 8) & 0xff;
        out.write(completedByte);
        if (completedByte == 0xff) {
          out.write(0);
        }
      }
    }

    byte[] finish() {
      int padding = -bufferedBitCount & 7;
      writeBits((1 << padding) - 1, padding);
      return out.toByteArray();
    }
  }
}
