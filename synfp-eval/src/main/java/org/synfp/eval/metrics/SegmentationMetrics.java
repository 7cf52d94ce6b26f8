package org.synfp.eval.metrics;

/**
 * How well a set of fingers was segmented. Each rate is a fraction of the fingers that the slaps
 * show, so a missed finger counts against it.
 *
 * @param correct the fingers whose box is within the tolerances on all four sides
 * @param correctIgnoringBottom the same without the side at the joint, which is hard to locate
 * @param containsCentre the fingers whose box contains the centre of the true box
 * @param missedCount the number of fingers without a box
 * @param extraCount the number of boxes for fingers that their slap does not show
 * @param sequenceErrorCount the number of boxes that would be correct for another finger
 */
public record SegmentationMetrics(
    Rate correct,
    Rate correctIgnoringBottom,
    Rate containsCentre,
    long missedCount,
    long extraCount,
    long sequenceErrorCount) {}
