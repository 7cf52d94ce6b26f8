package org.synfp.core.capture.slap;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Point;
import org.synfp.api.ScalarField;
import org.synfp.api.Template;
import org.synfp.core.capture.TruthField;
import org.synfp.core.capture.TruthSource;
import org.synfp.core.math.ImageFrame;
import org.synfp.core.math.LazyScalarField;

/** The ground truth of {@code patches} in the pixels of their slap, concatenated in their order. */
record CompositeTruth(ImageFrame frame, List<FingerPatch> patches) implements TruthSource {
  @Override
  public Template getTemplate() {
    List<Minutia> minutiae = new ArrayList<>();
    for (FingerPatch patch : patches) {
      for (Minutia m : patch.getTruth().getTemplate().minutiae()) {
        minutiae.add(
            Minutia.of(m.x() + patch.left, m.y() + patch.top, m.direction(), m.type())
                .withQuality(m.quality()));
      }
    }
    return Template.of(frame.imageWidth(), frame.imageHeight(), frame.ppi(), minutiae);
  }

  @Override
  public List<Integer> getMinutiaIds() {
    return patches.stream().flatMap(patch -> patch.getTruth().getMinutiaIds().stream()).toList();
  }

  @Override
  public List<Point> getCores() {
    return collectPoints(TruthSource::getCores);
  }

  @Override
  public List<Point> getDeltas() {
    return collectPoints(TruthSource::getDeltas);
  }

  @Override
  public GreyImage computeMask() {
    byte[] pixels = new byte[frame.imageWidth() * frame.imageHeight()];
    for (FingerPatch patch : patches) {
      GreyImage mask = patch.getMask();
      for (int y = 0; y < mask.height(); y++) {
        int rowStart = (patch.top + y) * frame.imageWidth() + patch.left;
        for (int x = 0; x < mask.width(); x++) {
          pixels[rowStart + x] |= (byte) mask.get(x, y);
        }
      }
    }
    return GreyImage.of(frame.imageWidth(), frame.imageHeight(), frame.ppi(), pixels);
  }

  @Override
  public List<Point> computePores() {
    return collectPoints(TruthSource::computePores);
  }

  /** Also copies the margin around each print, so that a crop can interpolate at its outline. */
  @Override
  public ScalarField computeField(TruthField field) {
    List<ScalarField> fields =
        patches.stream().map(patch -> patch.getTruth().computeField(field)).toList();
    return new LazyScalarField(
        frame.imageWidth(),
        frame.imageHeight(),
        (y, output) -> {
          Arrays.fill(output, 0, frame.imageWidth(), 0);
          boolean[] isForeground = new boolean[frame.imageWidth()];
          for (int i = 0; i < patches.size(); i++) {
            copyRow(patches.get(i), fields.get(i), y - patches.get(i).top, isForeground, output);
          }
        });
  }

  /** Overwrites the pixels that are not yet {@code isForeground}, and adds the patch's to those. */
  private static void copyRow(
      FingerPatch patch, ScalarField field, int patchY, boolean[] isForeground, float[] slapRow) {
    if (patchY < 0 || patchY >= field.height()) {
      return;
    }
    float[] row = new float[field.width()];
    field.row(patchY, row);
    GreyImage mask = patch.getMask();
    for (int x = 0; x < row.length; x++) {
      if (!isForeground[patch.left + x]) {
        slapRow[patch.left + x] = row[x];
        isForeground[patch.left + x] = mask.get(x, patchY) != 0;
      }
    }
  }

  private List<Point> collectPoints(Function<TruthSource, List<Point>> getter) {
    List<Point> points = new ArrayList<>();
    for (FingerPatch patch : patches) {
      for (Point point : getter.apply(patch.getTruth())) {
        points.add(new Point(point.x() + patch.left, point.y() + patch.top));
      }
    }
    return List.copyOf(points);
  }
}
