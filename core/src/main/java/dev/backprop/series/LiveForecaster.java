package dev.backprop.series;

import static dev.backprop.util.Checks.require;

import dev.backprop.data.Encoding;
import dev.backprop.data.Table;
import dev.backprop.kernel.Precision;
import dev.backprop.kernel.Rows;
import dev.backprop.model.Member;
import dev.backprop.net.Engine;
import dev.backprop.net.Loss;
import dev.backprop.net.Samples;
import dev.backprop.series.Forecast.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A forecaster that takes one observation at a time, and can keep learning from them. Its memory
 * does not grow. Use it from one thread at a time. {@link Forecaster#follow} makes one.
 */
public final class LiveForecaster {
  private final Forecaster forecaster;
  private final Banded banded;
  private final Scales scales;
  private final Cursor cursor;
  private final Clock clock;
  private final double start;
  private int observed;
  private double rate;

  /** The steps that the members read, and then a row for the one being learned. */
  private final double[] recentInputs;

  private final double[] recentTargets;
  private final int memory;
  private final List<double[]> weights = new ArrayList<>();
  private final List<Engine> engines = new ArrayList<>();

  LiveForecaster(Forecaster forecaster, Banded banded, Series history) {
    this.forecaster = forecaster;
    this.banded = banded;
    Ensemble ensemble = banded.ensemble();
    scales = ensemble.scales();
    Signals recent = ensemble.recent(scales.signals(history).get(0));
    cursor = new Cursor(ensemble, recent);
    clock = history.clock();
    start = history.runs().get(0).times[history.longest() - 1];
    memory = recent.length();
    int width = scales.encoding().width();
    recentInputs = new double[(memory + 1) * width];
    recentTargets = new double[(memory + 1) * scales.targets()];
    for (int step = 0; step < memory; step++) {
      remember(recent.inputs[step], recent.targets[step]);
    }
    Rows inputs =
        width == 0 ? Rows.zeros(Precision.FLOAT64, memory + 1, 0) : Rows.wrap(recentInputs, width);
    Samples rows = Samples.of(inputs, Rows.wrap(recentTargets, scales.targets()));
    for (Member member : ensemble.members()) {
      Samples newest = rows.sequences(new int[] {memory}, new int[] {1}, member.network().memory());
      engines.add(new Engine(member.network(), newest, Loss.SQUARED_ERROR, 1));
      weights.add(member.weights());
    }
  }

  /**
   * From now on each observation also moves the weights, by normalised least mean squares.
   *
   * @param rate about the share of each one-step error that is corrected: 0, the default, for none;
   *     0.01 to follow a slow change; up to 1
   */
  public LiveForecaster learning(double rate) {
    require(rate >= 0 && rate <= 1, "the rate must be from 0 to 1", rate);
    this.rate = rate;
    return this;
  }

  /**
   * Takes in the next step of a series without inputs: each target's value, or NaN if it has none.
   */
  public void observe(double... values) {
    observe(Map.of(), values);
  }

  /** Takes in the next step: its inputs by name, and each target's value or NaN. */
  public void observe(Map<String, ?> inputs, double... values) {
    require(
        values.length == scales.targets(),
        "the number of values must be " + scales.targets(),
        values.length);
    double[] encoded = encode(inputs);
    double[] scaled = scales.encode(values);
    remember(encoded, cursor.observe(encoded, scaled));
    observed++;
    for (int member = 0;
        rate > 0 && Signals.isComplete(scaled) && member < engines.size();
        member++) {
      learn(member);
    }
  }

  private void remember(double[] inputs, double[] targets) {
    append(recentInputs, inputs);
    append(recentTargets, targets);
  }

  private static void append(double[] rows, double[] row) {
    System.arraycopy(rows, row.length, rows, 0, rows.length - row.length);
    System.arraycopy(row, 0, rows, rows.length - row.length, row.length);
  }

  /** With L = e^2 and g = 2 e J, the step {@code 2 L g / |g|^2} is {@code e J / |J|^2}. */
  private void learn(int member) {
    double[] own = weights.get(member);
    double[] gradient = new double[own.length];
    double loss = engines.get(member).gradient(own, gradient);
    double length = rate * 2 * loss / Arrays.stream(gradient).map(slope -> slope * slope).sum();
    if (Double.isFinite(length)) {
      Arrays.setAll(own, i -> own[i] - length * gradient[i]);
      cursor.runners.get(member).setWeights(own);
    }
  }

  /** The steps ahead of each target, for a series without inputs. */
  public List<List<Step>> forecast(int horizon) {
    Forecasting.requireHorizon(horizon);
    double[][] inputs = new double[horizon][];
    Arrays.fill(inputs, encode(Map.of()));
    return forecast(inputs);
  }

  /** The steps ahead of each target: one for each row of future inputs. */
  public List<List<Step>> forecast(Table future) {
    Forecasting.requireHorizon(future.rowCount());
    Rows encoded = scales.encoding().encode(future, Precision.FLOAT64);
    return forecast(
        IntStream.range(0, encoded.count()).mapToObj(encoded::row).toArray(double[][]::new));
  }

  private List<List<Step>> forecast(double[][] inputs) {
    double[][] forecast = cursor.forecast(inputs);
    List<String> times =
        IntStream.rangeClosed(1, inputs.length)
            .mapToObj(ahead -> clock.format(clock.after(start, observed + ahead)))
            .toList();
    return IntStream.range(0, scales.targets())
        .mapToObj(
            target ->
                forecaster.steps(times, target, forecast, banded.reaches(target, inputs.length)))
        .toList();
  }

  /** The next step of the first target, for a series without inputs. */
  public Step next() {
    return forecast(1).get(0).get(0);
  }

  /** A forecaster with the weights as they are now, to save. */
  public Forecaster snapshot() {
    return forecaster.withWeights(weights);
  }

  private double[] encode(Map<String, ?> inputs) {
    Encoding encoding = scales.encoding();
    double[] encoded = new double[encoding.width()];
    encoding.encode(encoding.toRaw(inputs), encoded);
    return encoded;
  }
}
