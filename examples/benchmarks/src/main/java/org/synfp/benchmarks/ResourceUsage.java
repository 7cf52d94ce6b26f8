package org.synfp.benchmarks;

/**
 * The resource usage of one run.
 *
 * @param cpuSeconds user and system time of all threads
 * @param wallSeconds elapsed time
 * @param megabytes a command's peak resident memory, or a call's heap allocation
 */
record ResourceUsage(double cpuSeconds, double wallSeconds, double megabytes) {}
