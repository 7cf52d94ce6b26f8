package org.synfp.encoding.standard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.synfp.api.Minutia;
import org.synfp.api.Template;
import org.synfp.encoding.Format;
import org.synfp.encoding.PrintReader;
import org.synfp.encoding.Templates;
import org.synfp.encoding.record.ImpressionType;
import org.synfp.encoding.support.Json;

class MinutiaQualityTest {
  private static final Minutia MINUTIA = Minutia.of(20, 30, 1, Minutia.Type.ENDING);
  private static final Template TEMPLATE =
      Template.of(90, 90, List.of(MINUTIA.withQuality(37), MINUTIA.withQuality(0), MINUTIA));

  @Test
  void qualityDefaultsTo100AndRejectsValuesOutOfRange() {
    assertThat(MINUTIA.quality()).isEqualTo(100);
    assertThat(MINUTIA.withQuality(99)).isNotEqualTo(MINUTIA);
    assertThatIllegalArgumentException().isThrownBy(() -> MINUTIA.withQuality(101));
    assertThatIllegalArgumentException().isThrownBy(() -> MINUTIA.withQuality(-1));
  }

  @Test
  void jsonKeepsFingerQualityAndImpressionType() throws IOException {
    FingerView view =
        FingerView.of(TEMPLATE)
            .withFingerQuality(37)
            .withImpressionType(ImpressionType.INKED_ROLLED);
    FingerView decoded = TemplateJson.decode(Json.read(TemplateJson.encode(view), "a.json"));
    assertThat(decoded.fingerQuality()).hasValue(37);
    assertThat(decoded.impressionType()).isEqualTo(ImpressionType.INKED_ROLLED);
    assertThat(TemplateJson.encode(FingerView.of(TEMPLATE)))
        .doesNotContain("fingerQuality", "impressionType");
  }

  @ParameterizedTest
  @EnumSource(names = {"ISO_2005", "JSON", "XYT"})
  void roundTripAndResamplingPreserveQuality(Format format, @TempDir Path directory)
      throws IOException {
    Path file =
        Files.write(directory.resolve("print." + format.extension()), format.encode(TEMPLATE));
    Template template = PrintReader.standard().withSize(90, 90).template(file);
    assertThat(Templates.resample(template, 1000).minutiae())
        .extracting(Minutia::quality)
        .containsExactly(37, 0, 100);
  }
}
