package org.synfp.core.dataset;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.synfp.core.dataset.DatasetFixtures.computeChecksums;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.synfp.api.Options;
import org.synfp.core.Finger;
import org.synfp.core.FingerCondition;
import org.synfp.core.FingerPosition;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.Subject;
import org.synfp.encoding.Conversion;
import org.synfp.encoding.FingerRepresentation;
import org.synfp.encoding.Format;
import org.synfp.encoding.PrintReader;
import org.synfp.encoding.ProgressListener;
import org.synfp.encoding.StoredPrint;
import org.synfp.encoding.record.AmputationCode;
import org.synfp.encoding.record.Compression.Codec;

/** Transactions and MOSIP profiles without quality scores, whose plug-ins are in another module. */
class EnrolmentRecordStoreTest {
  private static final Recipe RECIPE =
      DatasetFixtures.SMALL_RECIPE
          .withSubjects(2)
          .withFingers(2)
          .withImpressions(2)
          .withSize(64, 64);
  private static final Population INCOMPLETE_HANDS =
      Population.of(
          RECIPE
              .withSubjects(8)
              .withImpressions(1)
              .withPeople(Options.NONE.with("missing", 0.3).with("bandaged", 0.3))
              .withDuplicates(0.25));
  private static final Output TRANSACTIONS = Output.STANDARD.withFormat(Format.AN2);
  private static final Output MOSIP =
      Output.STANDARD.withNaming(FileNamingScheme.MOSIP).withScorer("none");
  private static final FileTime OLD_TIME = FileTime.fromMillis(1_000_000_000_000L);

  @TempDir Path directory;

  static Stream<Object[]> listOutputs() {
    return Stream.of(
        new Object[] {TRANSACTIONS, "transactions/000/%s.an2"},
        new Object[] {MOSIP.withBitRate(1), "Profile/%s/Auth/Left_Index.iso"});
  }

  @Test
  void transactionListsTheAbsentFingersAndOnlyItsOwnSubject(@TempDir Path converted)
      throws IOException {
    Dataset dataset = Dataset.writer(INCOMPLETE_HANDS).withOutput(TRANSACTIONS).write(directory);
    PrintReader reader = PrintReader.standard().withNotices(notice -> {});
    Conversion.of(reader).to(List.of(Format.AN2)).run(directory, converted, ProgressListener.NONE);

    Set<AmputationCode> allCodes = new TreeSet<>();
    for (Subject subject : INCOMPLETE_HANDS.subjects().toList()) {
      Path file = directory.resolve("transactions/000/" + subject.number() + "_1.an2");
      assertThat(Files.exists(file)).isEqualTo(!subject.fingers().isEmpty());
      if (Files.exists(file)) {
        List<StoredPrint> prints = reader.prints(file);
        StoredPrint convertedPrint =
            reader.prints(converted.resolve("000").resolve(file.getFileName())).get(0);
        assertThat(prints).hasSameSizeAs(subject.fingers());
        assertThat(prints.get(0).representation().amputations()).isEqualTo(listCodes(subject));
        assertThat(convertedPrint.representation().amputations()).isEqualTo(listCodes(subject));
        assertThat(file)
            .content(ISO_8859_1)
            .contains("2.002:00\0352.003:" + subject.number() + "\034");
        allCodes.addAll(listCodes(subject).values());
      }
    }
    assertThat(allCodes).containsExactly(AmputationCode.XX, AmputationCode.UP);
    assertThat(dataset.duplicates()).isNotEmpty();
    assertThat(dataset.verify().firstFaults()).isEmpty();
  }

  @Test
  void profileHasALosslessRecordOfEachPresentFinger() throws IOException {
    Dataset dataset = Dataset.writer(INCOMPLETE_HANDS).withOutput(MOSIP).write(directory);

    List<Finger> fingers = INCOMPLETE_HANDS.fingers().toList();
    assertThat(computeChecksums(directory.resolve("Profile"))).hasSameSizeAs(fingers);
    for (Subject subject : INCOMPLETE_HANDS.subjects().toList()) {
      for (Finger finger : subject.fingers()) {
        String name = finger.position().isRight() ? "Right_Index.iso" : "Left_Index.iso";
        Path file = directory.resolve("Profile/" + subject.number() + "_1/Registration/" + name);
        FingerRepresentation stored = PrintReader.standard().prints(file).get(0).representation();
        assertThat(stored.position()).isEqualTo(finger.position().code());
        assertThat(stored.image()).contains(finger.impression(1).image());
      }
    }
    assertThat(Dataset.open(directory).output()).isEqualTo(MOSIP);
    assertThat(dataset.verify().firstFaults()).isEmpty();
  }

