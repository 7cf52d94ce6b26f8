package org.synfp.encoding.map;

import com.google.auto.service.AutoService;
import org.synfp.api.Encoder;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Options;
import org.synfp.api.Template;

/** Draws each minutia as a square, dark for an ending and light for a bifurcation. */
@AutoService(Encoder.class)
public final class GraySquareEncoder implements Encoder {
  private final MinutiaeMapOptions mapOptions;

  /** Creates an encoder with the marker sizes of the paper. */
  public GraySquareEncoder() {
    this(MinutiaeMapOptions.PAPER);
  }

  private GraySquareEncoder(MinutiaeMapOptions mapOptions) {
    this.mapOptions = mapOptions;
  }

  @Override
  public String name() {
    return "gray-square";
  }

  @Override
  public String description() {
    return "a square on each minutia, whose grey level encodes its direction and type";
  }

  @Override
  public Encoder with(Options options) {
    return new GraySquareEncoder(MinutiaeMapOptions.of(this, options));
  }

  @Override
  public GreyImage encode(Template template) {
    MinutiaeMapRaster raster = new MinutiaeMapRaster(template);
    for (Minutia minutia : template.minutiae()) {
      raster.drawSquare(minutia, mapOptions.greySquareSize(), computeGreyLevel(minutia));
    }
    return raster.toImage();
  }

  /**
   * Maps a full clockwise rotation to 0 to 127 for an ending, and to 128 to 255 for a bifurcation.
   */
  private int computeGreyLevel(Minutia minutia) {
    double revolutions = -(minutia.direction() + mapOptions.directionOffset()) / (2 * Math.PI);
    int directionLevel = Math.floorMod((int) Math.floor(revolutions * 128 + 1e-9), 128);
    return minutia.type() == Minutia.Type.BIFURCATION ? 128 + directionLevel : directionLevel;
  }
}
