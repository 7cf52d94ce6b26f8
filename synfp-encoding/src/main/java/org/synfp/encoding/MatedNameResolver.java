package org.synfp.encoding;

import static java.util.stream.Collectors.groupingBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.synfp.encoding.naming.FileNames;
import org.synfp.encoding.naming.FingerResolver;
import org.synfp.encoding.naming.NamingConventions;

/**
 * Checks that the finger of each print is known, and pairs images and templates of the same name
 * across directories.
 */
final class MatedNameResolver {
  private MatedNameResolver() {}

  /** Returns the prints in order of name, or of finger and then name if names repeat. */
  static List<StoredPrint> validateAndSort(
      List<StoredPrint> listed, Path source, FingerResolver resolver, NoticeDeduplicator notices)
      throws IOException {
    List<StoredPrint> primary = FingerResolver.selectPrimaryPrints(listed, StoredPrint::hasImage);
    boolean hasDuplicateNames =
        primary.stream().map(StoredPrint::name).distinct().count() < primary.size();
    Map<String, StoredPrint> sorted = new TreeMap<>();
    for (StoredPrint print : primary) {
      checkFingerKnown(print);
      String key =
          String.join(
              "\0",
              hasDuplicateNames ? print.finger() : "",
              print.name(),
              resolver.allowsRepeatedName(print.toPrintName())
                  ? print.toPrintName().getRelativeName(source)
                  : "");
      StoredPrint duplicate = sorted.put(FileNames.toSortKey(key), print);
      if (duplicate != null) {
        throw createAmbiguousFingerError(print.name(), duplicate.file(), print.file());
      }
    }
    primary.stream()
        .filter(print -> !print.finger().equals(NamingConventions.removeImpression(print.name())))
        .findFirst()
        .ifPresent(p -> notices.emitOnce("%s is read as a print of finger '%s'", p, p.finger()));
    List<StoredPrint> prints = new ArrayList<>(sorted.values());
    if (primary.size() < listed.size()) {
      attachTemplates(prints, listed.stream().filter(print -> !print.hasImage()).toList());
    }
    return List.copyOf(prints);
  }

  /** A template belongs to the image of its name, and of its finger if that name repeats. */
  private static void attachTemplates(List<StoredPrint> images, List<StoredPrint> templates)
      throws IOException {
    Map<String, List<Integer>> indicesByName =
        IntStream.range(0, images.size()).boxed().collect(groupingBy(i -> images.get(i).name()));
    for (StoredPrint template : templates) {
      List<Integer> sameNameIndices = indicesByName.getOrDefault(template.name(), List.of());
      List<Integer> indices =
          sameNameIndices.stream()
              .filter(
                  i ->
                      sameNameIndices.size() == 1
                          || images.get(i).finger().equals(template.finger()))
              .toList();
      if (indices.size() != 1) {
        throw new IOException(
            "%s: this template has %s images of its name; move its image to the same directory, or remove it"
                .formatted(template, sameNameIndices.isEmpty() ? "no" : sameNameIndices.size()));
      }
      StoredPrint image = images.get(indices.get(0));
      if (image.hasTemplate()) {
        throw createDuplicateNameError(template.name(), image.getMinutiaeFile(), template.file());
      }
      images.set(indices.get(0), image.withMinutiaeOf(template));
    }
  }

  private static void checkFingerKnown(StoredPrint print) throws IOException {
    if (!print.isFingerKnown()) {
      if (Format.of(print.file()).filter(Format::holdsSeveral).isPresent()) {
        // Throws the actual cause if the prints have no names because the container is corrupt.
        print.getLocator().readPrintRecords();
      }
      throw new IOException(
          print.file()
              + ": the name does not identify the finger; name files <finger>_<impression>, or use"
              + " --name-pattern or --mates");
    }
  }

  private static IOException createAmbiguousFingerError(String name, Path first, Path second) {
    return new IOException(
        createDuplicateNameError(name, first, second).getMessage()
            + "; remove one if it is a copy, or identify the fingers by their paths with"
            + " --name-pattern or --mates");
  }

  static IOException createDuplicateNameError(String name, Path first, Path second) {
    return new IOException("two files are named " + name + ": " + first + " and " + second);
  }
}
