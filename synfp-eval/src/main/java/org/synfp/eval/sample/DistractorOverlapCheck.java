package org.synfp.eval.sample;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Rejects distractors whose files or recipes show that they are the evaluated fingers, since their
 * true matches would count as false ones. {@code PairingCheck} finds copies by their scores.
 */
public final class DistractorOverlapCheck {
  private DistractorOverlapCheck() {}

  public static void validateDisjoint(PrintSet prints, PrintSet distractors) {
    Map<GeneratedPeople, Set<String>> distractorFingers = GeneratedPeople.findFingers(distractors);
    GeneratedPeople.findFingers(prints)
        .forEach(
            (people, fingers) ->
                distractorFingers.forEach(
                    (otherPeople, otherFingers) -> {
                      Set<String> commonFingers = Sets.intersection(fingers, otherFingers);
                      checkArgument(
                          commonFingers.isEmpty() || !people.mayOverlap(otherPeople),
                          "the distractors have the seed of the prints, %s, and so the same"
                              + " fingers, such as %s; generate them with another --seed",
                          people.recipe().seed(),
                          Iterables.getFirst(commonFingers, ""));
                    }));
    Optional<PrintHandle> sharedPrint = prints.findSharedFile(distractors);
    checkArgument(
        sharedPrint.isEmpty(),
        "the distractors are among the prints themselves, such as %s; remove them",
        sharedPrint.map(PrintHandle::name).orElse(""));
  }
}
