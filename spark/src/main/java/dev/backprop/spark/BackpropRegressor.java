package dev.backprop.spark;

import java.util.List;
import org.apache.spark.ml.param.StringArrayParam;
import org.apache.spark.ml.util.DefaultParamsReader;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;

/**
 * Predicts one number or several, by least squared error.
 *
 * <pre>{@code
 * new BackpropRegressor().setLabelCol("strength").setInputCols("cement", "age").setTrainer("trainlm").fit(data);
 * }</pre>
 */
public final class BackpropRegressor extends BackpropEstimator<BackpropRegressor> {
  private static final long serialVersionUID = 1;

  public BackpropRegressor() {
    this(Identifiable.randomUID("backpropRegressor"));
  }

  public BackpropRegressor(String uid) {
    super(uid);
  }

  public static MLReader<BackpropRegressor> read() {
    return new DefaultParamsReader<>();
  }

  /** Reads the settings that {@code save} wrote. */
  public static BackpropRegressor load(String path) {
    return read().load(path);
  }

  /** Several targets, in place of {@link #labelCol}. A row that lacks some teaches the others. */
  public StringArrayParam labelCols() {
    return new StringArrayParam(this, "labelCols", "the columns to predict, in place of labelCol");
  }

  public BackpropRegressor setLabelCols(String... names) {
    return with(labelCols(), names.clone());
  }

  @Override
  List<String> targetNames() {
    boolean several = isSet(labelCols()) && getOrDefault(labelCols()).length > 0;
    return several ? List.of(getOrDefault(labelCols())) : super.targetNames();
  }

  @Override
  boolean classifies() {
    return false;
  }
}
