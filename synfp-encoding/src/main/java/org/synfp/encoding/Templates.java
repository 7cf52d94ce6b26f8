package org.synfp.encoding;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.synfp.api.Minutia;
import org.synfp.api.Template;
import org.synfp.encoding.image.LanczosResampler;
import org.synfp.encoding.standard.FingerView;
import org.synfp.encoding.standard.FmrDecoder;
import org.synfp.encoding.standard.XytCodec;

/**
 * Convenience methods for single templates. See {@link PrintReader} and {@link Format} for the full
 * API. Thread-safe.
 */
public final class Templates {
  private static final int MAX_MINUTIAE_PER_VIEW = 255;

  private static final PrintReader READER =
      PrintReader.standard().withoutResampling().withNotices(notice -> {});

  private Templates() {}

  /**
   * Reads a template at its native resolution. An {@code .xyt} file measures y from the bottom and
   * stores no size, so it takes the size of the image with the same name and directory.
   *
   * @throws IOException naming {@code file}, if it is malformed, or is an {@code .xyt} file with no
   *     such image
   */
  public static Template read(Path file) throws IOException {
    return READER.template(file);
  }

  /**
   * Returns an ISO/IEC 19794-2:2005 record of an unknown finger.
   *
   * @throws IllegalArgumentException if there are over 255 minutiae, or one is outside the frame
   */
  public static byte[] iso(Template template) {
    return Format.ISO_2005.encode(template);
  }

  /**
   * Decodes the only view in an ISO 19794-2 or ANSI 378 record. Some programs write a fixed size
   * into every header, so the size is enlarged to enclose all minutiae.
   *
   * @throws IllegalArgumentException if {@code record} is not such a record, or contains several
   *     views
   */
  public static Template fromIso(byte[] record) {
    List<FingerView> views = FmrDecoder.decode(record);
    if (views.size() != 1) {
      throw new IllegalArgumentException("the record contains " + views.size() + " views, not one");
    }
    return views.get(0).requireTemplate();
  }

  /** As {@link #fromIso(byte[])}, for the view {@code viewNumber}, from 1, of several. */
  public static Template fromIso(byte[] record, int viewNumber) {
    List<FingerView> views = FmrDecoder.decode(record);
    if (viewNumber < 1 || viewNumber > views.size()) {
      throw new IllegalArgumentException(
          "viewNumber must be from 1 to " + views.size() + ", not " + viewNumber);
    }
    return views.get(viewNumber - 1).requireTemplate();
  }

  /**
   * Returns lines of {@code x y theta quality} in mindtct's default convention: y from the bottom,
   * and theta in degrees, opposite to the ISO direction.
   *
   * @throws IllegalArgumentException if a minutia is outside the frame
   */
  public static String xyt(Template template) {
    return XytCodec.DEFAULT.encode(FingerView.of(template));
  }

  /**
   * Keeps the 255 minutiae that a view of an ISO or ANSI record can store, in their order. It
   * prefers high quality, and then proximity to the centroid, where mates overlap.
   */
  public static Template truncateForRecord(Template template) {
    List<Minutia> minutiae = template.minutiae();
    if (minutiae.size() <= MAX_MINUTIAE_PER_VIEW) {
      return template;
    }
    double centerX = minutiae.stream().mapToDouble(Minutia::x).average().orElseThrow();
    double centerY = minutiae.stream().mapToDouble(Minutia::y).average().orElseThrow();
    Comparator<Minutia> bestFirst =
        Comparator.comparingInt(Minutia::quality)
            .reversed()
            .thenComparingDouble(m -> StrictMath.hypot(m.x() - centerX, m.y() - centerY));
    List<Minutia> kept =
        IntStream.range(0, minutiae.size())
            .boxed()
            .sorted(Comparator.comparing(minutiae::get, bestFirst))
            .limit(MAX_MINUTIAE_PER_VIEW)
            .sorted()
            .map(minutiae::get)
            .toList();
    return Template.of(template.width(), template.height(), template.ppi(), kept);
  }

  /** Scales {@code template} to {@code ppi}, consistently with {@link Images#resample}. */
  public static Template resample(Template template, int ppi) {
    return LanczosResampler.resampleTemplate(template, template.ppi(), ppi);
  }
}
