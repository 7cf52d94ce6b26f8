package org.synfp.core.synthesis;

import org.synfp.api.Minutia;
import org.synfp.core.math.FastTrigonometry;

/**
 * Converts between the two positions of a minutia. A {@link MasterPrint} has it at the tip of its
 * ridge or valley. INCITS 378, ISO/IEC 19794-2 and ANSI/NIST put an ending at the fork of the
 * valley skeleton, and a bifurcation at the fork of the ridge skeleton.
 */
public final class MinutiaPlacement {
  /**
   * The median distance from a tip to its fork, in pixels. It predicts the forks of a rendered
   * print as well as thinning the master again does, since rendering moves each by about a pixel.
   */
  private static final double TIP_TO_FORK_DISTANCE = 2.5;

  private MinutiaPlacement() {}

  /** Returns a master print's minutia at its standard position. */
  public static Minutia moveToFork(Minutia tip) {
    return Minutia.of(
        tip.x() - TIP_TO_FORK_DISTANCE * FastTrigonometry.cos(tip.direction()),
        tip.y() + TIP_TO_FORK_DISTANCE * FastTrigonometry.sin(tip.direction()),
        tip.direction(),
        tip.type());
  }
}
