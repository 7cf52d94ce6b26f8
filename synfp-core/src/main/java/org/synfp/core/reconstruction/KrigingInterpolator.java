package org.synfp.core.reconstruction;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.VectorOps;

/**
 * Estimates the most probable smooth vector field from noisy observations of its component along a
 * given vector at each site. Observations are added incrementally, so that one known only modulo 2π
 * can be unwrapped with the {@linkplain #predictValue prediction} from the earlier ones. The
 * running time is cubic in their number.
 */
final class KrigingInterpolator {
  /** A position, and the vector onto which the field is projected there. */
  record Site(double x, double y, double directionX, double directionY) {
    /** Returns a site of a scalar field. */
    static Site ofScalar(double x, double y) {
      return new Site(x, y, 1, 0);
    }
  }

  /** A rational quadratic covariance kernel, which has a heavy tail. */
  record CovarianceKernel(double standardDeviation, double lengthScale) {
    double evaluate(double squaredDistance) {
      double amplitude =
          standardDeviation
              * lengthScale
              * lengthScale
              / (lengthScale * lengthScale + squaredDistance);
      return amplitude * amplitude;
    }
  }

  /** The two components of a vector field at some points. */
  record VectorSamples(FloatGrid x, FloatGrid y) {}

  /** An observation whose residual exceeds this many standard deviations is down-weighted. */
  private static final double OUTLIER_THRESHOLD_SIGMAS = 2;

  private final CovarianceKernel[] kernels;
  private final List<Site> sites = new ArrayList<>();

  /** The rows of the Cholesky factor of the observations' covariance matrix. */
  private final List<double[]> choleskyRows = new ArrayList<>();

  /** The prediction residual of each observation, in standard deviations. */
  private final List<Double> standardizedResiduals = new ArrayList<>();

  /** Creates an interpolator whose covariance is the sum of {@code kernels}. */
  KrigingInterpolator(CovarianceKernel... kernels) {
    this.kernels = kernels;
  }

  /** Returns the posterior mean at {@code site}, given the observations so far. */
  double predictValue(Site site) {
    return predictValue(computeCholeskyRow(site));
  }

  private double predictValue(double[] row) {
    double sum = 0;
    for (int i = 0; i < sites.size(); i++) {
      sum += row[i] * standardizedResiduals.get(i);
    }
    return sum;
  }

  /** Adds an observation whose noise has the standard deviation {@code noiseSigma}. */
  void addObservation(Site site, double value, double noiseSigma) {
    double[] row = computeCholeskyRow(site);
    double variance = computeCovariance(site, site) + noiseSigma * noiseSigma;
    for (double coefficient : row) {
      variance -= coefficient * coefficient;
    }
    double residual = value - predictValue(row);
    row[sites.size()] =
        Math.sqrt(
            Math.max(
                variance, Math.abs(residual) * Math.sqrt(variance) / OUTLIER_THRESHOLD_SIGMAS));
    standardizedResiduals.add(residual / row[sites.size()]);
    sites.add(site);
    choleskyRows.add(row);
  }

  /** Returns the sum of the squared standardised residuals of all observations. */
  double computeChiSquare() {
    return standardizedResiduals.stream()
        .mapToDouble(residual -> residual * residual)
        .reduce(0, Double::sum);
  }

  /** Returns the posterior mean at the points ({@code xs}, {@code ys}). */
  VectorSamples interpolateVectors(FloatGrid xs, FloatGrid ys) {
    double[] weights = solveWeights();
    VectorSamples samples =
        new VectorSamples(new FloatGrid(xs.width, xs.height), new FloatGrid(xs.width, xs.height));
    float[] covariances = new float[xs.values.length];
    for (int i = 0; i < weights.length; i++) {
      Site site = sites.get(i);
      Arrays.fill(covariances, 0);
      for (CovarianceKernel kernel : kernels) {
        accumulateKernel(site, kernel, xs.values, ys.values, covariances);
      }
      VectorOps.add(samples.x.values, (float) (weights[i] * site.directionX), covariances);
      VectorOps.add(samples.y.values, (float) (weights[i] * site.directionY), covariances);
    }
    return samples;
  }

  /** Adds the kernel of one site to {@code sums}, in a loop that the JIT vectorises. */
  private static void accumulateKernel(
      Site site, CovarianceKernel kernel, float[] xs, float[] ys, float[] sums) {
    float squaredScale = (float) (kernel.lengthScale * kernel.lengthScale);
    float numerator = (float) kernel.standardDeviation * squaredScale;
    float siteX = (float) site.x;
    float siteY = (float) site.y;
    for (int i = 0; i < sums.length; i++) {
      float dx = xs[i] - siteX;
      float dy = ys[i] - siteY;
      float amplitude = numerator / (squaredScale + dx * dx + dy * dy);
      sums[i] += amplitude * amplitude;
    }
  }

  private double[] solveWeights() {
    double[] weights = standardizedResiduals.stream().mapToDouble(residual -> residual).toArray();
    for (int i = weights.length - 1; i >= 0; i--) {
      double[] row = choleskyRows.get(i);
      weights[i] /= row[i];
      for (int j = 0; j < i; j++) {
        weights[j] -= row[j] * weights[i];
      }
    }
    return weights;
  }

  private double[] computeCholeskyRow(Site site) {
    double[] row = new double[sites.size() + 1];
    for (int i = 0; i < sites.size(); i++) {
      double[] previousRow = choleskyRows.get(i);
      row[i] = (computeCovariance(site, sites.get(i)) - dot(previousRow, row, i)) / previousRow[i];
    }
    return row;
  }

  /** Sums four terms at a time, to shorten the dependency chain of the additions. */
  private static double dot(double[] a, double[] b, int length) {
    double sum = 0;
    int i = 0;
    for (; i < length - 3; i += 4) {
      sum += (a[i] * b[i] + a[i + 1] * b[i + 1]) + (a[i + 2] * b[i + 2] + a[i + 3] * b[i + 3]);
    }
    for (; i < length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }

  private double computeCovariance(Site a, Site b) {
    double dx = a.x - b.x;
    double dy = a.y - b.y;
    double covariance = 0;
    for (CovarianceKernel kernel : kernels) {
      covariance += kernel.evaluate(dx * dx + dy * dy);
    }
    return covariance * (a.directionX * b.directionX + a.directionY * b.directionY);
  }
}
