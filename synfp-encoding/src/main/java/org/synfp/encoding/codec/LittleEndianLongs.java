package org.synfp.encoding.codec;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Reads and writes eight bytes of an array as one little-endian {@code long}. */
final class LittleEndianLongs {
  private static final VarHandle LONG_VIEW =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private LittleEndianLongs() {}

  static long get(byte[] bytes, int offset) {
    return (long) LONG_VIEW.get(bytes, offset);
  }

  static void set(byte[] bytes, int offset, long word) {
    LONG_VIEW.set(bytes, offset, word);
  }
}
