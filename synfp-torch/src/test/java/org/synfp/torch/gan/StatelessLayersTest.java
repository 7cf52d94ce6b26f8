package org.synfp.torch.gan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.bytedeco.pytorch.Tensor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.synfp.api.Chance;
import org.synfp.core.neural.TensorData;
import org.synfp.torch.Device;
import org.synfp.torch.gan.layer.EqualizedConvolution;
import org.synfp.torch.gan.layer.GradientPenalties;
import org.synfp.torch.gan.layer.ModulatedConvolution;
import org.synfp.torch.gan.layer.ParameterRegistry;
import org.synfp.torch.gan.layer.StatelessLayers;
import org.synfp.torch.nn.ParameterStore;
import org.synfp.torch.nn.RandomTensorSource;
import org.synfp.torch.nn.TensorOps;
import org.synfp.torch.nn.TorchRuntime;

/**
 * Verifies the optimised layer implementations against the reference formulations of their papers.
 */
class StatelessLayersTest {
  private static final TorchRuntime RUNTIME = TorchRuntime.forDevice(Device.CPU);
  private static final GrowthStage FULL_SIZE_STAGE = new GrowthStage(16, 1);

  private final ParameterRegistry registry = new ParameterRegistry();

  /**
   * Runs {@code assertions} with every weight randomised, including those that are normally
   * initialised to 0.
   */
  private static void runWithRandomWeights(
      ParameterRegistry registry, BiConsumer<ParameterStore, RandomTensorSource> assertions) {
    Chance random = new Chance(1);
    Map<String, TensorData> values = registry.sampleInitialWeights(random);
    values.replaceAll(
        (name, initial) ->
            initial.getElements()[0] == 0
                ? TensorData.of(initial.getShape(), random::normal)
                : initial);
    try (ParameterStore weights = ParameterStore.forTraining(values, RUNTIME)) {
      RUNTIME.runTrainingStep(
          1,
          () -> {
            assertions.accept(weights, createRandomSource(2));
            return true;
          });
    }
  }

  private static RandomTensorSource createRandomSource(long seed) {
    return new RandomTensorSource(new Chance(seed), RUNTIME);
  }

  private static double computeMaxDifference(Tensor first, Tensor second) {
    assertThat(first.shape()).isEqualTo(second.shape());
    return TensorOps.toScalar(first.sub(second).abs().max());
  }

  @ParameterizedTest
  @CsvSource({
    "progressive, 23067048, 23075169",
    "stylegan, 26174696, 23075169",
    "stylegan2, 30270551, 28982721"
  })
  void parameterCountsMatchPaperTable2(
      String kind, long expectedGeneratorCount, long expectedDiscriminatorCount) {
    GanShape shape = GanShape.paper(GanKind.named(kind));
    assertThat(shape.generatorWeights()).isEqualTo(expectedGeneratorCount);
    assertThat(shape.discriminatorWeights()).isEqualTo(expectedDiscriminatorCount);
  }

  @Test
  void fusedResamplingMatchesSeparateOperations() {
    EqualizedConvolution layer = registry.registerConvolution("c", 3, 5, 3, 1);
    runWithRandomWeights(
        registry,
        (weights, randomSource) -> {
          Tensor x = randomSource.sampleNormal(2, 3, 8, 8);
          assertThat(
                  computeMaxDifference(
                      layer.upsampleAndConvolve(weights, x),
                      layer.apply(weights, StatelessLayers.upsample(x))))
              .isLessThan(1e-4);
          assertThat(
                  computeMaxDifference(
                      layer.convolveAndDownsample(weights, x),
                      StatelessLayers.downsample(layer.apply(weights, x), 2)))
              .isLessThan(1e-4);
        });
  }

  @Test
  void upsampleWithBlurIsBilinear() {
    runWithRandomWeights(
        registry,
        (weights, randomSource) -> {
          Tensor impulse =
              TensorOps.of(new TensorData(new float[] {0, 0, 0, 0, 16, 0, 0, 0, 0}, 1, 1, 3, 3));
          Tensor row = StatelessLayers.blur(StatelessLayers.upsample(impulse)).select(2, 1);
          assertThat(TensorOps.toTensorData(row).getElements()).containsExactly(0, 1, 3, 3, 1, 0);
        });
  }

