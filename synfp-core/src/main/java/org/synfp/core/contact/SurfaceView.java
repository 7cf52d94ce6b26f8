package org.synfp.core.contact;

import org.synfp.api.Point;

/**
 * A view of curved skin, as two inverse mappings between the image and the flattened skin. Both
 * have their origin at the centre of the pad. Unlike a stretch, it may compress the skin by any
 * factor.
 */
public interface SurfaceView {
  /** Returns the point of the flattened skin that appears at {@code imagePoint}. */
  Point toSurface(Point imagePoint);

  /** Returns where {@code surfacePoint} appears, which is outside the finger if it faces away. */
  Point toImage(Point surfacePoint);
}
