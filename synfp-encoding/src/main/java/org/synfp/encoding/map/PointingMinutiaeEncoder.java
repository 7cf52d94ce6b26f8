package org.synfp.encoding.map;

import com.google.auto.service.AutoService;
import org.synfp.api.Encoder;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Options;
import org.synfp.api.Template;

/** Draws each minutia as a directed line with a square at its start. */
@AutoService(Encoder.class)
public final class PointingMinutiaeEncoder implements Encoder {
  private final MinutiaeMapOptions mapOptions;

  /** Creates an encoder with the marker sizes of the paper. */
  public PointingMinutiaeEncoder() {
    this(MinutiaeMapOptions.PAPER);
  }

  private PointingMinutiaeEncoder(MinutiaeMapOptions mapOptions) {
    this.mapOptions = mapOptions;
  }

  @Override
  public String name() {
    return "pointing-minutiae";
  }

  @Override
  public String description() {
    return "a square on each minutia, with a line along its direction";
  }

  @Override
  public Encoder with(Options options) {
    return new PointingMinutiaeEncoder(MinutiaeMapOptions.of(this, options));
  }

  @Override
  public GreyImage encode(Template template) {
    MinutiaeMapRaster raster = new MinutiaeMapRaster(template);
    for (Minutia minutia : template.minutiae()) {
      raster.drawLine(minutia, mapOptions);
      raster.drawSquare(
          minutia, mapOptions.pointingSquareSize(), MinutiaeMapRaster.getGreyLevel(minutia));
    }
    return raster.toImage();
  }
}
