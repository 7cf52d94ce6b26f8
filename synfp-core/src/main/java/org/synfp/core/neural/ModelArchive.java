package org.synfp.core.neural;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.synfp.api.Options;

/**
 * The contents of a model file. Invalid contents cause an {@link IllegalArgumentException} that
 * names the file.
 *
 * @param source the file's name, for messages
 * @param settings text values by name, including the format version and the model kind
 * @param tensors the tensors by name
 */
public record ModelArchive(
    String source, Map<String, String> settings, Map<String, TensorData> tensors) {
  private static final String VERSION_KEY = "synfp.format";
  private static final String KIND_KEY = "synfp.kind";
  private static final String VERSION = "2";

  /** Format 2 adds the architecture of {@link TextureNetwork}. */
  private static final List<String> READABLE_VERSIONS = List.of("1", VERSION);

  /** Returns a model of this release's format. */
  public static ModelArchive of(
      String kind, Map<String, ?> settings, Map<String, TensorData> tensors) {
    Map<String, String> text = new TreeMap<>(Map.of(VERSION_KEY, VERSION, KIND_KEY, kind));
    settings.forEach((name, value) -> text.put(name, value.toString()));
    return new ModelArchive("the new model", text, tensors);
  }

  /**
   * Rejects a model from another program, of another format version, or not of the given {@code
   * kind}.
   */
  public ModelArchive validateKind(String kind) {
    String version = settings.get(VERSION_KEY);
    checkArgument(version != null, "%s is a safetensors file, but not a synfp model", source);
    checkArgument(
        READABLE_VERSIONS.contains(version),
        "%s has model format %s, and this release reads up to %s; a later one needs a newer synfp",
        source,
        version,
        VERSION);
    checkArgument(
        kind.equals(getText(KIND_KEY)),
        "%s is a '%s' model, not a '%s' one",
        source,
        getText(KIND_KEY),
        kind);
    return this;
  }

  /** Returns the required setting {@code name}. */
  public String getText(String name) {
    String text = settings.get(name);
    if (text == null) {
      throw new IllegalArgumentException(source + " lacks the setting '" + name + "'");
    }
    return text;
  }

  /**
   * Returns the required numeric setting {@code name}, which must be from {@code min} to {@code
   * max}.
   */
  public double getNumber(String name, double min, double max) {
    Options option = Options.NONE.with(name, getText(name));
    try {
      return option.number(name, min, min, max);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(source + ": " + e.getMessage(), e);
    }
  }

  /**
   * Returns the required tensor {@code name}, which must have the given {@code shape} and only
   * finite elements.
   */
  public TensorData getTensor(String name, long... shape) {
    TensorData values = tensors.get(name);
    if (values == null) {
      throw new IllegalArgumentException(source + " lacks the tensor '" + name + "'");
    }
    checkArgument(
        Arrays.equals(values.getShape(), shape),
        "%s: the tensor '%s' has shape %s; expected %s",
        source,
        name,
        Arrays.toString(values.getShape()),
        Arrays.toString(shape));
    for (float element : values.getElements()) {
      if (!Float.isFinite(element)) {
        throw new IllegalArgumentException(
            source + ": the tensor '" + name + "' has the non-finite element " + element);
      }
    }
    return values;
  }

  /** Returns the tensors of a network, which are stored under {@code prefix}. */
  public Map<String, TensorData> tensors(String prefix, Map<String, long[]> shapes) {
    Map<String, TensorData> networkTensors = new LinkedHashMap<>();
    shapes.forEach((name, shape) -> networkTensors.put(name, getTensor(prefix + name, shape)));
    return networkTensors;
  }
}