  @Test
  void demodulationMatchesPerImageKernels() {
    ModulatedConvolution layer =
        new ModulatedConvolution(
            registry.registerUnbiasedConvolution("c", 3, 5, 3, 1),
            registry.registerLinear("s", 4, 3, 1, 1));
    runWithRandomWeights(
        registry,
        (weights, randomSource) -> {
          Tensor x = randomSource.sampleNormal(2, 3, 8, 8);
          Tensor codes = randomSource.sampleNormal(2, 4);
          Tensor batchedOutput = layer.applyDemodulated(weights, x, codes, false);
          for (int i = 0; i < 2; i++) {
            Tensor style =
                TensorOps.addScalar(layer.style().apply(weights, codes.narrow(0, i, 1)), 1);
            Tensor kernel = weights.get("c.weight").mul(StatelessLayers.reshapeForBroadcast(style));
            Tensor normalizedKernel =
                kernel.div(kernel.square().sum(1, 2, 3).sqrt().reshape(5, 1, 1, 1));
            Tensor singleOutput =
                TensorOps.convolve(x.narrow(0, i, 1), normalizedKernel, null, 1, 1);
            assertThat(
                    computeMaxDifference(
                        batchedOutput.narrow(0, i, 1),
                        TensorOps.multiply(singleOutput, Math.sqrt(2))))
                .isLessThan(1e-4);
          }
        });
  }

  @Test
  void adaInSetsChannelMomentsFromStyle() {
    runWithRandomWeights(
        registry,
        (weights, randomSource) -> {
          Tensor x =
              StatelessLayers.toChannelsLast(
                  TensorOps.addScalar(
                      TensorOps.multiply(randomSource.sampleNormal(1, 2, 8, 8), 7), 3));
          Tensor y =
              StyleGenerator.applyAdaIn(
                  x, TensorOps.of(new TensorData(new float[] {1, -0.5f, 4, -2}, 1, 4)));
          Tensor mean = StatelessLayers.mean(y, 2, 3);
          assertThat(TensorOps.toTensorData(mean).getElements())
              .containsExactly(new float[] {4, -2}, within(1e-3f));
          assertThat(
                  TensorOps.toTensorData(StatelessLayers.mean(y.sub(mean).square(), 2, 3).sqrt())
                      .getElements())
              .containsExactly(new float[] {2, 0.5f}, within(1e-3f));
        });
  }

  @Test
  void minibatchStdDevIsComputedPerGroupOfFour() {
    runWithRandomWeights(
        registry,
        (weights, randomSource) -> {
          Tensor x = TensorOps.of(new TensorData(new float[] {5, 5, 5, 5, 1, 7, 1, 7}, 8, 1, 1, 1));
          assertThat(
                  TensorOps.toTensorData(StatelessLayers.appendMinibatchStdDev(x).select(1, 1))
                      .getElements())
              .containsExactly(new float[] {0, 0, 0, 0, 3, 3, 3, 3}, within(1e-3f));
        });
  }

  @Test
  void penaltiesMatchGradientOfLinearDiscriminator() {
    runWithRandomWeights(
        registry,
        (weights, randomSource) -> {
          // A gradient of 0.75 at each of 16 pixels has an L2 norm of 3.
          Tensor real = randomSource.sampleNormal(2, 1, 4, 4).requires_grad_(true);
          assertThat(
                  TensorOps.toScalar(
                      GradientPenalties.computeR1Penalty(TensorOps.multiply(real, 0.75), real)))
              .isCloseTo(9 / 2.0, within(1e-4));
          Tensor penalty =
              GradientPenalties.computeWganPenalty(
                  x -> TensorOps.multiply(x, 0.75),
                  real,
                  randomSource.sampleNormal(2, 1, 4, 4),
                  randomSource);
          assertThat(TensorOps.toScalar(penalty)).isCloseTo(4, within(1e-4));

          // Each pixel is three times the corresponding element of the single style vector.
          Tensor styles = randomSource.sampleNormal(2, 1, 64 * 64).requires_grad_(true);
          Tensor images = TensorOps.multiply(styles, 3).reshape(2, 1, 64, 64);
          assertThat(
                  TensorOps.toTensorData(
                          GradientPenalties.computePathLengths(images, styles, randomSource))
                      .getElements())
              .containsExactly(new float[] {3, 3}, within(0.15f));
        });
  }

