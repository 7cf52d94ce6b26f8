package org.synfp.core.perturbation;

import com.google.auto.service.AutoService;
import java.util.EnumMap;
import java.util.Map;
import org.synfp.api.Chance;
import org.synfp.api.Options;
import org.synfp.api.Perturbation;
import org.synfp.api.Touch;
import org.synfp.core.parameter.RecipeParameter;

/**
 * Simulates the presentation of a finger to a flat sensor. Its options are the physical {@link
 * RecipeParameter}s.
 */
@AutoService(Perturbation.class)
public final class PhysicalPerturbation implements Perturbation {
  private final Map<RecipeParameter, Double> parameters = new EnumMap<>(RecipeParameter.class);

  /** Creates the perturbation with the default parameters. */
  public PhysicalPerturbation() {
    this(Options.NONE);
  }

  PhysicalPerturbation(Options options) {
    for (RecipeParameter parameter : RecipeParameter.values()) {
      if (parameter.group == RecipeParameter.Group.PHYSICAL) {
        parameters.put(parameter, parameter.getValue(options));
      }
    }
  }

  @Override
  public String name() {
    return "physical";
  }

  @Override
  public String description() {
    return "Placement, contact outline, elastic stretch, pressure, moisture and soil";
  }

  @Override
  public Perturbation with(Options options) {
    return new PhysicalPerturbation(RecipeParameter.Group.PHYSICAL.validate(options));
  }

  @Override
  public Touch apply(Touch touch, Chance random) {
    return createSampler(touch, random).applyTo(touch);
  }

  PresentationSampler createSampler(Touch touch, Chance random) {
    return new PresentationSampler(parameters::get, touch, random);
  }
}
