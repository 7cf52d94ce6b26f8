package org.synfp.torch;

import org.synfp.core.neural.DeviceNames;

/**
 * The device on which a network runs. Constructing one loads nothing. An unavailable device is
 * rejected on first use, with no fallback to another.
 *
 * @param name {@code auto}, {@code cpu}, {@code cuda}, {@code cuda:N}, or {@code torch-cpu}, which
 *     is the CPU, but with {@code learned} generating as on a GPU
 */
public record Device(String name) {
  /**
   * The first CUDA device if the CUDA native libraries are present and find one, otherwise the CPU.
   * It is an error if they are present and fail to load.
   */
  public static final Device AUTO = new Device("auto");

  /** The CPU. */
  public static final Device CPU = new Device("cpu");

  /** Throws {@link IllegalArgumentException} if {@code name} is unknown. */
  public Device {
    name = DeviceNames.normalizeDeviceName(name);
  }

  @Override
  public String toString() {
    return name;
  }
}
