package org.synfp.eval.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.synfp.api.GreyImage;
import org.synfp.encoding.Images;

/** A self-contained HTML file without scripts or links, in which all supplied text is escaped. */
public final class HtmlPage {
  private final String title;
  private final String introduction;
  private final List<Section> sections = new ArrayList<>();

  private interface Block {
    Map<String, Object> toTemplateModel() throws IOException;
  }

  private record Section(String title, List<Block> blocks) {}

  /** Creates a page with {@code title} and a short {@code introduction} below it. */
  public HtmlPage(String title, String introduction) {
    this.title = title;
    this.introduction = introduction;
  }

  /** Starts a section, to which subsequent blocks are added. An empty section is omitted. */
  public HtmlPage addSection(String heading) {
    sections.add(new Section(heading, new ArrayList<>()));
    return this;
  }

  /** Adds tables. */
  public HtmlPage addTables(List<TextTable> tables) {
    return toTemplateModels(tables).isEmpty()
        ? this
        : addBlock(() -> Map.of("tables", toTemplateModels(tables)));
  }

  /** Adds tables that are shown when their label is clicked. */
  public HtmlPage addCollapsibleTables(String label, List<TextTable> tables) {
    return addBlock(() -> Map.of("fold", label, "tables", toTemplateModels(tables)));
  }

  /** Adds a chart. */
  public HtmlPage addChart(ReportChart chart) {
    return chart.isEmpty()
        ? this
        : addBlock(
            () ->
                ReportChart.canRender()
                    ? Map.of("chart", encodeBase64(chart.renderPng()), "caption", chart.getTitle())
                    : Map.of(
                        "remark", chart.getTitle() + ": " + ReportChart.FONT_UNAVAILABLE_MESSAGE));
  }

  /** Adds {@code images} side by side, or only {@code caption} if there are none. */
  public HtmlPage addImages(String caption, List<GreyImage> images) {
    return addPngs(caption, images.stream().map(Images::png).toList());
  }

  /** As {@link #addImages}, for encoded images. */
  public HtmlPage addPngs(String caption, List<byte[]> images) {
    List<String> pngs = images.stream().map(HtmlPage::encodeBase64).toList();
    return addBlock(() -> Map.of("pair", true, "prints", pngs, "caption", caption));
  }

  /** Adds a paragraph. */
  public HtmlPage addNote(String text) {
    return addBlock(() -> Map.of("remark", text));
  }

  /** Renders the charts and returns the page's HTML. */
  public String renderHtml() throws IOException {
    List<Map<String, Object>> sectionModels = new ArrayList<>();
    for (Section section : sections) {
      List<Map<String, Object>> blocks = new ArrayList<>();
      for (Block block : section.blocks()) {
        blocks.add(block.toTemplateModel());
      }
      if (!blocks.isEmpty()) {
        sectionModels.add(Map.of("heading", section.title(), "blocks", blocks));
      }
    }
    try (InputStream template = HtmlPage.class.getResourceAsStream("page.mustache")) {
      return Mustache.compiler()
          .emptyStringIsFalse(true)
          .compile(new String(Objects.requireNonNull(template).readAllBytes(), UTF_8))
          .execute(Map.of("name", title, "lead", introduction, "sections", sectionModels));
    }
  }

  private HtmlPage addBlock(Block block) {
    sections.get(sections.size() - 1).blocks().add(block);
    return this;
  }

  private static List<Map<String, Object>> toTemplateModels(List<TextTable> tables) {
    return tables.stream()
        .filter(table -> !table.isEmpty())
        .map(TextTable::toTemplateModel)
        .toList();
  }

  private static String encodeBase64(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes);
  }
}
