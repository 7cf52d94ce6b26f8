package org.synfp.core.dataset.index;

import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import org.synfp.core.Mark;
import org.synfp.core.PatternClass;
import org.synfp.core.Recipe;
import org.synfp.core.Traits;
import org.synfp.core.dataset.index.ManifestRow.Label;
import org.synfp.encoding.support.Csv;
import org.synfp.encoding.support.EnumLabels;

/** The columns of a dataset's manifest, and the conversion of its rows. Immutable. */
public final class ManifestFormat {
  public static final String FILE_NAME = "manifest.csv";

  private static final ImmutableList<String> COLUMNS =
      ImmutableList.of(
          "file",
          "subject",
          "position",
          "impression",
          "class",
          "rotation",
          "shift_x",
          "shift_y",
          "checksum",
          "truth_checksum");

  /** A reference print has a value only in the first. */
  private static final ImmutableList<String> MARK_COLUMNS =
      ImmutableList.of("grade", "development", "surface", "overlaid");

  private static final ImmutableList<String> TRAIT_COLUMNS =
      ImmutableList.of("sex", "age", "manual_work", "twin_of");
  private static final String ELAPSED_YEARS_COLUMN = "elapsed_years";
  private static final int ELAPSED_YEARS_DECIMAL_PLACES = 4;
  private static final String REFERENCE_GRADE = "reference";

  private final SlotGrid grid;
  private final Function<Slot, String> imagePathMapper;
  private final boolean hasMarkColumns;
  private final boolean hasProfileColumn;
  private final boolean hasTraitColumns;
  private final boolean hasElapsedYearsColumn;

  /** Creates a format. {@code imagePathMapper} maps a slot to its {@code file} cell. */
  public ManifestFormat(
      SlotGrid grid, Function<Slot, String> imagePathMapper, boolean hasProfileColumn) {
    this.grid = grid;
    this.imagePathMapper = imagePathMapper;
    this.hasProfileColumn = hasProfileColumn;
    Recipe recipe = grid.getRecipe();
    hasMarkColumns = recipe.latents().isPresent();
    hasTraitColumns = recipe.people().isPresent();
    hasElapsedYearsColumn =
        recipe.profiles().stream().anyMatch(profile -> profile.elapsedYears() > 0);
  }

  public Csv.Writer createWriter(OutputStream out) throws IOException {
    return Csv.createWriter(out, getColumns());
  }

  public Csv.Reader openReader(Path manifest) throws IOException {
    return Csv.openReader(manifest, getColumns());
  }

  private List<String> getColumns() {
    List<String> columns = new ArrayList<>(COLUMNS);
    if (hasMarkColumns) {
      columns.addAll(MARK_COLUMNS);
    }
    if (hasProfileColumn) {
      columns.add("profile");
    }
    if (hasTraitColumns) {
      columns.addAll(TRAIT_COLUMNS);
    }
    if (hasElapsedYearsColumn) {
      columns.add(ELAPSED_YEARS_COLUMN);
    }
    return columns;
  }

  void writeRow(ManifestRow row, Csv.Writer manifest) throws IOException {
    Slot slot = row.slot();
    Optional<FingerLabel> finger = row.label().finger();
    List<Object> cells =
        new ArrayList<>(
            List.of(
                imagePathMapper.apply(slot), slot.subject(), slot.position(), slot.impression()));
    cells.addAll(finger.map(FingerLabel::getCells).orElse(List.of("", "", "", "")));
    cells.addAll(List.of(row.checksum(), row.truthChecksum()));
    if (hasMarkColumns) {
      cells.addAll(
          finger
              .flatMap(FingerLabel::mark)
              .map(ManifestFormat::getMarkCells)
              .orElse(List.of(REFERENCE_GRADE, "", "", "")));
    }
    if (hasProfileColumn) {
      cells.add(grid.getProfile(slot).name());
    }
    row.label().traits().map(ManifestFormat::getTraitCells).ifPresent(cells::addAll);
    if (hasElapsedYearsColumn) {
      cells.add(getElapsedYears(slot));
    }
    manifest.writeRow(cells.toArray());
  }

