package org.synfp.core.perturbation;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.auto.service.AutoService;
import java.util.ArrayList;
import java.util.List;
import org.synfp.api.Chance;
import org.synfp.api.Options;
import org.synfp.api.Perturbation;
import org.synfp.api.Pose;
import org.synfp.api.Touch;
import org.synfp.core.math.FastTrigonometry;

/**
 * Clips the touch at the straight edges of a sensor window that does not fill the frame. Skin
 * beyond the edges is removed with its minutiae, so this must follow any perturbation that moves
 * the finger.
 *
 * <p>An option's name is the direction of an edge from the centre of the frame, in integer degrees
 * counter-clockwise from the right, and its value is the edge's distance in pixels.
 */
@AutoService(Perturbation.class)
public final class AperturePerturbation implements Perturbation {
  private record Edge(double direction, double distance) {}

  private final List<Edge> edges = new ArrayList<>();

  /** Creates an aperture without edges, which clips nothing. */
  public AperturePerturbation() {}

  @Override
  public String name() {
    return "aperture";
  }

  @Override
  public String description() {
    return "The straight edges of a sensor's window (options: DEGREES=PIXELS from the centre)";
  }

  @Override
  public Perturbation with(Options options) {
    AperturePerturbation aperture = new AperturePerturbation();
    for (String degrees : options.values().keySet()) {
      checkArgument(
          degrees.matches("[0-9]{1,3}"),
          "'aperture' has no option '%s'; its options are directions in integer degrees",
          degrees);
      aperture.edges.add(
          new Edge(Math.toRadians(Integer.parseInt(degrees)), options.number(degrees, 0, 0, 2000)));
    }
    return aperture;
  }

  @Override
  public Touch apply(Touch touch, Chance random) {
    Pose pose = touch.pose();
    Touch trimmed = touch;
    for (Edge edge : edges) {
      double edgeDistance =
          edge.distance
              - pose.shiftX() * FastTrigonometry.cos(edge.direction)
              + pose.shiftY() * FastTrigonometry.sin(edge.direction);
      double cos = FastTrigonometry.cos(edge.direction - pose.rotation());
      double sin = FastTrigonometry.sin(edge.direction - pose.rotation());
      trimmed = trimmed.trim((x, y) -> edgeDistance - x * cos + y * sin);
    }
    return trimmed;
  }
}
