package org.synfp.encoding.standard;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.synfp.encoding.record.ImpressionType;

/** The impression type codes that each format defines, in ascending order. */
public enum ImpressionCodes {
  ISO_2005(0, 1, 2, 3, 8),
  ISO_2011(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 24, 28, 29),
  /** This standard stores a contactless capture, 24 in all others, as 9. */
  ANSI_2004(0, 1, 2, 3, 8, 24),
  ANSI_2009(0, 1, 2, 3, 8, 10, 11, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29),
  FIR(IntStream.range(0, 30).filter(code -> code < 16 || code >= 20).toArray()),
  /** All codes except ISO's vertical roll, because later editions of the standard add codes. */
  AN2(IntStream.rangeClosed(0, 255).filter(code -> code != 9).toArray());

  private static final int OTHER = 28;

  @SuppressWarnings("ImmutableEnumChecker") // The list is unmodifiable.
  private final List<Integer> codes;

  ImpressionCodes(int... codes) {
    this.codes = IntStream.of(codes).boxed().toList();
  }

  /** Whether the format can store {@code type} exactly. */
  public boolean contains(ImpressionType type) {
    return codes.contains(type.code());
  }

  /** Returns {@code type} if the format defines it, or else the most similar type that it does. */
  ImpressionType findNearest(ImpressionType type) {
    List<Integer> substitutes =
        switch (type.code()) {
          case 9, 21, 23 -> List.of(1);
          case 20, 22 -> List.of(0);
          case 25, 26, 27, 41, 42 -> List.of(24);
          case 11 -> List.of(OTHER, 2);
          default -> type.isLatent() ? List.of(4, OTHER, 2) : List.of(OTHER);
        };
    return new ImpressionType(
        Stream.concat(Stream.of(type.code()), substitutes.stream())
            .filter(codes::contains)
            .findFirst()
            .orElse(0));
  }

  /** Returns the constant for {@code type} of a FingerprintIO enum that lists these codes. */
  <T> T selectConstant(T[] constants, ImpressionType type) {
    return constants[codes.indexOf(findNearest(type).code())];
  }

  /** The inverse of {@link #selectConstant}. */
  @SuppressWarnings("EnumOrdinal") // FingerprintIO does not expose the codes.
  ImpressionType getType(Enum<?> constant) {
    return new ImpressionType(codes.get(constant.ordinal()));
  }
}
