package org.synfp.core.synthesis;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import org.synfp.api.Chance;
import org.synfp.api.Point;
import org.synfp.core.math.FastTrigonometry;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.SmoothNoise;
import org.synfp.core.math.TextureNoise;

/**
 * The permanent detail of a skin that is finer than its minutiae. A capture only decides how much
 * of it shows.
 *
 * @param texture the variation of the ridges' edges, width and height, as standard scores divided
 *     by {@link #TEXTURE_RANGE}
 */
public record FineRelief(RidgeHeightMap texture, List<Pore> pores) {
  /** The standard score that a height of 1 in {@code texture} represents. */
  public static final float TEXTURE_RANGE = 3.5f;

  /** The standard deviation in pixels of a ridge edge's distance from a smooth line. */
  private static final float EDGE_DISPLACEMENT = 0.36f;

  private static final double MEAN_PORE_RADIUS = 2.25;

  /** The fraction of the ridge units, one to a pore, that are lower than the rest of the ridge. */
  private static final double WEAK_SPOT_PROBABILITY = 0.05;

  private static final double INCIPIENT_RIDGE_PROBABILITY = 0.35;

  /** The skin area per wrinkle at a wear of 1, in square pixels. */
  private static final double AREA_PER_WRINKLE = 16_000;

  /**
   * Samples the relief of a finger. Irregular edges, weak spots, incipient ridges and wrinkles are
   * added to {@code heightMap} in place; none is deep enough to be a minutia.
   *
   * @param skeletons the ridge skeleton and the valley skeleton of the undamaged ridges
   * @param wear scales the number of wrinkles and weak spots, where 1 is nominal
   * @param poreScores the standard score of the pores' prominence at each position
   */
  static FineRelief sample(
      RidgeHeightMap heightMap,
      List<RidgeSkeleton> skeletons,
      double wear,
      DoubleBinaryOperator poreScores,
      Chance random) {
    List<Pore> pores = samplePores(skeletons.get(0), poreScores, random.derive("pores"));
    FloatGrid texture =
        TextureNoise.sampleGrid(heightMap.width, heightMap.height, random.derive("texture"));
    heightMap.displace(texture, EDGE_DISPLACEMENT);
    addIncipientRidges(heightMap, skeletons.get(1), random.derive("incipient"));
    addWeakSpots(heightMap, pores, wear, random.derive("weak"));
    addWrinkles(heightMap, wear, random.derive("wrinkles"));
    return new FineRelief(RidgeHeightMap.of(texture, 1 / TEXTURE_RANGE), pores);
  }

  /** Samples a relief for ridges that were measured on a print, as training needs it. */
  public static FineRelief sample(
      RidgeHeightMap heightMap, DoubleBinaryOperator poreScores, Chance random) {
    return sample(heightMap, RidgeSkeleton.ofRidgesAndValleys(heightMap), 1, poreScores, random);
  }

  /**
   * The pores' prominence differs between fingers and regions. On real prints it is highest along
   * the middle of the pad, and lowest at the tip.
   */
  static DoubleBinaryOperator samplePoreScores(Point centre, Point padRadii, Chance random) {
    double fingerScore = random.normal();
    SmoothNoise regionScores = new SmoothNoise(70, random);
    return (x, y) -> {
      double across = (x - centre.x()) / padRadii.x();
      double along = (y - centre.y()) / padRadii.y();
      double trend = 0.6 - 1.5 * across * across + 0.75 * along - 0.5 * along * along;
      return Math.max(-0.9, trend) + 0.65 * fingerScore + 0.45 * regionScores.applyAsDouble(x, y);
    };
  }

  /** Samples pores along the ridge centre lines, about one ridge period apart. */
  private static List<Pore> samplePores(
      RidgeSkeleton ridges, DoubleBinaryOperator scores, Chance random) {
    List<Pore> pores = new ArrayList<>();
    ridges.visitSpaced(
        pixel -> {
          if (random.uniform() < 0.3) {
            return 2;
          }
          Point centre =
              new Point(
                  pixel.x() + random.uniform(-0.4, 0.4), pixel.y() + random.uniform(-0.4, 0.4));
          double regionScore = scores.applyAsDouble(centre.x(), centre.y());
          double radius = MEAN_PORE_RADIUS + 0.1 * regionScore + 0.25 * sampleScore(random);
          pores.add(
              new Pore(
                  centre,
                  FloatGrid.clamp(radius, 1.5, Pore.MAX_RADIUS),
                  regionScore,
                  sampleScore(random)));
          return random.integer(6, 7);
        });
    return List.copyOf(pores);
  }

  /** Samples a triangular approximation of a standard normal variate, which needs no logarithm. */
  public static double sampleScore(Chance random) {
    return 2.45 * (random.uniform() + random.uniform(-1, 0));
  }

  /** Lowers the ridge beside some pores, where it then breaks first when the skin is dry. */
  private static void addWeakSpots(
      RidgeHeightMap heightMap, List<Pore> pores, double wear, Chance random) {
    double probability = WEAK_SPOT_PROBABILITY * Math.sqrt(0.3 + 0.7 * wear);
    for (Pore pore : pores) {
      if (random.uniform() < probability) {
        Point centre =
            new Point(
                pore.centre().x() + random.uniform(-2, 2),
                pore.centre().y() + random.uniform(-2, 2));
        double depth = random.uniform(0.1, 0.45);
        heightMap.blendDisc(centre, random.uniform(4, 7), -1, depth);
      }
    }
  }

  /** Raises short, thin ridges without pores in the valleys of some regions of some fingers. */
  private static void addIncipientRidges(
      RidgeHeightMap heightMap, RidgeSkeleton valleys, Chance random) {
    if (random.uniform() >= INCIPIENT_RIDGE_PROBABILITY) {
      return;
    }
    double threshold = random.uniform(0.9, 2.2);
    SmoothNoise regions = new SmoothNoise(75, random);
    SmoothNoise segments = new SmoothNoise(7, random);
    valleys.visitSpaced(
        pixel -> {
          double excess = regions.applyAsDouble(pixel.x(), pixel.y()) - threshold + 1;
          if (excess < 0) {
            return 4;
          }
          // The noise repeats after 16 knots; the regional term hides the repetition.
          double score = segments.applyAsDouble(pixel.x() + 40 * excess, pixel.y());
          double weight = FloatGrid.clamp(0.5 * (score + Math.min(excess, 1) - 1.2), 0, 0.55);
          if (weight > 0) {
            heightMap.blendDisc(new Point(pixel.x(), pixel.y()), 2.2, 0.5, weight);
          }
          return 1;
        });
  }

  /** Adds shallow grooves about two pixels wide, most of which run across the finger. */
  private static void addWrinkles(RidgeHeightMap heightMap, double wear, Chance random) {
    double count = wear * heightMap.width * heightMap.height / AREA_PER_WRINKLE;
    for (int i = (int) (count + random.uniform()); i > 0; i--) {
      double x = random.uniform(0, heightMap.width);
      double y = random.uniform(0, heightMap.height);
      double angle = random.normal(random.uniform() < 0.7 ? 0 : Math.PI / 2, 0.4);
      double depth = random.uniform(0.08, 0.25);
      int length = random.integer(15, 60);
      for (int step = 0; step < length; step++) {
        double position = (step + 0.5) / length;
        heightMap.blendDisc(new Point(x, y), 2.2, -1, 4 * position * (1 - position) * depth);
        angle += random.uniform(-0.08, 0.08);
        x += FastTrigonometry.cos(angle);
        y += FastTrigonometry.sin(angle);
      }
    }
  }
}
