package org.synfp.core.dataset;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Sets;
import com.google.common.hash.Hashing;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.synfp.core.CaptureProfile;
import org.synfp.encoding.support.Json;

/**
 * What makes two recipe files describe the same dataset.
 *
 * @param settings the JSON members that determine a subject's files
 * @param subjectCount determines no subject's files, so a dataset can be extended
 */
record RecipeIdentity(Map<String, Object> settings, int subjectCount) {
  static RecipeIdentity of(RecipeFile file) {
    // Models and photos are identified by checksum, so that they can be moved.
    List<CaptureProfile> profiles =
        file.recipe().profiles().stream()
            .map(
                profile ->
                    file.modelChecksum(profile).isPresent()
                        ? RecipeFile.withoutGeneratorOption("model", profile)
                        : profile)
            .toList();
    Map<String, Object> settings =
        file.toMembers(file.recipe().withProfiles(profiles), key -> !key.equals("backgrounds"));
    settings.remove("subjects");
    return new RecipeIdentity(settings, file.recipe().subjects());
  }

  /** Returns the SHA-256 of the settings. */
  String computeDigest() {
    return Hashing.sha256().hashString(Json.format(settings), UTF_8).toString();
  }

  /** Describes the first setting that differs from that of {@code expectedFile}. */
  Optional<String> findDifference(RecipeFile expectedFile) {
    return findDifference(settings, of(expectedFile).settings);
  }

  private static Optional<String> findDifference(Map<?, ?> actual, Map<?, ?> expected) {
    return Sets.union(actual.keySet(), expected.keySet()).stream()
        .filter(key -> !Objects.equals(actual.get(key), expected.get(key)))
        .findFirst()
        .map(
            key ->
                key.equals("profiles")
                    ? describeProfileDifference(listProfiles(actual), listProfiles(expected))
                    : "%s %s, not %s"
                        .formatted(
                            key,
                            Objects.toString(actual.get(key), "none"),
                            Objects.toString(expected.get(key), "none")));
  }

  private static List<Map<?, ?>> listProfiles(Map<?, ?> members) {
    return members.get("profiles") instanceof List<?> profiles
        ? profiles.stream().<Map<?, ?>>map(profile -> (Map<?, ?>) profile).toList()
        : List.of();
  }

  /** Names one setting, since the whole of a list of profiles can take thousands of characters. */
  private static String describeProfileDifference(
      List<Map<?, ?>> actual, List<Map<?, ?>> expected) {
    if (actual.size() != expected.size()) {
      return "%s listed profiles, not %s".formatted(actual.size(), expected.size());
    }
    int index = 0;
    while (actual.get(index).equals(expected.get(index))) {
      index++;
    }
    return "%s in profile '%s'"
        .formatted(
            findDifference(actual.get(index), expected.get(index)).orElseThrow(),
            actual.get(index).get("name"));
  }

  /** As {@link #findDifference}, but also compares the subject count. */
  Optional<String> findDifferenceIncludingSubjects(RecipeFile expectedFile) {
    int expectedCount = expectedFile.recipe().subjects();
    return findDifference(expectedFile)
        .or(
            () ->
                Optional.of("subjects " + subjectCount + ", not " + expectedCount)
                    .filter(text -> subjectCount != expectedCount));
  }
}
