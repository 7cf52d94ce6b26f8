package org.synfp.core.calibration;

/** A quantity that is measured identically on real and synthetic prints. */
enum CalibrationStatistic {
  /** The ridge period, in pixels. */
  PERIOD,
  /** Half a print's width. */
  WIDTH,
  /** Half a print's height. */
  HEIGHT,
  /** The offset of a print's centroid from the image centre. */
  CENTRE_X,
  CENTRE_Y,
  /** The distance of a print's centroid from the mean centroid. */
  STRAY,
  /** The vertical offset of a print's core below its centroid. */
  CORE_DROP,
  /** Minutiae per 100,000 foreground pixels. */
  DENSITY,
  /** The angle between two mated prints, in degrees. */
  ROTATION,
  /** The horizontal distance between the centroids of two aligned mated prints. */
  ROLL,
  /** The vertical distance between the centroids of two aligned mated prints. */
  PITCH,
  /** The absolute logarithm of the area ratio of two mated prints. */
  AREA_CHANGE,
  /** The mean grey value of a print's foreground. */
  GREY,
  /** The absolute difference of a print's {@link #GREY} from the mean of all prints. */
  GREY_DEVIATION,
  /** The absolute difference of {@link #GREY} between two mated prints. */
  GREY_CHANGE,
  /** The typical relative change of distances on the skin between two mated prints. */
  STRAIN,
  /** The fraction of the paired minutiae of two mated prints whose types differ. */
  TYPE_CHANGE,
  /** The correlation of the ridges in aligned blocks of two mated prints. */
  RIDGE_CORRELATION,
  /** The correlation of the fine detail in aligned blocks of two mated prints. */
  DETAIL_CORRELATION,
  /** The main matcher's score of two mated prints, negated if lower is better. */
  GENUINE,
  /** The same for the texture matcher. */
  TEXTURE_GENUINE
}
