package org.synfp.encoding.naming;

import static java.util.stream.Collectors.collectingAndThen;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import java.io.File;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** The layout with one directory for each finger, such as {@code subject/finger/1.png}. */
final class FingerDirectories {
  /**
   * A directory with more files is a session or a batch, unless there are at least as many
   * directories.
   */
  private static final int MAX_IMPRESSIONS = 20;

  /** File names such as {@code thumb} or {@code R2} are the fingers in a subject's directory. */
  private static final Pattern FINGER_POSITION =
      Pattern.compile(
          "thumb|index|middle|(?<![a-z])ring|little|pinky|left|right|^[lr]\\d$",
          Pattern.CASE_INSENSITIVE);

  private FingerDirectories() {}

  /** Whether the directories identify the fingers, and the file names alone do not. */
  static boolean isLayoutOf(List<PrintName> listed) {
    List<PrintName> prints = FingerResolver.selectPrimaryPrints(listed, PrintName::hasImage);
    Set<String> namedFingers = collectNamedFingers(prints);
    if (namedFingers.size() > 1
        && !namedFingers.contains(FingerResolver.UNKNOWN)
        && prints.stream().map(PrintName::name).distinct().count() == prints.size()) {
      return false;
    }
    Map<Path, List<PrintName>> directories =
        prints.stream().collect(groupingBy(FingerDirectories::getDirectory));
    int maxSize = Math.max(MAX_IMPRESSIONS, directories.size());
    return directories.size() > 1
        && directories.size() < prints.size()
        && !directories.containsKey(findCommonAncestor(prints))
        && directories.values().stream()
            .allMatch(files -> files.size() <= maxSize && canBeOneFinger(files));
  }

  /**
   * Returns each print's directory with a trailing "/", relative to the common directory of the
   * images, or of the separately stored templates.
   */
  static List<String> resolveFingers(List<PrintName> prints) {
    Map<Boolean, Path> roots =
        prints.stream()
            .collect(
                groupingBy(
                    PrintName::hasImage,
                    collectingAndThen(toList(), FingerDirectories::findCommonAncestor)));
    return prints.stream()
        .map(p -> Objects.requireNonNull(roots.get(p.hasImage())).relativize(getDirectory(p)))
        .map(directory -> directory.toString().replace(File.separatorChar, '/') + "/")
        .toList();
  }

  private static boolean canBeOneFinger(List<PrintName> files) {
    Set<String> namedFingers = collectNamedFingers(files);
    return namedFingers.size() == 1
        && files.stream()
            .map(file -> file.name().substring(namedFingers.iterator().next().length()))
            .noneMatch(impression -> FINGER_POSITION.matcher(impression).find());
  }

  private static Set<String> collectNamedFingers(Collection<PrintName> prints) {
    return prints.stream().map(p -> NamingConventions.removeImpression(p.name())).collect(toSet());
  }

  private static Path findCommonAncestor(List<PrintName> prints) {
    Path ancestor = getDirectory(prints.get(0));
    for (PrintName print : prints) {
      while (!getDirectory(print).startsWith(ancestor)) {
        ancestor = Objects.requireNonNull(ancestor.getParent());
      }
    }
    return ancestor;
  }

  private static Path getDirectory(PrintName print) {
    return Objects.requireNonNull(print.file().toAbsolutePath().getParent());
  }
}
