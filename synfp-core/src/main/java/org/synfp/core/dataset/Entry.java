package org.synfp.core.dataset;

import java.util.Optional;
import org.synfp.api.Pose;
import org.synfp.core.FingerPosition;
import org.synfp.core.Mark;
import org.synfp.core.PatternClass;
import org.synfp.core.dataset.index.FingerLabel;
import org.synfp.core.dataset.index.ManifestRow;

/**
 * One impression of a single finger in a dataset on disk. Its files are read on each call.
 * Immutable.
 */
public final class Entry extends DatasetImage {
  private final FingerLabel label;

  Entry(DatasetLayout layout, ManifestRow row) {
    super(layout, row);
    label = row.label().finger().orElseThrow();
  }

  /** The finger position. */
  public FingerPosition position() {
    return row.slot().getFingerPosition();
  }

  /** The finger's pattern class. */
  public PatternClass pattern() {
    return label.pattern();
  }

  /** The finger's pose, rounded to 0.0001 degrees and 0.0001 pixels. */
  public Pose pose() {
    return label.toPose();
  }

  /** The properties of the mark, if the impression is a latent. */
  public Optional<Mark> mark() {
    return label.mark();
  }
}
