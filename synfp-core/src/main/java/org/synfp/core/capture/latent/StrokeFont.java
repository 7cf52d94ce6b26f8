package org.synfp.core.capture.latent;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.synfp.api.Chance;
import org.synfp.api.Point;

/**
 * A text style in a built-in stroke font, since installed fonts differ between machines.
 *
 * @param size pixels per font unit; the x-height is six units
 * @param strokeWidth the width of a stroke in pixels
 * @param jitter the maximum random displacement of a point, in font units; above 0 the text is
 *     slanted handwriting
 */
record StrokeFont(double size, double strokeWidth, double jitter, boolean serifs) {
  /**
   * Each line is a character followed by its strokes. A stroke is a sequence of points, with
   * rounded corners if it begins with a tilde. A point is two hexadecimal digits, x and then y
   * (upwards), with the baseline at y = 3.
   */
  private static final String STROKES =
      """
      a ~0819595653 ~561604134355
      b 0c03 ~071959531305
      c ~584909034354
      d 5c53 ~574909034355
      e 0656 ~565909034354
      f ~4c1c1913 0939
      g ~5953501001 ~574909034355
      h 0c03 ~0719595653
      i 1913 1b1b
      k 0c03 4905 2653
      l 1c13
      m 0903 ~0719494643 ~4759898683
      n 0903 ~0719595653
      o ~060959530306
      p 0900 ~071959531305
      r 0903 ~07193948
      s ~5849090656531304
      t ~1b16133344 0939
      u ~0906034355 5953
      v 093369
      w 0923486389
      y 0933 ~69332000
      0 ~070c5c530307
      1 1a3c33
      2 ~0a1c5c5803 0353
      3 ~0b1c5c5828 ~2858531304
      4 434c0666
      5 5c1c08 ~0859531304
      6 ~4c0b0353591907
      7 0c5c23
      8 ~28080c5c5828 ~280803535828
      9 ~13545c0c074759
      """;

  private static final ImmutableMap<Character, List<String>> GLYPHS =
      STROKES
          .lines()
          .collect(
              ImmutableMap.toImmutableMap(
                  line -> line.charAt(0), line -> Splitter.on(' ').splitToList(line.substring(2))));

  private static final List<String> WORDS =
      Splitter.on(' ')
          .splitToList(
              "the of and to in for on by with from pay order amount date total received account "
                  + "number please keep this copy bank note sum item price due sign here street "
                  + "will be made within days after delivery all goods remain our until paid");

  /** Draws random words and numbers along {@code baseline}, from {@code startX} to {@code endX}. */
  void drawTextLine(
      StrokeRasterizer rasterizer,
      double startX,
      double endX,
      double baseline,
      double opacity,
      Chance random) {
    for (double x = startX; x < endX; x += 3 * size) {
      String word =
          random.uniform() < 0.15
              ? Integer.toString(random.integer(10, 9999))
              : WORDS.get(random.integer(0, WORDS.size() - 1));
      x = drawWord(rasterizer, word, x, baseline, opacity, random);
    }
  }

  /** Draws {@code word}, and returns the x coordinate of its end. */
  double drawWord(
      StrokeRasterizer rasterizer,
      String word,
      double startX,
      double baseline,
      double opacity,
      Chance random) {
    double x = startX;
    for (int i = 0; i < word.length(); i++) {
      double right = x;
      double y = baseline + size * jitter * random.uniform(-1, 1);
      for (String stroke : Objects.requireNonNull(GLYPHS.get(word.charAt(i)))) {
        right = Math.max(right, drawStroke(rasterizer, stroke, new Point(x, y), opacity, random));
      }
      x = right + strokeWidth + size * (jitter > 0 ? 0.3 : serifs ? 2.2 : 1.3);
    }
    return x;
  }

  /** Draws one stroke, and returns its maximum x coordinate without slant or jitter. */
  private double drawStroke(
      StrokeRasterizer rasterizer, String code, Point origin, double opacity, Chance random) {
    boolean rounded = code.startsWith("~");
    double slant = jitter > 0 ? 0.3 : 0;
    List<Point> points = new ArrayList<>();
    int maxGlyphX = 0;
    for (int i = rounded ? 1 : 0; i < code.length(); i += 2) {
      int glyphX = Character.digit(code.charAt(i), 16);
      int glyphY = Character.digit(code.charAt(i + 1), 16) - 3;
      maxGlyphX = Math.max(maxGlyphX, glyphX);
      double x = origin.x() + size * (glyphX + slant * glyphY + jitter * random.uniform(-1, 1));
      double y = origin.y() - size * (glyphY + jitter * random.uniform(-1, 1));
      points.add(new Point(x, y));
      if (serifs && (glyphY == 0 || glyphY == -3) && i + 2 == code.length()) {
        rasterizer.drawLine(x - 1.1 * size, y, x + 1.1 * size, y, 0.7 * strokeWidth, opacity);
      }
    }
    if (rounded) {
      rasterizer.drawCurve(points, strokeWidth, opacity);
    } else {
      rasterizer.drawPolyline(points, strokeWidth, opacity);
    }
    return origin.x() + size * maxGlyphX;
  }
}
