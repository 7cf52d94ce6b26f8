package org.synfp.torch.pix2pix;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import com.google.common.io.LittleEndianDataInputStream;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import net.razorvine.pickle.IObjectConstructor;
import net.razorvine.pickle.Opcodes;
import net.razorvine.pickle.PickleException;
import net.razorvine.pickle.PickleUtils;
import net.razorvine.pickle.Unpickler;
import org.synfp.core.neural.TensorData;

/**
 * Reads the float tensors of a {@code state_dict} that Python's {@code torch.save} wrote, in the
 * zip format or the legacy format before PyTorch 1.6.
 *
 * <p>Such a file is a pickle: a program that names Python functions to call. This reader calls
 * none. The few globals that a {@code state_dict} uses are mapped to plain data, and any other is
 * rejected.
 */
final class StateDictReader {
  private static final byte[] ZIP_MAGIC = {'P', 'K', 3, 4};
  private static final byte[] LEGACY_MAGIC = {(byte) 0x80, 2, (byte) 0x8a, 10};

  /** The element type of a storage, with its size in bytes. */
  private enum ElementType {
    FLOAT(4),
    LONG(8);

    final int byteCount;

    ElementType(int byteCount) {
      this.byteCount = byteCount;
    }
  }

  private record Storage(String key, ElementType elementType, long elementCount) {}

  private record TensorView(Storage storage, long offset, List<Long> shape, List<Long> strides) {}

