package org.synfp.cli;

import java.io.PrintWriter;
import java.util.List;
import org.synfp.api.Encoder;
import org.synfp.api.Extractor;
import org.synfp.api.Generator;
import org.synfp.api.Matcher;
import org.synfp.api.Perturbation;
import org.synfp.api.Plugin;
import org.synfp.api.Plugins;
import org.synfp.api.QualityScorer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "plugins",
    description = "Lists the plug-ins by type and name.",
    footer = "%nTo add plug-ins, list their JAR files in SYNFP_PLUGINS, in class path syntax.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class PluginsCommand implements Runnable {
  private static final List<Class<? extends Plugin>> PLUGIN_TYPES =
      List.of(
          Generator.class,
          Perturbation.class,
          Encoder.class,
          Extractor.class,
          Matcher.class,
          QualityScorer.class);

  @Spec CommandSpec spec;

  @Override
  public void run() {
    PrintWriter out = spec.commandLine().getOut();
    for (Class<? extends Plugin> pluginType : PLUGIN_TYPES) {
      for (Plugin plugin : Plugins.all(pluginType)) {
        out.printf(
            "%-14s %-18s %s%n", pluginType.getSimpleName(), plugin.name(), plugin.description());
      }
    }
  }
}
