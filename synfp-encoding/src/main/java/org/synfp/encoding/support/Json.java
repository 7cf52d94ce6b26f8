package org.synfp.encoding.support;

import com.google.gson.GsonBuilder;
import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import com.google.gson.stream.MalformedJsonException;
import java.io.EOFException;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A value in a JSON settings file. Accessing it as the wrong type throws an {@link
 * IllegalArgumentException} that names its key. Immutable.
 */
public final class Json {
  private static final Pattern POSITION_PATTERN = Pattern.compile("line \\d+ column \\d+");
  private static final Object NULL = JsonToken.NULL;

  private final String key;
  private final Object value;

  private Json(String key, Object value) {
    this.key = key;
    this.value = value;
  }

  /**
   * Reads a UTF-8 file, with or without a byte order mark.
   *
   * @throws IOException naming the position or key, if {@code file} is not valid JSON or an object
   *     has a duplicate key
   */
  public static Json read(Path file) throws IOException {
    return read(BoundedFileReader.readText(file), file.toString());
  }

  /** As {@link #read(Path)}, but parses {@code text}. Error messages begin with {@code origin}. */
  public static Json read(String text, String origin) throws IOException {
    JsonReader in = new JsonReader(new StringReader(text));
    in.setStrictness(Strictness.STRICT);
    try {
      Json json = parse(in, "");
      if (in.peek() != JsonToken.END_DOCUMENT) {
        throw new MalformedJsonException("more follows");
      }
      return json;
    } catch (MalformedJsonException | EOFException e) {
      Matcher positionMatcher = POSITION_PATTERN.matcher(in.toString());
      throw new IOException(
          origin + ": not JSON" + (positionMatcher.find() ? " at " + positionMatcher.group() : ""),
          e);
    } catch (IllegalArgumentException e) {
      throw new IOException(origin + ": " + e.getMessage(), e);
    }
  }

  /** Returns maps, lists, numbers, text and booleans as indented JSON that ends in a newline. */
  public static String format(Map<String, ?> members) {
    return new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create().toJson(members)
        + "\n";
  }

  /**
   * Rejects a file whose {@code format} exceeds {@code maxFormatVersion}. A missing {@code format}
   * defaults to 1.
   */
  public void checkFormat(int maxFormatVersion) {
    long formatVersion = find("format").map(n -> n.asLong(1, Integer.MAX_VALUE)).orElse(1L);
    if (formatVersion > maxFormatVersion) {
      throw new IllegalArgumentException(
          "format " + formatVersion + " needs a newer release of synfp");
    }
  }

  /** Whether this is an object. */
  public boolean isObject() {
    return value instanceof Map;
  }

  /** Whether this is an array. */
  public boolean isList() {
    return value instanceof List;
  }

  /** Returns the keys of this object, in file order. */
  public List<String> getKeys() {
    return getMembers().keySet().stream().map(String.class::cast).toList();
  }

  /**
   * Rejects any key of this object that is not in {@code allowedKeys}, so that a misspelt key is
   * never ignored.
   */
  public void validateKeys(List<String> allowedKeys) {
    for (String name : getKeys()) {
      if (!allowedKeys.contains(name)) {
        throw new IllegalArgumentException(
            "unknown key '"
                + getChildKey(key, name)
                + "'; known: "
                + String.join(", ", allowedKeys));
      }
    }
  }

  /** Returns the member {@code name} of this object, if present. */
  public Optional<Json> find(String name) {
    return Optional.ofNullable((Json) getMembers().get(name));
  }

  /** Returns the required member {@code name} of this object. */
  public Json get(String name) {
    return find(name)
        .orElseThrow(
            () -> new IllegalArgumentException("'" + getChildKey(key, name) + "' is missing"));
  }

  /** Returns the elements of this array. */
  public List<Json> asList() {
    if (value instanceof List<?> elements) {
      return elements.stream().map(Json.class::cast).toList();
    }
    throw createMismatchException("a list");
  }

  /** Returns this string, number or boolean as text. */
  public String asText() {
    if (isObject() || isList() || value == NULL) {
      throw createMismatchException("text");
    }
    return value.toString();
  }

  /** Returns this value as a boolean. */
  public boolean asBoolean() {
    if (value instanceof Boolean booleanValue) {
      return booleanValue;
    }
    throw createMismatchException("true or false");
  }

  /** Returns this value as a number. It may be quoted. */
  public double asDouble() {
    try {
      return new BigDecimal(value.toString().strip()).doubleValue();
    } catch (NumberFormatException e) {
      throw createMismatchException("a number");
    }
  }

  /** Returns this value as an integer from {@code min} to {@code max}. It may be quoted. */
  public long asLong(long min, long max) {
    try {
      long number = new BigDecimal(value.toString().strip()).longValueExact();
      if (number >= min && number <= max) {
        return number;
      }
    } catch (NumberFormatException | ArithmeticException e) {
      throw createMismatchException("an integer from " + min + " to " + max);
    }
    throw createMismatchException("from " + min + " to " + max);
  }

  private Map<?, ?> getMembers() {
    if (value instanceof Map<?, ?> members) {
      return members;
    }
    throw createMismatchException("an object");
  }

  private IllegalArgumentException createMismatchException(String expected) {
    String actual = isObject() ? "an object" : isList() ? "a list" : "'" + value + "'";
    return new IllegalArgumentException(
        (key.isEmpty() ? "the file" : "'" + key + "'")
            + (" must be " + expected + ", not " + (value == NULL ? "null" : actual)));
  }

  private static String getChildKey(String key, String name) {
    return key.isEmpty() ? name : key + "." + name;
  }

  /**
   * Parses one value. Gson's own tree parser would silently keep the last of two duplicate keys.
   */
  private static Json parse(JsonReader in, String key) throws IOException {
    switch (in.peek()) {
      case BEGIN_OBJECT -> {
        Map<String, Json> members = new LinkedHashMap<>();
        in.beginObject();
        while (in.hasNext()) {
          String name = in.nextName();
          if (members.put(name, parse(in, getChildKey(key, name))) != null) {
            throw new IllegalArgumentException("'" + getChildKey(key, name) + "' is given twice");
          }
        }
        in.endObject();
        return new Json(key, members);
      }
      case BEGIN_ARRAY -> {
        List<Json> elements = new ArrayList<>();
        in.beginArray();
        while (in.hasNext()) {
          elements.add(parse(in, key + "[" + elements.size() + "]"));
        }
        in.endArray();
        return new Json(key, elements);
      }
      case BOOLEAN -> {
        return new Json(key, in.nextBoolean());
      }
      case NULL -> {
        in.nextNull();
        return new Json(key, NULL);
      }
      default -> {
        return new Json(key, in.nextString());
      }
    }
  }
}
