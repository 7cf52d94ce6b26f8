package org.synfp.core.dataset;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.synfp.core.CaptureProfile;
import org.synfp.core.FingerPosition;
import org.synfp.core.Recipe;
import org.synfp.encoding.support.Json;

/** Converts a recipe to and from the members of a JSON object. */
final class RecipeJson {
  static final ImmutableList<String> KEYS =
      ImmutableList.<String>builder()
          .add("preset", "seed", "subjects", "fingers", "patterns", "build", "people", "duplicates")
          .add("profile", "profiles")
          .addAll(ProfileJson.SHARED_KEYS)
          .build();

  private RecipeJson() {}

  static Map<String, Object> toMembers(Recipe recipe) {
    return toMembers(recipe, key -> true);
  }

  /** Omits the options of latents that {@code latentKeyFilter} rejects. */
  static Map<String, Object> toMembers(Recipe recipe, Predicate<String> latentKeyFilter) {
    Map<String, Object> members = new LinkedHashMap<>();
    members.put("seed", recipe.seed());
    members.put("subjects", recipe.subjects());
    members.put("fingers", recipe.fingers().stream().map(FingerPosition::code).toList());
    // Omitted when unset, so that they are not part of the identity of a format 1 dataset.
    recipe.people().ifPresent(options -> members.put("people", options.values()));
    if (recipe.duplicates() > 0) {
      members.put("duplicates", recipe.duplicates());
    }
    if (!isFlat(recipe)) {
      members.put("patterns", recipe.patterns());
      members.put("build", recipe.build().values());
      members.put(
          "profiles",
          recipe.profiles().stream()
              .map(profile -> ProfileJson.toMembers(profile, latentKeyFilter))
              .toList());
      return members;
    }
    // A dataset's identity hashes these members in this order.
    CaptureProfile profile = recipe.profiles().get(0);
    members.put("impressions", recipe.impressions());
    members.putAll(ProfileJson.toFrameMembers(profile));
    members.put("patterns", recipe.patterns());
    members.put("build", recipe.build().values());
    members.putAll(ProfileJson.toSensorMembers(profile));
    recipe
        .latents()
        .ifPresent(
            options ->
                members.put("latents", Maps.filterKeys(options.values(), latentKeyFilter::test)));
    if (!profile.name().equals(CaptureProfile.DEFAULT_PRESET)) {
      members.put("profile", profile.name());
    }
    return members;
  }

  /**
   * Whether the top-level keys can describe {@code recipe}, which is so for one plain profile and
   * for one reference with its marks.
   */
  static boolean isFlat(Recipe recipe) {
    Recipe plain = recipe.withoutLatents();
    return plain.profiles().size() == 1
        && !recipe.hasWeights()
        && !plain.profiles().get(0).isSlap()
        && recipe.equals(recipe.latents().map(plain::withLatents).orElse(plain));
  }

  /**
   * Parses a recipe. Settings that {@code json} omits come from its preset, or else from the
   * default preset.
   */
  static Recipe parseRecipe(Json json) {
    Recipe recipe =
        Recipe.preset(json.find("preset").map(Json::asText).orElse(CaptureProfile.DEFAULT_PRESET));
    if (isSerialized(json, recipe)) {
      recipe = recipe.withoutBuild();
    }
    recipe = applyProfiles(recipe, json);
    // Latents can add a profile, to which "impressions" then applies, whatever the order of the
    // keys.
    recipe =
        json.find("latents").map(ProfileJson::parseOptions).map(recipe::withLatents).orElse(recipe);
    for (String key : json.getKeys()) {
      recipe = applyMember(recipe, key, json.get(key));
    }
    return recipe;
  }

  /**
   * Whether {@code json} is the output of {@link #toMembers}, possibly edited. A {@code build}
   * factor that such an object omits is 1, not the default preset's value.
   */
  private static boolean isSerialized(Json json, Recipe defaults) {
    return json.find("preset").isEmpty()
        && (json.find("identity").isPresent()
            || json.getKeys().containsAll(toMembers(defaults).keySet()));
  }

  private static Recipe applyProfiles(Recipe recipe, Json json) {
    List<CaptureProfile> profiles =
        new ArrayList<>(
            json.find("profiles")
                .map(list -> list.asList().stream().map(ProfileJson::parseProfile).toList())
                .orElse(recipe.profiles()));
    profiles.replaceAll(profile -> ProfileJson.applyOverrides(profile, json));
    if (!profiles.isEmpty() && json.find("profile").isPresent()) {
      profiles.set(0, profiles.get(0).withName(json.get("profile").asText()));
    }
    return recipe.withProfiles(profiles);
  }

  private static Recipe applyMember(Recipe recipe, String key, Json value) {
    return switch (key) {
      case "seed" -> recipe.withSeed(value.asLong(Long.MIN_VALUE, Long.MAX_VALUE));
      case "subjects" -> recipe.withSubjects((int) value.asLong(1, Recipe.MAX_SUBJECTS));
      case "fingers" ->
          value.isList()
              ? recipe.withFingers(
                  value.asList().stream()
                      .map(code -> FingerPosition.of(parseFingerNumber(code)))
                      .toList())
              : recipe.withFingers(parseFingerNumber(value));
      case "impressions" -> recipe.withImpressions((int) value.asLong(1, Recipe.MAX_IMPRESSIONS));
      case "patterns" -> recipe.withPatterns(value.asText());
      case "build" -> recipe.withBuild(ProfileJson.parseOptions(value));
      case "people" -> recipe.withPeople(ProfileJson.parseOptions(value));
      case "duplicates" -> recipe.withDuplicates(value.asDouble());
      default -> recipe;
    };
  }

  private static int parseFingerNumber(Json value) {
    return (int) value.asLong(1, FingerPosition.values().length);
  }
}
