package org.synfp.eval.matchers;

import static com.google.common.base.Preconditions.checkState;

import com.google.auto.service.AutoService;
import com.google.common.base.Suppliers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.synfp.api.Extractor;
import org.synfp.api.GreyImage;
import org.synfp.api.Options;
import org.synfp.api.Template;
import org.synfp.encoding.Images;
import org.synfp.encoding.PrintReader;
import org.synfp.encoding.Templates;
import org.synfp.eval.process.ExternalProgram;
import org.synfp.eval.process.ExternalProgram.Outcome;
import org.synfp.eval.process.ProcessWorkspace;

/** NIST's mindtct. It reads the {@code .min} file, since the {@code .xyt} file has no types. */
@AutoService(Extractor.class)
public final class NbisExtractor implements Extractor {
  /** Reads one output file of mindtct. */
  interface OutputReader<T> {
    T readFile(Path file) throws IOException;
  }

  private final Supplier<ExternalProgram> mindtct;
  private final Duration timeout;

  /** For ServiceLoader. */
  public NbisExtractor() {
    this(Options.NONE);
  }

  NbisExtractor(Options options) {
    mindtct = Suppliers.memoize(() -> findProgram("mindtct", options));
    timeout = ExternalProgram.parseTimeout(options, 60);
  }

  @Override
  public String name() {
    return "nbis";
  }

  @Override
  public String description() {
    return "NIST's mindtct, if installed; options: mindtct, timeout";
  }

  @Override
  public NbisExtractor with(Options options) {
    options.allowOnly(this, "mindtct", "timeout");
    findProgram("mindtct", options); // A missing program is reported now, not for every print.
    return new NbisExtractor(options);
  }

  @Override
  public Template extract(GreyImage image) {
    PrintReader reader = PrintReader.standard().withPpi(GreyImage.STANDARD_PPI);
    Template template = Templates.resample(runMindtct(image, "min", reader::template), image.ppi());
    return Template.of(image.width(), image.height(), image.ppi(), template.minutiae());
  }

  /** Runs mindtct on {@code image} at 500 ppi, and reads its output with {@code extension}. */
  <T> T runMindtct(GreyImage image, String extension, OutputReader<T> reader) {
    try (ProcessWorkspace workspace = ProcessWorkspace.create()) {
      workspace.writeFile("print.png", Images.png(Images.resample(image, GreyImage.STANDARD_PPI)));
      Outcome outcome = mindtct.get().run(workspace, timeout, List.of("print.png", "print"));
      checkState(outcome.succeeded(), "mindtct %s", outcome.describeFailure());
      return reader.readFile(workspace.resolvePath("print." + extension));
    } catch (IOException e) {
      throw new UncheckedIOException("mindtct wrote no minutiae file", e);
    }
  }

  Duration getTimeout() {
    return timeout;
  }

  /** Finds the program at the path in option {@code name}, or on PATH if that option is absent. */
  static ExternalProgram findProgram(String name, Options options) {
    return ExternalProgram.find(
        options.text(name).orElse(name),
        "build NIST's NBIS 5 (source: github.com/lessandro/nbis) and put it on PATH,"
            + " or give the option %s=FILE".formatted(name));
  }
}
