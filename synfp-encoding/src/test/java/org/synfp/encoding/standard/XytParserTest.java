package org.synfp.encoding.standard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.synfp.api.Minutia;
import org.synfp.api.Template;
import org.synfp.encoding.PrintFixtures;
import org.synfp.encoding.Templates;
import org.synfp.encoding.image.ImageGeometry;
import org.synfp.encoding.support.Json;

class XytParserTest {
  private static final ImageGeometry GEOMETRY = new ImageGeometry(1200, 288, 500);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "105 277 185,9|21,5 249 28,9|47 230 212",
        "105;277;185,9|21,5;249;28,9|47;230;212",
        "105\t277\t185,9\t100|21,5\t249\t28,9\t100|47\t230\t212\t100",
        "105, 277, 185,9|21,5, 249, 28,9|47, 230, 212",
        "105,277,\"185,9\"|\"21,5\",249,\"28,9\"|47,230,212",
        "\"105\",\"277\",\"185,9\"|\"21,5\",\"249\",\"28,9\"|\"47\",\"230\",\"212\"",
        "105,277,185.9|21.5,249,28.9|47,230,212",
        "# x y theta|1.05e+02 2.77e+02 1.859e+02|2.15e+01 2.49e+02 2.89e+01|47 230 212",
        "105 277 3.2446|21.5 249 0.5044|47 230 3.7001",
        "105 277 -3,0386|21,5 249 0,5044|47 230 -2,5831"
      })
  void variantsDecodeToSameMinutiaeAsCanonicalFile(String text) {
    Template expected = decodeXyt("105 277 185.9|21.5 249 28.9|47 230 212");
    PrintFixtures.assertClose(decodeXyt(text), expected, 1e-9, 0.01);
    assertThat(decodeXyt(text).minutiae()).allMatch(minutia -> minutia.quality() == 100);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "105 277 3.2446 # radians or degrees",
        "105,277 185 90|21,249 28 80 # decimal comma",
        "1,050 277 185|21 249 28 # thousands separator",
        "1.050;277;185|21;249;28 # thousands separator"
      })
  void ambiguousNumbersAreRejected(String text, String cause) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> decodeXyt(text))
        .withMessageContaining(cause);
  }

  @Test
  void smallIntegerAnglesAreDegrees() {
    String text = "10 20 1 100\n30 40 5 100\n50 60 3 100\n";
    assertThat(Templates.xyt(decodeXyt(text))).isEqualTo(text);
  }

  @Test
  void fractionalQualitiesAreScaledTo100() {
    assertThat(decodeXyt("10 20 90 0.37|30 40 50 1").minutiae())
        .extracting(Minutia::quality)
        .containsExactly(37, 100);
  }

  @Test
  void jsonDirectionsInRadiansAreRejected() {
    String json =
        "{'width':90,'height':90,'minutiae':[{'x':1,'y':2,'direction':3.24},"
            + "{'x':9,'y':2,'direction':0.5},{'x':19,'y':2,'direction':5.7}]}";
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TemplateJson.decode(Json.read(json.replace('\'', '"'), "a.json")))
        .withMessageContaining("radians");
  }

  /** The expected theta is mindtct's formula for each of its 32 directions. */
  @Test
  void minFileDirectionsConvertToMindtctTheta() {
    for (int direction = 0; direction < 32; direction++) {
      String minFileText = "1 Minutiae Detected\n0 : 10, 30 : %d : 0.5 :RIG".formatted(direction);
      Template template = MinDecoder.decode(minFileText, 500).requireTemplate();
      int expected = Math.floorMod(270 - Math.round(direction * 11.25), 360);
      for (Template copy : List.of(template, Templates.fromIso(Templates.iso(template)))) {
        assertThat(Templates.xyt(copy)).isEqualTo("10 1 " + expected + " 50\n");
      }
    }
  }

  private static Template decodeXyt(String text) {
    return XytCodec.DEFAULT.decode(text.replace('|', '\n'), GEOMETRY).requireTemplate();
  }
}
