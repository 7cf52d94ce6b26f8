package org.synfp.eval.segmentation;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.synfp.core.FingerPosition;
import org.synfp.core.Population;
import org.synfp.core.SegmentBox;
import org.synfp.core.Slap;
import org.synfp.core.SlapSegment;
import org.synfp.core.dataset.Dataset;
import org.synfp.core.dataset.SlapEntry;
import org.synfp.encoding.support.OrderedExecutor;
import org.synfp.eval.sample.SlapSegmentIndex;

/**
 * A user's boxes beside the true ones. As in SlapSeg III, a segmenter that never rotates a box is
 * scored against axis-aligned true boxes, since it could not match rotated ones.
 */
public record SegmentationRun(List<SlapBoxes> slaps) {
  /** Pairs the boxes in {@code csv} with those of the slaps of {@code dataset}. */
  public static SegmentationRun readFile(Dataset dataset, Path csv, int threadCount)
      throws IOException {
    Map<String, SlapEntry> entries = readSlapEntries(dataset);
    Map<String, Map<FingerPosition, SegmentBox>> reported =
        SegmentFileReader.readBoxes(csv, entries.keySet());
    List<SlapBoxes> slaps = new ArrayList<>();
    for (SlapEntry entry : entries.values()) {
      Map<FingerPosition, SegmentBox> truth = new EnumMap<>(FingerPosition.class);
      entry.segments().forEach(segment -> truth.put(segment.position(), segment.box()));
      slaps.add(
          new SlapBoxes(
              entry.name(),
              entry.subject(),
              entry.position(),
              entry.profile().ppi(),
              truth,
              reported.getOrDefault(entry.name(), Map.of())));
    }
    SegmentationRun run = new SegmentationRun(slaps);
    return run.needsAxisAlignedTruth()
        ? run.withTruth(
            generateBounds(dataset.population(), run.listSegmentedSubjects(), threadCount))
        : run;
  }

  /** Calls {@code segmenter} on each slap of {@code population}, in order, on this thread. */
  public static SegmentationRun segmentSlaps(
      Population population, Function<Slap, Map<FingerPosition, SegmentBox>> segmenter) {
    checkArgument(population.recipe().slapImpressions() > 0, "the recipe has no slap profile");
    List<SlapBoxes> slaps = new ArrayList<>();
    Map<String, Map<FingerPosition, SegmentBox>> bounds = new LinkedHashMap<>();
    for (int subject = 1; subject <= population.recipe().subjects(); subject++) {
      for (Slap slap : population.subject(subject).slaps()) {
        bounds.put(slap.name(), collectBoxes(slap, SlapSegment::bounds));
        slaps.add(
            new SlapBoxes(
                slap.name(),
                subject,
                slap.position(),
                slap.profile().ppi(),
                collectBoxes(slap, SlapSegment::box),
                Map.copyOf(segmenter.apply(slap))));
      }
    }
    SegmentationRun run = new SegmentationRun(slaps);
    return run.needsAxisAlignedTruth() ? run.withTruth(bounds) : run;
  }

  /** Whether no reported box is rotated, so that the true ones are not either. */
  public boolean isAxisAligned() {
    return slaps.stream().allMatch(slap -> SlapBoxes.areAxisAligned(slap.reported().values()));
  }

  /** Scores the fingers of all slaps, in order. */
  public List<FingerScore> scoreFingers() {
    return slaps.stream().flatMap(slap -> slap.scoreFingers().stream()).toList();
  }

  private boolean needsAxisAlignedTruth() {
    return isAxisAligned()
        && !slaps.stream().allMatch(slap -> SlapBoxes.areAxisAligned(slap.truth().values()));
  }

  private List<Integer> listSegmentedSubjects() {
    return slaps.stream()
        .filter(slap -> !slap.reported().isEmpty())
        .map(SlapBoxes::subject)
        .distinct()
        .toList();
  }

  private SegmentationRun withTruth(Map<String, Map<FingerPosition, SegmentBox>> boxesBySlap) {
    return new SegmentationRun(
        slaps.stream()
            .map(slap -> slap.withTruth(boxesBySlap.getOrDefault(slap.name(), slap.truth())))
            .toList());
  }

  private static Map<String, SlapEntry> readSlapEntries(Dataset dataset) throws IOException {
    Map<String, SlapEntry> entries = SlapSegmentIndex.readSlaps(dataset);
    if (entries.isEmpty()) {
      throw new IOException(
          dataset.folder() + ": the dataset has no slaps; generate one with --preset slap");
    }
    return entries;
  }

  /** A dataset stores one box for each finger, so its axis-aligned bounds are generated again. */
  private static Map<String, Map<FingerPosition, SegmentBox>> generateBounds(
      Population population, Collection<Integer> subjects, int threadCount) throws IOException {
    Map<String, Map<FingerPosition, SegmentBox>> bounds = new LinkedHashMap<>();
    OrderedExecutor.Sink<Map<String, Map<FingerPosition, SegmentBox>>> sink = bounds::putAll;
    try (var executor = new OrderedExecutor<>(threadCount, sink)) {
      for (int subject : subjects) {
        executor.submit(
            () ->
                population.subject(subject).slaps().stream()
                    .collect(
                        Collectors.toMap(
                            Slap::name, slap -> collectBoxes(slap, SlapSegment::bounds))));
      }
      executor.awaitCompletion();
    }
    return bounds;
  }

  private static Map<FingerPosition, SegmentBox> collectBoxes(
      Slap slap, Function<SlapSegment, SegmentBox> getBox) {
    return slap.segments().stream().collect(Collectors.toMap(SlapSegment::position, getBox));
  }
}
