package org.synfp.encoding.standard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.synfp.api.Minutia;
import org.synfp.api.Point;
import org.synfp.api.Template;
import org.synfp.encoding.record.TemplateAnnotations;
import org.synfp.encoding.support.Json;

class TemplateJsonTest {
  private static final FingerView VIEW =
      FingerView.of(Template.of(90, 90, List.of(Minutia.of(20, 30, 1, Minutia.Type.ENDING))));

  @Test
  void annotationsAreWrittenAndDecodedAsAdditionalFields() throws IOException {
    TemplateAnnotations annotations =
        new TemplateAnnotations(
            List.of(17), List.of(3), List.of(new Point(1, 2)), List.of(), List.of(new Point(5, 6)));

    String text = TemplateJson.encode(VIEW.withAnnotations(annotations));
    FingerView decoded = TemplateJson.decode(Json.read(text, "annotated"));
    FingerView unannotated = TemplateJson.decode(Json.read(TemplateJson.encode(VIEW), "plain"));

    assertThat(text.replaceAll("[\\s\"]", ""))
        .endsWith("id:17,position:3}],cores:[[1.000,2.000]],deltas:[],pores:[[5.000,6.000]]}");
    assertThat(decoded.template()).isEqualTo(unannotated.template());
    assertThat(decoded.hasAdditionalFields()).isTrue();
    assertThat(unannotated.hasAdditionalFields()).isFalse();
  }

  @Test
  void idCountMustEqualMinutiaCount() {
    TemplateAnnotations annotations =
        new TemplateAnnotations(List.of(1, 2), List.of(), List.of(), List.of(), List.of());

    assertThatIllegalArgumentException()
        .isThrownBy(() -> TemplateJson.encode(VIEW.withAnnotations(annotations)))
        .withMessage("minutiaIds has 2 elements, but the template has 1 minutiae");
  }
}
