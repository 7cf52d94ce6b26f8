package org.synfp.core.contact;

import java.util.List;
import java.util.function.DoubleBinaryOperator;
import org.jspecify.annotations.Nullable;
import org.synfp.api.Point;

/**
 * The mapping between the pad coordinates of a touch and the pixels of its master print. A pad
 * point passes through the {@code view}, the {@code stretches} in order, and the {@code scale}.
 *
 * @param centre the centre of the pad in the master print
 * @param scale the size of the skin relative to the master print
 */
record SkinMapping(
    Point centre, double scale, List<Stretch> stretches, @Nullable SurfaceView view) {
  record Stretch(DoubleBinaryOperator dx, DoubleBinaryOperator dy) {}

  SkinMapping withScale(double newScale) {
    return new SkinMapping(centre, newScale, stretches, view);
  }

  SkinMapping withStretch(Stretch stretch) {
    return new SkinMapping(centre, scale, FingerTouch.prepend(stretch, stretches), view);
  }

  SkinMapping withView(SurfaceView newView) {
    return new SkinMapping(centre, scale, stretches, newView);
  }

  Point toSkin(Point pad) {
    return applyStretches(view == null ? pad : view.toSurface(pad));
  }

  /** Inverts the stretches by fixed-point iteration, which converges unless the skin folds. */
  Point toPad(Point skin) {
    Point pad = new Point(scale * (skin.x() - centre.x()), scale * (skin.y() - centre.y()));
    for (int i = 0; i < 40; i++) {
      Point estimate = applyStretches(pad);
      double errorX = skin.x() - estimate.x();
      double errorY = skin.y() - estimate.y();
      pad = new Point(pad.x() + scale * errorX, pad.y() + scale * errorY);
      if (Math.abs(errorX) + Math.abs(errorY) < 0.02) {
        break;
      }
    }
    return view == null ? pad : view.toImage(pad);
  }

  private Point applyStretches(Point pad) {
    double x = pad.x();
    double y = pad.y();
    for (int i = 0; i < stretches.size(); i++) {
      Stretch stretch = stretches.get(i);
      double dx = stretch.dx.applyAsDouble(x, y);
      y += stretch.dy.applyAsDouble(x, y);
      x += dx;
    }
    return new Point(x / scale + centre.x(), y / scale + centre.y());
  }
}
