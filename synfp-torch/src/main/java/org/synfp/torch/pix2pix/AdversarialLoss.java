package org.synfp.torch.pix2pix;

import com.google.common.collect.ImmutableMap;
import java.util.Map;
import org.bytedeco.pytorch.Tensor;
import org.synfp.api.Chance;
import org.synfp.torch.nn.ParameterStore;
import org.synfp.torch.nn.TensorOps;
import org.synfp.torch.nn.TorchRuntime;
import org.synfp.torch.training.TrainableNetwork;

/**
 * The paper's loss: the cross-entropy of a {@link PatchGan}, which it trains, plus 100 times L1.
 */
final class AdversarialLoss implements Pix2pixLoss {
  private static final double L1_WEIGHT = 100;

  private final PatchGan patchGan;
  private final TrainableNetwork discriminator;

  AdversarialLoss(Architecture architecture, Chance random, TorchRuntime runtime) {
    patchGan = new PatchGan(architecture);
    discriminator =
        Pix2pixTrainer.createNetwork(
            "discriminator", patchGan.getParameterShapes(), random, runtime);
  }

  @Override
  public StepLoss runStep(Tensor maps, Tensor generated, Tensor prints, double learningRate) {
    double discriminatorLoss =
        discriminator.minimizeLoss(
            computeCrossEntropy(maps, prints, true)
                .add(computeCrossEntropy(maps, generated.detach(), false)),
            learningRate);
    Tensor adversarialLoss = computeCrossEntropy(maps, generated, true);
    Tensor l1Loss = TensorOps.computeL1Loss(generated, prints);
    return new StepLoss(
        adversarialLoss.add(TensorOps.multiply(l1Loss, L1_WEIGHT)),
        ImmutableMap.of(
            "L1",
            TensorOps.toScalar(l1Loss),
            "generator",
            TensorOps.toScalar(adversarialLoss),
            "discriminator",
            discriminatorLoss));
  }

  private Tensor computeCrossEntropy(Tensor maps, Tensor prints, boolean targetLabel) {
    return TensorOps.computeCrossEntropy(
        patchGan.computeLogits(discriminator.getWeights(), maps, prints), targetLabel);
  }

  @Override
  public Map<String, ParameterStore> getParameterStores() {
    return Map.of(
        "discriminator.",
        discriminator.getWeights(),
        "adam.discriminator.",
        discriminator.getMoments());
  }

  @Override
  public void setStepCount(long stepCount) {
    discriminator.setUpdateCount(stepCount);
  }

  @Override
  public void close() {
    discriminator.close();
  }
}
