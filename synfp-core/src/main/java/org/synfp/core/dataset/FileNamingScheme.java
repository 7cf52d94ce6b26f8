package org.synfp.core.dataset;

import org.synfp.encoding.support.EnumLabels;

/** The layouts of a dataset's files. */
public enum FileNamingScheme {
  /** {@code 000/<subject>_<position>_<impression>}, in subdirectories of bounded size. */
  SYNFP,
  /** {@code <finger>_<impression>} in one directory, with fingers numbered from 101, as in FVC. */
  FVC,
  /**
   * As {@link #SYNFP}, and a profile of MOSIP's mock device for each enrolment: {@code
   * Profile/<subject>_<impression>/Registration/Left_Index.iso} and so on.
   */
  MOSIP,
  /**
   * WebDataset: tar files such as {@code samples/all-000000.tar}, in which an image and its ground
   * truth are consecutive members. See {@link Output.TarOptions} and {@link Dataset#tarFiles}.
   */
  WEBDATASET;

  /**
   * Returns the layout named {@code label}, ignoring case.
   *
   * @throws IllegalArgumentException listing the valid labels, if {@code label} is unknown
   */
  public static FileNamingScheme of(String label) {
    return EnumLabels.parseLabel("layout", FileNamingScheme.class, label);
  }

  String getLabel() {
    return EnumLabels.of(this);
  }
}
