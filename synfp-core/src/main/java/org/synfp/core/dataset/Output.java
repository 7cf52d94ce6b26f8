package org.synfp.core.dataset;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Stream;
import org.synfp.core.Subject;
import org.synfp.core.Traits;
import org.synfp.core.dataset.record.MosipProfile;
import org.synfp.encoding.Format;
import org.synfp.encoding.record.Compression;
import org.synfp.encoding.support.EnumLabels;

/**
 * The files that a dataset stores for each impression. Start from {@link #STANDARD}.
 *
 * @param format the image format; {@link Format#AN2} gives PNG images and transactions that contain
 *     them, and a template format gives the ground truth minutiae instead of images, which are not
 *     rendered
 * @param compression the bit rate of WSQ or JPEG 2000, and the codec inside containers
 * @param truth additional formats of the ground truth minutiae, in descending order of precision
 * @param naming the file naming scheme
 * @param extras the ground truth maps to write in addition to the minutiae
 * @param scorer the name of the {@link org.synfp.api.QualityScorer} plug-in that computes the
 *     finger qualities in transactions and MOSIP profiles; if empty, they have none
 * @param tarOptions the split and the size of the tar files of {@link FileNamingScheme#WEBDATASET}
 */
public record Output(
    Format format,
    Compression compression,
    List<Format> truth,
    FileNamingScheme naming,
    Set<GroundTruthMap> extras,
    Optional<String> scorer,
    TarOptions tarOptions) {
  /** The name of the embedded estimate of NFIQ 2, a scorer in synfp-eval. */
  public static final String DEFAULT_SCORER = "nfiq2-estimate";

  static final String NO_SCORER = "none";

  private static final ImmutableSet<Format> WEBDATASET_FORMATS =
      Sets.immutableEnumSet(
          Format.PNG, Format.TIFF, Format.BMP, Format.JPEG, Format.PGM, Format.JP2, Format.J2K);

  /** PNG images in synfp's layout, each with an ISO 19794-2:2005 template and an {@code .xyt}. */
  public static final Output STANDARD =
      new Output(
          Format.PNG,
          Compression.DEFAULT,
          List.of(Format.ISO_2005, Format.XYT),
          FileNamingScheme.SYNFP,
          Set.of(),
          Optional.empty(),
          TarOptions.DEFAULT);

  /**
   * A subset of a population's subjects. {@link #TRAIN} and {@link #TEST} partition {@link #ALL}. A
   * person's re-enrolment and identical twin are always in that person's subset.
   */
  public enum Split {
    /** Every subject. */
    ALL,
    /** The subjects that are not in {@link #TEST}. */
    TRAIN,
    /** A fraction of the subjects, spread evenly over the subject numbers. */
    TEST;

    /** 2^64 divided by the golden ratio, whose multiples modulo 2^64 have a low discrepancy. */
    private static final long GOLDEN_RATIO_INCREMENT = 0x9e3779b97f4a7c15L;

    /**
     * Returns the split named {@code label}, ignoring case.
     *
     * @throws IllegalArgumentException listing the valid labels, if {@code label} is unknown
     */
    public static Split of(String label) {
      return EnumLabels.parseLabel("split", Split.class, label);
    }

    /**
     * Whether {@code subject} is in this subset if {@link #TEST} has {@code testFraction} of all
     * subjects. The result depends on neither the subject count nor the capture profiles, and a
     * larger {@code testFraction} only adds subjects to {@link #TEST}.
     */
    public boolean contains(Subject subject, double testFraction) {
      if (this == ALL) {
        return true;
      }
      int person = subject.duplicateOf().orElse(subject.number());
      int family =
          subject.traits().map(Traits::twinOf).map(twin -> twin.orElse(person)).orElse(person);
      double quantile = ((family * GOLDEN_RATIO_INCREMENT) >>> 11) * 0x1p-53;
      return (quantile < testFraction) == (this == TEST);
    }

    String getLabel() {
      return EnumLabels.of(this);
    }
  }

  /**
   * How {@link FileNamingScheme#WEBDATASET} distributes samples over tar files.
   *
   * @param testFraction the fraction of subjects in {@link Split#TEST}, or 0 for no split
   * @param samplesPerTar the maximum number of samples in a tar file, which always has whole
   *     subjects and so exceeds this if one subject does
   */
  public record TarOptions(double testFraction, int samplesPerTar) {
    /** No split, and at most 1000 samples in a tar file. */
    public static final TarOptions DEFAULT = new TarOptions(0, 1000);

    /** Throws an {@link IllegalArgumentException} if a value is out of range. */
    public TarOptions {
      checkArgument(
          testFraction >= 0 && testFraction < 1,
          "the test fraction must be at least 0 and less than 1, not %s",
          testFraction);
      checkArgument(
          samplesPerTar >= 1, "the samples per tar file must be at least 1, not %s", samplesPerTar);
    }

    /** Returns the splits that have tar files. */
    List<Split> listSplits() {
      return testFraction == 0 ? List.of(Split.ALL) : List.of(Split.TRAIN, Split.TEST);
    }
  }

  /** Throws an {@link IllegalArgumentException} for a combination that cannot be written. */
  public Output {
    if (naming == FileNamingScheme.MOSIP) {
      checkArgument(
          format == Format.PNG,
          "layout mosip writes png images beside its own records, not format %s",
          format);
      MosipProfile.validateCompression(compression);
    } else {
      format.checkCompression(compression);
    }
    checkArgument(
        scorer.isEmpty() || hasRecords(format, naming),
        "a scorer is for format an2 and layout mosip, not format %s",
        format);
    if (naming == FileNamingScheme.WEBDATASET) {
      checkArgument(
          WEBDATASET_FORMATS.contains(format),
          "layout webdataset requires an image format that its decoders read, one of %s, not %s",
          WEBDATASET_FORMATS,
          format);
    } else {
      checkArgument(
          tarOptions.equals(TarOptions.DEFAULT),
          "a test fraction and a number of samples per tar file are for layout webdataset, not %s",
          naming.getLabel());
    }
    truth = truth.stream().filter(f -> f != format || f.holdsImages()).sorted().distinct().toList();
    for (Format templateFormat : truth) {
      checkArgument(!templateFormat.holdsImages(), "%s is not a template format", templateFormat);
    }
    Format.checkWritable(getTemplateFormats(format, truth));
    extras = Sets.immutableEnumSet(extras);
  }

  /** Creates an output whose containers hold WSQ if {@code bitRate} is present. */
  public Output(
      Format format,
      OptionalDouble bitRate,
      List<Format> truth,
      FileNamingScheme naming,
      Set<GroundTruthMap> extras) {
    this(
        format,
        new Compression(Optional.empty(), bitRate),
        truth,
        naming,
        extras,
        Optional.empty(),
        TarOptions.DEFAULT);
  }

  /** The bits per pixel of WSQ or JPEG 2000, if set. */
  public OptionalDouble bitRate() {
    return compression.bitRate();
  }

  /**
   * Sets the image format. Changing the format resets the compression and the scorer. A template
   * format gives a dataset without images, and without other templates unless they are set
   * afterwards.
   */
  public Output withFormat(Format newFormat) {
    if (newFormat == format) {
      return this;
    }
    List<Format> templateFormats = newFormat.holdsImages() ? getTemplateFormats() : List.of();
    return new Output(
        newFormat,
        Compression.DEFAULT,
        templateFormats,
        naming,
        extras,
        Optional.empty(),
        tarOptions);
  }

  /**
   * Sets the bits per pixel of WSQ or JPEG 2000. Containers hold WSQ unless a codec is set. With
   * {@link FileNamingScheme#MOSIP}, this adds lossy files for authentication.
   */
  public Output withBitRate(double bitsPerPixel) {
    return new Output(
        format, compression.withBitRate(bitsPerPixel), truth, naming, extras, scorer, tarOptions);
  }

  /** Sets the codec of the images inside {@link Format#FIR} or {@link Format#AN2} files. */
  public Output withCompression(Compression.Codec codec) {
    return new Output(
        format, compression.withCodec(codec), truth, naming, extras, scorer, tarOptions);
  }

  /** Sets the formats of the ground truth minutiae; {@code formats} may be empty. */
  public Output withTruth(Collection<Format> formats) {
    return new Output(
        format, compression, List.copyOf(formats), naming, extras, scorer, tarOptions);
  }

  /**
   * Sets the file naming scheme. Selecting FVC changes PNG to TIFF; set any other format
   * afterwards. Selecting MOSIP changes the format to PNG and the scorer to {@link
   * #DEFAULT_SCORER}.
   */
  public Output withNaming(FileNamingScheme newNaming) {
    if (newNaming == naming) {
      return this;
    }
    if (newNaming == FileNamingScheme.MOSIP) {
      return new Output(
          Format.PNG,
          Compression.DEFAULT,
          getTemplateFormats(),
          newNaming,
          extras,
          Optional.of(DEFAULT_SCORER),
          TarOptions.DEFAULT);
    }
    Format newFormat =
        newNaming == FileNamingScheme.FVC && format == Format.PNG ? Format.TIFF : format;
    return hasMosipProfiles()
        ? new Output(
            newFormat,
            Compression.DEFAULT,
            truth,
            newNaming,
            extras,
            Optional.empty(),
            TarOptions.DEFAULT)
        : new Output(newFormat, compression, truth, newNaming, extras, scorer, TarOptions.DEFAULT);
  }

  /**
   * Sets the plug-in name of the quality scorer of transactions or MOSIP profiles, or {@code none}.
   * Writing the dataset fails if no plug-in has that name.
   */
  public Output withScorer(String name) {
    Optional<String> newScorer = name.equals(NO_SCORER) ? Optional.empty() : Optional.of(name);
    return new Output(format, compression, truth, naming, extras, newScorer, tarOptions);
  }

  /** Adds a ground truth map. */
  public Output with(GroundTruthMap extra) {
    return withLabels(Set.of(extra));
  }

  /** Adds ground truth maps, such as those of {@link GroundTruthMap#parseLabels}. */
  public Output withLabels(Set<GroundTruthMap> labels) {
    return new Output(
        format, compression, truth, naming, Sets.union(extras, labels), scorer, tarOptions);
  }

  /**
   * Puts {@code testFraction} of the subjects into {@link Split#TEST} and the others into {@link
   * Split#TRAIN}. Select {@link FileNamingScheme#WEBDATASET} first.
   */
  public Output withTestFraction(double testFraction) {
    return withTarOptions(new TarOptions(testFraction, tarOptions.samplesPerTar()));
  }

  /** Sets {@link TarOptions#samplesPerTar}. Select {@link FileNamingScheme#WEBDATASET} first. */
  public Output withSamplesPerTar(int sampleCount) {
    return withTarOptions(new TarOptions(tarOptions.testFraction(), sampleCount));
  }

  private Output withTarOptions(TarOptions newOptions) {
    return new Output(format, compression, truth, naming, extras, scorer, newOptions);
  }

  /** Whether the dataset has images, and not only templates. */
  public boolean hasImages() {
    return format.holdsImages();
  }

  /** Returns all formats of the ground truth minutiae, in descending order of precision. */
  List<Format> getTemplateFormats() {
    return getTemplateFormats(format, truth);
  }

  private static List<Format> getTemplateFormats(Format primaryFormat, List<Format> truth) {
    return primaryFormat.holdsImages()
        ? truth
        : Stream.concat(Stream.of(primaryFormat), truth.stream()).sorted().toList();
  }

  /**
   * Returns the format of each impression's primary file: its image, or the template that replaces
   * it.
   */
  Format getImageFormat() {
    return hasTransactions() ? Format.PNG : format;
  }

  Compression getImageCompression() {
    return hasRecords() ? Compression.DEFAULT : compression;
  }

  boolean hasTransactions() {
    return format == Format.AN2;
  }

  boolean hasTarFiles() {
    return naming == FileNamingScheme.WEBDATASET;
  }

  boolean hasMosipProfiles() {
    return naming == FileNamingScheme.MOSIP;
  }

  /** Whether each enrolment has records that are derived from its images. */
  boolean hasRecords() {
    return hasRecords(format, naming);
  }

  private static boolean hasRecords(Format format, FileNamingScheme naming) {
    return format == Format.AN2 || naming == FileNamingScheme.MOSIP;
  }
}
