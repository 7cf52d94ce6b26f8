package org.synfp.cli.training;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.synfp.api.GreyImage;
import org.synfp.cli.support.OutputFileGuard;
import org.synfp.cli.support.ReaderOptions;
import org.synfp.encoding.StoredPrint;
import org.synfp.torch.learned.LearnedModel;
import org.synfp.torch.learned.LearnedTraining;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "learned",
    description = {
      "Learns a sensor's appearance, for 'generate --model MODEL'.",
      "Repeat the command to resume an interrupted run from MODEL.work."
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class TrainLearnedCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "PRINTS", description = "A directory of images.")
  Path printDirectory;

  @Parameters(index = "1", paramLabel = "MODEL", description = "A new .safetensors file.")
  Path modelFile;

  @Option(
      names = "--steps",
      paramLabel = "N",
      description = "Training steps (default: ${DEFAULT-VALUE}).")
  int stepCount = LearnedTraining.DEFAULT_STEP_COUNT;

  @Option(
      names = "--from",
      paramLabel = "MODEL",
      description = "Initialise the network from this model.")
  @Nullable Path initialModelFile;

  @Mixin TrainingOptions trainingOptions;

  @Mixin ReaderOptions readerOptions;

  @Spec CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    LearnedTraining training =
        trainingOptions
            .applyTo(new LearnedTraining(), spec.commandLine().getErr())
            .steps(stepCount);
    if (initialModelFile != null) {
      training.from(LearnedModel.load(initialModelFile));
    }
    OutputFileGuard.validateNewFile(modelFile);
    List<StoredPrint> files = readerOptions.getReader().images(printDirectory);
    trainingOptions.validateResolution(files);
    List<GreyImage> images = new ArrayList<>();
    for (StoredPrint print : files) {
      images.add(print.image());
    }
    training.train(images, modelFile);
    spec.commandLine().getOut().println(modelFile);
    return 0;
  }
}
