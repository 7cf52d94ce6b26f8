package org.synfp.torch.pix2pix;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.synfp.api.Chance;
import org.synfp.api.Minutia;

/**
 * Splits prints into training and validation sets, and orders the samples of each epoch. An epoch
 * contains every augmentation of every training print once. The order depends only on the seed and
 * the epoch, so a resumed training sees the same samples as an uninterrupted one.
 */
final class EpochSampler {
  private static final int MAX_VALIDATION_PAIR_COUNT = 100;

  /** One augmentation of one print. */
  record TrainingSample(TrainingPair pair, GeometricAugmentation augmentation) {}

  private final List<TrainingPair> trainingPairs;
  private final List<TrainingPair> validationPairs;
  private final Architecture architecture;
  private final Chance random;

  EpochSampler(List<TrainingPair> pairs, Architecture architecture, Chance random) {
    this.architecture = architecture;
    this.random = random;
    // The paper found that prints without minutiae only distort the rates.
    List<TrainingPair> usablePairs =
        pairs.stream().filter(pair -> !pair.template().minutiae().isEmpty()).toList();
    List<String> fingers =
        usablePairs.stream()
            .map(TrainingPair::finger)
            .distinct()
            .sorted(Comparator.comparingLong(finger -> random.derive(finger).bits()))
            .toList();
    checkArgument(
        fingers.size() >= 2,
        "training needs prints with minutiae of at least 2 fingers, not %s",
        fingers.size());
    long validationFingerCount =
        Math.min(
            fingers.size() / 10,
            (long) MAX_VALIDATION_PAIR_COUNT * fingers.size() / usablePairs.size());
    Set<String> validationFingers =
        new HashSet<>(fingers.subList(0, (int) Math.max(1, validationFingerCount)));
    validationPairs =
        usablePairs.stream()
            .filter(pair -> validationFingers.contains(pair.finger()))
            .limit(MAX_VALIDATION_PAIR_COUNT)
            .toList();
    trainingPairs =
        usablePairs.stream().filter(pair -> !validationFingers.contains(pair.finger())).toList();
  }

  List<TrainingPair> getValidationPairs() {
    return validationPairs;
  }

  int getSamplesPerEpoch() {
    return Math.multiplyExact(trainingPairs.size(), GeometricAugmentation.AUGMENTATION_COUNT);
  }

  List<TrainingSample> sampleEpoch(int epoch) {
    Chance epochRandom = random.derive(epoch);
    List<TrainingSample> samples = new ArrayList<>();
    for (TrainingPair pair : trainingPairs) {
      IntStream.range(0, GeometricAugmentation.AUGMENTATION_COUNT)
          .forEach(
              k ->
                  samples.add(
                      new TrainingSample(
                          pair,
                          GeometricAugmentation.of(
                              pair.image(),
                              k,
                              architecture.size(),
                              architecture.variant().getCropMargin(),
                              epochRandom))));
    }
    Collections.shuffle(samples, new Random(epochRandom.bits()));
    return samples;
  }

  /** Returns a checksum that identifies the training and validation pairs. */
  String computeChecksum() {
    Hasher hasher = Hashing.sha256().newHasher();
    for (List<TrainingPair> pairs : List.of(trainingPairs, validationPairs)) {
      for (TrainingPair pair : pairs) {
        hasher.putString(pair.finger(), UTF_8).putBytes(pair.image().pixels());
        for (Minutia minutia : pair.template().minutiae()) {
          hasher.putDouble(minutia.x()).putDouble(minutia.y()).putDouble(minutia.direction());
        }
      }
    }
    return hasher.hash().toString().substring(0, 16);
  }
}
