package org.synfp.core.dataset.tar;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;
import org.synfp.core.CaptureProfile;
import org.synfp.core.FingerPosition;
import org.synfp.core.Recipe;
import org.synfp.core.SlapPosition;
import org.synfp.core.dataset.index.CaptureRequest;
import org.synfp.core.dataset.index.EncodedFiles;
import org.synfp.core.dataset.index.FingerLabel;
import org.synfp.core.dataset.index.SegmentRow;
import org.synfp.core.dataset.index.Slot;
import org.synfp.core.dataset.index.SlotGrid;
import org.synfp.encoding.support.EnumLabels;
import org.synfp.encoding.support.Json;

/** Renders an impression or a slap as the tar members of one WebDataset sample. Thread-safe. */
public final class SampleEncoder {
  /** One file in a tar archive. */
  @SuppressWarnings("ArrayRecordComponent") // The content is neither shared nor compared.
  record Member(String name, byte[] content) {}

  private final SlotGrid grid;
  private final String imageExtension;
  private final Function<CaptureRequest, EncodedFiles> fileEncoder;

  /** The codes of all fingers and slaps that the recipe captures, in ascending order. */
  private final ImmutableList<Integer> positionCodes;

  public SampleEncoder(
      SlotGrid grid, String imageExtension, Function<CaptureRequest, EncodedFiles> fileEncoder) {
    this.grid = grid;
    this.imageExtension = imageExtension;
    this.fileEncoder = fileEncoder;
    Recipe recipe = grid.getRecipe();
    TreeSet<Integer> codes = new TreeSet<>();
    recipe.fingers().forEach(finger -> codes.add(finger.code()));
    for (SlapPosition slap : recipe.slapPositions()) {
      codes.add(slap.code());
      slap.fingers().stream().map(FingerPosition::code).forEach(codes::add);
    }
    positionCodes = ImmutableList.copyOf(codes);
  }

  SlotGrid getGrid() {
    return grid;
  }

  /** Returns the members of a sample: the image first, and the JSON attributes last. */
  List<Member> encodeSample(CaptureRequest request) {
    EncodedFiles files = fileEncoder.apply(request);
    Slot slot = request.slot();
    int person = request.subject().duplicateOf().orElse(slot.subject());
    String prefix = slot.name() + ".";
    List<Member> members = new ArrayList<>();
    members.add(new Member(prefix + imageExtension, files.image()));
    files.truthFiles().forEach((name, content) -> members.add(new Member(prefix + name, content)));
    String classIndex = Long.toString(getClassIndex(person, slot.position()));
    members.add(new Member(prefix + "cls", classIndex.getBytes(UTF_8)));
    String attributes = Json.format(getAttributes(slot, person, files));
    members.add(new Member(prefix + "json", attributes.getBytes(UTF_8)));
    return members;
  }

  private long getClassIndex(int person, int positionCode) {
    return (person - 1L) * positionCodes.size() + positionCodes.indexOf(positionCode);
  }

  private Map<String, Object> getAttributes(Slot slot, int person, EncodedFiles files) {
    CaptureProfile profile = grid.getProfile(slot);
    Map<String, Object> attributes = new LinkedHashMap<>();
    attributes.put("subject", slot.subject());
    attributes.put("person", person);
    attributes.put("position", slot.position());
    attributes.put("impression", slot.impression());
    attributes.put("class_index", getClassIndex(person, slot.position()));
    attributes.put("profile", profile.name());
    attributes.put("capture", profile.captureName());
    attributes.put("width", profile.imageWidth());
    attributes.put("height", profile.imageHeight());
    attributes.put("ppi", profile.ppi());
    attributes.put("elapsed_years", profile.elapsedYears());
    files.label().finger().ifPresent(finger -> attributes.putAll(finger.getAttributes()));
    files
        .label()
        .finger()
        .flatMap(FingerLabel::mark)
        .ifPresent(
            mark -> {
              attributes.put("grade", EnumLabels.of(mark.grade()));
              attributes.put("development", EnumLabels.of(mark.development()));
              attributes.put("surface", EnumLabels.of(mark.surface()));
              attributes.put("overlaid", mark.overlaid());
            });
    files
        .label()
        .traits()
        .ifPresent(
            traits -> {
              attributes.put("sex", traits.sex().label());
              attributes.put("age", traits.age());
              attributes.put("manual_work", traits.manualWork());
              attributes.put("twin_of", traits.twinOf().orElse(0));
            });
    if (slot.isSlap()) {
      attributes.put(
          "segments",
          files.segments().stream().map(segment -> getAttributes(segment, person)).toList());
    }
    return attributes;
  }

  private Map<String, Object> getAttributes(SegmentRow segment, int person) {
    Map<String, Object> attributes = new LinkedHashMap<>();
    attributes.put("position", segment.position().code());
    attributes.put("class_index", getClassIndex(person, segment.position().code()));
    attributes.put("pattern", segment.pattern().label());
    attributes.put(
        "corners",
        segment.corners().stream()
            .map(corner -> List.of(Math.round(corner.x()), Math.round(corner.y())))
            .toList());
    return attributes;
  }
}
