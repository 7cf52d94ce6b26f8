package org.synfp.eval.format;

import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import java.awt.AWTError;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.XYSeries.XYSeriesRenderStyle;
import org.knowm.xchart.style.Styler.LegendPosition;
import org.knowm.xchart.style.XYStyler;
import org.knowm.xchart.style.markers.SeriesMarkers;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A chart in the common style of the reports. A chart without series is omitted from a {@link
 * HtmlPage}.
 */
public final class ReportChart {
  static final String FONT_UNAVAILABLE_MESSAGE =
      "Charts are omitted, since Java cannot draw text here. Install fontconfig and a font, and"
          + " run with -Djava.awt.headless=true.";

  private static final Logger LOG = LoggerFactory.getLogger(ReportChart.class);
  private static final Supplier<Boolean> CAN_RENDER_TEXT =
      Suppliers.memoize(ReportChart::probeTextRendering);
  private static final int WIDTH = 520;
  private static final int HEIGHT = 320;

  /** Pixels per point, for sharp rendering on a high-density display. */
  private static final int SCALE = 2;

  /** Okabe and Ito's colour-blind-safe palette, and two more colours. */
  private static final int[] COLOURS = {
    0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000, 0x999999, 0x882255,
    0x999933
  };

  private static final BasicStroke DASHED_STROKE =
      new BasicStroke(0.7f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, new float[] {3, 3}, 0);

  private static final BasicStroke REFERENCE_STROKE =
      new BasicStroke(1.6f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, new float[] {5, 3}, 0);

  private final XYChart chart = new XYChart(WIDTH, HEIGHT);
  private final String title;
  private int nextColourIndex;

  /** The fraction at which an empty histogram bin is drawn: the lower end of the y axis. */
  private double minFraction;

  private boolean alwaysShowsLegend;

  /** Creates an empty chart. */
  public ReportChart(String title, String xAxisTitle, String yAxisTitle) {
    this.title = title;
    chart.setXAxisTitle(xAxisTitle);
    chart.setYAxisTitle(yAxisTitle);
    Font font = new Font(Font.SANS_SERIF, Font.PLAIN, 11);
    XYStyler style = chart.getStyler();
    style.setLocale(Locale.ROOT);
    style.setChartBackgroundColor(Color.WHITE);
    style.setPlotBorderColor(Color.LIGHT_GRAY);
    style.setPlotGridLinesColor(new Color(0xe8e8e8));
    style.setPlotGridLinesStroke(new BasicStroke(1));
    style.setAxisTitleFont(font);
    style.setAxisTickLabelsFont(font);
    style.setAxisTicksLineVisible(false);
    style.setLegendFont(font);
    style.setLegendBorderColor(Color.WHITE);
    style.setLegendPadding(4);
    style.setLegendPosition(LegendPosition.OutsideE);
    style.setErrorBarsColorSeriesColor(true);
    style.setMarkerSize(6);
  }

  /** Shows the y axis as percentages from 0. */
  public ReportChart usePercentageYAxis() {
    chart
        .getStyler()
        .setYAxisMin(0.0)
        .setYAxisTickLabelsFormattingFunction(ReportChart::formatPercent);
    return this;
  }

  /**
   * Shows the y axis as percentages on a logarithmic scale, on which one of {@code totalCount}
   * values is visible. Call it before {@link #addHistogram}.
   */
  public ReportChart useLogarithmicYAxis(long totalCount) {
    minFraction = Math.pow(10, Math.floor(Math.log10(0.5 / totalCount)));
    chart
        .getStyler()
        .setYAxisLogarithmic(true)
        .setYAxisMin(minFraction)
        .setYAxisMax(1.0)
        .setYAxisTickLabelsFormattingFunction(ReportChart::formatPercent);
    return this;
  }

