package org.synfp.eval.segmentation;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.synfp.api.Point;
import org.synfp.core.FingerPosition;
import org.synfp.core.SegmentBox;

class SegmentFileReaderTest {
  private static final String HEADER = "file,position,x1,y1,x2,y2,x3,y3,x4,y4\n";

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(
      strings = {
        HEADER + "images/000/1_15_1.png,1,900,50,1200,50,900,600,1200,600",
        HEADER + "C:\\my.slaps\\1_15_1.WSQ,11,900.0,50,1.2E3,50,900,600,1200,600\r\n,,,\r\n",
        HEADER + "1_15_1,6,NA,NA,NA,NA,NaN,NaN,#N/A,\n1_15_1,1,900,50,1200,50,900,600,1200,600",
        HEADER + "1_15_1,01,900,50,\"1,200\",50,900,600,\"1,200\",600",
        HEADER + "1_15_1,1,900.00,50.00,\"1,200.00\",50,900,600,1 200,600",
        "\ufeffBoxes\n"
            + "File;Position;X1;Y1;X2;Y2;X3;Y3;X4;Y4;Note\n"
            + "1_15_1;1;900,0;50;1.200;50;900;600;1.200,0;600;ok"
      })
  void spreadsheetVariantsGiveSameBox(String text) throws IOException {
    assertThat(readBoxes(text)).isEqualTo(createBoxes(900));
  }

  @Test
  void threeDecimalsAreFractionAmongOtherDecimals() throws IOException {
    assertThat(
            readBoxes(
                HEADER + "1_15_1,1,1.250,50.000,1200.000,50.000,1.250,600.000,1200.000,600.000"))
        .isEqualTo(createBoxes(1.25));
  }

  private Map<String, Map<FingerPosition, SegmentBox>> readBoxes(String text) throws IOException {
    return SegmentFileReader.readBoxes(
        Files.writeString(directory.resolve("boxes.csv"), text), Set.of("1_15_1"));
  }

  private static Map<String, Map<FingerPosition, SegmentBox>> createBoxes(double left) {
    return Map.of(
        "1_15_1",
        Map.of(
            FingerPosition.RIGHT_THUMB,
            new SegmentBox(
                new Point(left, 50),
                new Point(1200, 50),
                new Point(left, 600),
                new Point(1200, 600))));
  }
}
