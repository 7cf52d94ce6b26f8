package org.synfp.core.capture.latent;

import static org.synfp.core.math.FloatGrid.clampToUnit;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.synfp.api.Chance;
import org.synfp.api.Point;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.SmoothNoise;

/** Renders a surface without residue, as the reflectance of each pixel. */
final class SurfaceRenderer {
  private final NoiseFieldFactory noiseFactory;
  private final Chance random;

  /** The contrast of the surface's pattern, as a factor near 1. */
  private final float patternContrast;

  /** The direction of the surface's lines, text or grain, in radians. */
  private final double rotation;

  SurfaceRenderer(NoiseFieldFactory noiseFactory, double degradation, Chance random) {
    this.noiseFactory = noiseFactory;
    this.random = random;
    patternContrast = (float) (0.65 + 0.6 * degradation);
    rotation =
        random.uniform() < 0.6 ? random.normal(0, 0.3) : random.uniform(0, FastTrigonometry.TWO_PI);
  }

  FloatGrid renderSurface(LatentConditions conditions) {
    return switch (conditions.surface()) {
      case PAPER -> applyInk(renderPaper(), drawFolds());
      case PRINT -> applyInk(renderPaper(), drawPrintedText());
      case LINES -> applyInk(renderPaper(), drawRuledLines());
      case WOOD -> renderWood();
      case METAL -> renderMetal();
      case PHOTO ->
          noiseFactory
              .frame()
              .mapGrid(Objects.requireNonNull(conditions.photo()).map(level -> level));
    };
  }

  private FloatGrid renderPaper() {
    FloatGrid paper = noiseFactory.createGrid();
    float reflectance = (float) random.uniform(0.74, 0.92);
    float[] fibres = noiseFactory.sampleFineNoise(random);
    float[] flocs = noiseFactory.sampleMediumNoise(random);
    float[] stains =
        noiseFactory.sampleCoarseNoise(
            random, (x, y, noise) -> reflectance + 0.012 * patternContrast * noise);
    for (int i = 0; i < fibres.length; i++) {
      paper.values[i] = stains[i] + patternContrast * (0.016f * fibres[i] + 0.008f * flocs[i]);
    }
    return paper;
  }

  private StrokeRasterizer drawFolds() {
    StrokeRasterizer rasterizer = new StrokeRasterizer(noiseFactory, rotation);
    for (int remainingFoldCount = random.integer(-1, 2);
        remainingFoldCount > 0;
        remainingFoldCount--) {
      List<Point> fold = new ArrayList<>();
      double slope = random.normal(0, 0.5);
      double y = random.normal(0, 150) - slope * rasterizer.halfDiagonal;
      for (double x = -rasterizer.halfDiagonal; x < rasterizer.halfDiagonal + 30; x += 30) {
        fold.add(new Point(x, y));
        y += 30 * slope + random.normal(0, 1.5);
      }
      rasterizer.drawPolyline(fold, random.uniform(1, 2.5), random.uniform(0.1, 0.35));
    }
    drawScratches(rasterizer, 25, 14, 0.25);
    return rasterizer;
  }

  /** Draws printed text of 7 to 12 points, in paragraphs or on a form. */
  private StrokeRasterizer drawPrintedText() {
    StrokeRasterizer rasterizer = new StrokeRasterizer(noiseFactory, rotation);
    double size = random.uniform(3.6, 6.2);
    StrokeFont font =
        new StrokeFont(size, size * random.uniform(0.8, 1.3), 0, random.uniform() < 0.6);
    double leading = size * random.uniform(15, 21);
    double opacity = Math.min(0.9, patternContrast * random.uniform(0.5, 0.85));
    boolean isForm = random.uniform() < 0.35;
    for (double y = -rasterizer.halfDiagonal - random.uniform(0, leading);
        y < rasterizer.halfDiagonal;
        y += leading) {
      double endX =
          random.uniform() < (isForm ? 0.2 : 0.65)
              ? rasterizer.halfDiagonal
              : random.uniform(-250, 100);
      if (random.uniform() < 0.45 + 0.35 * patternContrast) {
        font.drawTextLine(
            rasterizer,
            -rasterizer.halfDiagonal - random.uniform(0, 100),
            endX,
            y,
            opacity,
            random);
      }
      if (isForm) {
        rasterizer.drawLine(
            -rasterizer.halfDiagonal,
            y + 4 * size,
            rasterizer.halfDiagonal,
            y + 4 * size,
            3,
            opacity);
      }
    }
    return rasterizer;
  }

  /** Draws ruled lines 6 to 8 mm apart, or a 5 mm grid, with ballpoint handwriting. */
  private StrokeRasterizer drawRuledLines() {
    StrokeRasterizer rasterizer = new StrokeRasterizer(noiseFactory, rotation);
    boolean isGrid = random.uniform() < 0.3;
    double pitch = isGrid ? 98.4 : random.uniform(118, 158);
    double opacity = patternContrast * random.uniform(0.25, 0.5);
    double width = random.uniform(2.5, 4.5);
    StrokeFont handwritingFont =
        new StrokeFont(random.uniform(6.5, 9.5), random.uniform(4.5, 6.5), 0.65, false);
    for (double y = -rasterizer.halfDiagonal - random.uniform(0, pitch);
        y < rasterizer.halfDiagonal;
        y += pitch) {
      rasterizer.drawLine(-rasterizer.halfDiagonal, y, rasterizer.halfDiagonal, y, width, opacity);
      if (isGrid) {
        rasterizer.drawLine(
            y, -rasterizer.halfDiagonal, y, rasterizer.halfDiagonal, width, opacity);
      }
      if (random.uniform() < 0.4 * patternContrast) {
        double startX = random.uniform(-rasterizer.halfDiagonal - 100, 0);
        handwritingFont.drawTextLine(
            rasterizer, startX, startX + random.uniform(200, 700), y - 6, 0.7, random);
      }
    }
    return rasterizer;
  }

