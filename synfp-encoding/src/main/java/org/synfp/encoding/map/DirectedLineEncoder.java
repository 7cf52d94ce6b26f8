package org.synfp.encoding.map;

import com.google.auto.service.AutoService;
import org.synfp.api.Encoder;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Options;
import org.synfp.api.Template;

/** Draws each minutia as a line that starts at it and runs in its direction. */
@AutoService(Encoder.class)
public final class DirectedLineEncoder implements Encoder {
  private final MinutiaeMapOptions mapOptions;

  /** Creates an encoder with the marker sizes of the paper. */
  public DirectedLineEncoder() {
    this(MinutiaeMapOptions.PAPER);
  }

  private DirectedLineEncoder(MinutiaeMapOptions mapOptions) {
    this.mapOptions = mapOptions;
  }

  @Override
  public String name() {
    return "directed-line";
  }

  @Override
  public String description() {
    return "a line along each minutia, black for an ending and white for a bifurcation";
  }

  @Override
  public Encoder with(Options options) {
    return new DirectedLineEncoder(MinutiaeMapOptions.of(this, options));
  }

  @Override
  public GreyImage encode(Template template) {
    MinutiaeMapRaster raster = new MinutiaeMapRaster(template);
    for (Minutia minutia : template.minutiae()) {
      raster.drawLine(minutia, mapOptions);
    }
    return raster.toImage();
  }
}
