package dev.backprop.spark;

import org.apache.spark.ml.util.DefaultParamsReader;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;

/**
 * Predicts a class, by least cross-entropy. The labels may be numbers, text or booleans.
 *
 * <pre>{@code
 * new BackpropClassifier().setLabelCol("species").setHidden(64, 32).fit(data);
 * }</pre>
 */
public final class BackpropClassifier extends BackpropEstimator<BackpropClassifier> {
  private static final long serialVersionUID = 1;

  public BackpropClassifier() {
    this(Identifiable.randomUID("backpropClassifier"));
  }

  public BackpropClassifier(String uid) {
    super(uid);
  }

  public static MLReader<BackpropClassifier> read() {
    return new DefaultParamsReader<>();
  }

  /** Reads the settings that {@code save} wrote. */
  public static BackpropClassifier load(String path) {
    return read().load(path);
  }

  @Override
  boolean classifies() {
    return true;
  }
}
