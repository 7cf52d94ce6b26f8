package org.synfp.core.neural;

import com.google.common.hash.Hashing;
import com.google.common.hash.HashingOutputStream;
import com.google.common.io.ByteSource;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.synfp.encoding.support.AtomicFile;

/** Reads and writes model files. */
public final class ModelFiles {
  private ModelFiles() {}

  /** Returns the bytes of {@code file}, which must exist. */
  public static ByteSource toByteSource(Path file) {
    if (!Files.isRegularFile(file)) {
      throw new IllegalArgumentException(
          Files.isDirectory(file)
              ? file + " is a directory, not a model file"
              : "there is no model file " + file);
    }
    return MoreFiles.asByteSource(file);
  }

  /** Reads a model of the given {@code kind}. */
  public static ModelArchive read(Path file, String kind) throws IOException {
    return Safetensors.read(toByteSource(file), file.toString(), kind);
  }

  /** Writes {@code model} atomically. */
  public static void write(ModelArchive model, Path file) throws IOException {
    AtomicFile.write(file, out -> Safetensors.write(model, out));
  }

  /** Returns the SHA-256 of the file that {@link #write} produces, in hexadecimal. */
  public static String computeChecksum(ModelArchive model) {
    try (var out = new HashingOutputStream(Hashing.sha256(), OutputStream.nullOutputStream())) {
      Safetensors.write(model, out);
      return out.hash().toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
