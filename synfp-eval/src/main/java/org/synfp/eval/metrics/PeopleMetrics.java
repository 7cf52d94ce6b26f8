package org.synfp.eval.metrics;

import java.util.Map;

/**
 * The rates by the traits of generated subjects. A map is empty unless the prints differ in that
 * respect. A pair is in a trait's group if both prints are, and a search if its probe is.
 *
 * <p>The effects of the traits are simulated, so these rates cannot show a matcher's demographic
 * bias on real people.
 *
 * @param bySex the rates for {@code female} and {@code male}
 * @param byAge the rates for each band of the age at an elapsed time of 0: {@code 5-11}, {@code
 *     12-17}, {@code 18-44}, {@code 45-64} and {@code 65-90}
 * @param byManualWork the rates for {@code no} and {@code yes}
 * @param byElapsedYears the rates for each time between a pair's captures, such as {@code 2.5}
 * @param byKinship the 1:1 rates of all mated pairs with the impostor pairs of {@code unrelated}
 *     people, and with those of {@code twins}: the same finger position of identical twins
 */
public record PeopleMetrics(
    Map<String, VerificationMetrics> bySex,
    Map<String, VerificationMetrics> byAge,
    Map<String, VerificationMetrics> byManualWork,
    Map<String, VerificationMetrics> byElapsedYears,
    Map<String, VerificationMetrics> byKinship) {}
