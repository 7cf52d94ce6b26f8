package org.synfp.cli.training;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.synfp.api.Extractor;
import org.synfp.api.GreyImage;
import org.synfp.api.Matcher;
import org.synfp.api.Plugins;
import org.synfp.cli.support.MatcherOptions;
import org.synfp.cli.support.OutputFileGuard;
import org.synfp.cli.support.PairingOptions;
import org.synfp.cli.support.ReaderOptions;
import org.synfp.encoding.PrintReader;
import org.synfp.encoding.StoredPrint;
import org.synfp.torch.learned.LearnedModel;
import org.synfp.torch.learned.SensorFit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "fit",
    description = {
      "Fits a sensor's appearance and difficulty, for 'generate --model MODEL'.",
      "Repeat the command to resume an interrupted run from MODEL.work."
    })
@SuppressWarnings("NullAway.Init")
public // picocli sets the fields.
final class FitCommand implements Callable<Integer> {
  @Parameters(
      index = "0",
      paramLabel = "REAL_DIR",
      description = "80 or more images from one sensor, named <finger>_<impression>.")
  Path realDirectory;

  @Parameters(index = "1", paramLabel = "MODEL", description = "A new .safetensors file.")
  Path modelFile;

  @Option(
      names = "--unmated",
      description = "Treat each image as a different finger, for names such as IMG_0001.")
  boolean unmated;

  @Mixin MatcherOptions matcherOptions;

  @Option(
      names = "--steps",
      paramLabel = "N",
      description = "Fine-tuning steps for the bundled network (default: ${DEFAULT-VALUE}).")
  int stepCount = SensorFit.DEFAULT_STEP_COUNT;

  @Mixin TrainingOptions trainingOptions;

  @Mixin ReaderOptions readerOptions;

  @Mixin PairingOptions pairingOptions;

  @Spec CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    OutputFileGuard.validateNewFile(modelFile);
    Collection<List<StoredPrint>> filesByFinger = groupFilesByFinger();
    trainingOptions.validateResolution(filesByFinger.stream().flatMap(List::stream).toList());
    List<List<GreyImage>> imagesByFinger =
        filesByFinger.stream().map(files -> Lists.transform(files, FitCommand::readImage)).toList();
    Extractor extractor = Plugins.find(Extractor.class, "sourceafis");

    SensorFit fit =
        new SensorFit(matcherOptions::openMatcher, extractor)
            .textureMatcher(() -> Plugins.find(Matcher.class, "keypoints"))
            .steps(stepCount);
    LearnedModel fittedModel =
        trainingOptions.applyTo(fit, spec.commandLine().getErr()).fit(imagesByFinger, modelFile);
    PrintWriter out = spec.commandLine().getOut();
    out.println(
        fittedModel.knowsDifficulty()
            ? modelFile + ": fitted the appearance and the difficulty"
            : modelFile
                + ": fitted the appearance but not the difficulty, as there are too few mated"
                + " prints; its error rates will not predict this sensor's");
    return 0;
  }

  private Collection<List<StoredPrint>> groupFilesByFinger() throws IOException {
    if (unmated && pairingOptions.isSpecified()) {
      throw new IllegalArgumentException("--unmated cannot be used with --name-pattern or --mates");
    }
    PrintReader reader = pairingOptions.configureReader(readerOptions.getReader());
    List<StoredPrint> files = reader.images(realDirectory);
    for (StoredPrint file : files) {
      file.checkReadable(); // The fit reads only a sample of a large directory.
    }
    if (unmated || files.stream().noneMatch(StoredPrint::isFingerKnown)) {
      return files.stream().map(List::of).toList();
    }
    Map<String, List<StoredPrint>> filesByFinger =
        reader.mated(realDirectory).stream()
            .collect(groupingBy(StoredPrint::finger, LinkedHashMap::new, toList()));
    if (filesByFinger.size() == 1 && files.size() >= SensorFit.MIN_PRINT_COUNT) {
      throw new IllegalArgumentException(
          "the file names assign all prints to one finger; name them <finger>_<impression>, or use"
              + " --unmated, --name-pattern or --mates");
    }
    return filesByFinger.values();
  }

  private static GreyImage readImage(StoredPrint print) {
    try {
      return print.image();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
