package org.synfp.core.capture.latent;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.synfp.api.Chance;
import org.synfp.api.Options;
import org.synfp.api.Point;
import org.synfp.core.anatomy.FingerParameters;
import org.synfp.core.anatomy.RidgePattern;
import org.synfp.core.contact.FingerTouch;
import org.synfp.core.math.ImageFrame;
import org.synfp.core.synthesis.MasterPrint;

class LatentTouchSamplerTest {
  private static final int FRAME_SIZE = 600;
  private static final int STEP = 12;
  private static final int LAST_NODE = FRAME_SIZE / STEP;

  private static final FingerTouch BASE_TOUCH =
      new FingerTouch(
          MasterPrint.synthesizeWhole(
              FingerParameters.sample(
                  Options.NONE, 2, RidgePattern.WHORL, new Chance(1), new Chance(2)),
              new Chance(3),
              new Chance(4)),
          1,
          new Chance(5));

  /** Upright touches, so that frame and pad coordinates differ only by the pose's shift. */
  private static final List<FingerTouch> TOUCHES =
      IntStream.range(0, 60)
          .mapToObj(
              seed ->
                  new LatentTouchSampler(
                          LatentGrade.BAD,
                          0,
                          ImageFrame.ofStandardSize(FRAME_SIZE, FRAME_SIZE, 500),
                          new Chance(seed))
                      .sampleTouch(BASE_TOUCH))
          .toList();

  private static final List<Set<Node>> CONTACTS =
      TOUCHES.stream().map(LatentTouchSamplerTest::findContactNodes).toList();

  private record Node(int column, int row) {}

  @Test
  void contactsCoverTipSidesAndJoint() {
    Point radii = BASE_TOUCH.padRadii();
    List<Point> minutiae =
        TOUCHES.stream().flatMap(touch -> touch.visibleMinutiae().stream()).toList();
    assertThat(minutiae)
        .anyMatch(point -> point.y() < -0.9 * radii.y())
        .anyMatch(point -> point.x() < -1.5 * radii.x())
        .anyMatch(point -> point.x() > 1.5 * radii.x())
        .anyMatch(point -> point.y() > BASE_TOUCH.getJointOffset() + 60);
  }

  @Test
  void contactsSpreadOverFrameAndCrossItsEdges() {
    assertThat(CONTACTS)
        .filteredOn(nodes -> nodes.contains(new Node(LAST_NODE / 2, LAST_NODE / 2)))
        .hasSizeBetween(5, 30);
    assertThat(CONTACTS.stream().flatMap(Set::stream))
        .anyMatch(node -> node.column() == 0)
        .anyMatch(node -> node.column() == LAST_NODE)
        .anyMatch(node -> node.row() == 0)
        .anyMatch(node -> node.row() == LAST_NODE);
  }

  @Test
  void someContactsAreFragmented() {
    assertThat(CONTACTS).filteredOn(nodes -> countComponents(nodes) > 1).hasSizeBetween(12, 40);
  }

  @Test
  void someShapesAreConcave() {
    // On a crescent, the midpoint of two distant points of the contact is outside it.
    long concaveCount =
        IntStream.range(0, 40)
            .mapToObj(
                seed ->
                    new LatentShape(
                        FingertipRegion.TIP, new Point(0, -150), 280, 0, new Chance(seed)))
            .filter(
                shape ->
                    shape.computeRadiusAt(-120, -40) < 130
                        && shape.computeRadiusAt(120, -40) < 130
                        && shape.computeRadiusAt(0, -40) > 150)
            .count();
    assertThat(concaveCount).isBetween(5L, 30L);
  }

  private static Set<Node> findContactNodes(FingerTouch touch) {
    Set<Node> nodes = new HashSet<>();
    for (int row = 0; row <= LAST_NODE; row++) {
      for (int column = 0; column <= LAST_NODE; column++) {
        double x = column * STEP - FRAME_SIZE / 2.0 - touch.pose().shiftX();
        double y = row * STEP - FRAME_SIZE / 2.0 - touch.pose().shiftY();
        if (touch.getOutline().applyAsDouble(x, y) > 0) {
          nodes.add(new Node(column, row));
        }
      }
    }
    return nodes;
  }

  /** Counts the 4-connected components of at least four nodes. */
  private static int countComponents(Set<Node> nodes) {
    Set<Node> unvisited = new HashSet<>(nodes);
    int componentCount = 0;
    for (Node start : nodes) {
      int previousSize = unvisited.size();
      Deque<Node> queue = new ArrayDeque<>(List.of(start));
      while (!queue.isEmpty()) {
        Node node = queue.remove();
        if (unvisited.remove(node)) {
          for (int offset : new int[] {-1, 1}) {
            queue.add(new Node(node.column() + offset, node.row()));
            queue.add(new Node(node.column(), node.row() + offset));
          }
        }
      }
      componentCount += previousSize - unvisited.size() >= 4 ? 1 : 0;
    }
    return componentCount;
  }
}
