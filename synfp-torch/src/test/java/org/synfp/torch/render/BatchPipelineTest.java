package org.synfp.torch.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Collections;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bytedeco.javacpp.Pointer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.synfp.api.Chance;
import org.synfp.api.Contact;
import org.synfp.api.GreyImage;
import org.synfp.api.ScalarField;
import org.synfp.api.Template;
import org.synfp.core.Impression;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.appearance.AppearanceModel;
import org.synfp.core.appearance.CellRectangle;
import org.synfp.core.appearance.PixelPipeline;
import org.synfp.core.appearance.SensorResponse;
import org.synfp.core.appearance.TextureModel;
import org.synfp.core.math.FloatGrid;
import org.synfp.core.math.LazyScalarField;
import org.synfp.core.neural.TextureNetwork;
import org.synfp.torch.Device;
import org.synfp.torch.nn.TorchRuntime;

/** Compares the pipeline that a GPU runs, here on libtorch's CPU device, with the Java pipeline. */
@EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
class BatchPipelineTest {
  private static Recipe createRecipe(String preset) {
    return Recipe.preset(preset).withSubjects(2).withFingers(1).withImpressions(2);
  }

  private static Population createPopulation(Recipe recipe, String device) {
    return Population.of(recipe.withGenerator(recipe.generator().with("device", device)));
  }

  private static List<GreyImage> renderImages(List<Impression> impressions) {
    return Impression.renderAll(impressions).stream().map(Impression::image).toList();
  }

  private static void assertImagesAgree(GreyImage actual, GreyImage expected) {
    assertThat(actual).hasToString(expected.toString());
    byte[] first = actual.pixels();
    byte[] second = expected.pixels();
    IntSummaryStatistics differences =
        IntStream.range(0, first.length)
            .map(i -> Math.abs((first[i] & 0xff) - (second[i] & 0xff)))
            .summaryStatistics();
    assertThat(differences.getMax()).isLessThanOrEqualTo(3);
    assertThat(differences.getAverage()).isLessThan(0.04);
  }

  static Stream<Recipe> provideRecipes() {
    return Stream.of(
        createRecipe("optical").withSize(420, 500).withImpressions(1),
        createRecipe("hard").withGenerator("learned").withSize(201, 222),
        createRecipe("capacitive").withImpressions(1),
        createRecipe("desktop").withSize(130, 97),
        createRecipe("optical").withSize(120, 120).withPpi(508),
        createRecipe("optical").withSize(120, 120).withPpi(1000),
        createRecipe("rolled")
            .withSubjects(1)
            .withImpressions(1)
            .withSize(160, 160)
            .withGenerator("learned"));
  }

  @ParameterizedTest
  @MethodSource("provideRecipes")
  void imagesAgreeWithJavaAndDoNotDependOnBatch(Recipe recipe) {
    List<Impression> expected = createPopulation(recipe, "cpu").impressions().toList();
    List<Impression> impressions = createPopulation(recipe, "torch-cpu").impressions().toList();
    List<Impression> actual = Impression.renderAll(impressions);
    for (int i = 0; i < expected.size(); i++) {
      assertImagesAgree(actual.get(i).image(), expected.get(i).image());
      assertThat(actual.get(i).truth().template()).isEqualTo(expected.get(i).truth().template());
      assertThat(actual.get(i).image()).isEqualTo(impressions.get(i).image());
    }
  }

  private static Contact createContact(int width, int height) {
    return Population.of(createRecipe("optical").withSize(width, height))
        .impressions()
        .findFirst()
        .orElseThrow()
        .contact();
  }

  private static Contact replaceFields(
      Contact contact, ScalarField pressure, ScalarField moisture, double noise) {
    return new Contact(
        contact.ridges(),
        contact.skin(),
        pressure,
        moisture,
        contact.pores(),
        noise,
        contact.template());
  }

  @Test
  void mixedBatchOfEditedContactsAgreesOnNegativeSensor() {
    TextureModel optical = TextureModel.getBundled("optical");
    AppearanceModel appearance = optical.getAppearance();
    SensorResponse response =
        new SensorResponse(FloatGrid.of(90, 70, (x, y) -> 150 + x), 30, 200, 45, true);
    TextureModel model =
        optical.with(new AppearanceModel(response, appearance.print(), appearance.background()));
    Contact contact = createContact(101, 83);
    ScalarField dryToWet = LazyScalarField.of(101, 83, (x, y) -> x / 35.0 - 1.4);
    // Pressure below the contact threshold shows ink up to the edge of the window, and none beyond.
    ScalarField patch =
        LazyScalarField.of(101, 83, (x, y) -> Math.hypot(x - 60, y - 45) < 20 ? 1 : 0.08);
    List<Contact> contacts =
        List.of(
            contact,
            replaceFields(contact, contact.pressure(), dryToWet, 0.5),
            replaceFields(contact, LazyScalarField.of(101, 83, (x, y) -> 0), dryToWet, 2),
            createContact(64, 64),
            replaceFields(contact, patch, contact.moisture(), 3));
    List<Chance> randoms = IntStream.range(0, contacts.size()).mapToObj(Chance::new).toList();

    List<GreyImage> actual = model.createGenerator("torch-cpu").renderAll(contacts, randoms);
    for (int i = 0; i < contacts.size(); i++) {
      assertImagesAgree(
          actual.get(i), model.createGenerator("cpu").render(contacts.get(i), new Chance(i)));
    }
  }

  /** Three failures of the largest batch would exhaust the permits if they were not released. */
  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void failureReachesCallerAndLeavesPipelineUsable() {
    TextureModel model = TextureModel.getBundled("optical");
    PixelPipeline pipeline =
        new BatchPipeline(
            model, (TextureNetwork) model.getNetwork(), TorchRuntime.forDevice(Device.CPU));
    ScalarField failing =
        new LazyScalarField(
            512,
            256,
            (y, output) -> {
              throw new IllegalStateException("row " + y);
            });
    Contact contact =
        new Contact(failing, failing, failing, List.of(), 1, Template.of(512, 256, List.of()));
    var input =
        new PixelPipeline.Input(
            contact, new CellRectangle(0, 0, 1, 1, 128, 64), List.of(), 1, new Chance(1));
    for (int attempt = 0; attempt < 3; attempt++) {
      assertThatThrownBy(() -> pipeline.renderPixels(Collections.nCopies(64, input)))
          .hasMessage("row 0");
    }
    assertThat(
            model.createGenerator("torch-cpu").render(createContact(32, 32), new Chance(1)).width())
        .isEqualTo(32);
  }

  /** JavaCPP counts the native objects that have not been deallocated. */
  @Test
  void renderingLeavesNoNativeObjects() {
    List<Impression> impressions =
        createPopulation(createRecipe("optical").withSize(64, 64), "torch-cpu")
            .impressions()
            .toList();
    renderImages(impressions);
    long initialCount = Pointer.totalCount();
    renderImages(impressions);
    assertThat(Pointer.totalCount()).isPositive().isLessThanOrEqualTo(initialCount);
  }
}
