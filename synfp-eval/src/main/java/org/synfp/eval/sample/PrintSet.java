package org.synfp.eval.sample;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.synfp.api.GreyImage;
import org.synfp.core.CaptureProfile;
import org.synfp.core.Finger;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.support.SystematicSampler;
import org.synfp.encoding.support.Csv;
import org.synfp.eval.format.NumberFormats;

/** An immutable list of prints, indexed by finger. Their images are loaded on demand. */
public final class PrintSet {
  /** An upper estimate of the heap size of a print's name and results. */
  private static final int BYTES_PER_PRINT = 1000;

  /** Distinguishes the names of a separate probe set from equal names among the references. */
  public static final String PROBE_PREFIX = "probe/";

  private final String title;
  private final List<PrintHandle> prints;
  private final @Nullable GenerationProvenance provenance;
  private final int[] fingerIndices;
  private final List<List<Integer>> fingers;
  private final boolean hasFingerIds;

  /** The references and the probes, with which {@code prints} begins; null without a probe set. */
  private final @Nullable Partition partition;

  private record Partition(PrintSet references, PrintSet probes) {}

  public PrintSet(
      String title, List<PrintHandle> prints, @Nullable GenerationProvenance provenance) {
    this(title, prints, provenance, true, null);
  }

  private PrintSet(
      String title,
      List<PrintHandle> prints,
      @Nullable GenerationProvenance provenance,
      boolean hasFingerIds,
      @Nullable Partition partition) {
    this.partition = partition;
    this.hasFingerIds = hasFingerIds;
    this.title = title;
    this.prints = List.copyOf(prints);
    this.provenance = provenance;
    Map<String, List<Integer>> byFinger = new LinkedHashMap<>();
    for (int i = 0; i < prints.size(); i++) {
      byFinger.computeIfAbsent(prints.get(i).finger(), finger -> new ArrayList<>(1)).add(i);
    }
    fingers = List.copyOf(byFinger.values());
    fingerIndices = new int[prints.size()];
    for (int finger = 0; finger < fingers.size(); finger++) {
      for (int print : fingers.get(finger)) {
        fingerIndices[print] = finger;
      }
    }
  }

  public static PrintSet of(Population population) {
    Recipe recipe = population.recipe();
    validateCount(
        (long) recipe.subjects()
            * recipe.fingers().size()
            * (recipe.impressions() + recipe.slapImpressions()));
    List<PrintHandle> prints = new ArrayList<>();
    for (int subject = 1; subject <= recipe.subjects(); subject++) {
      for (Finger finger : population.subject(subject).fingers()) {
        for (int number = 1; number <= recipe.impressions(); number++) {
          prints.add(createGeneratedHandle(population, finger, number));
        }
      }
      for (int number = 1; number <= recipe.slapImpressions(); number++) {
        prints.addAll(GeneratedSlapFinger.listPrints(population, subject, number));
      }
    }
    return new PrintSet(
        "generated prints of seed " + recipe.seed(),
        PrintOrder.sortPrints(prints, recipe),
        GenerationProvenance.of(population));
  }

  public static PrintSet of(Map<String, GreyImage> images) {
    checkArgument(!images.isEmpty(), "images must not be empty");
    List<PrintHandle> prints = new ArrayList<>();
    images.forEach(
        (name, image) -> {
          String finger = name.substring(0, Math.max(0, name.lastIndexOf('_')));
          prints.add(
              new PrintHandle(name, finger, null, new PrintHandle.InMemorySource(() -> image)));
        });
    return ofAnyNames("images in memory", prints, null);
  }

  /**
   * Creates a set from arbitrarily named prints. If any finger ID is empty, or all are equal, as in
   * {@code IMG_0001}, the IDs are ignored and each print counts as a separate finger.
   */
  static PrintSet ofAnyNames(
      String title, List<PrintHandle> prints, @Nullable GenerationProvenance provenance) {
    Set<String> fingerIds = prints.stream().map(PrintHandle::finger).collect(Collectors.toSet());
    if (fingerIds.size() > 1 && !fingerIds.contains("")) {
      return new PrintSet(title, prints, provenance);
    }
    List<PrintHandle> distinctFingerPrints =
        prints.stream()
            .map(p -> new PrintHandle(p.name(), p.name(), p.pattern(), p.source()))
            .toList();
    return new PrintSet(title, distinctFingerPrints, provenance, false, null);
  }

