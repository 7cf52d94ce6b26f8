package org.synfp.spark;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Iterators;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.synfp.api.GreyImage;
import org.synfp.api.Point;
import org.synfp.core.FingerPosition;
import org.synfp.core.Recipe;
import org.synfp.core.SegmentBox;
import org.synfp.encoding.Templates;
import org.synfp.eval.GallerySearch.Reference;

/** Converts the rows of a recipe's first captures to gallery references, one for each finger. */
final class ReferenceRows {
  private final Recipe recipe;

  /** Lets the fingers of one slap share its decoded image. Keys are compared by identity. */
  private final Cache<byte[], GreyImage> lastImage =
      CacheBuilder.newBuilder().concurrencyLevel(1).weakKeys().maximumSize(1).build();

  ReferenceRows(Recipe recipe) {
    this.recipe = recipe;
  }

  /** Selects the rows and the columns that {@link #toReferences} reads. */
  static Dataset<Row> selectRows(Dataset<Row> rows, Recipe recipe, boolean readsImages) {
    Dataset<Row> firstCaptures =
        rows.where("impression = 1")
            .where(recipe.profiles().get(0).isSlap() ? "position > 10" : "position <= 10");
    return readsImages
        ? firstCaptures.select("subject", "position", "segments", "template", "image")
        : firstCaptures.select("subject", "position", "segments", "template");
  }

  Iterator<Reference> toReferences(Iterator<Row> rows) {
    return Iterators.concat(Iterators.transform(rows, row -> listReferences(row).iterator()));
  }

  private List<Reference> listReferences(Row row) {
    int subject = row.<Integer>getAs("subject");
    byte[] iso = row.getAs("template");
    byte[] png = row.schema().getFieldIndex("image").isEmpty() ? null : row.getAs("image");
    if (row.isNullAt(row.fieldIndex("segments"))) {
      FingerPosition position = FingerPosition.of(row.<Integer>getAs("position"));
      int ppi = recipe.profileOf(subject, position, 1).ppi();
      return List.of(
          new Reference(
              subject,
              position,
              png == null ? null : () -> decodeImage(png, ppi),
              () -> Templates.fromIso(iso)));
    }
    List<Row> segments = row.getList(row.fieldIndex("segments"));
    List<Reference> references = new ArrayList<>();
    for (int index = 0; index < segments.size(); index++) {
      FingerPosition position = FingerPosition.of(segments.get(index).<Integer>getAs("position"));
      SegmentBox box = parseBox(segments.get(index));
      int viewNumber = index + 1;
      if (recipe.fingers().contains(position)) {
        references.add(
            new Reference(
                subject,
                position,
                png == null
                    ? null
                    : () -> box.crop(decodeImage(png, recipe.slapProfileOf(1).ppi())),
                () -> box.crop(Templates.fromIso(iso, viewNumber))));
      }
    }
    return references;
  }

  private static SegmentBox parseBox(Row segment) {
    return SegmentBox.of(
        IntStream.rangeClosed(1, 4)
            .mapToObj(
                i -> new Point(segment.<Integer>getAs("x" + i), segment.<Integer>getAs("y" + i)))
            .toList());
  }

  private GreyImage decodeImage(byte[] png, int ppi) throws IOException {
    GreyImage image = lastImage.getIfPresent(png);
    if (image == null) {
      var raster =
          ImageIO.read(new MemoryCacheImageInputStream(new ByteArrayInputStream(png))).getRaster();
      int width = raster.getWidth();
      int height = raster.getHeight();
      byte[] pixels = (byte[]) raster.getDataElements(0, 0, width, height, null);
      image = GreyImage.of(width, height, ppi, pixels);
      lastImage.put(png, image);
    }
    return image;
  }
}
