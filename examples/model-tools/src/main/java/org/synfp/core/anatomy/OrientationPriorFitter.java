package org.synfp.core.anatomy;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.apache.commons.math3.stat.correlation.Covariance;
import org.synfp.api.Point;
import org.synfp.core.anatomy.OrientationModel.Family;
import org.synfp.core.anatomy.OrientationModelFit.Prior;

/**
 * Fits {@link OrientationModel}s to the real fingers of one family, and reduces them to the
 * statistics that {@link OrientationPrior} reads. Fitting each print and re-estimating the prior
 * alternate.
 */
final class OrientationPriorFitter {
  private static final List<Family> FAMILIES_BY_CORE_COUNT =
      List.of(Family.ARCH, Family.LOOP, Family.WHORL);
  private static final int ITERATION_COUNT = 3;
  private static final int MAX_PRINTS_PER_FINGER = 3;
  private static final double MAX_ERROR = Math.toRadians(7);
  private static final double MAX_DELTA_DISTANCE = 330;

  /** Limits the number of modes, so that no individual finger can be recovered from them. */
  private static final int FINGERS_PER_MODE = 5;

  private final Family family;
  private final List<List<OrientationModelFit>> fitsByFinger = new ArrayList<>();

  /** Fits the fingers in {@code printsByFinger} that belong to {@code family}. */
  OrientationPriorFitter(Family family, Collection<List<ObservedOrientationField>> printsByFinger) {
    this.family = family;
    RealMatrix initialCovariance = createInitialCovariance();
    Prior prior = new Prior(createInitialMean(), MatrixUtils.inverse(initialCovariance));
    for (int iteration = 0; iteration < ITERATION_COUNT; iteration++) {
      fitsByFinger.clear();
      for (List<ObservedOrientationField> prints : printsByFinger) {
        List<OrientationModelFit> fits =
            classifyFamily(prints) == family ? fitFinger(prints, prior) : List.of();
        if (!fits.isEmpty()) {
          fitsByFinger.add(fits);
        }
      }
      RealMatrix samples = createSampleMatrix();
      RealMatrix regularizedCovariance =
          new Covariance(samples).getCovarianceMatrix().add(initialCovariance.scalarMultiply(0.3));
      prior = new Prior(computeMean(samples), MatrixUtils.inverse(regularizedCovariance));
    }
  }

  List<List<OrientationModelFit>> getFitsByFinger() {
    return fitsByFinger;
  }

  double computeMeanError() {
    return fitsByFinger.stream()
        .flatMap(List::stream)
        .mapToDouble(OrientationModelFit::error)
        .average()
        .orElseThrow();
  }

  /**
   * Formats the mean, one mode for each geometric parameter, and then the principal components of
   * the residual.
   */
  String formatStatistics() {
    RealMatrix samples = createSampleMatrix();
    RealMatrix residualCovariance = new Covariance(samples).getCovarianceMatrix();
    List<RealVector> meanAndModes = new ArrayList<>(List.of(computeMean(samples)));
    for (int i = 0;
        i < family.geometryParameterCount + fitsByFinger.size() / FINGERS_PER_MODE;
        i++) {
      RealVector mode;
      if (i < family.geometryParameterCount) {
        mode =
            residualCovariance
                .getColumnVector(i)
                .mapDivide(Math.sqrt(residualCovariance.getEntry(i, i)));
      } else {
        SingularValueDecomposition svd = new SingularValueDecomposition(residualCovariance);
        mode = svd.getU().getColumnVector(0).mapMultiply(Math.sqrt(svd.getNorm()));
      }
      residualCovariance = residualCovariance.subtract(mode.outerProduct(mode));
      meanAndModes.add(mode);
    }
    return meanAndModes.stream().map(OrientationPriorFitter::formatLine).collect(joining());
  }

  private static String formatLine(RealVector values) {
    return Arrays.stream(values.toArray())
        .mapToObj(value -> Long.toString(Math.round(value * OrientationPrior.FIXED_POINT_SCALE)))
        .collect(joining(" ", "", "\n"));
  }

  /** A whorl's lower core, or a low loop's only one, is often outside the print. */
  private static Family classifyFamily(List<ObservedOrientationField> prints) {
    int[] coreCounts = prints.stream().mapToInt(print -> print.cores().size()).sorted().toArray();
    return FAMILIES_BY_CORE_COUNT.get(Math.min(2, coreCounts[coreCounts.length * 2 / 3]));
  }

  /**
   * Fits the largest prints both unchanged and mirrored, and keeps the variant that better fits the
   * right-hand prior.
   */
  private List<OrientationModelFit> fitFinger(List<ObservedOrientationField> prints, Prior prior) {
    List<ObservedOrientationField> largest =
        prints.stream()
            .filter(print -> print.cores().size() == FAMILIES_BY_CORE_COUNT.indexOf(family))
            .sorted(Comparator.comparingInt(print -> -print.samples().size()))
            .limit(MAX_PRINTS_PER_FINGER)
            .toList();
    return Stream.of(
            largest, largest.stream().map(ObservedOrientationField::mirrorHorizontally).toList())
        .map(
            variant ->
                variant.stream()
                    .map(
                        p ->
                            OrientationModelFit.of(
                                family, p, prior, createInitialParameters(p, prior)))
                    .toList())
        .min(
            Comparator.comparingDouble(
                fits -> fits.stream().mapToDouble(OrientationModelFit::cost).sum()))
        .orElseThrow()
        .stream()
        .filter(OrientationPriorFitter::isPlausible)
        .toList();
  }

