package org.synfp.core.appearance;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.synfp.api.Options;
import org.synfp.core.neural.ModelArchive;

/**
 * What a fitted model states about its sensor and the subjects who used it.
 *
 * @param width the frame's width in pixels at 500 ppi
 * @param height the frame's height
 * @param build the subjects' build options
 * @param physical the options of the {@code physical} perturbation
 * @param aperture the options of the {@code aperture} perturbation; none if the sensing area fills
 *     the frame
 * @param mated whether the prints included mated pairs, without which the matching difficulty can
 *     hardly be estimated
 */
public record FittedSensor(
    int width, int height, Options build, Options physical, Options aperture, boolean mated) {
  private static final String PREFIX = "twin.";

  static Optional<FittedSensor> read(ModelArchive model) {
    if (!model.settings().containsKey(PREFIX + "mated")) {
      return Optional.empty();
    }
    return Optional.of(
        new FittedSensor(
            (int) model.getNumber(PREFIX + "width", 1, Short.MAX_VALUE),
            (int) model.getNumber(PREFIX + "height", 1, Short.MAX_VALUE),
            readOptions(model, "build"),
            readOptions(model, "physical"),
            readOptions(model, "aperture"),
            model.getNumber(PREFIX + "mated", 0, 1) == 1));
  }

  private static Options readOptions(ModelArchive model, String group) {
    String prefix = PREFIX + group + ".";
    Map<String, String> values = new TreeMap<>();
    model
        .settings()
        .forEach(
            (key, value) -> {
              if (key.startsWith(prefix)) {
                values.put(key.substring(prefix.length()), value);
              }
            });
    return new Options(values);
  }

  void write(Map<String, Object> settings) {
    settings.put(PREFIX + "mated", mated ? 1 : 0);
    settings.put(PREFIX + "width", width);
    settings.put(PREFIX + "height", height);
    writeOptions("build", build, settings);
    writeOptions("physical", physical, settings);
    writeOptions("aperture", aperture, settings);
  }

  private static void writeOptions(String group, Options options, Map<String, Object> settings) {
    options.values().forEach((key, value) -> settings.put(PREFIX + group + "." + key, value));
  }
}
