package org.synfp.cli.support;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.synfp.api.Options;
import org.synfp.core.CaptureProfile;
import org.synfp.core.Recipe;
import picocli.CommandLine.Option;

/** The options that decide who the subjects are, and when they are captured. */
final class PeopleOptions {
  @Option(
      names = "--people",
      paramLabel = "NAME=VALUE",
      description =
          "The mix of people: age, as ranges from 5 to 90 with optional weights, such as"
              + " 5-17:0.3,18-90:0.7; or the fraction for female, manual-work, twins, missing,"
              + " missing-hands or bandaged. Repeatable.")
  Map<String, String> mix = new LinkedHashMap<>();

  @Option(
      names = "--duplicates",
      paramLabel = "FRACTION",
      description = "Fraction of subjects, up to 0.5, who are re-enrolments of earlier subjects.")
  @Nullable Double duplicateFraction;

  @Option(
      names = "--elapsed-years",
      paramLabel = "YEARS",
      split = ",",
      description =
          "Repeat all captures at each of these times, such as 0,5,10. Children grow, and creases"
              + " and scars are added.")
  List<Double> elapsedYears = new ArrayList<>();

  Recipe applyTo(Recipe baseRecipe) {
    Recipe recipe = baseRecipe;
    recipe = mix.isEmpty() ? recipe : recipe.withPeople(new Options(mix));
    recipe = duplicateFraction == null ? recipe : recipe.withDuplicates(duplicateFraction);
    return elapsedYears.isEmpty() ? recipe : recipe.withProfiles(repeatProfiles(recipe.profiles()));
  }

  private List<CaptureProfile> repeatProfiles(List<CaptureProfile> profiles) {
    if (profiles.stream().anyMatch(profile -> profile.elapsedYears() > 0)) {
      throw new IllegalArgumentException(
          "specify elapsed time in the recipe or with --elapsed-years, not both");
    }
    if (Set.copyOf(elapsedYears).size() < elapsedYears.size()) {
      throw new IllegalArgumentException("--elapsed-years repeats a value: " + elapsedYears);
    }
    return elapsedYears.stream()
        .flatMap(years -> profiles.stream().map(profile -> delayProfile(profile, years)))
        .toList();
  }

  /** Renames a later profile, since the profiles of a recipe need different names. */
  private static CaptureProfile delayProfile(CaptureProfile profile, double years) {
    CaptureProfile delayed = profile.withElapsedYears(years);
    String yearsText = BigDecimal.valueOf(years).stripTrailingZeros().toPlainString();
    return years == 0 ? delayed : delayed.withName(profile.name() + "-" + yearsText + "y");
  }
}
