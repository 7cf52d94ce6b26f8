package org.synfp.core.neural;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Locale;

/** The names of the devices on which a network runs. */
public final class DeviceNames {
  /** The device of the pure-Java engine. */
  public static final String CPU = "cpu";

  /** The CPU, running the batched libtorch pipeline that a GPU runs. */
  public static final String TORCH_CPU = "torch-cpu";

  /** The first GPU if there is one, and otherwise the CPU. */
  public static final String AUTO = "auto";

  private DeviceNames() {}

  /**
   * Returns the canonical form of a device's name.
   *
   * @throws IllegalArgumentException if {@code name} is not that of a device
   */
  public static String normalizeDeviceName(String name) {
    String normalized = name.strip().toLowerCase(Locale.ROOT);
    checkArgument(
        normalized.matches("auto|cpu|torch-cpu|cuda(:[0-9]{1,2})?"),
        "unknown device '%s'; known: auto, cpu, cuda, cuda:N, torch-cpu",
        normalized);
    return normalized;
  }
}
