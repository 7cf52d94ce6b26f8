package org.synfp.core.capture.latent;

import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Supplier;
import org.synfp.api.GreyImage;
import org.synfp.api.Point;
import org.synfp.core.capture.OverlaidCapture;
import org.synfp.core.contact.TouchProjection;
import org.synfp.core.math.ImageFrame;

/**
 * The capture of a latent mark. Its readable region depends on its image, so every query renders
 * the mark, which {@code latent} caches.
 */
record LatentCapture(Supplier<LatentPrint> latent, ImageFrame frame) implements OverlaidCapture {
  @Override
  public ImageFrame getFrame() {
    return frame;
  }

  @Override
  public TouchProjection getProjection() {
    return latent.get().getProjection();
  }

  @Override
  public Optional<TouchProjection> findOverlay() {
    return latent.get().findOverlay();
  }

  @Override
  public boolean isReadable(Point feature) {
    return latent.get().isClearAt(feature);
  }

  @Override
  public DoubleBinaryOperator computeClarityMap() {
    RidgeClarityMap clarityMap = latent.get().createClarityMap();
    return (x, y) -> clarityMap.computeClarity(new Point(x, y));
  }

  @Override
  public double getClarity(Point tip) {
    return latent.get().getClarity(tip);
  }

  @Override
  public GreyImage renderImage() {
    return latent.get().renderImage(frame);
  }

  @Override
  public Map<String, String> getAttributes() {
    return latent.get().getAttributes();
  }
}
