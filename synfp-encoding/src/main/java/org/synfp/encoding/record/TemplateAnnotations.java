package org.synfp.encoding.record;

import java.util.List;
import org.synfp.api.Point;

/**
 * The ground truth that only a JSON template stores, in the template's pixels.
 *
 * @param minutiaIds the ID of each minutia, in order
 * @param minutiaPositions for a slap, the ISO position code of each minutia's finger; else empty
 * @param cores the cores
 * @param deltas the deltas
 * @param pores the centres of the sweat pores
 */
public record TemplateAnnotations(
    List<Integer> minutiaIds,
    List<Integer> minutiaPositions,
    List<Point> cores,
    List<Point> deltas,
    List<Point> pores) {
  /** Throws an {@link IllegalArgumentException} if the lists of the minutiae differ in size. */
  public TemplateAnnotations {
    if (!minutiaPositions.isEmpty() && minutiaPositions.size() != minutiaIds.size()) {
      throw new IllegalArgumentException(
          "minutiaPositions has %s elements, but minutiaIds has %s"
              .formatted(minutiaPositions.size(), minutiaIds.size()));
    }
    minutiaIds = List.copyOf(minutiaIds);
    minutiaPositions = List.copyOf(minutiaPositions);
    cores = List.copyOf(cores);
    deltas = List.copyOf(deltas);
    pores = List.copyOf(pores);
  }
}
