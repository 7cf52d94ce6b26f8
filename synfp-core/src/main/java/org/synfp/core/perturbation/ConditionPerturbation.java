package org.synfp.core.perturbation;

import com.google.auto.service.AutoService;
import org.synfp.api.Chance;
import org.synfp.api.Options;
import org.synfp.api.Perturbation;
import org.synfp.api.Touch;

/**
 * The part of {@link PhysicalPerturbation} that does not move the finger, for captures that decide
 * the placement themselves. A finger that is dry in one is dry in the other.
 */
@AutoService(Perturbation.class)
public final class ConditionPerturbation implements Perturbation {
  private final PhysicalPerturbation physical;

  /** Creates the perturbation with the default parameters. */
  public ConditionPerturbation() {
    this(Options.NONE);
  }

  private ConditionPerturbation(Options options) {
    physical = new PhysicalPerturbation(options);
  }

  @Override
  public String name() {
    return "condition";
  }

  @Override
  public String description() {
    return "Moisture, soil, sweat and noise, without placement or pressure";
  }

  @Override
  public Perturbation with(Options options) {
    options.allowOnly(
        this, "moisture", "persistence", "soil", "sweat", "type-change", "carelessness", "noise");
    return new ConditionPerturbation(options);
  }

  @Override
  public Touch apply(Touch touch, Chance random) {
    return physical.createSampler(touch, random).applySkinCondition(touch);
  }
}