  public PrintSet withClasses(Map<String, String> classes) {
    // Labels that differ only in case or in Unicode normalisation are equal.
    Map<String, String> spellings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    List<PrintHandle> labelled = new ArrayList<>();
    for (PrintHandle print : prints) {
      String directoryLabel = classes.getOrDefault(print.finger().replaceFirst("/$", ""), "");
      String label = classes.getOrDefault(print.finger(), directoryLabel).strip();
      checkArgument(!label.isEmpty(), "no class is given for finger '%s'", print.finger());
      String canonicalLabel =
          spellings.computeIfAbsent(
              Normalizer.normalize(label, Normalizer.Form.NFKC), key -> label);
      labelled.add(new PrintHandle(print.name(), print.finger(), canonicalLabel, print.source()));
    }
    return new PrintSet(title, labelled, provenance, hasFingerIds, null);
  }

  /** As {@link #withClasses(Map)}, from a CSV file with the columns {@code finger,class}. */
  public PrintSet withClasses(Path csv) throws IOException {
    Map<String, String> classes = new HashMap<>();
    try (Csv.Reader reader = Csv.openReader(csv, List.of("finger", "class"))) {
      for (Optional<Csv.Row> next = reader.readRow(); next.isPresent(); next = reader.readRow()) {
        Csv.Row row = next.get();
        String previous = classes.put(row.getText("finger"), row.getText("class"));
        if (previous != null && !previous.equals(row.getText("class"))) {
          throw row.createException("finger '" + row.getText("finger") + "' has two classes");
        }
      }
    }
    try {
      return withClasses(classes);
    } catch (IllegalArgumentException e) {
      throw new IOException(csv + ": " + e.getMessage(), e);
    }
  }

  /** Returns these prints, each with the finger that {@code getFingerName} returns for it. */
  public PrintSet withFingerNames(Function<PrintHandle, String> getFingerName) {
    List<PrintHandle> renamed =
        prints.stream()
            .map(p -> new PrintHandle(p.name(), getFingerName.apply(p), p.pattern(), p.source()))
            .toList();
    return new PrintSet(title, renamed, provenance, hasFingerIds, null);
  }

  public PrintSet generateDistractors(int count) {
    return of(getProvenanceOrDefault().createDistractorPopulation(count));
  }

  public PrintSet generateDistractors(int count, Path model) {
    return of(getProvenanceOrDefault().withModel(model).createDistractorPopulation(count));
  }

  private GenerationProvenance getProvenanceOrDefault() {
    return provenance != null
        ? provenance
        : new GenerationProvenance(Recipe.preset(CaptureProfile.DEFAULT_PRESET), Optional.empty());
  }

  /** The number of prints. */
  public int size() {
    return prints.size();
  }

  @Override
  public String toString() {
    return title;
  }

  public static void validateCount(long count) {
    checkArgument(
        count
            <= Math.min(Integer.MAX_VALUE / 2, Runtime.getRuntime().maxMemory() / BYTES_PER_PRINT),
        "%s prints are too many for this heap; use fewer, or increase -Xmx",
        NumberFormats.formatCount(count));
  }

  public static PrintHandle createGeneratedHandle(
      Population population, Finger finger, int impressionNumber) {
    String name = finger.impression(impressionNumber).name();
    return new PrintHandle(
        name,
        name.substring(0, name.lastIndexOf('_')),
        PrintHandle.getClassLabel(finger.pattern(), finger.position()),
        new PrintHandle.GeneratedSource(
            population, finger.subject(), finger.position(), impressionNumber));
  }

  /** Returns these prints followed by {@code others}. */
  public PrintSet concat(Collection<PrintHandle> others) {
    List<PrintHandle> combined = new ArrayList<>(prints);
    combined.addAll(others);
    return new PrintSet(title, combined, provenance, true, partition);
  }

  /**
   * Returns a systematic sample of fingers with all their impressions, of at most about {@code
   * maxCount} prints.
   */
  public PrintSet sample(int maxCount) {
    if (size() <= maxCount) {
      return this;
    }
    int count = (int) Math.max(1, (long) fingers.size() * maxCount / size());
    List<PrintHandle> sampled =
        SystematicSampler.sample(fingers, count).stream()
            .flatMap(List::stream)
            .map(this::get)
            .toList();
    return new PrintSet(title, sampled, provenance, hasFingerIds, null);
  }

