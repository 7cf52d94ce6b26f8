package org.synfp.core.dataset;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.synfp.api.GreyImage;
import org.synfp.api.Point;
import org.synfp.api.Template;
import org.synfp.core.FingerPosition;
import org.synfp.core.PatternClass;
import org.synfp.core.SegmentBox;
import org.synfp.core.SlapPosition;
import org.synfp.core.dataset.index.ManifestRow;
import org.synfp.core.dataset.index.SegmentRow;

/** One slap of a dataset on disk. Its files are read on each call. Immutable. */
public final class SlapEntry extends DatasetImage {

  SlapEntry(DatasetLayout layout, ManifestRow row) {
    super(layout, row);
  }

  /** The slap position. */
  public SlapPosition position() {
    return row.slot().getSlapPosition();
  }

  /** Reads the fingers that the slap shows, in order of position. */
  public List<Segment> segments() throws IOException {
    List<SegmentRow> rows = layout.readSegments(row.slot());
    return IntStream.range(0, rows.size()).mapToObj(i -> new Segment(i, rows.get(i))).toList();
  }

  /** One finger of a slap on disk. Immutable. */
  public final class Segment {
    private final int index;
    private final SegmentRow segmentRow;

    private Segment(int index, SegmentRow segmentRow) {
      this.index = index;
      this.segmentRow = segmentRow;
    }

    /** The finger position. */
    public FingerPosition position() {
      return segmentRow.position();
    }

    /** The finger's pattern class. */
    public PatternClass pattern() {
      return segmentRow.pattern();
    }

    /** The finger's box. Use it to crop several fingers from one {@link SlapEntry#image}. */
    public SegmentBox box() {
      return SegmentBox.of(corners());
    }

    /** The {@linkplain SegmentBox#corners corners} of its box, as in {@code segments.csv}. */
    public List<Point> corners() {
      return segmentRow.corners();
    }

    /** Reads the slap's image, and returns this finger's upright crop. */
    public GreyImage image() throws IOException {
      return box().crop(SlapEntry.this.image());
    }

    /** Reads this finger's ground truth minutiae, in the pixels of {@link #image}. */
    public Template template() throws IOException {
      return box().crop(layout.readSegmentTemplate(row.slot(), index));
    }

    @Override
    public String toString() {
      return name() + " finger " + position().code();
    }
  }
}
