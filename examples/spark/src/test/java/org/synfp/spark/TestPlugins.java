package org.synfp.spark;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.synfp.api.Chance;
import org.synfp.api.Contact;
import org.synfp.api.Generator;
import org.synfp.api.GreyImage;
import org.synfp.api.Matcher;
import org.synfp.api.Options;
import org.synfp.api.Plugins;

/** Plug-ins that are not in the job's jar, packaged in a separate jar. */
final class TestPlugins {
  private TestPlugins() {}

  /**
   * Delegates to learned. The first task to reach its third print writes its process ID and blocks
   * forever.
   */
  public static final class HangingGenerator implements Generator {
    private final AtomicInteger renderCount = new AtomicInteger();
    private Path pidFile = Path.of("");

    @Override
    public String name() {
      return "hanging";
    }

    @Override
    public Generator with(Options options) {
      pidFile = Path.of(options.text("pid-file").orElseThrow());
      return this;
    }

    @Override
    public GreyImage render(Contact contact, Chance random) {
      if (renderCount.incrementAndGet() == 3) {
        hangIfFirst();
      }
      return Plugins.find(Generator.class, "learned").render(contact, random);
    }

    private void hangIfFirst() {
      try {
        Files.writeString(Files.createFile(pidFile), Long.toString(ProcessHandle.current().pid()));
        Thread.sleep(Long.MAX_VALUE);
      } catch (FileAlreadyExistsException e) {
        return;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      } catch (InterruptedException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  /** SourceAFIS on images, with its scores multiplied by a {@code factor}. */
  public static final class ScaledMatcher implements Matcher.OfImages<Object> {
    private Matcher.OfImages<Object> delegate;
    private double factor;

    @Override
    public String name() {
      return "scaled";
    }

    @Override
    @SuppressWarnings("unchecked")
    public ScaledMatcher with(Options options) {
      delegate = (Matcher.OfImages<Object>) Plugins.find(Matcher.class, "sourceafis");
      factor = options.number("factor", 1, 0, 10);
      return this;
    }

    @Override
    public Object enrol(GreyImage image) {
      return delegate.enrol(image);
    }

    @Override
    public double compare(Object probe, Object candidate) {
      return factor * delegate.compare(probe, candidate);
    }

    @Override
    public OptionalDouble threshold() {
      return OptionalDouble.of(factor * 40);
    }
  }

  static Path writeJar(Path file) throws IOException {
    try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(file))) {
      for (Class<?> type :
          List.of(TestPlugins.class, HangingGenerator.class, ScaledMatcher.class)) {
        String name = type.getName().replace('.', '/') + ".class";
        jar.putNextEntry(new JarEntry(name));
        try (InputStream classBytes = type.getResourceAsStream("/" + name)) {
          classBytes.transferTo(jar);
        }
      }
      registerService(jar, Generator.class, HangingGenerator.class);
      registerService(jar, Matcher.class, ScaledMatcher.class);
    }
    return file;
  }

  private static void registerService(JarOutputStream jar, Class<?> serviceType, Class<?> provider)
      throws IOException {
    jar.putNextEntry(new JarEntry("META-INF/services/" + serviceType.getName()));
    jar.write(provider.getName().getBytes(StandardCharsets.UTF_8));
  }
}
