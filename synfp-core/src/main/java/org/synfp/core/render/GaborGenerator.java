package org.synfp.core.render;

import com.google.auto.service.AutoService;
import org.synfp.api.Chance;
import org.synfp.api.Contact;
import org.synfp.api.Generator;
import org.synfp.api.GreyImage;

/**
 * Renders Gabor-filtered ridges as an optical sensor captures them. Pure Java, and needs no model.
 */
@AutoService(Generator.class)
public final class GaborGenerator implements Generator {
  /** Creates the generator, which has no options. */
  public GaborGenerator() {}

  @Override
  public String name() {
    return "gabor";
  }

  @Override
  public String description() {
    return "Gabor-grown ridges with pores, fine relief and sensor noise; pure Java";
  }

  @Override
  public boolean drawsAt(int ppi) {
    return ppi >= GreyImage.STANDARD_PPI;
  }

  @Override
  public GreyImage render(Contact contact, Chance random) {
    return new OpticalSensorRenderer(contact, random).render();
  }
}
