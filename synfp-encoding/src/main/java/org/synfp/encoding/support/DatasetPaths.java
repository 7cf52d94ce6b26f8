package org.synfp.encoding.support;

/** The top-level names in a dataset's directory that both its writers and its readers use. */
public final class DatasetPaths {
  public static final String RECIPE_FILE = "recipe.json";
  public static final String RECONSTRUCTION_FILE = "reconstruction.json";
  public static final String CONTACT_SHEET_FILE = "contact-sheet.png";
  public static final String IMAGES_DIRECTORY = "images";
  public static final String PHOTOS_DIRECTORY = "photos";
  public static final String TRANSACTIONS_DIRECTORY = "transactions";
  public static final String MOSIP_DIRECTORY = "Profile";
  public static final String TAR_DIRECTORY = "samples";

  private DatasetPaths() {}
}
