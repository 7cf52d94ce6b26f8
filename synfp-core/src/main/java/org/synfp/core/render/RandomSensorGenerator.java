package org.synfp.core.render;

import com.google.auto.service.AutoService;
import org.synfp.api.Chance;
import org.synfp.api.Contact;
import org.synfp.api.Generator;
import org.synfp.api.GreyImage;

/**
 * Renders each impression with a sensor of its own, whose response, background and dirt are sampled
 * from wide ranges. This domain randomisation is for training networks, and models no real sensor.
 */
@AutoService(Generator.class)
public final class RandomSensorGenerator implements Generator {
  /** Creates the generator, which has no options. */
  public RandomSensorGenerator() {}

  @Override
  public String name() {
    return "random-sensor";
  }

  @Override
  public String description() {
    return "A random response, background and dirt for each impression; pure Java";
  }

  @Override
  public GreyImage render(Contact contact, Chance random) {
    return new RandomSensorRenderer(contact, random).render();
  }
}
