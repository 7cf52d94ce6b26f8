package org.synfp.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.GenericRowWithSchema;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.synfp.api.GreyImage;
import org.synfp.core.CaptureProfile;
import org.synfp.core.Recipe;
import org.synfp.encoding.Images;
import org.synfp.eval.GallerySearch.Reference;

class ReferenceRowsTest {
  @Test
  void imageHasTheResolutionOfItsSampledProfile() throws IOException {
    Recipe recipe =
        Recipe.preset("optical")
            .withProfiles(
                List.of(
                    CaptureProfile.preset("optical").withWeight(1),
                    CaptureProfile.preset("capacitive").withPpi(1000).withWeight(1_000_000)));
    StructType schema =
        new StructType()
            .add("subject", DataTypes.IntegerType)
            .add("position", DataTypes.IntegerType)
            .add("segments", DataTypes.NullType)
            .add("template", DataTypes.BinaryType)
            .add("image", DataTypes.BinaryType);
    byte[] png = Images.png(GreyImage.of(64, 64, 1000, new byte[64 * 64]));
    Row row = new GenericRowWithSchema(new Object[] {1, 2, null, new byte[0], png}, schema);

    Reference reference = new ReferenceRows(recipe).toReferences(List.of(row).iterator()).next();

    assertThat(Objects.requireNonNull(reference.image()).read().ppi()).isEqualTo(1000);
  }
}
