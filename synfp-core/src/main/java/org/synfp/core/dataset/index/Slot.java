package org.synfp.core.dataset.index;

import org.synfp.core.FingerPosition;
import org.synfp.core.SlapPosition;

/**
 * The identifiers of one image in a dataset, which exists if the slot {@linkplain
 * SlotGrid#isPresent is present}.
 *
 * @param index the index in the {@link SlotGrid}, from 0
 * @param position the ISO code of a finger or of a slap
 * @param name the base name of its files
 */
public record Slot(long index, int subject, int position, int impression, String name) {
  public boolean isSlap() {
    return position > FingerPosition.LEFT_LITTLE.code();
  }

  public FingerPosition getFingerPosition() {
    return FingerPosition.of(position);
  }

  public SlapPosition getSlapPosition() {
    return SlapPosition.of(position);
  }
}
