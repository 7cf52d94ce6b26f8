package org.synfp.eval.report;

import java.util.List;
import org.synfp.eval.analysis.ScoreFileWriter;

/** The kinds of report, by the data files that they write beside the JSON file and the page. */
public enum ReportKind {
  EVALUATION,
  AUDIT,
  SEARCH,
  SEGMENTATION,
  EXTRACTION,
  OTHER;

  List<String> getDataFileNames() {
    return switch (this) {
      case EVALUATION -> ScoreFileWriter.FILE_NAMES;
      case AUDIT -> List.of(AuditReport.CSV_FILE_NAME);
      case SEARCH -> List.of(SearchReport.CSV_FILE);
      case SEGMENTATION -> List.of(SegmentationReport.CSV_FILE);
      case EXTRACTION -> List.of(ExtractionReport.CSV_FILE);
      case OTHER -> List.of();
    };
  }
}
