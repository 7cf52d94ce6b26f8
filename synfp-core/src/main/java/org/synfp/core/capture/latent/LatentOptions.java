package org.synfp.core.capture.latent;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.synfp.api.Options;
import org.synfp.encoding.support.EnumLabels;

/**
 * A recipe's options for latent prints.
 *
 * @param overlay the fraction of latent prints that another finger's print overlaps
 * @param rotation the standard deviation of a latent print's rotation from upright, in degrees
 */
public record LatentOptions(
    List<LatentGrade> grades,
    List<DevelopmentMethod> developments,
    List<SurfaceType> surfaces,
    Optional<Path> backgrounds,
    double overlay,
    double rotation) {

  /** Parses {@code options}, and rejects unknown names and invalid values. Opens no file. */
  public static LatentOptions of(Options options) {
    options.allowOnly(
        () -> "latents",
        "grades",
        "developments",
        "surfaces",
        "backgrounds",
        "overlay",
        "rotation");
    Optional<String> backgrounds = options.text("backgrounds");
    checkArgument(
        backgrounds.filter(String::isBlank).isEmpty(),
        "option 'backgrounds' must name a directory, but is blank");
    EnumSet<SurfaceType> photoOnly = EnumSet.of(SurfaceType.PHOTO);
    List<SurfaceType> surfaces =
        parseEnumList(
            options,
            "surfaces",
            SurfaceType.class,
            backgrounds.isPresent() ? photoOnly : EnumSet.complementOf(photoOnly));
    checkArgument(
        surfaces.contains(SurfaceType.PHOTO) == backgrounds.isPresent(),
        backgrounds.isPresent()
            ? "option 'backgrounds' would not be used; add photo to 'surfaces'"
            : "the surface photo needs the option 'backgrounds', a directory of photos");
    return new LatentOptions(
        parseEnumList(options, "grades", LatentGrade.class, EnumSet.allOf(LatentGrade.class)),
        parseEnumList(
            options,
            "developments",
            DevelopmentMethod.class,
            EnumSet.allOf(DevelopmentMethod.class)),
        surfaces,
        backgrounds.map(Path::of),
        options.number("overlay", 0.15, 0, 1),
        options.number("rotation", 20, 0, 180));
  }

  private static <E extends Enum<E>> List<E> parseEnumList(
      Options options, String name, Class<E> enumType, Set<E> defaultValues) {
    return options
        .text(name)
        .map(
            labels ->
                Splitter.on(',')
                    .splitToStream(labels)
                    .map(
                        label ->
                            EnumLabels.parseLabel(name.replaceFirst("s$", ""), enumType, label))
                    .sorted()
                    .distinct()
                    .toList())
        .orElse(List.copyOf(defaultValues));
  }
}
