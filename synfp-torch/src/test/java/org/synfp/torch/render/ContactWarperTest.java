package org.synfp.torch.render;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Floats;
import java.nio.FloatBuffer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.synfp.api.Contact;
import org.synfp.core.Impression;
import org.synfp.core.Population;
import org.synfp.core.Recipe;
import org.synfp.core.contact.ContactSource;
import org.synfp.core.math.FloatGrid;
import org.synfp.torch.Device;
import org.synfp.torch.nn.TensorOps;
import org.synfp.torch.nn.TorchRuntime;

/** Compares the fields that the device computes with those of the contact. */
@EnabledIfSystemProperty(named = "synfp.slow", matches = "true")
class ContactWarperTest {
  /** The maximum differences in the order of {@link ContactPlanes}; both round skin positions. */
  private static final double[] TOLERANCES = {0.02, 0.04, 1e-4, 1e-5, 1e-5};

  @Test
  void planesAgreeWithFieldsOfRolledContacts() {
    Recipe recipe =
        Recipe.preset("rolled")
            .withSubjects(2)
            .withFingers(1)
            .withImpressions(1)
            .withSize(603, 401);
    List<Contact> contacts = Population.of(recipe).impressions().map(Impression::contact).toList();
    List<ContactSource> sources =
        contacts.stream().map(contact -> ContactSource.findSource(contact).orElseThrow()).toList();
    assertThat(sources)
        .anyMatch(source -> Floats.max(source.smearWeights().values) > 0.3)
        .anyMatch(source -> !source.junctionChanges().isEmpty())
        .anyMatch(source -> Floats.max(source.contamination().values) > 0.01)
        .anyMatch(source -> source.pores().packPores().length > 0);

    TorchRuntime runtime = TorchRuntime.forDevice(Device.CPU);
    ContactWarper warper = new ContactWarper(new Uploader(runtime), sources, 603, 401);
    FloatBuffer actual =
        FloatBuffer.wrap(
            runtime.runInference(
                () ->
                    TensorOps.toTensorData(warper.computePlanes().stackChannels()).getElements()));
    for (Contact contact : contacts) {
      float[] pressure = contact.pressure().toArray();
      List<FloatGrid> expected = ContactPlanes.readFields(contact);
      for (int channel = 0; channel < expected.size(); channel++) {
        double maxDifference = 0;
        for (int i = 0; i < pressure.length; i++) {
          double difference = Math.abs(actual.get() - expected.get(channel).values[i]);
          // The ridges are undefined where there is no pressure.
          maxDifference = Math.max(maxDifference, pressure[i] > 0 ? difference : 0);
        }
        assertThat(maxDifference).as("channel %d", channel).isLessThan(TOLERANCES[channel]);
      }
    }
  }
}
