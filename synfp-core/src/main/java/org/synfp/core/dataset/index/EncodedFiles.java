package org.synfp.core.dataset.index;

import java.util.List;
import java.util.Map;
import org.synfp.core.dataset.index.ManifestRow.Label;

/**
 * The contents of one slot's files, whatever the dataset's layout.
 *
 * @param image the image, or in a dataset without images the primary template
 * @param truthFiles the templates, labels and photo in that order, by a name such as {@code
 *     ridges.png}
 * @param segments the fingers of a slap; empty for a single finger
 */
@SuppressWarnings("ArrayRecordComponent") // The contents are neither shared nor compared.
public record EncodedFiles(
    Label label, byte[] image, Map<String, byte[]> truthFiles, List<SegmentRow> segments) {}
