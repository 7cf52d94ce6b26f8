package org.synfp.core;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.synfp.api.Generator;

/** Adds generators to the class path for one call, so that they are isolated from other tests. */
public final class GeneratorProviderLoader {
  private GeneratorProviderLoader() {}

  /**
   * Registers {@code generators} in {@code directory}, and runs {@code call} with that directory on
   * the context class path.
   */
  public static <T> T callWithGenerators(
      Path directory, List<Class<? extends Generator>> generators, Supplier<T> call)
      throws IOException {
    Path servicesDirectory = Files.createDirectories(directory.resolve("META-INF/services"));
    Files.write(
        servicesDirectory.resolve(Generator.class.getName()),
        generators.stream().map(Class::getName).toList());
    ClassLoader previousLoader = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {directory.toUri().toURL()}, previousLoader)) {
      Thread.currentThread().setContextClassLoader(loader);
      return call.get();
    } finally {
      Thread.currentThread().setContextClassLoader(previousLoader);
    }
  }
}