  static List<String> getMarkCells(Mark mark) {
    return List.of(
        EnumLabels.of(mark.grade()),
        EnumLabels.of(mark.development()),
        EnumLabels.of(mark.surface()),
        Boolean.toString(mark.overlaid()));
  }

  static List<String> getTraitCells(Traits traits) {
    return List.of(
        traits.sex().label(),
        Integer.toString(traits.age()),
        Boolean.toString(traits.manualWork()),
        traits.twinOf().isPresent() ? Integer.toString(traits.twinOf().getAsInt()) : "");
  }

  private BigDecimal getElapsedYears(Slot slot) {
    return new BigDecimal(grid.getProfile(slot).elapsedYears())
        .setScale(ELAPSED_YEARS_DECIMAL_PLACES, RoundingMode.HALF_EVEN)
        .stripTrailingZeros();
  }

  /**
   * Parses a row. Paths are derived from the numeric columns, never from the {@code file} column,
   * so no row can point outside the root.
   */
  public ManifestRow parseRow(Csv.Row cells) throws IOException {
    Slot slot =
        grid.findSlot(cells.getInt("subject"), cells.getInt("position"), cells.getInt("impression"))
            .orElseThrow(
                () ->
                    cells.createException("the recipe has no such subject, finger or impression"));
    String file = imagePathMapper.apply(slot);
    if (!cells.getText("file").replace('\\', '/').equals(file)) {
      throw cells.createException(
          "the file of this impression is " + file + ", not " + cells.getText("file"));
    }
    String profileName = grid.getProfile(slot).name();
    if (grid.getRecipe().hasWeights() && !cells.getText("profile").equals(profileName)) {
      throw cells.createException(
          "the profile of this impression is " + profileName + ", not " + cells.getText("profile"));
    }
    if (hasElapsedYearsColumn
        && cells.getDouble(ELAPSED_YEARS_COLUMN) != getElapsedYears(slot).doubleValue()) {
      throw cells.createException(
          "the elapsed_years of this impression is %s, not %s"
              .formatted(
                  getElapsedYears(slot).toPlainString(), cells.getText(ELAPSED_YEARS_COLUMN)));
    }
    try {
      Label label =
          new Label(
              slot.isSlap() ? Optional.empty() : Optional.of(parseFingerLabel(cells)),
              hasTraitColumns ? Optional.of(parseTraits(cells)) : Optional.empty());
      return new ManifestRow(
          slot,
          label,
          getLowerCaseCell(cells, "checksum"),
          getLowerCaseCell(cells, "truth_checksum"));
    } catch (IllegalArgumentException e) {
      throw cells.createException(String.valueOf(e.getMessage()));
    }
  }

  private FingerLabel parseFingerLabel(Csv.Row cells) throws IOException {
    return FingerLabel.of(
        PatternClass.of(getLowerCaseCell(cells, "class")),
        cells.getDouble("rotation"),
        cells.getDouble("shift_x"),
        cells.getDouble("shift_y"),
        hasMarkColumns ? parseMark(cells) : Optional.empty());
  }

  private static Optional<Mark> parseMark(Csv.Row cells) throws IOException {
    if (getLowerCaseCell(cells, "grade").equals(REFERENCE_GRADE)) {
      return Optional.empty();
    }
    return Optional.of(
        new Mark(
            EnumLabels.parseLabel("grade", Mark.Grade.class, cells.getText("grade")),
            EnumLabels.parseLabel(
                "development", Mark.Development.class, cells.getText("development")),
            EnumLabels.parseLabel("surface", Mark.Surface.class, cells.getText("surface")),
            Boolean.parseBoolean(cells.getText("overlaid"))));
  }

  private static Traits parseTraits(Csv.Row cells) throws IOException {
    return new Traits(
        EnumLabels.parseLabel("sex", Traits.Sex.class, cells.getText("sex")),
        cells.getInt("age"),
        Boolean.parseBoolean(cells.getText("manual_work")),
        cells.findText("twin_of").isPresent()
            ? OptionalInt.of(cells.getInt("twin_of"))
            : OptionalInt.empty());
  }

  private static String getLowerCaseCell(Csv.Row cells, String column) throws IOException {
    return cells.getText(column).toLowerCase(Locale.ROOT);
  }
}
