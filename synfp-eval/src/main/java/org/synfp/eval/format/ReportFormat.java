package org.synfp.eval.format;

/** The constants that the writer of reports shares with the reader of baselines. */
public final class ReportFormat {
  public static final String JSON_FILE = "report.json";
  public static final int VERSION = 1;

  private ReportFormat() {}
}
