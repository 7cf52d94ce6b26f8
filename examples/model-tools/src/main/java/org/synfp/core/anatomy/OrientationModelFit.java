package org.synfp.core.anatomy;

import java.util.Arrays;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.synfp.api.Point;
import org.synfp.core.anatomy.ObservedOrientationField.Sample;
import org.synfp.core.anatomy.OrientationModel.Family;
import org.synfp.core.math.FastTrigonometry;

/**
 * The most probable {@link OrientationModel} of one print under a Gaussian prior, found by damped
 * Gauss-Newton steps. The prior determines what is not observed, such as a delta outside the print.
 *
 * @param unknowns the model's parameters, then the x and y of the pattern centre
 * @param cost the negative log posterior
 * @param error the mean angle between the model and the print, in radians
 */
@SuppressWarnings("ArrayRecordComponent") // Fits are never compared or modified.
record OrientationModelFit(
    Family family, ObservedOrientationField print, double[] unknowns, double cost, double error) {
  /**
   * The standard deviation of one sample, in radians; large, since the errors of neighbouring
   * samples are correlated.
   */
  private static final double SAMPLE_SIGMA = 0.14;

  /** The standard deviation of the centre about its measured position, in pixels. */
  private static final double CENTRE_SIGMA = 25;

  private static final int ITERATION_COUNT = 14;

  record Prior(RealVector mean, RealMatrix precision) {}

  static OrientationModelFit of(
      Family family, ObservedOrientationField print, Prior prior, double[] initialParameters) {
    double[] unknowns = Arrays.copyOf(initialParameters, initialParameters.length + 2);
    unknowns[initialParameters.length] = print.computeCentre().x();
    unknowns[initialParameters.length + 1] = print.computeCentre().y();
    Prior extendedPrior = withCentre(prior, print.computeCentre());
    OrientationModelFit best = evaluate(family, print, extendedPrior, unknowns);
    double damping = 1e-2;
    for (int iteration = 0; iteration < ITERATION_COUNT; iteration++) {
      OrientationModelFit next =
          evaluate(family, print, extendedPrior, best.computeNextUnknowns(extendedPrior, damping));
      damping *= next.cost < best.cost ? 0.2 : 10;
      best = next.cost < best.cost ? next : best;
    }
    return best;
  }

  double[] getParameters() {
    return Arrays.copyOf(unknowns, family.getParameterCount());
  }

  private static Prior withCentre(Prior prior, Point centre) {
    int n = prior.mean.getDimension();
    RealMatrix precision =
        MatrixUtils.createRealIdentityMatrix(n + 2).scalarMultiply(Math.pow(CENTRE_SIGMA, -2));
    precision.setSubMatrix(prior.precision.getData(), 0, 0);
    return new Prior(prior.mean.append(centre.x()).append(centre.y()), precision);
  }

  private static OrientationModelFit evaluate(
      Family family, ObservedOrientationField print, Prior prior, double[] unknowns) {
    RealVector offset = MatrixUtils.createRealVector(unknowns).subtract(prior.mean);
    double cost = offset.dotProduct(prior.precision.operate(offset)) / 2;
    double error = 0;
    OrientationModel model = new OrientationModel(family, unknowns);
    for (Sample sample : print.samples()) {
      double x = sample.x() - unknowns[unknowns.length - 2];
      double y = sample.y() - unknowns[unknowns.length - 1];
      double residual =
          computeOrientationDifference(sample.orientation(), model.computeOrientation(x, y));
      cost += sample.weight() * Math.log1p(residual * residual / (SAMPLE_SIGMA * SAMPLE_SIGMA)) / 2;
      error += Math.abs(residual) / print.samples().size();
    }
    return new OrientationModelFit(family, print, unknowns, cost, error);
  }

  private double[] computeNextUnknowns(Prior prior, double damping) {
    int n = unknowns.length;
    double[][] normalMatrix = prior.precision.getData();
    double[] negativeGradient =
        prior
            .precision
            .operate(prior.mean.subtract(MatrixUtils.createRealVector(unknowns)))
            .toArray();
    OrientationModel model = new OrientationModel(family, unknowns);
    double epsilon = 0.01;
    OrientationModel[] perturbedModels = new OrientationModel[family.getFirstWeightIndex()];
    for (int i = 0; i < perturbedModels.length; i++) {
      double[] perturbedUnknowns = unknowns.clone();
      perturbedUnknowns[i] += epsilon;
      perturbedModels[i] = new OrientationModel(family, perturbedUnknowns);
    }
    double[] jacobianRow = new double[n];
    for (Sample sample : print.samples()) {
      double x = sample.x() - unknowns[n - 2];
      double y = sample.y() - unknowns[n - 1];
      double[] basisX = OrientationModel.evaluateBasis(x, OrientationModel.BASIS_COLUMN_COUNT);
      double[] basisY = OrientationModel.evaluateBasis(y, OrientationModel.BASIS_ROW_COUNT);
      double correction =
          OrientationModel.computeCorrection(model.computeColumnWeights(basisY), basisX);
      double angle = model.computeOrientation(x, y, correction);
      for (int i = 0; i < perturbedModels.length; i++) {
        jacobianRow[i] =
            computeOrientationDifference(
                    perturbedModels[i].computeOrientation(x, y, correction), angle)
                / epsilon;
      }
      double correctionDerivative =
          computeOrientationDifference(model.computeOrientation(x, y, correction + epsilon), angle)
              / epsilon;
      for (int i = 0; i < basisX.length * basisY.length; i++) {
        jacobianRow[perturbedModels.length + i] =
            correctionDerivative * basisX[i % basisX.length] * basisY[i / basisX.length];
      }
      jacobianRow[n - 2] = computeOrientationDifference(model.computeOrientation(x - 1, y), angle);
      jacobianRow[n - 1] = computeOrientationDifference(model.computeOrientation(x, y - 1), angle);
      double residual = computeOrientationDifference(sample.orientation(), angle);
      double weight = sample.weight() / (SAMPLE_SIGMA * SAMPLE_SIGMA + residual * residual);
      for (int i = 0; i < n; i++) {
        double scaled = weight * jacobianRow[i];
        negativeGradient[i] += scaled * residual;
        for (int j = 0; j < n; j++) {
          normalMatrix[i][j] += scaled * jacobianRow[j];
        }
      }
    }
    for (int i = 0; i < n; i++) {
      normalMatrix[i][i] *= 1 + damping;
    }
    return new CholeskyDecomposition(MatrixUtils.createRealMatrix(normalMatrix), 1, 0)
        .getSolver()
        .solve(MatrixUtils.createRealVector(negativeGradient))
        .add(MatrixUtils.createRealVector(unknowns))
        .toArray();
  }

  private static double computeOrientationDifference(double to, double from) {
    return FastTrigonometry.wrap(2 * (to - from)) / 2;
  }
}
