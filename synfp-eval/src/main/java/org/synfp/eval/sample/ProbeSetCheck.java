package org.synfp.eval.sample;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Iterables;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.synfp.core.CaptureProfile;
import org.synfp.core.support.SystematicSampler;

/** Rejects a probe set that does not consist of further impressions of the references' fingers. */
public final class ProbeSetCheck {
  private static final int SAMPLED_FINGER_COUNT = 3;
  private static final int MAX_IMPRESSION_COUNT = 20;

  private ProbeSetCheck() {}

  /** Throws an {@link IllegalArgumentException} that names the cause. */
  public static void validateProbes(PrintSet references, PrintSet probes) {
    validateSamePeople(references, probes);
    Map<String, List<PrintHandle>> referencesByFinger = groupByFinger(references);
    Map<String, List<PrintHandle>> probesByFinger = groupByFinger(probes);
    List<String> commonFingers =
        referencesByFinger.keySet().stream().filter(probesByFinger::containsKey).toList();
    checkArgument(
        !commonFingers.isEmpty(),
        "the references and the probes have no finger in common: their fingers have names such as"
            + " '%s' and '%s'; identify the fingers with --mates and --probe-mates, or with"
            + " --name-pattern and --probe-name-pattern",
        references.get(0).finger(),
        probes.get(0).finger());
    Optional<PrintHandle> sharedPrint = references.findSharedFile(probes);
    checkArgument(
        sharedPrint.isEmpty(),
        "the references and the probes have the same files, such as that of %s; use other"
            + " impressions as probes, or omit --probes",
        sharedPrint.map(PrintHandle::name).orElse(""));
    if (references.findRecipe().isPresent() && probes.findRecipe().isPresent()) {
      checkArgument(
          !listProfiles(references).equals(listProfiles(probes)),
          "the references and the probes have the same people and profiles, and so the same prints;"
              + " generate the probes with another preset or profile, or omit --probes");
      return;
    }
    checkArgument(
        !SystematicSampler.sample(commonFingers, SAMPLED_FINGER_COUNT).stream()
            .allMatch(
                finger ->
                    hasCommonContent(
                        referencesByFinger.getOrDefault(finger, List.of()),
                        probesByFinger.getOrDefault(finger, List.of()))),
        "the probes are copies of the references, and a print always matches itself; use other"
            + " impressions as probes, or omit --probes");
  }

  private static Map<String, List<PrintHandle>> groupByFinger(PrintSet prints) {
    return prints.getAll().stream()
        .collect(
            Collectors.groupingBy(PrintHandle::finger, LinkedHashMap::new, Collectors.toList()));
  }

  private static void validateSamePeople(PrintSet references, PrintSet probes) {
    Set<GeneratedPeople> probePeople = GeneratedPeople.findFingers(probes).keySet();
    for (GeneratedPeople people : GeneratedPeople.findFingers(references).keySet()) {
      List<String> differences =
          probePeople.stream().flatMap(other -> people.findDifference(other).stream()).toList();
      checkArgument(
          differences.isEmpty(),
          "the references and the probes are different people: %s; generate both with one seed and"
              + " sensor presets, or as two profiles of one recipe",
          String.join(", and ", differences));
    }
  }

  /**
   * Returns the profiles of {@code prints} without their impression counts; empty if not generated.
   */
  private static Set<CaptureProfile> listProfiles(PrintSet prints) {
    return prints.findRecipe().stream()
        .flatMap(recipe -> recipe.profiles().stream())
        .map(profile -> profile.withImpressions(1))
        .collect(Collectors.toSet());
  }

  private static boolean hasCommonContent(List<PrintHandle> references, List<PrintHandle> probes) {
    return !Collections.disjoint(readContents(references), readContents(probes));
  }

  /** An unreadable print is no evidence; imported scores need no readable files. */
  private static Set<Object> readContents(List<PrintHandle> prints) {
    Set<Object> contents = new HashSet<>();
    PrintHandle.ImpressionCache cache = new PrintHandle.ImpressionCache();
    try {
      for (PrintHandle print : Iterables.limit(prints, MAX_IMPRESSION_COUNT)) {
        contents.add(
            print.source().hasImage()
                ? Hashing.sha256().hashBytes(print.source().loadNativeImage(cache).pixels())
                : print.source().loadTemplate(cache).minutiae());
      }
    } catch (IOException unreadable) {
      return Set.of();
    }
    return contents;
  }
}
