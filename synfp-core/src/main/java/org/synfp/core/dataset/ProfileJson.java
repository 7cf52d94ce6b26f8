package org.synfp.core.dataset;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.synfp.api.Options;
import org.synfp.core.CaptureProfile;
import org.synfp.core.Recipe;
import org.synfp.core.Recipe.Step;
import org.synfp.encoding.support.Json;

/** Converts a capture profile to and from the members of a JSON object. */
final class ProfileJson {
  /** The keys that a recipe may also have at its top level, where they apply to every profile. */
  static final ImmutableList<String> SHARED_KEYS =
      ImmutableList.of(
          "impressions",
          "width",
          "height",
          "image_width",
          "image_height",
          "ppi",
          "capture",
          "perturbations",
          "generator",
          "elapsed_years",
          "latents");

  private static final ImmutableList<String> KEYS =
      ImmutableList.<String>builder()
          .add("name", "preset", "model", "weight")
          .addAll(SHARED_KEYS)
          .build();

  private ProfileJson() {}

  static Map<String, Object> toMembers(CaptureProfile profile, Predicate<String> latentKeyFilter) {
    Map<String, Object> members = new LinkedHashMap<>();
    members.put("name", profile.name());
    profile.weight().ifPresent(weight -> members.put("weight", weight));
    members.put("impressions", profile.impressions());
    members.putAll(toFrameMembers(profile));
    if (profile.latents().isPresent()) {
      members.put(
          "latents", Maps.filterKeys(profile.latents().get().values(), latentKeyFilter::test));
      members.putAll(toElapsedYearsMembers(profile));
    } else {
      members.putAll(toSensorMembers(profile));
    }
    return members;
  }

  static Map<String, Object> toFrameMembers(CaptureProfile profile) {
    return profile.hasImageSize()
        ? ImmutableMap.of(
            "image_width",
            profile.imageWidth(),
            "image_height",
            profile.imageHeight(),
            "ppi",
            profile.ppi())
        : ImmutableMap.of(
            "width", profile.width(), "height", profile.height(), "ppi", profile.ppi());
  }

  /** Omits {@code capture} and {@code elapsed_years} at their defaults, as format 1 requires. */
  static Map<String, Object> toSensorMembers(CaptureProfile profile) {
    Map<String, Object> members = new LinkedHashMap<>();
    if (!profile.capture().name().equals(CaptureProfile.PLAIN)) {
      members.put("capture", toMembers(profile.capture()));
    }
    members.put(
        "perturbations", profile.perturbations().stream().map(ProfileJson::toMembers).toList());
    members.put("generator", toMembers(profile.generator()));
    members.putAll(toElapsedYearsMembers(profile));
    return members;
  }

  private static Map<String, Object> toElapsedYearsMembers(CaptureProfile profile) {
    return profile.elapsedYears() == 0 ? Map.of() : Map.of("elapsed_years", profile.elapsedYears());
  }

  /**
   * Parses a preset's name, a model's path, or an object that overrides its {@code preset} or
   * {@code model}, or else {@code optical}.
   */
  static CaptureProfile parseProfile(Json json) {
    try {
      if (!json.isObject()) {
        return CaptureProfile.named(json.asText());
      }
      json.validateKeys(KEYS);
      checkArgument(
          json.find("preset").isEmpty() || json.find("model").isEmpty(),
          "a profile has 'preset' or 'model', not both");
      CaptureProfile profile =
          json.find("model").isPresent()
              ? CaptureProfile.ofModel(Path.of(json.get("model").asText()))
              : CaptureProfile.preset(json.find("preset").map(Json::asText).orElse("optical"));
      profile = json.find("name").map(Json::asText).map(profile::withName).orElse(profile);
      profile =
          json.find("weight")
              .map(weight -> (int) weight.asLong(1, CaptureProfile.MAX_WEIGHT))
              .map(profile::withWeight)
              .orElse(profile);
      profile =
          json.find("latents")
              .map(ProfileJson::parseOptions)
              .map(profile::withLatents)
              .orElse(profile);
      int minCount = profile.latents().isPresent() ? 0 : 1;
      profile =
          json.find("impressions")
              .map(count -> (int) count.asLong(minCount, Recipe.MAX_IMPRESSIONS))
              .map(profile::withImpressions)
              .orElse(profile);
      return applyOverrides(applyCapture(profile, json), json);
    } catch (IOException e) {
      throw new IllegalArgumentException("the model cannot be read: " + e, e);
    }
  }