  /**
   * Composites the strokes of {@code rasterizer} onto {@code paper}, whose fibres absorb ink
   * unevenly.
   */
  private FloatGrid applyInk(FloatGrid paper, StrokeRasterizer rasterizer) {
    float[] fibres = noiseFactory.sampleFineNoise(random);
    for (int i = 0; i < fibres.length; i++) {
      float ink = rasterizer.coverage.values[i];
      paper.values[i] *= 1 - clampToUnit(ink + 0.22f * ink * (1.1f - ink) * fibres[i]);
    }
    return paper;
  }

  /**
   * Renders wood: each growth ring darkens gradually and ends abruptly, and vessels run along it as
   * dark dashes.
   */
  private FloatGrid renderWood() {
    FloatGrid wood = noiseFactory.createGrid();
    SmoothNoise ringNoise = new SmoothNoise(130, random);
    double ringWidth = random.uniform(35, 90);
    double cos = FastTrigonometry.cos(rotation);
    double sin = FastTrigonometry.sin(rotation);
    float[] ringCoordinates =
        noiseFactory.interpolateField(
            (x, y) -> {
              double lateralOffset = x * sin + y * cos;
              return 500
                  + (lateralOffset
                          + 32 * ringNoise.applyAsDouble((x * cos - y * sin) / 4, lateralOffset))
                      / ringWidth;
            });
    float[] fibres = noiseFactory.sampleStreakNoise(rotation, 40, 0, random);
    float[] vessels = noiseFactory.sampleStreakNoise(rotation, 12, 0, random);
    float reflectance = (float) random.uniform(0.66, 0.82);
    for (int i = 0; i < ringCoordinates.length; i++) {
      float ringCoordinate = ringCoordinates[i] + 0.035f * fibres[i];
      float ringPhase = ringCoordinate - (int) ringCoordinate;
      float latewood = ringPhase * ringPhase * clampToUnit(7 * (1 - ringPhase));
      wood.values[i] =
          reflectance
              * (1
                  - patternContrast
                      * (0.24f * latewood
                          + 0.025f * fibres[i]
                          + 0.25f * clampToUnit(vessels[i] - 1.6f)));
    }
    return wood;
  }

  /** Renders brushed metal, whose specular highlight is a band perpendicular to the grooves. */
  private FloatGrid renderMetal() {
    FloatGrid metal = noiseFactory.createGrid();
    double cos = FastTrigonometry.cos(rotation);
    double sin = FastTrigonometry.sin(rotation);
    double highlightOffset = random.normal(0, 140);
    double reflectance = random.uniform(0.55, 0.68);
    float[] sheen =
        noiseFactory.sampleCoarseNoise(
            random,
            (x, y, tarnish) -> {
              double normalizedOffset =
                  ((x - noiseFactory.width() / 2.0) * cos
                          - (y - noiseFactory.height() / 2.0) * sin
                          - highlightOffset)
                      / 170;
              return reflectance
                  + 0.24 / (1 + normalizedOffset * normalizedOffset)
                  + 0.012 * tarnish;
            });
    float[] grooves = noiseFactory.sampleStreakNoise(rotation, 70, 0, random);
    StrokeRasterizer rasterizer = new StrokeRasterizer(noiseFactory, rotation);
    drawScratches(rasterizer, random.integer(4, 22), 160, 0.5);
    float grooveContrast = patternContrast * (float) random.uniform(0.015, 0.05);
    float scratchContrast = random.uniform() < 0.5 ? 0.5f : -0.7f;
    for (int i = 0; i < sheen.length; i++) {
      metal.values[i] =
          sheen[i]
              * (1 + grooveContrast * grooves[i] + scratchContrast * rasterizer.coverage.values[i]);
    }
    return metal;
  }

  private void drawScratches(
      StrokeRasterizer rasterizer, int scratchCount, double length, double opacity) {
    for (int i = 0; i < scratchCount; i++) {
      Point centre =
          new Point(
              random.uniform(-rasterizer.halfDiagonal, rasterizer.halfDiagonal),
              random.uniform(-rasterizer.halfDiagonal, rasterizer.halfDiagonal));
      double dx = random.normal(0, length / 2);
      double dy = random.normal(0, length / 2);
      double curvature = random.normal(0, 0.15);
      rasterizer.drawCurve(
          List.of(
              new Point(centre.x() - dx, centre.y() - dy),
              new Point(centre.x() + curvature * dy, centre.y() - curvature * dx),
              new Point(centre.x() + dx, centre.y() + dy)),
          random.uniform(0.6, 1.8),
          opacity * random.uniform(0.3, 1));
    }
  }
}
