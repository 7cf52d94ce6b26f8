package org.synfp.eval.quality;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.synfp.eval.quality.GradientBoostingTrainer.Example;

class GradientBoostingTrainerTest {
  @Test
  void fittedModelLearnsFunctionAndSurvivesSerialization() throws IOException {
    Random random = new Random(1);
    List<Example> examples =
        Stream.generate(() -> random.doubles(QualityFeatures.COUNT).toArray())
            .map(
                features ->
                    new Example(features, 20 + 40 * features[3] + (features[60] > 0.5 ? 30 : 0)))
            .limit(500)
            .toList();
    ObliviousTreeEnsemble fitted = GradientBoostingTrainer.fit(examples.subList(0, 400));
    ObliviousTreeEnsemble deserialized = ObliviousTreeEnsemble.read(fitted.toBytes());
    AccuracyStatistics agreement = new AccuracyStatistics();
    for (Example example : examples.subList(400, 500)) {
      assertThat(deserialized.predictScore(example.features()))
          .isEqualTo(fitted.predictScore(example.features()));
      agreement.add(deserialized.predictScore(example.features()), example.score());
    }
    assertThat(agreement.computeMeanAbsoluteError())
        .isLessThan(6); // The best constant predictor has a mean error of 16.
  }
}