  /** Shows both axes as percentages, on logarithmic scales. */
  public ReportChart useLogarithmicAxes() {
    chart
        .getStyler()
        .setXAxisLogarithmic(true)
        .setYAxisLogarithmic(true)
        .setXAxisMax(1.0)
        .setYAxisMax(1.0)
        .setXAxisTickLabelsFormattingFunction(ReportChart::formatPercent)
        .setYAxisTickLabelsFormattingFunction(ReportChart::formatPercent);
    return this;
  }

  /** Labels only the integers of the x axis. */
  public ReportChart useIntegerXAxis() {
    chart
        .getStyler()
        .setXAxisTickLabelsFormattingFunction(
            x -> x == Math.rint(x) ? NumberFormats.formatCount(Math.round(x)) : " ");
    return this;
  }

  /** Shows the x axis as counts, on a logarithmic scale. */
  public ReportChart useLogarithmicCountXAxis() {
    chart
        .getStyler()
        .setXAxisLogarithmic(true)
        .setXAxisTickLabelsFormattingFunction(x -> NumberFormats.formatCount(Math.round(x)));
    return this;
  }

  /** Shows the legend even if there is only one series. */
  public ReportChart showLegend() {
    alwaysShowsLegend = true;
    return this;
  }

  /** Adds a line with markers, and dashed lines of its colour at the bounds of its intervals. */
  public ReportChart addLineWithInterval(
      String label, double[] x, double[] y, double[] low, double[] high) {
    Color colour = addMarkedSeries(label, x, y).getLineColor();
    Map.of(" (low)", low, " (high)", high)
        .forEach(
            (suffix, bound) -> {
              XYSeries series = chart.addSeries(label + suffix, x, bound);
              series.setMarker(SeriesMarkers.NONE);
              series.setLineColor(colour).setLineStyle(DASHED_STROKE).setShowInLegend(false);
            });
    return this;
  }

  /** Adds a line, unless it has no points. */
  public ReportChart addLine(String label, double[] x, double[] y) {
    if (x.length > 0) {
      addSeries(label, x, y);
    }
    return this;
  }

  /** Adds a dashed black line, unless it has no points, and shows the legend. */
  public ReportChart addReferenceLine(String label, double[] x, double[] y) {
    if (x.length > 0) {
      // XChart restarts the dash pattern at each point, so the points inside a level segment are
      // omitted.
      int[] corners =
          IntStream.range(0, x.length)
              .filter(i -> i == 0 || i == x.length - 1 || y[i - 1] != y[i] || y[i] != y[i + 1])
              .toArray();
      addSeries(
              label,
              Arrays.stream(corners).mapToDouble(i -> x[i]).toArray(),
              Arrays.stream(corners).mapToDouble(i -> y[i]).toArray())
          .setLineColor(Color.BLACK)
          .setLineStyle(REFERENCE_STROKE);
    }
    return showLegend();
  }

  /** Adds a line with a marker at each point. */
  public ReportChart addLineWithMarkers(String label, double[] x, double[] y) {
    if (Arrays.stream(y).anyMatch(Double::isFinite)) {
      addMarkedSeries(label, x, y);
    }
    return this;
  }

  /** Adds thin grey lines at the bounds {@code low} and {@code high} of confidence intervals. */
  public ReportChart addConfidenceInterval(double[] x, double[] low, double[] high) {
    addSeries("95% interval", x, low).setLineColor(Color.GRAY).setLineWidth(0.7f);
    addSeries("upper end", x, high)
        .setLineColor(Color.GRAY)
        .setLineWidth(0.7f)
        .setShowInLegend(false);
    return this;
  }