  @ParameterizedTest
  @EnumSource(names = {"PROGRESSIVE", "STYLEGAN"})
  void newLayersFadeInContinuously(GanKind kind) {
    GanShape shape = new GanShape(kind, 16, 8, 4);
    GeneratorNetwork generator = shape.createGenerator();
    runWithRandomWeights(
        generator.getRegistry(),
        (weights, randomSource) -> {
          Tensor before =
              StatelessLayers.upsample(
                  generator.generateImages(
                      weights, createRandomSource(3), 2, new GrowthStage(8, 1), false));
          Tensor after =
              generator.generateImages(weights, createRandomSource(3), 2, FULL_SIZE_STAGE, false);
          Tensor halfBlended =
              generator.generateImages(
                  weights, createRandomSource(3), 2, new GrowthStage(16, 0.5), false);
          assertThat(
                  computeMaxDifference(
                      generator.generateImages(
                          weights, createRandomSource(3), 2, new GrowthStage(16, 0), false),
                      before))
              .isLessThan(1e-4);
          assertThat(computeMaxDifference(halfBlended, TensorOps.multiply(before.add(after), 0.5)))
              .isLessThan(1e-4);
          assertThat(computeMaxDifference(before, after)).isGreaterThan(0.1);
        });
    GanDiscriminator discriminator = new GanDiscriminator(shape);
    runWithRandomWeights(
        discriminator.getRegistry(),
        (weights, randomSource) -> {
          Tensor real = randomSource.sampleNormal(4, 1, 16, 16);
          GrowthStage previousStage = new GrowthStage(8, 1);
          GrowthStage nextStage = new GrowthStage(16, 0);
          assertThat(
                  computeMaxDifference(
                      discriminator.computeLogits(
                          weights, previousStage.downsampleToStage(real), previousStage),
                      discriminator.computeLogits(
                          weights, nextStage.downsampleToStage(real), nextStage)))
              .isLessThan(1e-4);
        });
  }

  @ParameterizedTest
  @EnumSource
  void onlyStyleGansInjectNoise(GanKind kind) {
    GeneratorNetwork generator = new GanShape(kind, 16, 8, 4).createGenerator();
    runWithRandomWeights(
        generator.getRegistry(),
        (weights, randomSource) -> {
          Tensor codes =
              generator.sampleLatentCodes(weights, randomSource, 1, FULL_SIZE_STAGE, false);
          double difference =
              computeMaxDifference(
                  generator.synthesizeImages(
                      weights, codes, createRandomSource(3), FULL_SIZE_STAGE),
                  generator.synthesizeImages(
                      weights, codes, createRandomSource(4), FULL_SIZE_STAGE));
          assertThat(difference > 0).isEqualTo(kind != GanKind.PROGRESSIVE);
        });
  }

  @Test
  void styleMixingAffectsNinetyPercentOfBatchesAtAnyLayer() {
    MappingNetwork mapping = new MappingNetwork(registry, 8);
    runWithRandomWeights(
        registry,
        (weights, randomSource) -> {
          Set<Integer> crossovers = new HashSet<>();
          int mixedCount = 0;
          for (int i = 0; i < 100; i++) {
            Tensor styles = mapping.sampleStyles(weights, randomSource, 1, FULL_SIZE_STAGE, true);
            int[] changes =
                IntStream.range(1, 6)
                    .filter(
                        n -> computeMaxDifference(styles.select(1, n), styles.select(1, n - 1)) > 0)
                    .toArray();
            assertThat(changes).hasSizeLessThan(2);
            IntStream.of(changes).forEach(crossovers::add);
            mixedCount += changes.length;
          }
          assertThat(mixedCount).isBetween(80, 98);
          assertThat(crossovers).containsExactly(1, 2, 3, 4, 5);
          Tensor unmixedStyles =
              mapping.sampleStyles(weights, randomSource, 1, FULL_SIZE_STAGE, false);
          assertThat(computeMaxDifference(unmixedStyles.select(1, 0), unmixedStyles.select(1, 5)))
              .isZero();
        });
  }
}
