package org.synfp.core;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.synfp.api.Generator;
import org.synfp.api.Options;
import org.synfp.api.Perturbation;
import org.synfp.api.Plugins;
import org.synfp.core.capture.CaptureMethod;
import org.synfp.core.capture.PerturbationChain;
import org.synfp.core.capture.contactless.ContactlessCaptureMethod;
import org.synfp.core.capture.latent.LatentCaptureMethod;
import org.synfp.core.capture.plain.PlainCaptureMethod;
import org.synfp.core.capture.rolled.RolledCaptureMethod;
import org.synfp.core.capture.slap.SlapCaptureMethod;

/** A {@link CaptureProfile} whose plug-ins, model and background photos are loaded. */
record ConfiguredProfile(
    CaptureProfile profile,
    Generator generator,
    CaptureMethod method,
    Optional<SlapCaptureMethod> slapMethod,
    Optional<String> backgroundsChecksum) {
  /** Loads {@code profile}. A finger that overlaps a mark has the subjects' {@code build}. */
  static ConfiguredProfile load(CaptureProfile profile, Options build) {
    profile.getImageFrame().validateLimits();
    List<Perturbation> perturbations = new ArrayList<>();
    for (Recipe.Step step : profile.perturbations()) {
      perturbations.add(Plugins.find(Perturbation.class, step.name()).with(step.options()));
    }
    Generator generator =
        Plugins.find(Generator.class, profile.generator().name())
            .with(profile.generator().options());
    if (profile.latents().isEmpty()) {
      PlainCaptureMethod plainMethod = new PlainCaptureMethod(perturbations, generator);
      CaptureMethod method =
          switch (profile.capture().name()) {
            case CaptureProfile.ROLLED ->
                new RolledCaptureMethod(profile.capture().options(), plainMethod);
            case CaptureProfile.CONTACTLESS ->
                new ContactlessCaptureMethod(
                    profile.capture().options(),
                    new PerturbationChain(perturbations),
                    profile.getImageFrame());
            default -> plainMethod;
          };
      Optional<SlapCaptureMethod> slapMethod =
          profile.isSlap()
              ? Optional.of(
                  new SlapCaptureMethod(
                      profile.capture().options(), plainMethod, profile.getImageFrame()))
              : Optional.empty();
      return new ConfiguredProfile(profile, generator, method, slapMethod, Optional.empty());
    }
    LatentCaptureMethod method = new LatentCaptureMethod(profile.latents().get(), build);
    return new ConfiguredProfile(
        profile, generator, method, Optional.empty(), method.getBackgroundsChecksum());
  }
}
