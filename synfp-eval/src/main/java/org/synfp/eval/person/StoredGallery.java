package org.synfp.eval.person;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.synfp.eval.engine.ComparisonPlan;
import org.synfp.eval.metrics.Provenance;
import org.synfp.eval.person.SearchPlan.Probe;
import org.synfp.eval.person.SubjectGrouping.SessionPrints;
import org.synfp.eval.sample.DistractorOverlapCheck;
import org.synfp.eval.sample.PrintHandle;
import org.synfp.eval.sample.PrintSet;
import org.synfp.eval.sample.ProbeSetCheck;
import org.synfp.eval.sample.ProvenanceResolver;

/** The first enrolment of each subject of a set of prints, and the plans of searches among them. */
public final class StoredGallery {
  private final PrintSet references;
  private final AnswerKey answerKey;
  private final Map<String, List<SessionPrints>> sessionsBySubject;
  private final List<String> positions;
  private final List<SubjectPrints> entries = new ArrayList<>();
  private final Map<String, Integer> personNumbers = new HashMap<>();
  private PrintSet allPrints;

  /**
   * Creates the gallery of {@code references}, whose fingers have the names that their files give.
   *
   * @param requestedPositions the finger positions to use, in order; empty selects all
   */
  public StoredGallery(PrintSet references, AnswerKey answerKey, List<String> requestedPositions) {
    checkArgument(
        references.hasFingerIds(),
        "%s needs two subjects or more, named <subject>_<position>_<impression>",
        references);
    this.references = references;
    this.answerKey = answerKey;
    allPrints = references;
    sessionsBySubject = SubjectGrouping.groupPrints(references);
    sessionsBySubject.forEach(
        (subject, sessions) -> addEntry(subject, answerKey.getPerson(subject), sessions));
    positions = SearchPlan.selectPositions(collectPositions(entries), requestedPositions);
    checkArgument(
        personNumbers.size() > 1,
        "%s has only the person '%s'; name the files <subject>_<position>_<impression>, or use"
            + " --name-pattern or --mates",
        references,
        entries.get(0).name());
  }

  List<SubjectPrints> getEntries() {
    return entries;
  }

  /** Returns every print of the gallery and of the planned searches. */
  PrintSet getAllPrints() {
    return allPrints;
  }

  /** Plans the search of each entry among the earlier ones. */
  public SearchPlan planDeduplication() throws IOException {
    Set<Integer> enrolledPersons = new HashSet<>();
    List<Probe> probes = new ArrayList<>();
    for (SubjectPrints entry : entries) {
      probes.add(new Probe(entry, !enrolledPersons.add(entry.person()), entry.index()));
    }
    checkArgument(
        enrolledPersons.size() < entries.size(),
        "%s has no re-enrolments; generate it with --duplicates, pass its --answer-key, or use the"
            + " protocol persons",
        references);
    return createPlan(PersonProtocol.DEDUPLICATION, probes);
  }

  /**
   * Plans the search of each later session of the references, or else of each session of {@code
   * probeSet}, and appends the subjects of {@code distractors} to the gallery.
   */
  public SearchPlan planIdentification(@Nullable PrintSet probeSet, @Nullable PrintSet distractors)
      throws IOException {
    if (probeSet != null) {
      ProbeSetCheck.validateProbes(references, probeSet);
      allPrints = references.withProbes(probeSet);
    }
    if (distractors != null) {
      addDistractors(distractors);
    }
    int enrolledPersonCount = personNumbers.size();
    List<Probe> probes = new ArrayList<>();
    Map<String, List<SessionPrints>> probeSessions =
        probeSet == null ? sessionsBySubject : SubjectGrouping.groupPrints(probeSet);
    int sessionCount = probeSessions.values().stream().mapToInt(List::size).max().orElse(0);
    for (int index = probeSet == null ? 1 : 0; index < sessionCount; index++) {
      for (Map.Entry<String, List<SessionPrints>> subject : probeSessions.entrySet()) {
        List<SessionPrints> sessions = subject.getValue();
        if (index < sessions.size() && !repeatsEnrolment(subject.getKey(), sessions.get(index))) {
          String name =
              (probeSet == null ? "" : PrintSet.PROBE_PREFIX)
                  + subject.getKey()
                  + "_"
                  + (index + 1);
          int person = getPersonNumber(answerKey.getPerson(subject.getKey()));
          SubjectPrints prints =
              new SubjectPrints(
                  name, SubjectPrints.NOT_IN_GALLERY, person, sessions.get(index).byPosition());
          probes.add(new Probe(prints, person < enrolledPersonCount, entries.size()));
        }
      }
    }
    checkArgument(
        probes.stream().anyMatch(Probe::mated),
        "the protocol persons gives no mated searches: it needs subjects with two impressions of"
            + " their fingers, named <subject>_<position>_<impression>");
    return createPlan(PersonProtocol.PERSONS, probes);
  }

  private boolean repeatsEnrolment(String subject, SessionPrints probe) {
    List<SessionPrints> enrolled = sessionsBySubject.getOrDefault(subject, List.of());
    return !enrolled.isEmpty() && probe.session().repeatsTouchesOf(enrolled.get(0).session());
  }

  private void addDistractors(PrintSet distractors) {
    allPrints
        .listInputSets()
        .forEach(set -> DistractorOverlapCheck.validateDisjoint(set, distractors));
    int referenceCount = entries.size();
    SubjectGrouping.groupPrints(distractors)
        .forEach(
            (subject, sessions) -> {
              String name = ComparisonPlan.DISTRACTOR_PREFIX + subject;
              addEntry(name, name, sessions);
            });
    List<SubjectPrints> added = entries.subList(referenceCount, entries.size());
    Set<String> distractorPositions = collectPositions(added);
    checkArgument(
        distractorPositions.containsAll(positions),
        "the distractors must have the finger positions %s, but have %s",
        positions,
        distractorPositions.stream().sorted(SubjectFinger.POSITION_ORDER).toList());
    allPrints =
        allPrints.concat(added.stream().flatMap(e -> e.byPosition().values().stream()).toList());
  }

  private void addEntry(String name, String person, List<SessionPrints> sessions) {
    Map<String, PrintHandle> prints = sessions.isEmpty() ? Map.of() : sessions.get(0).byPosition();
    entries.add(new SubjectPrints(name, entries.size(), getPersonNumber(person), prints));
  }

  private int getPersonNumber(String person) {
    return personNumbers.computeIfAbsent(person, key -> personNumbers.size());
  }

  private static Set<String> collectPositions(List<SubjectPrints> enrolments) {
    Set<String> positions = new HashSet<>();
    enrolments.forEach(enrolment -> positions.addAll(enrolment.byPosition().keySet()));
    return positions;
  }

  private SearchPlan createPlan(PersonProtocol protocol, List<Probe> probes) throws IOException {
    return new SearchPlan(
        protocol,
        allPrints.toString(),
        positions,
        entries.size(),
        probes,
        protocol == PersonProtocol.PERSONS,
        findProvenance(protocol));
  }

  /** De-duplication compares only the captures of a recipe's first profile. */
  private List<Provenance> findProvenance(PersonProtocol protocol) throws IOException {
    List<Provenance> provenances = ProvenanceResolver.findAll(allPrints);
    return SubjectGrouping.findRecipe(references)
        .filter(recipe -> protocol == PersonProtocol.DEDUPLICATION && !recipe.hasWeights())
        .map(
            recipe ->
                ProvenanceResolver.selectProfiles(provenances, recipe.profiles().subList(0, 1)))
        .orElse(provenances);
  }
}
