package org.synfp.torch.nn;

import com.google.common.base.Throwables;
import com.google.common.collect.ImmutableMap;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.net.URL;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.pytorch.global.torch;
import org.jspecify.annotations.Nullable;
import org.synfp.encoding.support.MemoryErrors;

/**
 * Loads libtorch on a private thread, which is never interrupted. An interrupt while JavaCPP
 * extracts it would fail a class's initialisation, and with that every later use in this JVM.
 */
final class NativeLibraryLoader {
  /**
   * By default JavaCPP queries the process's memory usage at each allocation, which is slow, and
   * fails above a multiple of the heap size, although tensors are off-heap.
   */
  private static final String MEMORY_LIMIT_PROPERTY = "org.bytedeco.javacpp.maxPhysicalBytes";

  private static final String CUDA_LIBRARY = "torch_cuda";

  private static final ImmutableMap<String, String> REQUIREMENTS_BY_OS =
      ImmutableMap.of(
          "linux", "glibc 2.35 and the libstdc++ of GCC 12, or later",
          "macosx", "macOS 15 or later");

  private static @Nullable FutureTask<Optional<LinkageError>> loadTask;

  private NativeLibraryLoader() {}

  /**
   * Loads once: a later call has the result of the first.
   *
   * @throws IllegalArgumentException if the natives are missing or do not load
   */
  static void load() {
    getCudaError();
  }

  /**
   * Loads the natives, including those for CUDA if they are on the class path.
   *
   * @throws IllegalArgumentException naming the library, if one of them does not load
   */
  static void loadWithCuda() {
    Optional<LinkageError> error = getCudaError();
    if (error.isPresent()) {
      throw new IllegalArgumentException(
          "libtorch's CUDA natives do not load (%s); they need %s; device 'cpu' runs without a GPU"
              .formatted(describeRootCause(error.get()), getRequirements().orElseThrow()),
          error.get());
    }
  }

  /** Whether the CUDA natives are on the class path. */
  static boolean hasCuda() {
    return findCudaLibrary() != null;
  }

  private static synchronized Optional<LinkageError> getCudaError() {
    if (loadTask == null) {
      FutureTask<Optional<LinkageError>> task =
          new FutureTask<>(NativeLibraryLoader::loadLibraries);
      Thread thread = new Thread(task, "synfp-natives");
      thread.start();
      loadTask = task;
      Uninterruptibles.joinUninterruptibly(thread);
    }
    try {
      return Objects.requireNonNull(Uninterruptibles.getUninterruptibly(loadTask));
    } catch (ExecutionException e) {
      MemoryErrors.rethrowIfOutOfMemory(e);
      throw new IllegalArgumentException(
          "libtorch's natives for %s are missing or do not load (%s);%s only training, pix2pix and GPUs need them"
              .formatted(
                  Loader.getPlatform(),
                  describeRootCause(e),
                  getRequirements().map(text -> " they need " + text + ";").orElse("")),
          e);
    }
  }

  /** Returns the error of the CUDA library, without which the CPU is still usable. */
  private static Optional<LinkageError> loadLibraries() throws IOException {
    boolean wasUnset = System.getProperties().putIfAbsent(MEMORY_LIMIT_PROPERTY, "0") == null;
    try {
      Loader.load(torch.class);
    } finally {
      if (wasUnset) {
        System.clearProperty(MEMORY_LIMIT_PROPERTY); // JavaCPP has read it.
      }
    }
    URL library = findCudaLibrary();
    if (library != null && !Loader.getLoadedLibraries().containsKey(CUDA_LIBRARY)) {
      try {
        // JavaCPP discards the error of a preloaded library, so load it again to get the error.
        System.load(Loader.cacheResource(library).getAbsolutePath());
      } catch (UnsatisfiedLinkError e) {
        return Optional.of(e);
      }
    }
    return Optional.empty();
  }

  private static @Nullable URL findCudaLibrary() {
    return NativeLibraryLoader.class
        .getClassLoader()
        .getResource(
            "org/bytedeco/pytorch/%s-gpu/%s"
                .formatted(Loader.getPlatform(), System.mapLibraryName(CUDA_LIBRARY)));
  }

  private static Optional<String> getRequirements() {
    String os = Loader.getPlatform().replaceFirst("-.*", "");
    if (hasCuda()) {
      return Optional.of(
          os.equals("linux")
              ? "CUDA 13.1, cuDNN 9, NCCL 2, " + REQUIREMENTS_BY_OS.get(os)
              : "CUDA 13.1 and cuDNN 9");
    }
    return Optional.ofNullable(REQUIREMENTS_BY_OS.get(os));
  }

  private static String describeRootCause(Throwable thrown) {
    return Throwables.getRootCause(thrown).toString().replaceAll("\\s+", " ");
  }
}
