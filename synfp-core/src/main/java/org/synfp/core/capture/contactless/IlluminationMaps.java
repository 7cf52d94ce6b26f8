package org.synfp.core.capture.contactless;

import java.util.Arrays;
import org.synfp.api.Point;
import org.synfp.core.capture.contactless.FingertipView.Hit;
import org.synfp.core.capture.contactless.FingertipView.Vector;
import org.synfp.core.contact.TouchProjection;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.ImageFrame;

/** The light on the smooth fingertip, without its ridges, at each pixel of a photo. */
final class IlluminationMaps {
  private static final int STEP = 4;

  /** The share of the light that comes from all directions. */
  private static final double AMBIENT_SHARE = 0.3;

  /** The distance in the cosine of incidence by which light scatters around the finger. */
  private static final double WRAP = 0.3;

  private static final double JOINT_SHADOW = 0.13;
  private static final double JOINT_HALF_WIDTH = 48;

  /** The distance inside the silhouette, in pixels at 500 ppi. */
  final float[] inset;

  /** The irradiance, about 1 where the skin faces the light. */
  final float[] diffuse;

  /** The light that the skin's oily surface mirrors. */
  final float[] gloss;

  /** The change of the irradiance per unit slope of the ridges, to the right and down. */
  final float[] slopeGainX;

  final float[] slopeGainY;

  /** The defocus, from 0 on the nearest skin to 1 at the depth of one radius. */
  final float[] depth;

  /** Samples the maps of {@code scene}, for the photo that {@code frame} describes. */
  IlluminationMaps(PhotoScene scene, TouchProjection projection, ImageFrame frame) {
    FloatGrid[] grids = new FloatGrid[6];
    Arrays.setAll(
        grids,
        i ->
            new FloatGrid(
                FloatGrid.countNodes(frame.imageWidth(), STEP),
                FloatGrid.countNodes(frame.imageHeight(), STEP)));
    Vector light = scene.light();
    Vector halfway = light.add(1, new Vector(0, 0, 1)).normalize();
    double cos = StrictMath.cos(projection.getPose().rotation());
    double sin = StrictMath.sin(projection.getPose().rotation());
    double radius = scene.view().getRadius();
    for (int y = 0, i = 0; y < grids[0].height; y++) {
      for (int x = 0; x < grids[0].width; x++, i++) {
        Point pad =
            projection.toPad(
                (x * STEP + 0.5) / frame.scale() - 0.5, (y * STEP + 0.5) / frame.scale() - 0.5);
        Hit hit = scene.view().castRay(pad.x(), pad.y());
        Vector normal = scene.view().computeNormal(hit.position());
        double incidence = normal.dot(light);
        // Foreshortening steepens the slopes in the image by as much as it flattens this tangent.
        Vector tangent = light.add(-incidence, normal);
        double gain = -FloatGrid.smoothstep(0.5 + incidence);
        grids[0].values[i] = (float) (radius * hit.inset());
        grids[1].values[i] =
            (float)
                (computeJointShadow(scene, hit)
                    * (AMBIENT_SHARE * (0.6 + 0.4 * normal.z())
                        + (1 - AMBIENT_SHARE) * Math.max(0, incidence + WRAP) / (1 + WRAP)));
        grids[2].values[i] = (float) computeGloss(normal.dot(halfway));
        grids[3].values[i] = (float) (gain * (cos * tangent.x() + sin * tangent.y()));
        grids[4].values[i] = (float) (gain * (cos * tangent.y() - sin * tangent.x()));
        grids[5].values[i] =
            (float)
                FloatGrid.clamp(Math.abs(scene.view().computeDepth(hit.position())) / radius, 0, 1);
      }
    }
    float[][] maps = new float[grids.length][];
    Arrays.setAll(
        maps, i -> grids[i].upsample(STEP, frame.imageWidth(), frame.imageHeight()).toArray());
    inset = maps[0];
    diffuse = maps[1];
    gloss = maps[2];
    slopeGainX = maps[3];
    slopeGainY = maps[4];
    depth = maps[5];
  }

  /** Returns the share of the light that reaches the skin, which is less in the joint's fold. */
  private static double computeJointShadow(PhotoScene scene, Hit hit) {
    double distance =
        Math.abs(scene.view().unwrapPosition(hit.position()).y() - scene.touch().getJointOffset());
    return 1
        - JOINT_SHADOW
            * FloatGrid.smoothstep(1 - distance / (JOINT_HALF_WIDTH * scene.touch().getScale()));
  }

  /** Returns the eighth power of {@code cosine}: the broad highlight of a rough surface. */
  private static double computeGloss(double cosine) {
    double square = Math.max(0, cosine) * cosine;
    return square * square * square * square;
  }
}