  @Test
  void latentHasNoProfile() throws IOException {
    Recipe recipe =
        DatasetFixtures.SMALL_RECIPE.withSubjects(1).withImpressions(2).withLatents(Options.NONE);

    Dataset dataset = Dataset.writer(Population.of(recipe)).withOutput(MOSIP).write(directory);

    assertThat(directory.resolve("Profile").toFile().list()).containsExactly("1_1");
    assertThat(dataset.verify().firstFaults()).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("listOutputs")
  void damagedRecordsAreReportedAndOnlyTheyAreRewritten(Output output, String pathFormat)
      throws IOException {
    DatasetWriter writer = Dataset.writer(Population.of(RECIPE)).withOutput(output);
    Dataset dataset = writer.write(directory);
    Map<String, String> expected = computeChecksums(directory);
    Path modified = directory.resolve(pathFormat.formatted("1_1"));
    Path deleted = directory.resolve(pathFormat.formatted("1_2"));
    Path intact = directory.resolve(pathFormat.formatted("2_1"));
    Path checksums = directory.resolve("checksums/000/2_2.sha256");
    Path extra = Files.copy(intact, intact.resolveSibling("Right_Ring.iso"));
    Files.copy(deleted, modified, StandardCopyOption.REPLACE_EXISTING);
    Files.delete(deleted);
    Files.writeString(checksums, "");
    Files.setLastModifiedTime(intact, OLD_TIME);

    assertThat(dataset.verify().firstFaults())
        .containsExactly(
            modified + " does not match its images",
            deleted + " is missing",
            checksums + " does not match its images",
            extra + " is not part of the dataset");
    Files.delete(extra);
    writer.write(directory);
    assertThat(computeChecksums(directory)).isEqualTo(expected);
    assertThat(Files.getLastModifiedTime(intact)).isEqualTo(OLD_TIME);
  }

  @ParameterizedTest
  @MethodSource("listOutputs")
  void joinedShardsEqualASingleRunEvenIfARecordIsDamaged(Output output, String pathFormat)
      throws IOException {
    DatasetWriter writer = Dataset.writer(Population.of(RECIPE)).withOutput(output);
    writer.write(directory.resolve("single"));
    List<Path> shards = new ArrayList<>();
    for (int number = 1; number <= 2; number++) {
      shards.add(directory.resolve("shard" + number));
      writer.writeShard(new Shard(number, 2), shards.get(number - 1));
    }
    Files.writeString(shards.get(1).resolve(pathFormat.formatted("2_1")), "damaged");

    Dataset.join(directory.resolve("joined"), shards);

    assertThat(computeChecksums(directory.resolve("joined")))
        .isEqualTo(computeChecksums(directory.resolve("single")));
  }

  @ParameterizedTest
  @CsvSource({
    "absent, 500, 64, the scorer 'absent'",
    "none, 400, 64, requires 490 to 1010 ppi",
    "an2, 500, 2000, under 100 mm"
  })
  void unsupportedRecipeIsRejectedBeforeAnythingIsWritten(
      String scorerOrFormat, int ppi, int width, String expectedMessage) {
    Output output = scorerOrFormat.equals("an2") ? TRANSACTIONS : MOSIP.withScorer(scorerOrFormat);
    Population population = Population.of(RECIPE.withPpi(ppi).withSize(width, 64));

    assertThatIllegalArgumentException()
        .isThrownBy(() -> Dataset.writer(population).withOutput(output).write(directory))
        .withMessageContaining(expectedMessage);
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void optionsThatMosipRejectsAreRejected() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> MOSIP.withFormat(Format.WSQ))
        .withMessageContaining("not format wsq");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> MOSIP.withCompression(Codec.WSQ))
        .withMessageContaining("jp2, not wsq");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> MOSIP.withBitRate(0.5))
        .withMessageContaining("at least 0.55");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Output.STANDARD.withScorer("nfiq2"))
        .withMessageContaining("not format png");
  }

  @Test
  void leavingTheMosipLayoutResetsItsOptions() {
    Output mosip = Output.STANDARD.withNaming(FileNamingScheme.MOSIP).withBitRate(1);

    assertThat(mosip.scorer()).contains(Output.DEFAULT_SCORER);
    assertThat(mosip.withNaming(FileNamingScheme.SYNFP)).isEqualTo(Output.STANDARD);
  }

  private static Map<Integer, AmputationCode> listCodes(Subject subject) {
    Map<Integer, AmputationCode> codes = new TreeMap<>();
    for (FingerPosition position : RECIPE.fingers()) {
      if (subject.condition(position) != FingerCondition.PRESENT) {
        boolean isMissing = subject.condition(position) == FingerCondition.MISSING;
        codes.put(position.code(), isMissing ? AmputationCode.XX : AmputationCode.UP);
      }
    }
    return codes;
  }
}