  /**
   * Adds the fraction of {@code values} in each bin; values outside the range count in the nearest
   * bin. An empty series still consumes its colour, so that adjacent charts have consistent
   * colours.
   *
   * @param maxBinCount there may be fewer bins, since bin widths and edges are rounded
   */
  public ReportChart addHistogram(
      String label, DoubleStream values, double min, double max, int maxBinCount) {
    double binWidth = roundBinWidth(max > min ? (max - min) / maxBinCount : 1);
    double start = binWidth * Math.floor(min / binWidth);
    int binCount =
        (int) Math.max(1, Math.min(maxBinCount + 1, Math.ceil((max - start) / binWidth)));
    long[] counts = new long[binCount];
    values.forEach(
        value -> counts[(int) Math.max(0, Math.min(binCount - 1, (value - start) / binWidth))]++);
    double total = (double) Arrays.stream(counts).sum();
    if (total == 0 || !Double.isFinite(start + binWidth)) {
      nextColourIndex++;
      return this;
    }
    // The outline starts and ends on the x axis, since XChart fills a plain area up to 1 on a
    // logarithmic scale.
    double[] x = new double[2 * binCount + 2];
    double[] y = new double[x.length];
    Arrays.setAll(x, i -> start + binWidth * Math.floorDiv(i, 2));
    Arrays.setAll(
        y,
        i -> Math.max(minFraction, i == 0 || i == y.length - 1 ? 0 : counts[(i - 1) / 2] / total));
    XYSeries series =
        addSeries(label, x, y).setXYSeriesRenderStyle(XYSeriesRenderStyle.PolygonArea);
    series.setLineWidth(1);
    series.setFillColor(new Color(series.getLineColor().getRGB() & 0x60ffffff, true));
    return this;
  }

  /** Returns the smallest of 1, 2 and 5 times a power of ten that is at least {@code minWidth}. */
  private static double roundBinWidth(double minWidth) {
    double power = Math.pow(10, Math.floor(Math.log10(minWidth)));
    return DoubleStream.of(1, 2, 5)
        .map(digit -> digit * power)
        .filter(candidate -> candidate >= minWidth)
        .findFirst()
        .orElse(10 * power);
  }

  /** A minimal Linux installation has no fonts, and Java then fails with one of several errors. */
  private static boolean probeTextRendering() {
    try {
      Graphics2D graphics = new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB).createGraphics();
      graphics.drawString("0", 0, 0);
      graphics.dispose();
      return true;
    } catch (LinkageError | InternalError | AWTError | RuntimeException e) {
      LOG.warn("{} ({})", FONT_UNAVAILABLE_MESSAGE, Throwables.getRootCause(e).toString());
      return false;
    }
  }

  /** Whether Java can draw here. */
  public static boolean canRender() {
    return CAN_RENDER_TEXT.get();
  }

  /** Whether it has no series. */
  public boolean isEmpty() {
    return chart.getSeriesCollection().isEmpty();
  }

  String getTitle() {
    return title;
  }

  byte[] renderPng() throws IOException {
    chart.getStyler().setLegendVisible(alwaysShowsLegend || nextColourIndex > 1);
    BufferedImage image =
        new BufferedImage(SCALE * WIDTH, SCALE * HEIGHT, BufferedImage.TYPE_INT_RGB);
    Graphics2D graphics = image.createGraphics();
    graphics.scale(SCALE, SCALE);
    chart.paint(graphics, WIDTH, HEIGHT);
    graphics.dispose();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(image, "png", out);
    }
    return bytes.toByteArray();
  }

  private XYSeries addMarkedSeries(String label, double[] x, double[] y) {
    XYSeries series = addSeries(label, x, y);
    series.setMarker(SeriesMarkers.CIRCLE).setMarkerColor(series.getLineColor());
    return series;
  }

  private XYSeries addSeries(String label, double[] x, double[] y) {
    Color colour = new Color(COLOURS[nextColourIndex++ % COLOURS.length]);
    // A class may have the label of another series, and XChart rejects duplicate series names.
    String name = chart.getSeries(label) == null ? label : label + " (class)";
    XYSeries series = chart.addSeries(name, x, y);
    series.setMarker(SeriesMarkers.NONE);
    series.setLineColor(colour);
    series.setLineStyle(new BasicStroke(1.6f));
    return series;
  }

  private static String formatPercent(double fraction) {
    return NumberFormats.formatPercent(fraction);
  }
}
