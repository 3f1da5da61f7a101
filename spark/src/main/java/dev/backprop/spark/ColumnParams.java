package dev.backprop.spark;

import java.util.List;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;
import org.apache.spark.ml.param.StringArrayParam;

/**
 * The columns that a stage reads and writes. An estimator hands them on to its model. An output
 * whose name is empty is left out.
 *
 * @param <S> the stage, which the setters return
 */
public interface ColumnParams<S extends ColumnParams<S>> extends Params {
  /** Vectors, or arrays of numbers, that are the inputs. The default is {@code features}. */
  default Param<String> featuresCol() {
    return new Param<>(this, "featuresCol", "the column of vectors that are the inputs");
  }

  /** Columns of numbers, text, booleans or dates that are the inputs, in place of vectors. */
  default StringArrayParam inputCols() {
    return new StringArrayParam(this, "inputCols", "the input columns, in place of featuresCol");
  }

  /** The number, or the class as a number. The default is {@code prediction}. */
  default Param<String> predictionCol() {
    return new Param<>(this, "predictionCol", "the column for the predicted number or class");
  }

  /** The class as text. The default is {@code predictedLabel}. */
  default Param<String> predictedLabelCol() {
    return new Param<>(this, "predictedLabelCol", "the column for the predicted class as text");
  }

  /** The probability of each class. The default is {@code probability}. */
  default Param<String> probabilityCol() {
    return new Param<>(this, "probabilityCol", "the column for the classes' probabilities");
  }

  /** The logarithms of the probabilities. The default is {@code rawPrediction}. */
  default Param<String> rawPredictionCol() {
    return new Param<>(this, "rawPredictionCol", "the column for the probabilities' logarithms");
  }

  default S setFeaturesCol(String name) {
    return with(featuresCol(), name);
  }

  default S setInputCols(String... names) {
    return with(inputCols(), names.clone());
  }

  default S setPredictionCol(String name) {
    return with(predictionCol(), name);
  }

  default S setPredictedLabelCol(String name) {
    return with(predictedLabelCol(), name);
  }

  default S setProbabilityCol(String name) {
    return with(probabilityCol(), name);
  }

  default S setRawPredictionCol(String name) {
    return with(rawPredictionCol(), name);
  }

  default List<String> getInputCols() {
    return List.of(getOrDefault(inputCols()));
  }

  /** Sets any parameter, and returns this stage. */
  @SuppressWarnings("unchecked") // Each stage is its own S.
  default <T> S with(Param<T> param, T value) {
    set(param, value);
    return (S) this;
  }

  /** Internal: gives a new stage the defaults of these parameters. */
  static void setDefaults(ColumnParams<?> stage) {
    stage.setDefault(stage.featuresCol(), "features");
    stage.setDefault(stage.inputCols(), new String[0]);
    stage.setDefault(stage.predictionCol(), "prediction");
    stage.setDefault(stage.predictedLabelCol(), "predictedLabel");
    stage.setDefault(stage.probabilityCol(), "probability");
    stage.setDefault(stage.rawPredictionCol(), "rawPrediction");
  }
}