  /** Returns whether it is known which prints are mated. */
  public boolean hasFingerIds() {
    return hasFingerIds;
  }

  public PrintHandle get(int index) {
    return prints.get(index);
  }

  public List<PrintHandle> getAll() {
    return prints;
  }

  Optional<Recipe> findRecipe() {
    return Optional.ofNullable(provenance).map(GenerationProvenance::recipe);
  }

  /** Whether some prints are generated latent marks. */
  public boolean hasLatents() {
    return listInputSets().stream()
        .anyMatch(set -> set.findRecipe().flatMap(Recipe::latents).isPresent());
  }

  /** As {@link #hasLatents}, but not for marks that weighted profiles mix among other prints. */
  public boolean hasMarksAsProbes() {
    return hasLatents() && findRecipe().filter(Recipe::hasWeights).isEmpty();
  }

  /** Whether all prints are generated touches of a sensor that is smaller than the finger's pad. */
  public boolean isSmallArea() {
    return findRecipe().stream()
        .flatMap(recipe -> recipe.profiles().stream())
        .map(
            profile ->
                profile.perturbations().stream().anyMatch(step -> step.name().equals("small-area")))
        .reduce(Boolean::logicalAnd)
        .orElse(false);
  }

  public int getFingerIndex(int printIndex) {
    return fingerIndices[printIndex];
  }

  /** Returns the print indices of each finger, beginning with its first impression. */
  public List<List<Integer>> getPrintIndicesByFinger() {
    return fingers;
  }

  /** Returns the index of each finger's first impression. */
  public List<Integer> listFirstImpressions() {
    return fingers.stream().map(finger -> finger.get(0)).toList();
  }

  /**
   * Returns these prints as references, followed by {@code probes}, which take the class of their
   * reference finger.
   */
  public PrintSet withProbes(PrintSet probes) {
    Map<String, PrintHandle> referenceByFinger = new HashMap<>();
    prints.forEach(print -> referenceByFinger.putIfAbsent(print.finger(), print));
    List<PrintHandle> combined = new ArrayList<>(prints);
    for (PrintHandle probe : probes.prints) {
      combined.add(
          new PrintHandle(
              PROBE_PREFIX + probe.name(),
              probe.finger(),
              referenceByFinger.getOrDefault(probe.finger(), probe).pattern(),
              probe.source()));
    }
    return new PrintSet(
        title + " (references) and " + probes + " (probes)",
        combined,
        provenance,
        true,
        new Partition(this, probes));
  }

  public boolean hasProbeSet() {
    return partition != null;
  }

  /** Whether the print at {@code index} belongs to a separate probe set. */
  public boolean isProbe(int index) {
    return partition != null
        && index >= partition.references.size()
        && index < partition.references.size() + partition.probes.size();
  }

  /** Returns the reference set and the probe set, or else only this set. */
  public List<PrintSet> listInputSets() {
    return partition == null ? List.of(this) : List.of(partition.references, partition.probes);
  }

  /** Returns the capture profile of the print at {@code index}, or else the title of its set. */
  public String getProfile(int index) {
    return prints
        .get(index)
        .source()
        .findCapture()
        .map(capture -> capture.profile().name())
        .orElseGet(() -> listInputSets().get(isProbe(index) ? 1 : 0).title);
  }

  /**
   * Whether two prints are renderings of one generated touch, as in two datasets that differ only
   * in resolution. They would match far better than two impressions do.
   */
  public boolean isSameTouch(int first, int second) {
    if (fingerIndices[first] != fingerIndices[second]
        || !findSubject(first).equals(findSubject(second))) {
      return false;
    }
    Optional<GeneratedCapture> other = prints.get(second).source().findCapture();
    return other.isPresent()
        && prints.get(first).source().findCapture().filter(other.get()::isSameTouchAs).isPresent();
  }

  private Optional<Integer> findSubject(int index) {
    return prints.get(index).source().findFinger().map(GeneratedFinger::subject);
  }

  /** Returns a print of {@code other} whose file is also a file of this set. */
  Optional<PrintHandle> findSharedFile(PrintSet other) {
    Set<Path> files =
        prints.stream().flatMap(print -> print.findRealPath().stream()).collect(Collectors.toSet());
    return other.prints.stream()
        .filter(print -> print.findRealPath().filter(files::contains).isPresent())
        .findFirst();
  }
}
