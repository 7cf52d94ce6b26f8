package org.synfp.torch.gan;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.synfp.api.GreyImage;
import org.synfp.core.dataset.WorkDirectory;
import org.synfp.core.support.ImageChecksum;
import org.synfp.encoding.Images;
import org.synfp.encoding.ProgressListener;
import org.synfp.encoding.StoredPrint;
import org.synfp.encoding.support.AtomicFile;
import org.synfp.encoding.support.OrderedExecutor;

/** Caches patches on disk, since the paper's 40,000 patches would need 10 GB of memory. */
final class PatchCache {
  /** Written last, so the patches of a directory without this file are extracted again. */
  private static final String INDEX_FILE_NAME = "patches.txt";

  private PatchCache() {}

  static List<GreyImage> loadOrExtract(
      Patches patches, List<StoredPrint> prints, Path path, ProgressListener progress)
      throws IOException {
    ImageChecksum checksum = new ImageChecksum();
    for (StoredPrint print : prints) {
      checksum.add(print.image());
    }
    Map<String, ?> settings =
        Map.of("real prints", checksum, "size", patches.size(), "ppi", patches.ppi());
    try (WorkDirectory workDirectory = WorkDirectory.open(path, settings)) {
      if (!Files.exists(workDirectory.resolve(INDEX_FILE_NAME))) {
        List<String> fileNames = writePatches(patches, prints, workDirectory, progress);
        AtomicFile.write(
            workDirectory.resolve(INDEX_FILE_NAME), String.join("\n", fileNames).getBytes(UTF_8));
      }
      List<Path> files =
          Files.readAllLines(workDirectory.resolve(INDEX_FILE_NAME)).stream()
              .map(workDirectory::resolve)
              .toList();
      long maxCachedCount = Runtime.getRuntime().maxMemory() / 4 / patches.size() / patches.size();
      Map<Path, GreyImage> cache =
          CacheBuilder.newBuilder().maximumSize(maxCachedCount).<Path, GreyImage>build().asMap();
      return Lists.transform(files, file -> cache.computeIfAbsent(file, PatchCache::readPatch));
    }
  }

  private static List<String> writePatches(
      Patches patches,
      List<StoredPrint> prints,
      WorkDirectory workDirectory,
      ProgressListener progress)
      throws IOException {
    List<String> fileNames = new ArrayList<>();
    for (int i = 0; i < prints.size(); i++) {
      OrderedExecutor.cancelIfInterrupted();
      for (GreyImage patch : patches.cut(prints.get(i).image())) {
        String name = (fileNames.size() + 1) + ".png";
        Images.write(patch, workDirectory.resolve(name));
        fileNames.add(name);
      }
      progress.report("cutting", i + 1L, prints.size(), fileNames.size() + " patches");
    }
    if (fileNames.isEmpty()) {
      throw new IOException("found no ridges in any of the " + prints.size() + " real prints");
    }
    return fileNames;
  }

  private static GreyImage readPatch(Path file) {
    try {
      return Images.read(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
