package org.synfp.eval.person;

import com.google.common.graph.GraphBuilder;
import com.google.common.graph.Graphs;
import com.google.common.graph.MutableGraph;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.synfp.core.Population;
import org.synfp.encoding.support.Csv;
import org.synfp.eval.sample.PrintHandle;
import org.synfp.eval.sample.PrintSet;

/** Records which subjects of a set of prints are enrolments of one person. Immutable. */
public final class AnswerKey {
  /** The key of a set in which every subject is a different person. */
  public static final AnswerKey EMPTY = new AnswerKey(Map.of());

  private static final String DATASET_FILE = "duplicates.csv";

  /** Maps subjects to one subject of the same person. Any other subject represents itself. */
  private final Map<String, String> personBySubject;

  private AnswerKey(Map<String, String> personBySubject) {
    this.personBySubject = personBySubject;
  }

  /** Returns the planted re-enrolments of {@code population}. */
  public static AnswerKey of(Population population) {
    if (population.recipe().duplicates() == 0) {
      return EMPTY;
    }
    Map<String, String> personBySubject = new HashMap<>();
    population
        .subjects()
        .forEach(
            subject ->
                subject
                    .duplicateOf()
                    .ifPresent(
                        original ->
                            personBySubject.put(subject.toString(), Integer.toString(original))));
    return new AnswerKey(personBySubject);
  }

  /** Returns the key of {@code prints}, which is empty unless {@code directory} is a dataset. */
  public static AnswerKey ofDirectory(Path directory, PrintSet prints) throws IOException {
    return SubjectGrouping.findRecipe(prints).filter(recipe -> recipe.duplicates() > 0).isPresent()
        ? read(directory.resolve(DATASET_FILE), prints)
        : EMPTY;
  }

  /** Reads the columns {@code subject,duplicate_of}. Links are symmetric and transitive. */
  public static AnswerKey read(Path csvFile, PrintSet prints) throws IOException {
    SubjectNameIndex subjects = new SubjectNameIndex(SubjectGrouping.listSubjects(prints));
    MutableGraph<String> links = GraphBuilder.undirected().allowsSelfLoops(true).build();
    try (Csv.Reader reader = Csv.openReader(csvFile, List.of("subject", "duplicate_of"))) {
      for (Optional<Csv.Row> row = reader.readRow(); row.isPresent(); row = reader.readRow()) {
        if (row.get().findText("duplicate_of").isPresent()) {
          links.putEdge(
              subjects.getName(subjects.findIndex(row.get(), "subject")),
              subjects.getName(subjects.findIndex(row.get(), "duplicate_of")));
        }
      }
    }
    Map<String, String> personBySubject = new HashMap<>();
    for (String subject : links.nodes()) {
      if (!personBySubject.containsKey(subject)) {
        Graphs.reachableNodes(links, subject).forEach(mate -> personBySubject.put(mate, subject));
      }
    }
    return new AnswerKey(personBySubject);
  }

  public boolean isEmpty() {
    return personBySubject.isEmpty();
  }

  /** Returns a name that is equal for all subjects of one person. */
  String getPerson(String subject) {
    return personBySubject.getOrDefault(subject, subject);
  }

  /**
   * Returns {@code prints} with one name for each finger of a person: the first name that it has in
   * {@code references}, or else in {@code prints}. Re-enrolments are then mates in every protocol.
   */
  public PrintSet mergeFingers(PrintSet prints, PrintSet references) {
    if (isEmpty() || !prints.hasFingerIds()) {
      return prints;
    }
    Map<SubjectFinger, String> fingerNames = new HashMap<>();
    references.getAll().forEach(print -> fingerNames.putIfAbsent(toPerson(print), print.finger()));
    return prints.withFingerNames(
        print -> fingerNames.computeIfAbsent(toPerson(print), label -> print.finger()));
  }

  private SubjectFinger toPerson(PrintHandle print) {
    SubjectFinger label = SubjectFinger.of(print);
    return new SubjectFinger(getPerson(label.subject()), label.position());
  }
}
