package org.synfp.api;

/**
 * A service provider that {@link Plugins} finds by name. A provider has a public no-argument
 * constructor that does no work, since listing plug-ins instantiates all of them.
 */
public interface Plugin {
  /** The name that users specify, by convention in lower case with hyphens. */
  String name();

  /** A one-line description for the list of plug-ins. */
  default String description() {
    return "";
  }
}
