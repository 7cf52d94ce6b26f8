package org.synfp.eval.extraction;

import static org.synfp.api.GreyImage.STANDARD_PPI;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.synfp.api.Extractor;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Template;
import org.synfp.core.CaptureProfile;
import org.synfp.encoding.Images;
import org.synfp.encoding.PrintReader;
import org.synfp.encoding.StoredPrint;
import org.synfp.encoding.Templates;

/** Supplies the minutiae that an extractor detects. Thread-safe. */
public interface DetectionSource {
  /** Loads or renders one image. */
  interface ImageLoader {
    GreyImage loadImage() throws IOException;
  }

  /** The failure of the extractor on one print, which does not stop a run. */
  final class DetectionException extends Exception {
    private static final long serialVersionUID = 1;

    DetectionException(String message) {
      super(message);
    }
  }

  /** Returns the detections in the print {@code name}, in pixels at 500 ppi. */
  List<Minutia> detectMinutiae(String name, CaptureProfile profile, ImageLoader imageLoader)
      throws IOException, DetectionException;

  static DetectionSource ofExtractor(Extractor extractor) {
    return (name, profile, imageLoader) -> {
      GreyImage image = Images.resample(imageLoader.loadImage(), STANDARD_PPI);
      try {
        return extractor.extract(image).minutiae();
      } catch (RuntimeException e) {
        throw new DetectionException(e.toString());
      }
    };
  }

  /** Reads each print's template from the file of its name under {@code directory}. */
  static DetectionSource ofTemplates(Path directory, PrintReader reader) throws IOException {
    Map<String, Path> filesByName = new HashMap<>();
    for (StoredPrint print : reader.templates(directory)) {
      Path file = print.templateFile().orElseThrow();
      Path otherFile = filesByName.put(MoreFiles.getNameWithoutExtension(file), file);
      if (otherFile != null && !otherFile.equals(file)) {
        throw new IOException(
            "%s and %s are templates of the same print".formatted(otherFile, file));
      }
    }
    return (name, profile, imageLoader) -> {
      Path file = filesByName.get(name);
      if (file == null) {
        throw new DetectionException(directory + " has no template named " + name);
      }
      try {
        return readMinutiae(file, profile, reader);
      } catch (IOException e) {
        throw new DetectionException(String.valueOf(e.getMessage()));
      }
    };
  }

  /** A slap's record may have a view for each finger, in the slap's pixels. */
  private static List<Minutia> readMinutiae(Path file, CaptureProfile profile, PrintReader reader)
      throws IOException {
    PrintReader sizedReader =
        reader.withoutResampling().withSize(profile.imageWidth(), profile.imageHeight());
    if (!profile.isSlap()) {
      return toStandardPixels(sizedReader.template(file), profile);
    }
    List<Minutia> minutiae = new ArrayList<>();
    for (StoredPrint view : sizedReader.templates(file)) {
      minutiae.addAll(toStandardPixels(view.template(), profile));
    }
    return minutiae;
  }

  /** A template of the image's size is in its pixels, whatever resolution the file states. */
  private static List<Minutia> toStandardPixels(Template template, CaptureProfile profile) {
    boolean hasImageSize =
        template.width() == profile.imageWidth() && template.height() == profile.imageHeight();
    int ppi = hasImageSize ? profile.ppi() : template.ppi();
    return Templates.resample(
            Template.of(template.width(), template.height(), ppi, template.minutiae()),
            STANDARD_PPI)
        .minutiae();
  }
}
