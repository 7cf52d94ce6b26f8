package org.synfp.torch.pix2pix;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.synfp.api.Extractor;
import org.synfp.api.GreyImage;
import org.synfp.api.Template;
import org.synfp.core.analysis.ResolutionCheck;
import org.synfp.core.dataset.Dataset;
import org.synfp.core.dataset.RecipeFile;
import org.synfp.encoding.PrintReader;
import org.synfp.encoding.ProgressListener;
import org.synfp.encoding.StoredPrint;
import org.synfp.encoding.support.OrderedExecutor;

/** Reads the {@link TrainingPair}s of a directory. */
final class TrainingPairLoader {
  private TrainingPairLoader() {}

  static List<TrainingPair> loadPairs(
      Path directory, PrintReader reader, Extractor extractor, ProgressListener progress)
      throws IOException {
    List<StoredPrint> prints = reader.images(directory);
    Optional<RecipeFile> recipe = Dataset.findRecipeFile(directory);
    if (recipe.isEmpty()) {
      ResolutionCheck.validateResolution(prints, OrderedExecutor.getDefaultThreadCount());
    }
    boolean hasGroundTruth = recipe.map(RecipeFile::hasGroundTruth).orElse(false);
    List<TrainingPair> pairs = new ArrayList<>();
    for (StoredPrint print : prints) {
      OrderedExecutor.cancelIfInterrupted();
      GreyImage image = print.image();
      Template template =
          hasGroundTruth && print.hasTemplate() ? print.template() : extractor.extract(image);
      pairs.add(new TrainingPair(print.finger(), image, template));
      progress.report("reading", pairs.size(), prints.size(), "");
    }
    return pairs;
  }
}
