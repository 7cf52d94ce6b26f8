package org.synfp.core.capture;

import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleBinaryOperator;
import org.synfp.api.GreyImage;
import org.synfp.api.Point;
import org.synfp.core.contact.TouchProjection;
import org.synfp.core.math.ImageFrame;
import org.synfp.core.render.ContactRenderer;
import org.synfp.encoding.ColourImage;

/** The result of a {@link CaptureMethod}. Thread-safe. */
public interface Capture {
  /** Returns the frame of the image. */
  ImageFrame getFrame();

  /** Returns the mapping of the skin into the frame, which also gives the ground truth. */
  TouchProjection getProjection();

  /** Whether the image shows the projection's minutia, core or delta at {@code feature}. */
  boolean isReadable(Point feature);

  /**
   * Returns the factor, from 0 to 1, by which this method lowers the projection's quality at each
   * pixel of the standard frame.
   */
  default DoubleBinaryOperator computeClarityMap() {
    return (x, y) -> 1;
  }

  /** Returns the value of {@link #computeClarityMap} at the readable minutia {@code tip}. */
  default double getClarity(Point tip) {
    return computeClarityMap().applyAsDouble(tip.x(), tip.y());
  }

  /** Renders the image. Each call returns the same pixels. */
  GreyImage renderImage();

  /**
   * Returns the request whose result is exactly {@link #renderImage}, so that it can be rendered in
   * a batch, or empty if there is no such request.
   */
  default Optional<ContactRenderer.Request> createRenderRequest() {
    return Optional.empty();
  }

  /** Renders the colour photo that the image is derived from, if there is one. */
  default Optional<ColourImage> renderPhoto() {
    return Optional.empty();
  }

  /** Returns the properties that are particular to the method, by their manifest column. */
  Map<String, String> getAttributes();
}
