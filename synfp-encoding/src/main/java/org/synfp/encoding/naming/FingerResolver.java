package org.synfp.encoding.naming;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;

/** Determines the finger of each print in a directory. Prints of one finger are mates. */
public interface FingerResolver {
  /** The finger of a print that the resolver cannot identify. */
  String UNKNOWN = "";

  /** Returns one finger for each element of {@code prints}, which were listed in {@code source}. */
  List<String> resolveFingers(List<PrintName> prints, Path source) throws IOException;

  /** Whether {@code print} and a mate of the same name in another directory are two impressions. */
  default boolean allowsRepeatedName(PrintName print) {
    return true;
  }

  /** Returns the prints that need a finger: the images, or the templates if there is no image. */
  static <T> List<T> selectPrimaryPrints(List<T> prints, Predicate<T> hasImage) {
    List<T> images = prints.stream().filter(hasImage).toList();
    return images.isEmpty() ? prints : images;
  }
}