  /** Thrown for a well-formed file with unsupported content. */
  private static final class UnsupportedContentException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    UnsupportedContentException(String message) {
      super(message);
    }
  }

  private final Path file;
  private final Map<String, Storage> storages = new HashMap<>();
  private final Map<String, float[]> floatsByStorageKey = new HashMap<>();

  private StateDictReader(Path file) {
    this.file = file;
  }

  /**
   * Returns whether {@code header}, a file's first four bytes, is a magic number of {@code
   * torch.save}.
   */
  static boolean hasTorchMagic(byte[] header) {
    return Arrays.equals(header, ZIP_MAGIC) || Arrays.equals(header, LEGACY_MAGIC);
  }

  static Map<String, TensorData> read(Path file, byte[] header) throws IOException {
    StateDictReader reader = new StateDictReader(file);
    try {
      return reader.extractTensors(
          Arrays.equals(header, ZIP_MAGIC) ? reader.readZipFormat() : reader.readLegacyFormat());
    } catch (UnsupportedContentException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      // The unpickler throws many exception types for a corrupt stream.
      throw new IllegalArgumentException(file + " is a truncated or damaged PyTorch file", e);
    }
  }

  private Object readZipFormat() throws IOException {
    try (ZipFile zip = new ZipFile(file.toFile())) {
      List<String> names = zip.stream().map(ZipEntry::getName).toList();
      if (names.stream().anyMatch(name -> name.endsWith("/constants.pkl"))) {
        throw new UnsupportedContentException(
            file + " is TorchScript, which is code; save its state_dict instead");
      }
      String pickleEntryName =
          names.stream()
              .filter(name -> name.endsWith("/data.pkl"))
              .findFirst()
              .orElseThrow(
                  () ->
                      new UnsupportedContentException(
                          file + " is a zip file, but not one of PyTorch's"));
      Object dict = unpickle(zip.getInputStream(zip.getEntry(pickleEntryName)));
      for (Storage storage : storages.values()) {
        ZipEntry entry = zip.getEntry(pickleEntryName.replaceFirst("\\.pkl$", "/") + storage.key());
        if (entry == null) {
          throw new ZipException("no storage " + storage.key());
        }
        loadStorage(storage, zip.getInputStream(entry));
      }
      return dict;
    }
  }

  /**
   * Reads the magic number, protocol version, system information, dictionary, storage keys and
   * storage data.
   */
  private Object readLegacyFormat() throws IOException {
    try (InputStream bytes = new BufferedInputStream(Files.newInputStream(file))) {
      for (int skipped = 0; skipped < 3; skipped++) {
        unpickle(bytes);
      }
      Object dict = unpickle(bytes);
      LittleEndianDataInputStream in = new LittleEndianDataInputStream(bytes);
      for (Object key : (List<?>) unpickle(bytes)) {
        Storage storage = Objects.requireNonNull(storages.get((String) key));
        checkArgument(in.readLong() == storage.elementCount());
        loadStorage(storage, in);
      }
      return dict;
    }
  }

  private void loadStorage(Storage storage, InputStream in) throws IOException {
    int length = Math.toIntExact(storage.elementCount() * storage.elementType().byteCount);
    byte[] bytes = in.readNBytes(length);
    if (bytes.length < length) {
      throw new EOFException();
    }
    if (storage.elementType() == ElementType.FLOAT) {
      float[] values = new float[length / Float.BYTES];
      ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN).asFloatBuffer().get(values);
      floatsByStorageKey.put(storage.key(), values);
    }
  }

  private Map<String, TensorData> extractTensors(Object dict) {
    if (!(dict instanceof Map<?, ?> entries)
        || !entries.values().stream().allMatch(TensorView.class::isInstance)) {
      throw new UnsupportedContentException(file + " is not a plain state_dict of tensors");
    }
    Map<String, TensorData> tensors = new TreeMap<>();
    entries.forEach(
        (name, value) -> {
          TensorView view = (TensorView) value;
          if (view.storage().elementType() == ElementType.FLOAT) {
            tensors.put((String) name, copyContiguous(view));
          }
        });
    return tensors;
  }

  private TensorData copyContiguous(TensorView view) {
    float[] stored = Objects.requireNonNull(floatsByStorageKey.get(view.storage().key()));
    long[] shape = view.shape().stream().mapToLong(dimension -> dimension).toArray();
    long[] strides = view.strides().stream().mapToLong(stride -> stride).toArray();
    checkArgument(TensorData.countElements(shape) <= stored.length);
    float[] values = new float[(int) TensorData.countElements(shape)];
    long[] index = new long[shape.length];
    long storageOffset = view.offset();
    for (int i = 0; i < values.length; i++) {
      values[i] = stored[(int) storageOffset];
      for (int axis = shape.length - 1; axis >= 0; axis--) {
        storageOffset += strides[axis];
        if (++index[axis] < shape[axis]) {
          break;
        }
        storageOffset -= strides[axis] * shape[axis];
        index[axis] = 0;
      }
    }
    return new TensorData(values, shape);
  }

  private Object unpickle(InputStream in) throws IOException {
    return new Unpickler() {
      @Override
      protected Object dispatch(short opcode) throws IOException {
        switch (opcode) {
          case Opcodes.GLOBAL ->
              stack.add(
                  resolveGlobal(PickleUtils.readline(input) + "." + PickleUtils.readline(input)));
          case Opcodes.STACK_GLOBAL -> {
            Object name = stack.pop();
            stack.add(resolveGlobal(stack.pop() + "." + name));
          }
          case Opcodes.BUILD -> stack.pop(); // Discards the attributes: the layer versions.
          case Opcodes.INST -> throw new PickleException("an instance of a class");
          default -> {
            return super.dispatch(opcode);
          }
        }
        return NO_RETURN_VALUE;
      }

      @Override
      protected Object persistentLoad(Object id) {
        Object[] parts = (Object[]) id;
        return storages.computeIfAbsent(
            (String) parts[2],
            key -> new Storage(key, (ElementType) parts[1], ((Number) parts[4]).longValue()));
      }
    }.load(in);
  }

  private Object resolveGlobal(String name) {
    return switch (name) {
      case "collections.OrderedDict" -> (IObjectConstructor) arguments -> new HashMap<>();
      case "torch._utils._rebuild_tensor_v2" ->
          (IObjectConstructor)
              arguments ->
                  new TensorView(
                      (Storage) arguments[0],
                      ((Number) arguments[1]).longValue(),
                      toLongs(arguments[2]),
                      toLongs(arguments[3]));
      case "torch.FloatStorage" -> ElementType.FLOAT;
      case "torch.LongStorage" -> ElementType.LONG;
      default ->
          throw new UnsupportedContentException(
              file + " is not a plain state_dict of 32-bit floats: it references " + name);
    };
  }

  private static List<Long> toLongs(Object tuple) {
    return Arrays.stream((Object[]) tuple).map(number -> ((Number) number).longValue()).toList();
  }
}