  /**
   * Returns {@code profile} with the frame, elapsed time, capture, perturbations and generator that
   * {@code json} states.
   */
  static CaptureProfile applyOverrides(CaptureProfile profile, Json json) {
    CaptureProfile result = applyFrame(profile, json);
    result =
        json.find("elapsed_years").map(Json::asDouble).map(result::withElapsedYears).orElse(result);
    if (profile.latents().isPresent()) {
      return result;
    }
    result = applyCapture(result, json);
    if (json.find("perturbations").isPresent()) {
      result =
          result.withPerturbations(
              json.get("perturbations").asList().stream()
                  .map(item -> inheritOptions(parseStep(item), profile.perturbations()))
                  .toList());
    }
    if (json.find("generator").isPresent()) {
      result =
          result.withGenerator(
              inheritOptions(parseStep(json.get("generator")), List.of(profile.generator())));
    }
    return result;
  }

  private static CaptureProfile applyCapture(CaptureProfile profile, Json json) {
    return json.find("capture")
        .map(value -> inheritOptions(parseStep(value), List.of(profile.capture())))
        .map(profile::withCapture)
        .orElse(profile);
  }

  private static CaptureProfile applyFrame(CaptureProfile profile, Json json) {
    CaptureProfile result =
        json.find("ppi")
            .map(ppi -> profile.withPpi((int) ppi.asLong(Recipe.MIN_PPI, Recipe.MAX_PPI)))
            .orElse(profile);
    boolean hasSize = json.find("width").isPresent() || json.find("height").isPresent();
    if (json.find("image_width").isPresent() || json.find("image_height").isPresent()) {
      checkArgument(
          !hasSize, "specify 'width' and 'height', or 'image_width' and 'image_height', not both");
      return result.withImageSize(
          parseSideLength(json.get("image_width")), parseSideLength(json.get("image_height")));
    }
    return hasSize
        ? result.withSize(
            json.find("width").map(ProfileJson::parseSideLength).orElse(profile.width()),
            json.find("height").map(ProfileJson::parseSideLength).orElse(profile.height()))
        : result;
  }

  /**
   * Returns {@code step} with the options that it omits taken from the preset's step of the same
   * name. The options of an aperture are the rows of one outline, so they are not mixed.
   */
  private static Step inheritOptions(Step step, List<Step> presetSteps) {
    if (step.name().equals("aperture") && !step.options().values().isEmpty()) {
      return step;
    }
    return presetSteps.stream()
        .filter(presetStep -> presetStep.name().equals(step.name()))
        .findFirst()
        .map(presetStep -> new Step(step.name(), presetStep.options().withAll(step.options())))
        .orElse(step);
  }

  private static int parseSideLength(Json value) {
    return (int) value.asLong(Recipe.MIN_SIDE, Recipe.MAX_SIDE);
  }

  private static Step parseStep(Json json) {
    if (!json.isObject()) {
      return Step.of(json.asText());
    }
    json.validateKeys(List.of("name", "options"));
    return new Step(
        json.get("name").asText(),
        json.find("options").map(ProfileJson::parseOptions).orElse(Options.NONE));
  }

  static Options parseOptions(Json json) {
    Map<String, String> options = new LinkedHashMap<>();
    json.getKeys().forEach(key -> options.put(key, json.get(key).asText()));
    return new Options(options);
  }

  private static Map<String, Object> toMembers(Step step) {
    return ImmutableMap.of("name", step.name(), "options", step.options().values());
  }
}
