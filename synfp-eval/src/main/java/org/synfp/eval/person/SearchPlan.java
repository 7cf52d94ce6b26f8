package org.synfp.eval.person;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.synfp.core.FingerPosition;
import org.synfp.eval.metrics.Provenance;

/**
 * The searches of a run.
 *
 * @param title names the gallery in reports
 * @param positions the finger positions, in the order in which a probe presents them
 * @param reusesMatedSearches whether each mated search, without its mates, is also a non-mated one
 */
public record SearchPlan(
    PersonProtocol protocol,
    String title,
    List<String> positions,
    int gallerySize,
    List<Probe> probes,
    boolean reusesMatedSearches,
    List<Provenance> provenance) {
  static final int MAX_POSITION_COUNT = FingerPosition.values().length;

  /** The first two reported gallery sizes; each further pair is ten times as large. */
  private static final List<Integer> SMALLEST_SIZES = List.of(10, 30);

  /** A smaller gallery is reported if the whole one is at least this many times as large. */
  private static final double MIN_SIZE_RATIO = 1.5;

  /**
   * One search.
   *
   * @param mated whether the person is among the searched entries
   * @param galleryLimit the number of entries that are searched, from the start of the gallery
   */
  public record Probe(SubjectPrints prints, boolean mated, int galleryLimit) {}

  /** Returns the gallery sizes at which rates are reported, ascending to the whole gallery. */
  List<Integer> listGallerySizes() {
    List<Integer> sizes = new ArrayList<>();
    for (long scale = 1; scale < gallerySize; scale *= 10) {
      for (int size : SMALLEST_SIZES) {
        if (MIN_SIZE_RATIO * size * scale <= gallerySize) {
          sizes.add((int) (size * scale));
        }
      }
    }
    sizes.add(gallerySize);
    return List.copyOf(sizes);
  }

  /** Returns the {@code requested} positions, or if there are none all {@code available} ones. */
  static List<String> selectPositions(Collection<String> available, List<String> requested) {
    List<String> sorted =
        available.stream().distinct().sorted(SubjectFinger.POSITION_ORDER).toList();
    List<String> selected =
        requested.isEmpty()
            ? sorted
            : requested.stream().map(SubjectFinger::normalizePosition).toList();
    String examples = String.join(", ", sorted.subList(0, Math.min(sorted.size(), 14)));
    checkArgument(
        selected.size() <= MAX_POSITION_COUNT,
        "a person has at most %s fingers, but the names give %s positions, such as %s; name the"
            + " files <subject>_<position>_<impression>, use --name-pattern or --mates, or select"
            + " positions with --positions",
        MAX_POSITION_COUNT,
        selected.size(),
        examples);
    for (String position : selected) {
      checkArgument(
          !position.matches("1[345]"),
          "position %s is a slap, which is cut into fingers only in a dataset; segment the slaps,"
              + " or select single fingers with --positions",
          position);
      checkArgument(
          sorted.contains(position),
          "the gallery has no finger position '%s'; it has %s",
          position,
          examples);
      checkArgument(
          selected.indexOf(position) == selected.lastIndexOf(position),
          "finger position '%s' is selected twice",
          position);
    }
    return selected;
  }
}
