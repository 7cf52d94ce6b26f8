package org.synfp.core.capture.plain;

import com.google.common.base.Suppliers;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.synfp.api.Chance;
import org.synfp.api.Generator;
import org.synfp.api.GreyImage;
import org.synfp.api.Perturbation;
import org.synfp.api.Point;
import org.synfp.core.capture.Capture;
import org.synfp.core.capture.CaptureMethod;
import org.synfp.core.capture.PerturbationChain;
import org.synfp.core.contact.FingerTouch;
import org.synfp.core.contact.TouchProjection;
import org.synfp.core.math.ImageFrame;
import org.synfp.core.render.ContactRenderer;

/** Perturbs the touch, projects it into the frame and renders it with {@code generator}. */
public record PlainCaptureMethod(List<Perturbation> perturbations, Generator generator)
    implements CaptureMethod {
  @Override
  public Capture capture(Supplier<FingerTouch> initialTouch, ImageFrame frame, Chance random) {
    Supplier<TouchProjection> projection =
        Suppliers.memoize(
            () ->
                new TouchProjection(
                    applyPerturbations(initialTouch.get(), random),
                    frame.standardWidth(),
                    frame.standardHeight()));
    return new Capture() {
      @Override
      public ImageFrame getFrame() {
        return frame;
      }

      @Override
      public TouchProjection getProjection() {
        return projection.get();
      }

      @Override
      public boolean isReadable(Point feature) {
        return true;
      }

      @Override
      public GreyImage renderImage() {
        return ContactRenderer.renderImages(List.of(createRenderRequest().orElseThrow())).get(0);
      }

      @Override
      public Optional<ContactRenderer.Request> createRenderRequest() {
        return Optional.of(
            new ContactRenderer.Request(
                generator, projection.get().createContact(), frame, random.derive("look")));
      }

      @Override
      public Map<String, String> getAttributes() {
        return Map.of();
      }
    };
  }

  @Override
  public boolean preservesGroundTruth() {
    return generator.preservesGroundTruth();
  }

  /** Applies the perturbations to {@code initialTouch}, in order. */
  public FingerTouch applyPerturbations(FingerTouch initialTouch, Chance random) {
    return new PerturbationChain(perturbations).applyTo(initialTouch, random);
  }
}
