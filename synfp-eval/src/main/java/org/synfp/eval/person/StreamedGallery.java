package org.synfp.eval.person;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.synfp.core.Recipe;
import org.synfp.eval.person.SearchPlan.Probe;
import org.synfp.eval.sample.PrintHandle;
import org.synfp.eval.sample.PrintSet;

/**
 * Plans searches among the subjects of a population, whose references are streamed.
 *
 * @param requestedPositions the finger positions to use, in order; empty selects all
 */
public record StreamedGallery(GeneratedPrints prints, List<String> requestedPositions) {
  /** Plans the searches of subjects outside the gallery, and of a sample of those in it. */
  public SearchPlan planIdentification(int nonMatedCount, int matedCount) {
    int gallerySize = getRecipe().subjects();
    List<Probe> probes =
        Stream.concat(
                prints.selectNonMatedSubjects(nonMatedCount).stream(),
                prints.selectMatedSubjects(matedCount).stream())
            .map(
                subject ->
                    new Probe(
                        new SubjectPrints(
                            subject + "_2",
                            SubjectPrints.NOT_IN_GALLERY,
                            prints.getPerson(subject),
                            indexByPosition(prints.listProbes(subject))),
                        subject <= gallerySize,
                        gallerySize))
            .toList();
    return createPlan(PersonProtocol.PERSONS, probes);
  }

  /**
   * Plans the searches of a sample of the first enrolments, and of a sample of the repeated ones.
   */
  public SearchPlan planDeduplication(int nonMatedCount, int matedCount) {
    validateHasDuplicates();
    List<Probe> probes =
        Stream.concat(
                prints.sampleSubjects(nonMatedCount, s -> prints.getPerson(s) == s).stream(),
                prints.sampleSubjects(matedCount, s -> prints.getPerson(s) != s).stream())
            .sorted()
            .map(subject -> createDeduplicationProbe(subject, prints.listReferences(subject)))
            .toList();
    return createPlan(PersonProtocol.DEDUPLICATION, probes);
  }

  /** Plans the search of every subject, without prints, for imported candidate lists. */
  public SearchPlan planImportedDeduplication() {
    validateHasDuplicates();
    PrintSet.validateCount(getRecipe().subjects());
    return createPlan(
        PersonProtocol.DEDUPLICATION,
        IntStream.rangeClosed(1, getRecipe().subjects())
            .mapToObj(subject -> createDeduplicationProbe(subject, List.of()))
            .toList());
  }

  /** Groups {@code references}, which must be in ascending order of subject, into enrolments. */
  public Iterator<SubjectPrints> groupBySubject(Iterator<PrintHandle> references) {
    PeekingIterator<PrintHandle> remaining = Iterators.peekingIterator(references);
    return new AbstractIterator<>() {
      private int previousSubject;

      @Override
      protected @Nullable SubjectPrints computeNext() {
        if (!remaining.hasNext()) {
          return endOfData();
        }
        int subject = peekSubject(remaining);
        checkArgument(
            subject > previousSubject && subject <= getRecipe().subjects(),
            "the gallery must be in ascending order of subject, from 1 to %s, but %s follows %s",
            getRecipe().subjects(),
            subject,
            previousSubject);
        previousSubject = subject;
        List<PrintHandle> subjectPrints = new ArrayList<>();
        while (remaining.hasNext() && peekSubject(remaining) == subject) {
          subjectPrints.add(remaining.next());
        }
        return createEntry(subject, subjectPrints);
      }
    };
  }

  private static int peekSubject(PeekingIterator<PrintHandle> prints) {
    return Objects.requireNonNull(prints.peek()).source().findFinger().orElseThrow().subject();
  }

  private void validateHasDuplicates() {
    checkArgument(
        getRecipe().duplicates() > 0,
        "the recipe plants no re-enrolments; generate the gallery with --duplicates, or use the"
            + " protocol persons");
  }

  private Probe createDeduplicationProbe(int subject, List<PrintHandle> references) {
    SubjectPrints enrolment = createEntry(subject, references);
    return new Probe(enrolment, enrolment.person() != subject, enrolment.index());
  }

  private SubjectPrints createEntry(int subject, List<PrintHandle> references) {
    return new SubjectPrints(
        Integer.toString(subject),
        subject - 1,
        prints.getPerson(subject),
        indexByPosition(references));
  }

  private static Map<String, PrintHandle> indexByPosition(List<PrintHandle> subjectPrints) {
    Map<String, PrintHandle> byPosition = new HashMap<>();
    for (PrintHandle print : subjectPrints) {
      checkArgument(
          byPosition.put(SubjectFinger.of(print).position(), print) == null,
          "the gallery has the finger %s twice",
          print.finger());
    }
    return Map.copyOf(byPosition);
  }

  private SearchPlan createPlan(PersonProtocol protocol, List<Probe> probes) {
    checkArgument(!probes.isEmpty(), "the gallery has no subject for any of the requested probes");
    List<String> positions =
        getRecipe().fingers().stream().map(SubjectFinger::formatPosition).toList();
    return new SearchPlan(
        protocol,
        "generated prints of seed " + getRecipe().seed(),
        SearchPlan.selectPositions(positions, requestedPositions),
        getRecipe().subjects(),
        probes,
        false,
        prints.listProvenance(protocol == PersonProtocol.PERSONS ? 2 : 1));
  }

  private Recipe getRecipe() {
    return prints.population().recipe();
  }
}
