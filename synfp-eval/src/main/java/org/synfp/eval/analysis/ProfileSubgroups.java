package org.synfp.eval.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.synfp.eval.engine.ComparisonPlan;
import org.synfp.eval.engine.PairGenerator;
import org.synfp.eval.engine.RawScores;
import org.synfp.eval.metrics.ProfilePair;
import org.synfp.eval.sample.PrintSet;

/** Groups a run's pairs by the capture profiles of their reference and their probe. */
final class ProfileSubgroups {
  private static final int NO_MATE = -1;

  private final RawScores results;
  private final List<String> profileNames = new ArrayList<>();
  private final int[] profileIndices;

  /** In a 1:N protocol, the profile index of each probe's mate in the gallery. */
  private final int[] mateProfileIndices;

  /** Whether the protocol assigns the roles; otherwise the earlier profile is the reference. */
  private final boolean hasRoles;

  private final boolean isIdentification;

  private ProfileSubgroups(RawScores results, PairGenerator protocol) {
    this.results = results;
    PrintSet prints = results.prints;
    isIdentification = protocol.isIdentification();
    hasRoles = isIdentification || prints.hasProbeSet();
    profileIndices = new int[prints.size()];
    // A distractor has the gallery's profile, unless weights give the gallery several.
    String distractorProfile =
        prints
                .get(0)
                .source()
                .findFinger()
                .filter(finger -> finger.recipe().hasWeights())
                .isPresent()
            ? "distractors"
            : prints.getProfile(0);
    for (int index = 0; index < prints.size(); index++) {
      boolean isDistractor = prints.get(index).name().startsWith(ComparisonPlan.DISTRACTOR_PREFIX);
      String name = isDistractor ? distractorProfile : prints.getProfile(index);
      if (!profileNames.contains(name)) {
        profileNames.add(name);
      }
      profileIndices[index] = profileNames.indexOf(name);
    }
    mateProfileIndices = new int[prints.size()];
    Arrays.fill(mateProfileIndices, NO_MATE);
    if (isIdentification) {
      results
          .pairs
          .streamIndices()
          .filter(results::isMated)
          .forEach(
              pair ->
                  mateProfileIndices[results.pairs.getProbe(pair)] =
                      profileIndices[results.pairs.getCandidate(pair)]);
    }
  }

  /** Returns a group for each pair of profiles that occurs; none for one set of one profile. */
  static Map<ProfilePair, ResultSubgroup> of(RawScores results, PairGenerator protocol) {
    return new ProfileSubgroups(results, protocol).createGroups();
  }

  private Map<ProfilePair, ResultSubgroup> createGroups() {
    int profileCount = profileNames.size();
    if (profileCount == 1 && !results.prints.hasProbeSet()) {
      return Map.of();
    }
    BitSet usedKeys = new BitSet();
    results.pairs.streamIndices().map(this::computeKey).forEach(usedKeys::set);
    Map<ProfilePair, ResultSubgroup> groups = new LinkedHashMap<>();
    for (int key : usedKeys.stream().toArray()) {
      int reference = key / profileCount;
      int probe = key % profileCount;
      ProfilePair profiles = new ProfilePair(profileNames.get(reference), profileNames.get(probe));
      groups.put(
          profiles,
          new ResultSubgroup(
              profiles.toString(),
              index -> isMember(index, reference, probe),
              pair -> computeKey(pair) == key));
    }
    return groups;
  }

  private int computeKey(int pair) {
    int reference = profileIndices[results.pairs.getCandidate(pair)];
    int probe = profileIndices[results.pairs.getProbe(pair)];
    return hasRoles || reference <= probe
        ? reference * profileNames.size() + probe
        : probe * profileNames.size() + reference;
  }

  /**
   * In a 1:N protocol, a group's prints select its searches, and so exclude the gallery. A mated
   * search counts only for the profile of its mate.
   */
  private boolean isMember(int index, int reference, int probe) {
    if (mateProfileIndices[index] != NO_MATE && mateProfileIndices[index] != reference) {
      return false;
    }
    boolean isProbe = results.prints.isProbe(index);
    return (profileIndices[index] == probe && (isProbe || !results.prints.hasProbeSet()))
        || (profileIndices[index] == reference && !isProbe && !isIdentification);
  }
}
