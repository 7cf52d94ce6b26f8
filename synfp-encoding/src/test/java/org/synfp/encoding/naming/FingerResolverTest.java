package org.synfp.encoding.naming;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.synfp.api.GreyImage;
import org.synfp.api.Template;
import org.synfp.encoding.Images;
import org.synfp.encoding.PrintReader;
import org.synfp.encoding.StoredPrint;
import org.synfp.encoding.Templates;

/** A layout is a list of paths: a space separates mates, and " | " separates fingers. */
class FingerResolverTest {
  private final PrintReader reader = PrintReader.standard();

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(
      strings = {
        // NIST SD302 a, b and d
        "A/00009001_A_roll_01 R/00009001_R_1000_slap_01 U/00009001_U_500_roll_01"
            + " | A/00009001_A_roll_02 M/00009001_M_500_plain_02 | A/00009002_A_roll_01",
        // NIST SD300
        "plain/00001000_plain_500_11 roll/00001000_roll_500_01"
            + " | plain/00001000_plain_500_12 roll/00001000_roll_1000_06"
            + " | plain/00001000_plain_500_13",
        // NIST SD4
        "figs_0/f0001_01 figs_0/s0001_01 | figs_0/f0002_05 figs_0/s0002_05",
        "f0001_01 f0001_02 | s0001_01 s0001_02",
        // SOCOFing
        "Altered/Altered-Easy/1__M_Left_index_finger_CR"
            + " Altered/Altered-Hard/1__M_Left_index_finger_CR Real/1__M_Left_index_finger |"
            + " 1__M_Left_ring_finger 1__M_Left_ring_finger_Zcut",
        // CASIA-FingerprintV5 and FVC
        "000/L/000_L0_0 000/L/000_L0_1 | 000/L/000_L1_0 | 000/R/000_R0_0",
        "one/101_1 two/101_2 | one/102_1 two/102_2",
        // One directory for each finger
        "a/1 a/2 | b/1 b/2",
        "a/IMG_0001 a/IMG_0002 | b/IMG_0003 b/IMG_0004",
        "s1/L1/L1_1 s1/L1/L1_2 | s1/L2/L2_1 | s2/L1/L1_1 s2/L1/L1_2"
      })
  void recognizesLayout(String layout) throws IOException {
    writeLayout(layout);
    assertLayout(reader.mated(directory), layout);
    assertLayout(reader.images(directory), layout);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "00009001_1A_R_L01_BP_S04_1200PPI_8BPC_1CH_LP01_1",
        "00009001_T_02+03_01",
        "s1/thumb s1/index s2/thumb s2/index",
        "1 a/1 a/2 b/1"
      })
  void rejectsNamesWithoutFinger(String layout) throws IOException {
    writeLayout(layout);
    assertThatIOException()
        .isThrownBy(() -> reader.mated(directory))
        .withMessageContaining("--mates");
  }

  @Test
  void rejectsEqualNamesInTwoDatabases() throws IOException {
    writeLayout("db1/101_1 db1/102_1 db2/101_1 db2/102_1");
    assertThatIOException()
        .isThrownBy(() -> reader.mated(directory))
        .withMessageContainingAll("two files are named 101_1", "--name-pattern", "--mates");
  }

  @Test
  void attachesTemplatesFromParallelDirectories() throws IOException {
    writeLayout("png/a/1 png/a/2 png/b/1");
    for (String finger : List.of("a", "b")) {
      Path file = Files.createDirectories(directory.resolve("iso/" + finger)).resolve("1.iso");
      Files.write(file, Templates.iso(Template.of(finger.charAt(0), 50, 500, List.of())));
    }
    List<StoredPrint> prints = reader.mated(directory);
    assertThat(prints).extracting(StoredPrint::hasTemplate).containsExactly(true, false, true);
    assertThat(prints.get(2).template().width()).isEqualTo('b');
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(p\\d)-.-(\\w)",
        "^(p\\d)-.-(\\w)\\.png$",
        "day\\d/(p\\d)-(?:x|y)-(.)",
        "(?<subject>p\\d)-(?<impression>.)-(?P<finger>.)"
      })
  void readsFingerFromPattern(String regex) throws IOException {
    String layout = "day1/p1-x-L day2/p1-x-L day2/p1-y-L | day1/p1-x-R | day1/p2-x-L";
    writeLayout(layout);
    assertLayout(reader.withNamePattern(regex).mated(directory), layout);
  }

  @Test
  void rejectsInvalidPattern() throws IOException {
    for (String regex : List.of("(a", "\\d+", "(?<person>a)(?<finger>b)", "(?<impression>a)")) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> reader.withNamePattern(regex))
          .withMessageContaining(regex);
    }
    writeLayout("p1-x other");
    assertThatIOException()
        .isThrownBy(() -> reader.withNamePattern("^(p\\d)-").mated(directory))
        .withMessageContaining("other.png: does not match");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "file,finger\na/x.png,1\nb/x.png,1\na/y.png,2\n",
        "\ufeffPrints\r\nFinger;File\r\nT;C:\\scans\\a\\x.PNG\r\n\r\nt; ./b/x\r\nU;y\r\n",
        "file,subject,finger\na/x,1,2\nb/x,1,2\ny.png,3,2\ny.png,3,2"
      })
  void readsFingerFromTable(String table) throws IOException {
    String layout = "a/x b/x | a/y";
    writeLayout(layout);
    assertLayout(configureTable(table).mated(directory), layout);
  }

  @Test
  void reportsLineAndCauseOfTableError() throws IOException {
    writeLayout("a/x b/x a/y");
    Map<String, String> expectedMessages =
        Map.of(
            "a/x,1\nb/x,1", "no row for 1 of 3 prints, such as " + Path.of("a", "y.png"),
            "a/z.png,1", "line 2: file 'a/z.png' is not a print",
            "b/y.png,1", "line 2: file 'b/y.png' is not a print",
            "x.png,1", "line 2: file 'x.png' is ambiguous",
            "a/y,1\ny.png,2", "line 3: file 'y.png' is repeated");
    for (Map.Entry<String, String> expected : expectedMessages.entrySet()) {
      PrintReader configured = configureTable("file,finger\n" + expected.getKey());
      assertThatIOException()
          .isThrownBy(() -> configured.mated(directory))
          .withMessageContaining(expected.getValue());
    }
  }

  private PrintReader configureTable(String table) throws IOException {
    return reader.withMates(Files.writeString(directory.resolve("mates.csv"), table));
  }

  private void writeLayout(String layout) throws IOException {
    for (String path : layout.split("[ |]+", -1)) {
      Path file = directory.resolve(path + ".png");
      Files.createDirectories(file.getParent());
      Images.write(GreyImage.of(1, 1, new byte[1]), file);
    }
  }

  private void assertLayout(List<StoredPrint> prints, String expected) {
    Map<String, String> fingerByPath = new TreeMap<>();
    prints.forEach(
        p ->
            fingerByPath.put(
                new PrintName(p.file(), p.name(), p.hasImage()).getRelativeName(directory),
                p.finger()));
    Map<String, String> matesByFinger = new TreeMap<>();
    fingerByPath.forEach(
        (path, finger) -> matesByFinger.merge(finger, path, (a, b) -> a + " " + b));
    assertThat(matesByFinger.values()).containsExactlyInAnyOrder(expected.split(" \\| ", -1));
  }
}
