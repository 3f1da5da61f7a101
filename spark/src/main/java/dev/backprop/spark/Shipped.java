package dev.backprop.spark;

import dev.backprop.model.Model;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.jspecify.annotations.Nullable;

/** A model that travels as its file, and is read once wherever it arrives. */
final class Shipped implements Serializable {
  private static final long serialVersionUID = 1;

  private final byte[] file;
  private transient @Nullable Model model;

  Shipped(Model model) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      model.write(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    file = bytes.toByteArray();
  }

  synchronized Model model() {
    if (model == null) {
      try {
        model = Model.read(new ByteArrayInputStream(file));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return model;
  }

  /** Sends it, once, to each executor of the data's cluster. */
  Broadcast<Shipped> broadcast(Dataset<?> data) {
    return JavaSparkContext.fromSparkContext(data.sparkSession().sparkContext()).broadcast(this);
  }
}
