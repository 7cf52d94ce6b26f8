package org.synfp.core.synthesis;

import org.synfp.api.Minutia;

/** A {@code defect} whose coordinates have their origin at the pixel ({@code x}, {@code y}). */
record TranslatedDefect(SkinDefect defect, int x, int y) implements SkinDefect {
  @Override
  public void applyTo(RidgeHeightMap heightMap) {
    defect.applyTo(heightMap.withOrigin(x, y));
  }

  @Override
  public boolean occludesMinutia(Minutia minutia) {
    return defect.occludesMinutia(MasterPrint.translate(minutia, -x, -y));
  }
}
