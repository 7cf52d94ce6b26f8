package org.synfp.core.dataset.index;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.synfp.core.CaptureProfile;
import org.synfp.core.FingerCondition;
import org.synfp.core.FingerPosition;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.Subject;
import org.synfp.encoding.support.Csv;
import org.synfp.encoding.support.EnumLabels;

/**
 * The tables of a recipe's missing fingers and re-enrolments. They are sampled from the recipe
 * alone, without its plug-ins or models. Thread-safe.
 */
public final class SubjectTables {
  public static final String MISSING_FILE = "missing.csv";
  public static final String DUPLICATES_FILE = "duplicates.csv";

  private static final ImmutableList<String> MISSING_COLUMNS =
      ImmutableList.of("subject", "position", "condition");
  private static final ImmutableList<String> DUPLICATES_COLUMNS =
      ImmutableList.of("subject", "duplicate_of");

  private final Recipe recipe;
  private final Set<FingerPosition> capturedFingers;
  private final Supplier<Population> population;

  public SubjectTables(Recipe recipe) {
    this.recipe = recipe;
    capturedFingers = EnumSet.copyOf(recipe.fingers());
    recipe.slapPositions().forEach(slap -> capturedFingers.addAll(slap.fingers()));
    // Subjects do not depend on the profiles, and this one loads no plug-in or model.
    population =
        Suppliers.memoize(
            () -> Population.of(recipe.withProfiles(List.of(CaptureProfile.preset("ink")))));
  }

  static boolean hasMissingTable(Recipe recipe) {
    return recipe.people().isPresent();
  }

  /** Returns the tables that a dataset of the recipe has. */
  public List<DerivedTable> listTables() {
    List<DerivedTable> tables = new ArrayList<>();
    if (hasMissingTable(recipe)) {
      tables.add(
          new DerivedTable(
              MISSING_FILE, MISSING_COLUMNS, ImmutableSet.of("condition"), this::getMissingRows));
    }
    if (recipe.duplicates() > 0) {
      tables.add(
          new DerivedTable(
              DUPLICATES_FILE, DUPLICATES_COLUMNS, ImmutableSet.of(), this::getDuplicateRows));
    }
    return tables;
  }

  /** Returns the fingers of subject {@code number} that the recipe captures but are not present. */
  public Map<FingerPosition, FingerCondition> sampleMissingFingers(int number) {
    if (!hasMissingTable(recipe)) {
      return Map.of();
    }
    Subject subject = population.get().subject(number);
    Map<FingerPosition, FingerCondition> conditions = new EnumMap<>(FingerPosition.class);
    capturedFingers.forEach(position -> conditions.put(position, subject.condition(position)));
    conditions.values().removeIf(FingerCondition.PRESENT::equals);
    return conditions;
  }

  private List<List<Object>> getMissingRows(int subject) {
    return sampleMissingFingers(subject).entrySet().stream()
        .map(entry -> List.<Object>of(subject, entry.getKey().code(), entry.getValue().label()))
        .toList();
  }

  private List<List<Object>> getDuplicateRows(int subject) {
    return population.get().subject(subject).duplicateOf().stream()
        .mapToObj(original -> List.<Object>of(subject, original))
        .toList();
  }

  /** Reads the missing fingers of the dataset in {@code root}, by subject. */
  public SortedMap<Integer, Map<FingerPosition, FingerCondition>> readMissingFingers(Path root)
      throws IOException {
    SortedMap<Integer, Map<FingerPosition, FingerCondition>> subjects = new TreeMap<>();
    if (hasMissingTable(recipe)) {
      readRows(
          root.resolve(MISSING_FILE),
          MISSING_COLUMNS,
          cells ->
              subjects
                  .computeIfAbsent(
                      parseSubject(cells, "subject"), key -> new EnumMap<>(FingerPosition.class))
                  .put(
                      FingerPosition.of(cells.getInt("position")),
                      EnumLabels.parseLabel(
                          "condition", FingerCondition.class, cells.getText("condition"))));
    }
    return subjects;
  }

  /** Reads the re-enrolments of the dataset in {@code root}, each with its earlier subject. */
  public SortedMap<Integer, Integer> readDuplicates(Path root) throws IOException {
    SortedMap<Integer, Integer> originals = new TreeMap<>();
    if (recipe.duplicates() > 0) {
      readRows(
          root.resolve(DUPLICATES_FILE),
          DUPLICATES_COLUMNS,
          cells ->
              originals.put(parseSubject(cells, "subject"), parseSubject(cells, "duplicate_of")));
    }
    return originals;
  }

  private int parseSubject(Csv.Row cells, String column) throws IOException {
    int subject = cells.getInt(column);
    if (subject < 1 || subject > recipe.subjects()) {
      throw cells.createException(
          column + " must be from 1 to " + recipe.subjects() + ", not " + subject);
    }
    return subject;
  }

  private interface RowConsumer {
    void accept(Csv.Row cells) throws IOException;
  }

  private static void readRows(Path file, List<String> columns, RowConsumer consumer)
      throws IOException {
    try (Csv.Reader reader = Csv.openReader(file, columns)) {
      for (Optional<Csv.Row> row = reader.readRow(); row.isPresent(); row = reader.readRow()) {
        try {
          consumer.accept(row.get());
        } catch (IllegalArgumentException e) {
          throw row.get().createException(String.valueOf(e.getMessage()));
        }
      }
    }
  }
}
