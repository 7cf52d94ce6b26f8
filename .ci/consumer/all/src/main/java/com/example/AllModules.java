package com.example;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.synfp.api.GreyImage;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.encoding.Format;
import org.synfp.encoding.PrintReader;
import org.synfp.eval.Evaluation;
import org.synfp.eval.Prints;
import org.synfp.eval.Report;

/** Uses each of synfp's dependencies. Takes a dataset, a PyTorch file and an output directory. */
public class AllModules {
  public static void main(String[] args) throws Exception {
    Path outputDirectory = Path.of(args[2]);
    Report report = Evaluation.of("sourceafis").run(Prints.open(Path.of(args[0])));
    report.write(outputDirectory);

    Recipe learned = Recipe.preset("optical").withGenerator("learned");
    GreyImage image = Population.of(learned).impressions().findFirst().orElseThrow().image();
    for (Format format : List.of(Format.PGM, Format.TIFF, Format.FIR, Format.AN2)) {
      Path file =
          Files.write(outputDirectory.resolve("print." + format.extension()), format.encode(image));
      if (!Arrays.equals(PrintReader.standard().image(file).pixels(), image.pixels())) {
        throw new AssertionError(file + " has different pixels after a round trip");
      }
    }

    Recipe.Step pix2pix =
        Recipe.Step.of("pix2pix").with("model", args[1]).with("encoder", "directed-line");
    Population.of(Recipe.preset("paper").withGenerator(pix2pix));
  }
}
