package org.synfp.eval.person;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.synfp.core.Recipe;
import org.synfp.eval.sample.GeneratedCapture;
import org.synfp.eval.sample.GeneratedFinger;
import org.synfp.eval.sample.PrintHandle;
import org.synfp.eval.sample.PrintSet;

/** Groups a set of prints by subject, and each subject's prints by capture session. */
final class SubjectGrouping {
  /**
   * Identifies one capture of each of a subject's fingers.
   *
   * @param profileIndex the index of the profile in the recipe; after all if there is no profile
   * @param number the number of the capture in its profile, or else among its finger's prints
   */
  record Session(int profileIndex, int number, Optional<GeneratedCapture> capture) {
    private static final Comparator<Session> ORDER =
        Comparator.comparingInt(Session::profileIndex).thenComparingInt(Session::number);

    /** Whether two generated sessions have the same placements, and so are not independent. */
    boolean repeatsTouchesOf(Session other) {
      return other.capture.isPresent()
          && capture.filter(other.capture.get()::isSameTouchAs).isPresent();
    }
  }

  /** The prints of one session of a subject, by position. */
  record SessionPrints(Session session, Map<String, PrintHandle> byPosition) {}

  private SubjectGrouping() {}

  /** Returns the recipe of the generated prints among {@code prints}. */
  static Optional<Recipe> findRecipe(PrintSet prints) {
    return prints.getAll().stream()
        .flatMap(print -> print.source().findFinger().stream())
        .map(GeneratedFinger::recipe)
        .findFirst();
  }

  /** Lists the subjects in order of enrolment, including generated ones without any finger. */
  static List<String> listSubjects(PrintSet prints) {
    Set<String> subjects = new LinkedHashSet<>();
    IntStream.rangeClosed(1, findRecipe(prints).map(Recipe::subjects).orElse(0))
        .forEach(number -> subjects.add(Integer.toString(number)));
    prints.getAll().forEach(print -> subjects.add(SubjectFinger.of(print).subject()));
    return List.copyOf(subjects);
  }

  /** Returns the sessions of each subject. Both subjects and sessions are in order. */
  static Map<String, List<SessionPrints>> groupPrints(PrintSet prints) {
    Map<String, Map<Session, Map<String, PrintHandle>>> sessionsBySubject = new HashMap<>();
    Map<SubjectFinger, Integer> printCounts = new HashMap<>();
    for (PrintHandle print : prints.getAll()) {
      SubjectFinger label = SubjectFinger.of(print);
      int printNumber = printCounts.merge(label, 1, Integer::sum);
      sessionsBySubject
          .computeIfAbsent(label.subject(), subject -> new TreeMap<>(Session.ORDER))
          .computeIfAbsent(findSession(print, printNumber), session -> new HashMap<>())
          .put(label.position(), print);
    }
    Map<String, List<SessionPrints>> groups = new LinkedHashMap<>();
    for (String subject : listSubjects(prints)) {
      groups.put(
          subject,
          sessionsBySubject.getOrDefault(subject, Map.of()).entrySet().stream()
              .map(entry -> new SessionPrints(entry.getKey(), entry.getValue()))
              .toList());
    }
    return groups;
  }

  private static Session findSession(PrintHandle print, int printNumber) {
    Optional<GeneratedFinger> finger = print.source().findFinger();
    Optional<GeneratedCapture> capture = print.source().findCapture();
    if (finger.isEmpty() || capture.isEmpty()) {
      return new Session(Integer.MAX_VALUE, printNumber, Optional.empty());
    }
    Recipe recipe = finger.get().recipe();
    return new Session(
        recipe.hasWeights() ? 0 : recipe.profiles().indexOf(capture.get().profile()),
        capture.get().number(),
        capture);
  }
}
