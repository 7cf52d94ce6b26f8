package org.synfp.core.appearance;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.CRC32;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.neural.ModelArchive;
import org.synfp.core.neural.TensorData;

/**
 * The statistics of a sensor's images: the whole model except the network.
 *
 * @param print the distribution of a print's appearance
 * @param background the distribution of haze and specks around a print; empty if the background is
 *     blank
 */
public record AppearanceModel(
    SensorResponse response,
    AppearanceMapDistribution print,
    Optional<AppearanceMapDistribution> background) {

  /** Returns a copy that renders dark ridges on a light background. */
  public AppearanceModel withDarkRidges() {
    return new AppearanceModel(
        new SensorResponse(
            response.background(),
            response.inkGrey(),
            response.backgroundGrey(),
            response.minGrey(),
            false),
        print,
        background);
  }

  /** Passes every map of the frame through {@link RidgeRemovalFilter}. */
  AppearanceModel removeRidges() {
    return new AppearanceModel(
        response.removeRidges(),
        print.removeRidges(),
        background.map(AppearanceMapDistribution::removeRidges));
  }

  /** Returns the CRC-32 of every map of the frame. */
  String computeMapChecksum() {
    List<FloatGrid> maps = new ArrayList<>(List.of(response.background()));
    maps.addAll(print.getFixedPatterns());
    background.ifPresent(distribution -> maps.addAll(distribution.getFixedPatterns()));
    CRC32 checksum = new CRC32();
    for (FloatGrid map : maps) {
      ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * map.values.length);
      bytes.asFloatBuffer().put(map.values);
      checksum.update(bytes);
    }
    return Long.toHexString(checksum.getValue());
  }

  static AppearanceModel read(ModelArchive model) {
    return new AppearanceModel(
        SensorResponse.read(model),
        AppearanceMapDistribution.read(model, "print"),
        model.settings().containsKey("surround.rows")
            ? Optional.of(AppearanceMapDistribution.read(model, "surround"))
            : Optional.empty());
  }

  public void write(Map<String, Object> settings, Map<String, TensorData> tensors) {
    response.write(settings, tensors);
    print.write("print", settings, tensors);
    background.ifPresent(distribution -> distribution.write("surround", settings, tensors));
  }
}
