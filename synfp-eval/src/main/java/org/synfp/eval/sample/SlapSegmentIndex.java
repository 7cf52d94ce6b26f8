package org.synfp.eval.sample;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.synfp.core.dataset.Dataset;
import org.synfp.core.dataset.SlapEntry;
import org.synfp.encoding.StoredPrint;

/** Finds the fingers of those files that are slaps of a dataset. Thread-safe. */
public final class SlapSegmentIndex {
  private static final Pattern SLAP_NAME = Pattern.compile("\\d+_1[345]_\\d+");

  private final Map<Path, Map<String, SlapEntry>> slapsByRoot = new HashMap<>();

  /** Returns the segments of {@code print}, or empty if it is not a slap of a dataset. */
  public Optional<List<SlapEntry.Segment>> findSegments(StoredPrint print) throws IOException {
    if (!SLAP_NAME.matcher(print.name()).matches()) {
      return Optional.empty();
    }
    Optional<Path> root = GeneratedPeople.findRoot(print.file().toAbsolutePath().normalize());
    SlapEntry slap = root.isEmpty() ? null : getSlaps(root.get()).get(print.name());
    return slap == null ? Optional.empty() : Optional.of(slap.segments());
  }

  private synchronized Map<String, SlapEntry> getSlaps(Path root) throws IOException {
    Map<String, SlapEntry> slaps = slapsByRoot.get(root);
    if (slaps == null) {
      slaps = readSlaps(Dataset.open(root));
      slapsByRoot.put(root, slaps);
    }
    return slaps;
  }

  /** Returns the slaps of {@code dataset} by name, in the order of its manifest. */
  public static Map<String, SlapEntry> readSlaps(Dataset dataset) throws IOException {
    Map<String, SlapEntry> entries = new LinkedHashMap<>();
    try (Stream<SlapEntry> slaps = dataset.slaps()) {
      slaps.forEachOrdered(slap -> entries.put(slap.name(), slap));
    } catch (UncheckedIOException e) {
      throw new IOException(e.getMessage(), e);
    }
    return entries;
  }
}
