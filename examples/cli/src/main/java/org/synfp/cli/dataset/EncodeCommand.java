package org.synfp.cli.dataset;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.synfp.api.Encoder;
import org.synfp.api.Options;
import org.synfp.api.Plugins;
import org.synfp.api.Template;
import org.synfp.cli.support.OutputFileGuard;
import org.synfp.cli.support.ReaderOptions;
import org.synfp.encoding.Images;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "encode", description = "Renders a template as a minutiae map.")
@SuppressWarnings("NullAway.Init")
public // picocli sets the fields.
final class EncodeCommand implements Callable<Integer> {
  @Parameters(
      index = "0",
      paramLabel = "TEMPLATE",
      description = "A template of any format. An .xyt file contains no minutia types.")
  Path templateFile;

  @Parameters(index = "1", paramLabel = "OUT", description = "The image to write, such as map.png.")
  Path outputFile;

  @Option(
      names = "--encoder",
      paramLabel = "NAME",
      description = "pointing-minutiae (default), directed-line, gray-square or a plug-in.")
  String encoderName = "pointing-minutiae";

  @Option(
      names = "--option",
      paramLabel = "NAME=VALUE",
      description = "An encoder option: sizes=paper|published or direction=iso|opposite.")
  Map<String, String> encoderOptions = new LinkedHashMap<>();

  @Mixin ReaderOptions readerOptions;

  @Option(names = "--force", description = "Overwrite OUT if it exists.")
  boolean force;

  @Override
  public Integer call() throws IOException {
    Encoder encoder = Plugins.find(Encoder.class, encoderName).with(new Options(encoderOptions));
    Template template = readerOptions.getReader().template(templateFile);
    OutputFileGuard.validateOverwrite(outputFile, force, templateFile);
    Images.write(encoder.encode(template), outputFile);
    return 0;
  }
}
