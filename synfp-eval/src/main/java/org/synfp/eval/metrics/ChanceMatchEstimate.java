package org.synfp.eval.metrics;

/**
 * The matches expected by chance in an audit, estimated from non-mated real pairs.
 *
 * @param rate the fraction of those pairs that match, mirrored or not
 * @param linkable the predicted number of synthetic prints that match some real print
 * @param matches the predicted number of matching pairs of a synthetic and a real print
 * @param ceiling the score beyond which even a single match is not attributed to chance
 * @param twins the number of pairs of real fingers that score beyond {@code ceiling}. Each is
 *     treated as one finger with two labels, and is excluded from the other estimates.
 */
public record ChanceMatchEstimate(
    Rate rate,
    MatchCountPrediction linkable,
    MatchCountPrediction matches,
    double ceiling,
    int twins) {}
