package org.synfp.core.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.synfp.api.Chance;
import org.synfp.api.Contact;
import org.synfp.api.Generator;
import org.synfp.api.GreyImage;
import org.synfp.api.Point;
import org.synfp.api.ScalarField;
import org.synfp.api.Template;
import org.synfp.core.contact.PoreField;
import org.synfp.core.math.ImageFrame;
import org.synfp.core.math.LazyScalarField;
import org.synfp.core.synthesis.Pore;

class ContactRendererTest {
  private static final int SIDE = 64;

  /** Renders a one-pixel checkerboard, and records the template of each contact. */
  private record CheckerboardGenerator(IntPredicate isSupported, List<Template> templates)
      implements Generator {
    @Override
    public String name() {
      return "checkerboard";
    }

    @Override
    public boolean drawsAt(int ppi) {
      return isSupported.test(ppi);
    }

    @Override
    public GreyImage render(Contact contact, Chance random) {
      templates.add(contact.template());
      byte[] pixels = new byte[contact.width() * contact.height()];
      for (int i = 0; i < pixels.length; i++) {
        pixels[i] = (byte) ((i % contact.width() + i / contact.width()) % 2 * 255);
      }
      return GreyImage.of(contact.width(), contact.height(), pixels);
    }
  }

  @Property(seed = "1", tries = 40)
  void generatorReceivesOnlySupportedResolutions(
      @ForAll @IntRange(min = 250, max = 1000) int ppi, @ForAll boolean isSupported) {
    CheckerboardGenerator generator =
        new CheckerboardGenerator(other -> isSupported || other == 500, new ArrayList<>());
    GreyImage image = renderImage(generator, ppi);
    int expectedSide = (int) Math.ceil(SIDE * ppi / 500.0);
    assertThat(List.of(image.width(), image.height(), image.ppi()))
        .containsExactly(expectedSide, expectedSide, ppi);
    assertThat(generator.templates()).map(Template::ppi).containsExactly(isSupported ? ppi : 500);
  }

  @Test
  void finestGrainIsPreservedAt508Ppi() {
    Generator generator = new CheckerboardGenerator(ppi -> ppi == 500, new ArrayList<>());
    assertThat(renderImage(generator, 508).pixels()).containsOnly(0, 255);
  }

  @Property(seed = "2", tries = 12)
  void poreKeepsItsPositionAndPhysicalSize(@ForAll @IntRange(min = 500, max = 1000) int ppi) {
    Point pore = new Point(30.3, 20.6);
    Pore shape = new Pore(pore, 2.5, 0, 0);
    ImageFrame frame = ImageFrame.ofStandardSize(SIDE, SIDE, ppi);
    ScalarField field = frame.mapSmoothField(new PoreField(List.of(shape), SIDE, SIDE));
    double volume = 0;
    double sumX = 0;
    double sumY = 0;
    for (int y = 0; y < frame.imageHeight(); y++) {
      float[] depths = new float[field.width()];
      field.row(y, depths);
      for (int x = 0; x < depths.length; x++) {
        volume += depths[x];
        sumX += x * depths[x];
        sumY += y * depths[x];
      }
    }
    assertThat(
            frame.mapPoints(List.of(pore)).get(0).distance(new Point(sumX / volume, sumY / volume)))
        .isLessThan(0.05);
    // The integral of the profile is a third of the area of its disc.
    double expectedVolume =
        shape.computeDepth() * Math.PI * Math.pow(frame.scale() * shape.radius(), 2) / 3;
    assertThat(volume / expectedVolume).isCloseTo(1, within(0.03));
  }

  private static GreyImage renderImage(Generator generator, int ppi) {
    return ContactRenderer.renderImage(
        generator, createContact(), ImageFrame.ofStandardSize(SIDE, SIDE, ppi), new Chance(1));
  }

  private static Contact createContact() {
    ScalarField ones = LazyScalarField.of(SIDE, SIDE, (x, y) -> 1);
    return new Contact(ones, ones, ones, List.of(), 0, Template.of(SIDE, SIDE, List.of()));
  }
}