  /**
   * Rejects poor fits, deltas beyond {@link #MAX_DELTA_DISTANCE}, and right loops with a delta on
   * the right.
   */
  private static boolean isPlausible(OrientationModelFit fit) {
    List<Point> deltas = new OrientationModel(fit.family(), fit.getParameters()).getDeltas();
    return fit.error() < MAX_ERROR
        && deltas.stream().allMatch(delta -> Math.hypot(delta.x(), delta.y()) < MAX_DELTA_DISTANCE)
        && (fit.family() != Family.LOOP || deltas.get(0).x() < 0);
  }

  private double[] createInitialParameters(ObservedOrientationField print, Prior prior) {
    double[] initialParameters = prior.mean().toArray();
    if (family == Family.WHORL) {
      setSingularPoint(initialParameters, 0, print.cores().get(1), print.computeCentre());
    }
    for (Point delta : family == Family.ARCH ? List.<Point>of() : print.deltas()) {
      int index = family == Family.LOOP ? 0 : delta.x() < print.computeCentre().x() ? 2 : 4;
      setSingularPoint(initialParameters, index, delta, print.computeCentre());
    }
    return initialParameters;
  }

  private static void setSingularPoint(double[] parameters, int index, Point point, Point centre) {
    parameters[index] = Math.log(Math.hypot(point.x() - centre.x(), point.y() - centre.y()) + 1);
    parameters[index + 1] = Math.atan2(point.x() - centre.x(), point.y() - centre.y());
  }

  /**
   * Returns one row per finger: the mean over its prints, which averages out differences in
   * presentation.
   */
  private RealMatrix createSampleMatrix() {
    return MatrixUtils.createRealMatrix(
        fitsByFinger.stream()
            .map(
                fits ->
                    fits.stream().map(OrientationModelFit::getParameters).toArray(double[][]::new))
            .map(rows -> computeMean(MatrixUtils.createRealMatrix(rows)).toArray())
            .toArray(double[][]::new));
  }

  private static RealVector computeMean(RealMatrix rows) {
    double[] weights = new double[rows.getRowDimension()];
    Arrays.fill(weights, 1.0 / weights.length);
    return MatrixUtils.createRealVector(rows.preMultiply(weights));
  }

  /**
   * Returns the mean of the weak initial prior: deltas below and beside the centre, and ridges that
   * arch over the upper half.
   */
  private RealVector createInitialMean() {
    double[] geometry =
        switch (family) {
          case ARCH -> new double[0];
          case LOOP -> new double[] {Math.log(140), -0.6};
          case WHORL -> new double[] {Math.log(25), 0.4, Math.log(180), -0.85, Math.log(180), 0.85};
        };
    double[] mean = Arrays.copyOf(geometry, family.getParameterCount());
    mean[family.geometryParameterCount] = family == Family.LOOP ? 0.25 : 0;
    for (int i = family.getFirstWeightIndex(); i < mean.length; i++) {
      Point basisCentre = getBasisCentre(i);
      mean[i] =
          -0.16 * Math.tanh(basisCentre.x() / 140) / (1 + Math.exp((basisCentre.y() - 90) / 50));
    }
    return MatrixUtils.createRealVector(mean);
  }

  private RealMatrix createInitialCovariance() {
    int n = family.getParameterCount();
    RealMatrix covariance = MatrixUtils.createRealMatrix(n, n);
    for (int i = 0; i < family.getFirstWeightIndex(); i++) {
      double sigma = i < 2 ? 0.6 : i < family.geometryParameterCount ? 0.2 : 0.1;
      covariance.setEntry(i, i, sigma * sigma);
    }
    for (int i = family.getFirstWeightIndex(); i < n; i++) {
      for (int j = family.getFirstWeightIndex(); j < n; j++) {
        double distance =
            Math.hypot(
                getBasisCentre(i).x() - getBasisCentre(j).x(),
                getBasisCentre(i).y() - getBasisCentre(j).y());
        double smoothCovariance = 0.05 * 0.05 * Math.exp(-Math.pow(distance / 160, 2) / 2);
        covariance.setEntry(i, j, smoothCovariance + (i == j ? 0.09 * 0.09 : 0));
      }
    }
    return covariance;
  }

  private Point getBasisCentre(int parameterIndex) {
    int i = parameterIndex - family.getFirstWeightIndex();
    return new Point(
        (i % OrientationModel.BASIS_COLUMN_COUNT - OrientationModel.BASIS_COLUMN_COUNT / 2)
            * OrientationModel.BASIS_SPACING,
        (i / OrientationModel.BASIS_COLUMN_COUNT - OrientationModel.BASIS_ROW_COUNT / 2)
            * OrientationModel.BASIS_SPACING);
  }
}
