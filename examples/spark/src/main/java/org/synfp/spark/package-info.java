/** An Apache Spark job that writes a gallery as Parquet and searches it, on synfp's public API. */
@NullMarked
package org.synfp.spark;

import org.jspecify.annotations.NullMarked;
