package org.synfp.benchmarks;

import org.synfp.core.FingerPosition;
import org.synfp.core.Population;
import org.synfp.core.Recipe;

/**
 * Measures the total cost of one print in a new JVM, as in a unit test. Runs with only synfp-core
 * on the class path.
 */
public final class ColdStartBenchmark {
  private ColdStartBenchmark() {}

  /** Generates one print; {@code args[0]} is the seed, and {@code args[1]} the generator. */
  public static void main(String[] args) {
    Population population =
        Population.of(
            Recipe.preset("optical").withSeed(Long.parseLong(args[0])).withGenerator(args[1]));
    System.out.println(
        population.subject(7).finger(FingerPosition.RIGHT_INDEX).impression(3).image().width());
  }
}
