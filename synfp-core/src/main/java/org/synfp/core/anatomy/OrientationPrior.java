package org.synfp.core.anatomy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.synfp.core.anatomy.OrientationModel.Family;

/**
 * The normal distribution of one family's {@link OrientationModel} parameters over real fingers.
 *
 * <p>Its resource has one line for the mean and one for each mode of variation. The first modes
 * correspond to the geometric parameters, one each, and do not change the preceding parameters.
 * Fixing the singular point positions therefore conditions the rest of the field on them.
 */
final class OrientationPrior {
  /** The resources store integers, in thousandths. */
  static final double FIXED_POINT_SCALE = 1000;

  static final OrientationPrior ARCH = new OrientationPrior(Family.ARCH);
  static final OrientationPrior LOOP = new OrientationPrior(Family.LOOP);
  static final OrientationPrior WHORL = new OrientationPrior(Family.WHORL);

  /** The standard deviation of each basis weight that the modes do not explain, in radians. */
  private static final double RESIDUAL_SIGMA = 0.05;

  private final Family family;
  private final List<double[]> meanAndModes = new ArrayList<>();

  private OrientationPrior(Family family) {
    this.family = family;
    try (InputStream in = OrientationPrior.class.getResourceAsStream(getResourceName(family))) {
      String text = new String(Objects.requireNonNull(in).readAllBytes(), UTF_8);
      for (String line : text.split("\n", -1)) {
        if (!line.isBlank()) {
          meanAndModes.add(parseNumbers(line.strip().split(" ", -1)));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String getResourceName(Family family) {
    return "flow-" + family.name().toLowerCase(Locale.ROOT) + ".txt";
  }

  private static double[] parseNumbers(String[] tokens) {
    double[] numbers = new double[tokens.length];
    for (int i = 0; i < tokens.length; i++) {
      numbers[i] = Integer.parseInt(tokens[i]) / FIXED_POINT_SCALE;
    }
    return numbers;
  }

  /** Samples a parameter vector that begins with {@code fixedParameters}. */
  double[] sample(CorrelatedNormalSampler sampler, double... fixedParameters) {
    double[] parameters = meanAndModes.get(0).clone();
    for (int m = 0; m < meanAndModes.size() - 1; m++) {
      double[] mode = meanAndModes.get(m + 1);
      double coefficient =
          m < fixedParameters.length
              ? (fixedParameters[m] - parameters[m]) / mode[m]
              : sampler.sampleNormal();
      for (int i = 0; i < parameters.length; i++) {
        parameters[i] += coefficient * mode[i];
      }
    }
    for (int i = family.getFirstWeightIndex(); i < parameters.length; i++) {
      parameters[i] +=
          RESIDUAL_SIGMA * CorrelatedNormalSampler.sampleTruncatedNormal(sampler.fingerRandom());
    }
    return parameters;
  }
}
