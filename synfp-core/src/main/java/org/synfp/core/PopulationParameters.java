package org.synfp.core;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import java.util.Optional;
import org.synfp.api.Chance;
import org.synfp.api.Options;
import org.synfp.core.demography.DuplicatePlan;
import org.synfp.core.demography.PeopleMix;
import org.synfp.core.parameter.RecipeParameter;

/**
 * The values of a {@link Recipe} that decide which people there are. All of them go into the random
 * seed, so two populations have the same subjects or independent ones.
 */
record PopulationParameters(
    long seed, String patterns, Options build, Optional<Options> people, double duplicates) {
  static final PopulationParameters DEFAULT =
      new PopulationParameters(1, "natural", Options.NONE, Optional.empty(), 0);

  PopulationParameters withSeed(long newSeed) {
    return new PopulationParameters(newSeed, patterns, build, people, duplicates);
  }

  PopulationParameters withPatterns(String newPatterns) {
    PatternClassSampler.validateRule(newPatterns);
    return new PopulationParameters(seed, newPatterns, build, people, duplicates);
  }

  PopulationParameters withBuild(Options newBuild) {
    RecipeParameter.Group.BUILD.validate(newBuild);
    return new PopulationParameters(seed, patterns, newBuild, people, duplicates);
  }

  PopulationParameters withPeople(Options overrides) {
    Options merged = people.orElse(Options.NONE).withAll(overrides);
    PeopleMix.parse(merged);
    return new PopulationParameters(seed, patterns, build, Optional.of(merged), duplicates);
  }

  PopulationParameters withDuplicates(double fraction) {
    checkArgument(
        fraction >= 0 && fraction <= DuplicatePlan.MAX_FRACTION,
        "duplicates must be a fraction from 0 to %s, not %s",
        DuplicatePlan.MAX_FRACTION,
        fraction);
    // Math.abs maps -0.0, which equals() distinguishes, to 0.0.
    return new PopulationParameters(seed, patterns, build, people, Math.abs(fraction));
  }

  /** Returns the root of the population's random sequences. Unset values do not contribute. */
  Chance createRandom() {
    Chance random =
        RecipeParameter.Group.BUILD.deriveRandom(new Chance(seed), build).derive(patterns);
    if (people.isPresent()) {
      random = PeopleMix.parse(people.get()).deriveRandom(random);
    }
    return duplicates == 0
        ? random
        : random.derive("duplicates").derive(Double.doubleToLongBits(duplicates));
  }

  /** Whether all effective values are equal, whatever their notation. */
  boolean isEquivalentTo(PopulationParameters other) {
    return listEffectiveValues().equals(other.listEffectiveValues());
  }

  private List<Object> listEffectiveValues() {
    return List.of(
        seed,
        patterns,
        RecipeParameter.Group.BUILD.canonicalize(build),
        people.map(PeopleMix::parse),
        duplicates);
  }
}
