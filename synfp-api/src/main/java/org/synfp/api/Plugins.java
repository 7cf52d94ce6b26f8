package org.synfp.api;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds plug-ins by name through {@link ServiceLoader}, on the class path and the module path.
 * Every call returns new instances.
 */
public final class Plugins {
  private Plugins() {}

  /**
   * Returns the provider called {@code name}.
   *
   * @param serviceType {@link Encoder}, {@link Extractor}, {@link Generator}, {@link Matcher},
   *     {@link Perturbation} or {@link QualityScorer}
   * @throws IllegalArgumentException if there is none; the message lists the available names
   * @throws IllegalStateException if two providers of {@code serviceType} have the same name
   */
  public static <T extends Plugin> T find(Class<T> serviceType, String name) {
    SortedMap<String, T> providersByName = loadProviders(serviceType);
    T plugin = providersByName.get(name);
    if (plugin == null) {
      String names =
          providersByName.isEmpty() ? "none" : String.join(", ", providersByName.keySet());
      throw new IllegalArgumentException(
          "unknown " + serviceType.getSimpleName() + " '" + name + "'; known: " + names);
    }
    return plugin;
  }

  /**
   * Returns all providers of {@code serviceType}, sorted by name.
   *
   * @throws IllegalStateException if two of them have the same name
   */
  public static <T extends Plugin> List<T> all(Class<T> serviceType) {
    return List.copyOf(loadProviders(serviceType).values());
  }

  private static <T extends Plugin> SortedMap<String, T> loadProviders(Class<T> serviceType) {
    SortedMap<String, T> providersByName = new TreeMap<>();
    // The context class loader of a pool thread may not find synfp's classes, so the class loader
    // of serviceType is searched too.
    Set<@Nullable ClassLoader> loaders = new LinkedHashSet<>();
    loaders.add(Thread.currentThread().getContextClassLoader());
    loaders.add(serviceType.getClassLoader());
    for (ClassLoader loader : loaders) {
      for (T plugin : ServiceLoader.load(serviceType, loader)) {
        T existing = providersByName.putIfAbsent(plugin.name(), plugin);
        if (existing != null && existing.getClass() != plugin.getClass()) {
          throw new IllegalStateException(
              "two providers of %s '%s': %s and %s"
                  .formatted(
                      serviceType.getSimpleName(),
                      plugin.name(),
                      existing.getClass().getName(),
                      plugin.getClass().getName()));
        }
      }
    }
    return providersByName;
  }
}
