package com.example;

import java.util.Comparator;
import java.util.List;
import org.synfp.api.Matcher;
import org.synfp.api.Minutia;
import org.synfp.api.Template;

/**
 * A third-party matcher that depends only on synfp-api. It describes each minutia by the relative
 * positions of its nearest neighbours, which are invariant to translation and rotation, and counts
 * the minutiae that have a matching descriptor in the other print.
 */
public final class NeighbourMatcher
    implements Matcher.OfMinutiae<List<NeighbourMatcher.Descriptor>> {
  private static final int NEIGHBOUR_COUNT = 6;
  private static final int MIN_MATCHING_NEIGHBOURS = 4;
  private static final double DISTANCE_TOLERANCE_PIXELS = 9;
  private static final double ANGLE_TOLERANCE_RADIANS = 0.3;

  /**
   * A minutia's neighbours in local coordinates: the minutia is at the origin, directed along the x
   * axis.
   */
  public record Descriptor(List<Minutia> neighbours) {
    boolean matches(Descriptor other) {
      return neighbours.stream().filter(other::hasMatchingNeighbour).count()
          >= MIN_MATCHING_NEIGHBOURS;
    }

    private boolean hasMatchingNeighbour(Minutia query) {
      for (Minutia neighbour : neighbours) {
        if (distance(neighbour, query) < DISTANCE_TOLERANCE_PIXELS
            && Math.cos(neighbour.direction() - query.direction())
                > Math.cos(ANGLE_TOLERANCE_RADIANS)) {
          return true;
        }
      }
      return false;
    }
  }

  @Override
  public String name() {
    return "neighbours";
  }

  @Override
  public List<Descriptor> enrol(Template template) {
    return template.minutiae().stream().map(centre -> computeDescriptor(centre, template)).toList();
  }

  @Override
  public double compare(List<Descriptor> probe, List<Descriptor> candidate) {
    return probe.stream()
        .filter(descriptor -> candidate.stream().anyMatch(descriptor::matches))
        .count();
  }

  private static Descriptor computeDescriptor(Minutia centre, Template template) {
    return new Descriptor(
        template.minutiae().stream()
            .sorted(Comparator.comparingDouble(other -> distance(centre, other)))
            .skip(1)
            .limit(NEIGHBOUR_COUNT)
            .map(other -> toLocalCoordinates(centre, other))
            .toList());
  }

  /**
   * Directions are counter-clockwise and y increases downwards, so the direction vector is (cos,
   * -sin).
   */
  private static Minutia toLocalCoordinates(Minutia centre, Minutia other) {
    double dx = other.x() - centre.x();
    double dy = other.y() - centre.y();
    double cos = Math.cos(centre.direction());
    double sin = Math.sin(centre.direction());
    return Minutia.of(
        dx * cos - dy * sin,
        dx * sin + dy * cos,
        other.direction() - centre.direction(),
        other.type());
  }

  private static double distance(Minutia a, Minutia b) {
    double dx = a.x() - b.x();
    double dy = a.y() - b.y();
    return Math.sqrt(dx * dx + dy * dy);
  }
}
