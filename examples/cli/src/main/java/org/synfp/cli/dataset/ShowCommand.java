package org.synfp.cli.dataset;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.synfp.api.GreyImage;
import org.synfp.api.Template;
import org.synfp.cli.support.Diagnostics;
import org.synfp.cli.support.OutputFileGuard;
import org.synfp.cli.support.ReaderOptions;
import org.synfp.encoding.Overlay;
import org.synfp.encoding.PrintReader;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "show",
    description = "Draws minutiae over a print, as a PNG file.",
    footer =
        "%nEndings are red circles, bifurcations blue squares and untyped minutiae green circles."
            + " The direction line of an ending points back along its ridge.")
@SuppressWarnings("NullAway.Init")
public // picocli sets the fields.
final class ShowCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "IMAGE", description = "An image or a container.")
  Path imageFile;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "TEMPLATE",
      description =
          "Default: the minutiae in IMAGE, or the template with the same name in its directory.")
  @Nullable Path templateFile;

  @Option(
      names = {"-o", "--out"},
      paramLabel = "FILE",
      description =
          "The PNG file to write (default: <IMAGE's name>-minutiae.png in the working directory).")
  @Nullable Path outputFile;

  @Option(names = "--force", description = "Overwrite FILE if it exists.")
  boolean force;

  @Mixin ReaderOptions readerOptions;

  @Spec CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    String baseName = String.valueOf(imageFile.getFileName()).replaceFirst("\\.[^.]*$", "");
    Path resolvedOutputFile = outputFile == null ? Path.of(baseName + "-minutiae.png") : outputFile;
    PrintReader reader = readerOptions.getReader();
    GreyImage image = reader.image(imageFile);
    Template template =
        templateFile == null
            ? reader.templateOf(imageFile)
            : reader.template(templateFile, imageFile);
    OutputFileGuard.validateOverwrite(resolvedOutputFile, force, imageFile);
    if (template.width() != image.width() || template.height() != image.height()) {
      Diagnostics.printDiagnostic(
          spec.commandLine(),
          "the template's image size is %sx%s, but IMAGE is %sx%s"
              .formatted(template.width(), template.height(), image.width(), image.height()));
    }
    Overlay.write(image, template, resolvedOutputFile);
    spec.commandLine()
        .getOut()
        .println(resolvedOutputFile + ": " + template.minutiae().size() + " minutiae");
    return 0;
  }
}
