package org.synfp.core.neural;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteSource;
import com.google.common.io.LittleEndianDataInputStream;
import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The safetensors format, for 32-bit floats: the length of a JSON header, the header, and then the
 * tensors back to back.
 */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer here is newly allocated.
public final class Safetensors {
  private static final String METADATA_KEY = "__metadata__";
  private static final int MAX_HEADER_LENGTH = 1 << 24;

  @SuppressWarnings("ArrayRecordComponent")
  private record Entry(String name, String type, long[] shape, long start, long end) {}

  private Safetensors() {}

  /** Writes a model. The same model gives the same bytes. */
  public static void write(ModelArchive model, OutputStream out) throws IOException {
    Map<String, TensorData> tensors = new TreeMap<>(model.tensors());
    Gson gson = new Gson();
    JsonObject header = new JsonObject();
    header.add(METADATA_KEY, gson.toJsonTree(new TreeMap<>(model.settings())));
    long offset = 0;
    for (Map.Entry<String, TensorData> tensor : tensors.entrySet()) {
      long end = offset + (long) Float.BYTES * tensor.getValue().getElements().length;
      JsonObject entry = new JsonObject();
      entry.addProperty("dtype", "F32");
      entry.add("shape", gson.toJsonTree(tensor.getValue().getShape()));
      entry.add("data_offsets", gson.toJsonTree(new long[] {offset, end}));
      header.add(tensor.getKey(), entry);
      offset = end;
    }
    byte[] json = header.toString().getBytes(UTF_8);
    byte[] padding = " ".repeat(-json.length & 7).getBytes(UTF_8);
    out.write(allocateBuffer(Long.BYTES).putLong((long) json.length + padding.length).array());
    out.write(json);
    out.write(padding);
    for (TensorData values : tensors.values()) {
      ByteBuffer bytes = allocateBuffer(Float.BYTES * values.getElements().length);
      bytes.asFloatBuffer().put(values.getElements());
      out.write(bytes.array());
    }
  }

  private static ByteBuffer allocateBuffer(int size) {
    return ByteBuffer.allocate(size).order(LITTLE_ENDIAN);
  }

  /**
   * Reads a model of the given {@code kind}. The header is validated before any memory is allocated
   * for tensors.
   *
   * @throws IllegalArgumentException naming the file and the cause, if it is not a valid model of
   *     that kind
   */
  public static ModelArchive read(ByteSource file, String source, String kind) throws IOException {
    long size = file.size();
    try (var in = new LittleEndianDataInputStream(file.openBufferedStream())) {
      if (size <= Long.BYTES) {
        throw new IllegalArgumentException(source + (size == 0 ? " is empty" : " is truncated"));
      }
      long headerLength = in.readLong();
      if (headerLength < 2 || headerLength > MAX_HEADER_LENGTH) {
        throw new IllegalArgumentException(source + " is not a safetensors file");
      }
      checkSize(source, size, Long.BYTES + headerLength);
      Map<String, String> settings = new TreeMap<>();
      List<Entry> entries =
          parseHeader(new String(in.readNBytes((int) headerLength), UTF_8), settings, source);
      Map<String, TensorData> tensors = new LinkedHashMap<>();
      ModelArchive model = new ModelArchive(source, settings, tensors).validateKind(kind);
      long expectedSize = Long.BYTES + headerLength + computeDataLength(entries, source);
      checkSize(source, size, expectedSize);
      if (size > expectedSize) {
        throw new IllegalArgumentException(source + " is damaged: bytes follow its last tensor");
      }
      for (Entry entry : entries) {
        ByteBuffer bytes = allocateBuffer((int) (entry.end() - entry.start()));
        in.readFully(bytes.array());
        float[] elements = new float[bytes.capacity() / Float.BYTES];
        bytes.asFloatBuffer().get(elements);
        tensors.put(entry.name(), new TensorData(elements, entry.shape()));
      }
      return model;
    }
  }

  private static void checkSize(String source, long size, long requiredSize) {
    if (size < requiredSize) {
      throw new IllegalArgumentException(
          source + " is truncated: it has " + size + " bytes; expected at least " + requiredSize);
    }
  }

  private static List<Entry> parseHeader(String json, Map<String, String> settings, String source) {
    try {
      List<Entry> entries = new ArrayList<>();
      for (var member : JsonParser.parseString(json).getAsJsonObject().entrySet()) {
        JsonObject value = member.getValue().getAsJsonObject();
        if (member.getKey().equals(METADATA_KEY)) {
          value.asMap().forEach((name, text) -> settings.put(name, text.getAsString()));
        } else {
          entries.add(parseEntry(member.getKey(), value));
        }
      }
      entries.sort(Comparator.comparingLong(Entry::start).thenComparingLong(Entry::end));
      return entries;
    } catch (JsonParseException | IllegalStateException | UnsupportedOperationException e) {
      throw new IllegalArgumentException(
          source + " is not a safetensors file, or its header is damaged", e);
    }
  }

  private static Entry parseEntry(String name, JsonObject value) {
    long[] shape = parseIntegers(value, "shape");
    long[] offsets = parseIntegers(value, "data_offsets");
    if (offsets.length != 2 || !value.has("dtype")) {
      throw new JsonParseException("incomplete entry " + name);
    }
    return new Entry(name, value.get("dtype").getAsString(), shape, offsets[0], offsets[1]);
  }

  /** Avoids the reflection of Gson, which would delay the first print of a new JVM. */
  private static long[] parseIntegers(JsonObject entry, String key) {
    if (!(entry.get(key) instanceof JsonArray array)) {
      throw new JsonParseException("an entry lacks the array " + key);
    }
    long[] integers = new long[array.size()];
    for (int i = 0; i < integers.length; i++) {
      try {
        integers[i] = Long.parseLong(array.get(i).toString());
      } catch (NumberFormatException e) {
        throw new JsonParseException(key + " has the non-integer element " + array.get(i), e);
      }
    }
    return integers;
  }

  private static long computeDataLength(List<Entry> entries, String source) {
    long offset = 0;
    for (Entry entry : entries) {
      if (!entry.type().equals("F32")) {
        throw new IllegalArgumentException(
            "%s: the tensor '%s' is %s, not F32".formatted(source, entry.name(), entry.type()));
      }
      double byteCount = Arrays.stream(entry.shape()).asDoubleStream().reduce(4, (a, b) -> a * b);
      if (entry.start() != offset
          || Arrays.stream(entry.shape()).anyMatch(dimension -> dimension < 1)
          || byteCount >= Integer.MAX_VALUE
          || entry.end() - offset != (long) byteCount) {
        throw new IllegalArgumentException(
            "%s is damaged: the tensor '%s' has an invalid shape or data_offsets"
                .formatted(source, entry.name()));
      }
      offset = entry.end();
    }
    return offset;
  }
}
