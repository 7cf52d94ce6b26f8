package org.synfp.core.dataset;

import com.google.common.collect.ImmutableList;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.synfp.encoding.Format;
import org.synfp.encoding.record.Compression;
import org.synfp.encoding.support.Json;

/** Converts an {@link Output} to and from the JSON members of a recipe file. */
final class OutputJson {
  /** The keys, in the order in which they are applied. */
  static final ImmutableList<String> KEYS =
      ImmutableList.of(
          "layout",
          "image_format",
          "compression",
          "bit_rate",
          "scorer",
          "truth",
          "masks",
          "orientations",
          "overlays",
          "labels",
          "test_fraction",
          "samples_per_tar");

  private OutputJson() {}

  static Map<String, Object> toMembers(Output output) {
    Map<String, Object> members = new LinkedHashMap<>();
    members.put("layout", output.naming().getLabel());
    members.put("image_format", output.format().toString());
    output.compression().codec().ifPresent(codec -> members.put("compression", codec.toString()));
    output.bitRate().ifPresent(bitRate -> members.put("bit_rate", BigDecimal.valueOf(bitRate)));
    if (output.scorer().isPresent() || output.hasMosipProfiles()) {
      members.put("scorer", output.scorer().orElse(Output.NO_SCORER));
    }
    members.put("truth", output.truth().stream().map(Format::toString).toList());
    // Keys that format 1 did not always write are omitted if unset, which keeps stored identities.
    Set<GroundTruthMap> remainingMaps = new TreeSet<>(output.extras());
    members.put("masks", remainingMaps.remove(GroundTruthMap.MASKS));
    members.put("orientations", remainingMaps.remove(GroundTruthMap.ORIENTATIONS));
    if (remainingMaps.remove(GroundTruthMap.OVERLAYS)) {
      members.put("overlays", true);
    }
    if (!remainingMaps.isEmpty()) {
      members.put("labels", remainingMaps.stream().map(GroundTruthMap::getLabel).toList());
    }
    if (output.hasTarFiles()) {
      members.put("test_fraction", BigDecimal.valueOf(output.tarOptions().testFraction()));
      members.put("samples_per_tar", output.tarOptions().samplesPerTar());
    }
    return members;
  }

  static Output parseOutput(Json json) {
    Output output = Output.STANDARD;
    for (String key : KEYS) {
      if (json.find(key).isPresent()) {
        output = applyMember(output, key, json.get(key));
      }
    }
    return output;
  }

  private static Output applyMember(Output output, String key, Json value) {
    return switch (key) {
      case "layout" -> output.withNaming(FileNamingScheme.of(value.asText()));
      case "image_format" -> output.withFormat(Format.named(value.asText()));
      case "compression" -> output.withCompression(Compression.Codec.parse(value.asText()));
      case "bit_rate" -> output.withBitRate(value.asDouble());
      case "scorer" -> output.withScorer(value.asText());
      case "truth" -> output.withTruth(parseFormats(value.asList()));
      case "labels" ->
          output.withLabels(
              GroundTruthMap.parseLabels(value.asList().stream().map(Json::asText).toList()));
      case "test_fraction" -> output.withTestFraction(value.asDouble());
      case "samples_per_tar" -> output.withSamplesPerTar((int) value.asLong(1, Integer.MAX_VALUE));
      case "overlays" -> value.asBoolean() ? output.with(GroundTruthMap.OVERLAYS) : output;
      case "masks" -> value.asBoolean() ? output.with(GroundTruthMap.MASKS) : output;
      default -> value.asBoolean() ? output.with(GroundTruthMap.ORIENTATIONS) : output;
    };
  }

  private static List<Format> parseFormats(List<Json> labels) {
    return labels.stream().map(label -> Format.named(label.asText())).toList();
  }
}
