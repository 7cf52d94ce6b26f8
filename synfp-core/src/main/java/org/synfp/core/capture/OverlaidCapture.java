package org.synfp.core.capture;

import java.util.Optional;
import org.synfp.core.contact.TouchProjection;

/** A capture whose image may also show the print of another finger. */
public interface OverlaidCapture extends Capture {
  /** Returns the mapping of the other finger into the frame, if there is one. */
  Optional<TouchProjection> findOverlay();
}
