package org.synfp.core;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Comparator;
import java.util.List;
import org.synfp.api.Chance;
import org.synfp.api.Generator;
import org.synfp.api.GreyImage;
import org.synfp.api.Minutia;
import org.synfp.api.Template;
import org.synfp.core.math.ImageFrame;
import org.synfp.encoding.Templates;

/**
 * Reconstructs fingers from minutiae only.
 *
 * <pre>{@code
 * Reconstructor reconstructor = Reconstructor.of(Recipe.preset("optical"));
 * RebuiltFinger finger = reconstructor.rebuild(PrintReader.standard().template(file));
 * GreyImage image = finger.impression(1).image();
 * }</pre>
 *
 * <p><b>The images are not anonymous:</b> they match the template's source finger.
 *
 * <p>Immutable and thread-safe, as are all objects that it returns.
 */
public final class Reconstructor {
  /** The maximum number of minutiae in a template; a rolled print has about 150. */
  public static final int MAX_MINUTIAE = 500;

  private final Population population;

  private Reconstructor(Population population) {
    this.population = population;
  }

  /**
   * Returns a reconstructor with the generator, perturbations, impression count, resolution and
   * seed of {@code recipe}. The rest of the recipe is ignored: the templates define the fingers and
   * their frames.
   *
   * @throws IllegalArgumentException if the recipe names an unknown plug-in or an invalid option,
   *     or has several profiles, latents, rolled prints or slaps
   */
  public static Reconstructor of(Recipe recipe) {
    checkArgument(
        !recipe.hasWeights(),
        "templates are rebuilt with one capture profile, not with a weighted mix");
    checkArgument(
        recipe.latents().isEmpty(), "templates are rebuilt as plain prints, not as latent marks");
    checkArgument(
        recipe.profiles().size() == 1,
        "templates are rebuilt with one capture profile, not %s",
        recipe.profiles().size());
    String captureName = recipe.profiles().get(0).capture().name();
    checkArgument(
        captureName.equals(CaptureProfile.PLAIN),
        "templates are rebuilt as plain prints, not with capture '%s'",
        captureName);
    return new Reconstructor(Population.of(recipe));
  }

  /** The recipe. */
  public Recipe recipe() {
    return population.recipe();
  }

  /** The recipe's generator, configured with its options. */
  public Generator generator() {
    return population.generator();
  }

  /**
   * Returns the finger reconstructed from {@code template}, which depends only on the recipe, the
   * frame and the minutiae. Its images cover the template's frame at the recipe's resolution.
   *
   * @throws IllegalArgumentException if there are more than {@link #MAX_MINUTIAE} minutiae, one is
   *     outside the frame, a side of the frame exceeds {@link Recipe#MAX_SIDE} at 500 ppi, or an
   *     image would have more than 16 million pixels
   */
  public RebuiltFinger rebuild(Template template) {
    ImageFrame frame =
        ImageFrame.ofSize(template.width(), template.height(), template.ppi(), recipe().ppi());
    frame.validateLimits();
    Template normalized = normalizeTemplate(template);
    Chance random = new Chance(recipe().seed());
    for (Minutia minutia : normalized.minutiae()) {
      random = random.derive(Math.round(minutia.x())).derive(Math.round(minutia.y()));
    }
    return new RebuiltFinger(population, normalized, frame, random);
  }

  private static Template normalizeTemplate(Template input) {
    Template template = Templates.resample(input, GreyImage.STANDARD_PPI);
    int width = template.width();
    int height = template.height();
    checkArgument(
        template.minutiae().size() <= MAX_MINUTIAE,
        "the template has %s minutiae, but the maximum is %s",
        template.minutiae().size(),
        MAX_MINUTIAE);
    for (Minutia m : template.minutiae()) {
      checkArgument(
          m.x() >= -1 && m.x() <= width && m.y() >= -1 && m.y() <= height,
          "%s lies outside the frame of %sx%s",
          m,
          width,
          height);
    }
    // The order of a file's minutiae is not significant, and duplicates are removed.
    List<Minutia> minutiae =
        template.minutiae().stream()
            .map(minutia -> minutia.withQuality(Minutia.MAX_QUALITY))
            .distinct()
            .sorted(
                Comparator.comparingDouble(Minutia::y)
                    .thenComparingDouble(Minutia::x)
                    .thenComparingDouble(Minutia::direction)
                    .thenComparing(Minutia::type))
            .toList();
    return Template.of(width, height, minutiae);
  }
}
