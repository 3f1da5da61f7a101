package dev.backprop.toolbox;

/**
 * How a net is trained and scored.
 *
 * @param divideMode what the data is divided by: {@code sample}, {@code time}, {@code sampletime},
 *     {@code value} or {@code none}
 * @param exactGradient false to ignore delayed paths in the gradient, as {@code elmannet} does
 */
public record Methods(
    Fcn train, Fcn perform, Fcn divide, String divideMode, boolean exactGradient) {
  /** The methods of {@code patternnet} for a classifier, and else those of {@code fitnet}. */
  public static Methods usual(boolean classifier, boolean dynamic) {
    return new Methods(
        Fcn.named(classifier ? "trainscg" : "trainlm"),
        Fcn.named(classifier ? "crossentropy" : "mse"),
        Fcn.named("dividerand"),
        dynamic ? "time" : "sample",
        true);
  }

  Methods withTrain(Fcn other) {
    return new Methods(other, perform, divide, divideMode, exactGradient);
  }

  public Methods withPerform(Fcn other) {
    return new Methods(train, other, divide, divideMode, exactGradient);
  }

  public Methods withDivide(Fcn other) {
    return new Methods(train, perform, other, divideMode, exactGradient);
  }
}
