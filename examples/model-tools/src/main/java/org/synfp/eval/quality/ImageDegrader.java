package org.synfp.eval.quality;

import org.synfp.api.Chance;
import org.synfp.api.GreyImage;
import org.synfp.core.math.FloatGrid;

/** Randomly augments a print to simulate other fingers and sensors, mostly lowering its quality. */
final class ImageDegrader {
  private static final int NOISE_CELL_SIZE = 40;

  private final Chance random;
  private final int width;
  private final int height;

  private ImageDegrader(GreyImage image, Chance random) {
    this.random = random;
    this.width = sampleBernoulli(0.5) ? image.width() : random.integer(250, 520);
    this.height = sampleBernoulli(0.5) ? image.height() : random.integer(280, 560);
  }

  static GreyImage apply(GreyImage image, Chance random) {
    ImageDegrader degradation = new ImageDegrader(image, random);
    return degradation.applySensorEffects(
        degradation.applyContactEffects(degradation.applyGeometricTransform(image)));
  }

  /** Returns the darkness, from 0 to 1, after a random rotation, scaling and mirroring. */
  private FloatGrid applyGeometricTransform(GreyImage image) {
    FloatGrid source =
        FloatGrid.of(image.width(), image.height(), (x, y) -> 1 - image.get(x, y) / 255.0);
    double background = Math.min(source.at(4, 4), source.at(source.width - 5, source.height - 5));
    boolean isTransformed = sampleBernoulli(0.6);
    double angle = isTransformed ? random.normal(0, 0.25) : 0;
    double scale = isTransformed ? random.uniform(0.85, 1.18) : 1;
    double cos = scale * Math.cos(angle);
    double sin = scale * Math.sin(angle);
    int mirrorSign = sampleBernoulli(0.5) ? -1 : 1;
    int centreX = image.width() / 2 + random.integer(-25, 25);
    int centreY = image.height() / 2 + random.integer(-25, 25);
    return FloatGrid.of(
        width,
        height,
        (x, y) -> {
          int u = mirrorSign * (x - width / 2);
          int v = y - height / 2;
          double sourceX = centreX + cos * u - sin * v;
          double sourceY = centreY + sin * u + cos * v;
          boolean inside =
              sourceX >= 0 && sourceX < source.width && sourceY >= 0 && sourceY < source.height;
          return inside ? source.sample(sourceX, sourceY) : background;
        });
  }

  /** Randomly reduces the contact area and adds dry or wet regions. */
  private FloatGrid applyContactEffects(FloatGrid darkness) {
    FloatGrid result = darkness;
    if (sampleBernoulli(0.25)) {
      double halfWidth = random.uniform(80, 190);
      double halfHeight = random.uniform(100, 240);
      FloatGrid contactMask =
          FloatGrid.of(
              width,
              height,
              (x, y) -> {
                double u = (x - width / 2.0) / halfWidth;
                double v = (y - height / 2.0) / halfHeight;
                return FloatGrid.clamp(4 * (1 - u * u - v * v), 0, 1);
              });
      result = result.zip(contactMask, (a, b) -> a * b);
    }
    if (sampleBernoulli(0.25)) {
      double dryness = random.uniform(0.3, 1.5);
      FloatGrid fineNoise = generateWhiteNoise().blur(random.uniform(0.7, 1.6));
      FloatGrid attenuation =
          generateSmoothNoise()
              .zip(
                  fineNoise,
                  (coarseValue, fineValue) -> dryness * coarseValue * (1 + 3 * fineValue));
      result = result.zip(attenuation, (a, b) -> a * FloatGrid.clamp(1 - b, 0, 1));
    }
    if (sampleBernoulli(0.2)) {
      double wetness = random.uniform(0.5, 2);
      FloatGrid addedDarkness =
          result
              .blur(2.5)
              .zip(generateSmoothNoise(), (a, coarseValue) -> wetness * a * coarseValue);
      result = result.zip(addedDarkness, (a, b) -> Math.min(1, a + b));
    }
    return result;
  }

  /** Simulates the sensor's focus, response, background and noise. */
  private GreyImage applySensorEffects(FloatGrid darkness) {
    FloatGrid filtered = darkness;
    if (sampleBernoulli(0.3)) {
      double blurWeight = random.uniform(-1.5, 1);
      filtered =
          darkness.zip(darkness.blur(random.uniform(0.8, 2)), (a, b) -> a + blurWeight * (b - a));
    }
    double gain = sampleBernoulli(0.6) ? Math.exp(random.normal(0, 0.35)) : 1;
    double nonlinearity = sampleBernoulli(0.4) ? random.uniform(-1, 1) : 0;
    double whiteLevel = sampleBernoulli(0.3) ? random.uniform(130, 255) : random.uniform(255, 275);
    double noiseAmplitude = sampleBernoulli(0.25) ? Math.exp(random.uniform(0, 4)) : 0;
    FloatGrid fineNoise =
        noiseAmplitude > 0
            ? generateWhiteNoise().blur(random.uniform(0.3, 1))
            : new FloatGrid(width, height);
    byte[] pixels = new byte[width * height];
    for (int i = 0; i < pixels.length; i++) {
      double pixelDarkness = FloatGrid.clamp(gain * filtered.values[i], 0, 1);
      double grey =
          whiteLevel * (1 - pixelDarkness - nonlinearity * pixelDarkness * (1 - pixelDarkness))
              + noiseAmplitude * fineNoise.values[i];
      pixels[i] = (byte) Math.round(FloatGrid.clamp(grey, 0, 255));
    }
    return GreyImage.of(width, height, pixels);
  }

  /** Returns low-frequency noise from 0 to 1. */
  private FloatGrid generateSmoothNoise() {
    FloatGrid coarse =
        FloatGrid.of(
            FloatGrid.countNodes(width, NOISE_CELL_SIZE),
            FloatGrid.countNodes(height, NOISE_CELL_SIZE),
            (x, y) -> random.uniform());
    return FloatGrid.of(
        width,
        height,
        (x, y) -> coarse.sample(x / (double) NOISE_CELL_SIZE, y / (double) NOISE_CELL_SIZE));
  }

  /** Returns white noise with a standard deviation of 1. */
  private FloatGrid generateWhiteNoise() {
    return FloatGrid.of(width, height, (x, y) -> random.uniform(-Math.sqrt(3), Math.sqrt(3)));
  }

  private boolean sampleBernoulli(double probability) {
    return random.uniform() < probability;
  }
}
