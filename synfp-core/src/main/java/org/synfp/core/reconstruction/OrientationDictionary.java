package org.synfp.core.reconstruction;

import com.google.common.base.Suppliers;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.synfp.api.Chance;
import org.synfp.api.Options;
import org.synfp.api.Point;
import org.synfp.core.anatomy.FingerOrientationField;
import org.synfp.core.anatomy.FingerParameters;
import org.synfp.core.anatomy.RidgePattern;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.OrientationField;

/**
 * A dictionary of synthetic orientation fields. Minutiae alone constrain core and delta positions
 * only weakly; a complete field supplies them.
 */
final class OrientationDictionary {
  static final int ENTRY_COUNT = 200;

  /** The side of a field and the spacing of its nodes, in pixels. */
  static final int FIELD_SIZE = 768;

  static final int CELL_SIZE = 8;
  static final int CELLS_PER_ROW = FIELD_SIZE / CELL_SIZE;

  private static final int RIGHT_INDEX_CODE = 2;
  private static final int LEFT_INDEX_CODE = 7;

  private static final List<RidgePattern> PATTERNS =
      List.of(
          RidgePattern.LEFT_LOOP,
          RidgePattern.RIGHT_LOOP,
          RidgePattern.WHORL,
          RidgePattern.WHORL,
          RidgePattern.LEFT_LOOP,
          RidgePattern.RIGHT_LOOP,
          RidgePattern.WHORL,
          RidgePattern.WHORL,
          RidgePattern.ARCH,
          RidgePattern.TENTED_ARCH);

  static final List<DictionaryEntry> ENTRIES =
      IntStream.range(0, ENTRY_COUNT).mapToObj(DictionaryEntry::new).toList();

  /** One orientation field, centred on its pad. */
  static final class DictionaryEntry {
    final FloatGrid angles;
    final Supplier<OrientationField> orientationField;
    final List<Point> cores;
    final List<Point> deltas;

    DictionaryEntry(int entryIndex) {
      Chance random = new Chance(entryIndex);
      int positionCode = entryIndex % 2 == 0 ? LEFT_INDEX_CODE : RIGHT_INDEX_CODE;
      RidgePattern pattern = PATTERNS.get(entryIndex % PATTERNS.size());
      FingerParameters parameters =
          FingerParameters.sample(Options.NONE, positionCode, pattern, random, random);
      FingerOrientationField sampledField =
          FingerOrientationField.sample(
              parameters, FIELD_SIZE, FIELD_SIZE, CELL_SIZE, random.derive("pair"), random);
      angles = FloatGrid.of(CELLS_PER_ROW, CELLS_PER_ROW, sampledField.orientations()::at);
      orientationField = Suppliers.memoize(() -> OrientationField.of(angles));
      cores = sampledField.cores();
      deltas = sampledField.deltas();
    }
  }

  private OrientationDictionary() {}
}
