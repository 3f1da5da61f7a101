package dev.backprop.toolbox;

import static dev.backprop.util.Checks.require;
import static dev.backprop.util.Checks.requireThreads;

import dev.backprop.kernel.Precision;
import dev.backprop.model.Model;
import dev.backprop.net.Init;
import dev.backprop.train.Progress;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/**
 * The calls of MATLAB's shallow toolbox, with its defaults. Like a MATLAB session it has one random
 * stream, so use it from one thread at a time. The nets that it gives are immutable.
 *
 * <pre>{@code
 * Toolbox toolbox = new Toolbox();
 * Net net = toolbox.train(toolbox.fitnet(10), x, t).net();
 * Matrix y = toolbox.sim(net, x);
 * }</pre>
 */
public final class Toolbox {
  /** The first weights of {@link #init} for any chain or cascade whose inputs lie in [-1, 1]. */
  public static final Init NGUYEN_WIDROW =
      (network, random) -> {
        Model bare = Model.of(network, Init.gaussian(0).draw(network, 0), Precision.FLOAT64);
        return Initialiser.init(Net.of(bare), random).getwb();
      };

  private final RandomGenerator random;
  private final int threads;

  /** A toolbox that draws what a fresh MATLAB session does, and uses every processor. */
  public Toolbox() {
    this(new MatlabRandom(), Runtime.getRuntime().availableProcessors());
  }

  /** {@code new MatlabRandom(k)} is MATLAB's {@code rng(k)}. No result depends on the threads. */
  public Toolbox(RandomGenerator random, int threads) {
    requireThreads(threads);
    this.random = random;
    this.threads = threads;
  }

  /**
   * {@code newff(PR, [S1 ... SN], {TF1 ... TFN}, BTF)}: an initialised net with no scaling and no
   * division.
   *
   * @param ranges the least and the greatest value of each input, as two columns
   * @param sizes every layer, the output too
   * @param transferFcns tansig where left out
   */
  public Net newff(Matrix ranges, List<Integer> sizes, List<String> transferFcns, String trainFcn) {
    require(!sizes.isEmpty(), "there must be at least one layer", sizes);
    int last = sizes.size() - 1;
    Net chain =
        Architectures.feedforward(sizes.subList(0, last), trainFcn).transferFcn(last, "tansig");
    Net net = Architectures.withTransferFcns(chain, transferFcns);
    return init(Architectures.ranged(net, ranges, sizes.get(last)));
  }

  /**
   * {@code newff(P, T, S, TF, BTF)}: an initialised net that is sized and scaled for its data.
   *
   * @param transferFcns where left out, tansig for the hidden layers and purelin for the output
   */
  public Net newff(
      Matrix p, Matrix t, List<Integer> hidden, List<String> transferFcns, String trainFcn) {
    Net net =
        Architectures.withTransferFcns(Architectures.feedforward(hidden, trainFcn), transferFcns);
    return configure(Architectures.fixingUnknowns(net), p, t);
  }

  /** Tansig layers and a linear output, trained by {@code trainlm}. It is sized by its data. */
  public Net feedforwardnet(int... hidden) {
    return Architectures.feedforward(sizes(hidden), "trainlm");
  }

  /** The same as {@link #feedforwardnet}. */
  public Net fitnet(int... hidden) {
    return feedforwardnet(hidden);
  }

  /** A softmax classifier, trained by {@code trainscg} on the cross-entropy. */
  public Net patternnet(int... hidden) {
    return Architectures.pattern(sizes(hidden), "trainscg", "crossentropy");
  }

  /** A net in which each layer sees the input and every layer before it. */
  public Net cascadeforwardnet(int... hidden) {
    return Architectures.cascaded(feedforwardnet(hidden));
  }

  /** A net that sees its input at these delays. */
  public Net timedelaynet(List<Integer> inputDelays, int... hidden) {
    return Architectures.delayed(feedforwardnet(hidden), List.of(inputDelays));
  }

  /** An open loop that predicts a series from its own past. */
  public Net narnet(List<Integer> feedbackDelays, int... hidden) {
    return Architectures.nar(feedforwardnet(hidden), feedbackDelays, "open");
  }

  /** An open loop that predicts a series from its own past and that of an input. */
  public Net narxnet(List<Integer> inputDelays, List<Integer> feedbackDelays, int... hidden) {
    return Architectures.narx(timedelaynet(inputDelays, hidden), feedbackDelays, "open");
  }

  /** A net whose hidden layers see their own past, trained through time. */
  public Net layrecnet(List<Integer> layerDelays, int... hidden) {
    return Architectures.recurrent(feedforwardnet(hidden), layerDelays, true);
  }

  /** The wiring of {@link #layrecnet}, with a gradient that ignores the delayed paths. */
  public Net elmannet(List<Integer> layerDelays, int... hidden) {
    return Architectures.recurrent(feedforwardnet(hidden), layerDelays, false);
  }

  /** One linear layer that learns by the Widrow-Hoff rule. */
  public Net linearlayer(List<Integer> inputDelays, double rate) {
    Net net =
        Architectures.single("purelin", Fcn.named("learnwh").with("lr", rate), "trainb", "mse");
    return Architectures.delayed(net, List.of(inputDelays));
  }

  /** One layer of threshold units that learns by the perceptron rule. */
  public Net perceptron() {
    return Architectures.single("hardlim", Fcn.named("learnp"), "trainc", "mae");
  }

  private static List<Integer> sizes(int[] hidden) {
    return hidden.length == 0 ? List.of(10) : Arrays.stream(hidden).boxed().toList();
  }

  /** Draws new weights. */
  public Net init(Net net) {
    return Initialiser.init(net, random);
  }

  /** Takes the net's sizes and scaling from data, and draws new weights. */
  public Net configure(Net net, Matrix x, Matrix t) {
    // Inputs and targets are fitted apart, since each may be a sample of its own or a range.
    Net inputs = Configurer.configure(net, NetData.of(Signals.of(x), Signals.NONE), true);
    return configure(inputs, NetData.of(Signals.NONE, Signals.of(t)));
  }

  public Net configure(Net net, NetData batch) {
    return init(Configurer.configure(net, batch, true));
  }

  private Net ready(Net net, NetData batch) {
    return net.isConfigured() ? net : init(Configurer.configure(net, batch, false));
  }

  /** Trains from the net's present weights, after configuring it if it has no sizes yet. */
  public Trained train(Net net, Matrix x, Matrix t) {
    return train(net, NetData.of(x, t));
  }

  public Trained train(Net net, NetData batch) {
    return new Fitting(ready(net, batch), batch, random, threads).run(training -> training);
  }

  /** Trains with a listener to each epoch, and stops with the best weights once cancelled. */
  public Trained train(
      Net net, NetData batch, Consumer<Progress> listener, BooleanSupplier cancelled) {
    return new Fitting(ready(net, batch), batch, random, threads)
        .run(training -> training.listener(listener).cancelWhen(cancelled));
  }

  /** One pass over the data, with each weight's learning function applied after each time step. */
  public Adapted adapt(Net net, NetData batch) {
    Arrangement arranged = new Arrangement(ready(net, batch), batch);
    return new LearningRules(new Objectives(arranged, net.methods().perform(), 1)).adapt();
  }

  /** The outputs for each column of inputs. A case with a NaN input has NaN outputs. */
  public Matrix sim(Net net, Matrix x) {
    return sim(net, NetData.of(Signals.of(x), Signals.NONE)).y().matrix();
  }

  /** Runs a net from the batch's delay states. Its targets are not used. */
  public Simulated sim(Net net, NetData batch) {
    return Simulator.sim(net, batch.withInputs(batch.x()), threads);
  }

  /** The net's performance function on some targets and outputs. */
  public double perform(Net net, Matrix t, Matrix y) {
    return perform(net, Signals.of(t), Signals.of(y), Signals.NONE);
  }

  public double perform(Net net, Signals t, Signals y, Signals errorWeights) {
    Performance performance = new Performance(net.methods().perform(), net.output().range());
    return performance.regularised(performance.of(t, y, errorWeights), net.getwb());
  }

  /** Settings that map each row of {@code x} to [-1, 1], for {@link Processing#apply}. */
  public Fcn mapminmax(Matrix x) {
    return Processing.fit(Fcn.named("mapminmax"), x);
  }

  /** Settings that give each row of {@code x} a mean of 0 and a deviation of 1. */
  public Fcn mapstd(Matrix x) {
    return Processing.fit(Fcn.named("mapstd"), x);
  }

  /** Divides {@code count} cases, as in {@code divide(Fcn.named("dividerand"), 100)}. */
  public Division divide(Fcn divideFcn, int count) {
    return Division.of(divideFcn, count, random);
  }

  /**
   * Lays out series for a dynamic net: the first steps fill the delay states, and an open loop gets
   * its targets as an input too.
   *
   * @param x the outside inputs
   * @param t the targets of a net without feedback
   * @param feedback the targets of a net with feedback
   */
  public NetData preparets(Net net, Signals x, Signals t, Signals feedback, Signals errorWeights) {
    return DelayStates.prepare(net, x, t, feedback, errorWeights);
  }

  /** {@code preparets(net, x, t)} or {@code preparets(net, x, {}, t)}, whichever suits the net. */
  public NetData preparets(Net net, Signals x, Signals t) {
    return preparets(net, x, Signals.NONE, t, Signals.NONE);
  }

  /** The net with its own outputs as feedback, in place of the feedback input. */
  public Net closeloop(Net net) {
    return FeedbackLoops.close(net);
  }

  /** The delay states from which {@code closeloop(net)} goes on where the open loop stopped. */
  public NetData closeloop(Net net, Signals xf, Signals af) {
    return DelayStates.closeStates(net, xf, af);
  }

  /** The net with a feedback input again. */
  public Net openloop(Net net) {
    return FeedbackLoops.open(net);
  }

  /** The delay states from which {@code openloop(net)} goes on where the closed loop stopped. */
  public NetData openloop(Net net, Signals xf, Signals af) {
    return DelayStates.openStates(net, xf, af);
  }

  /** The net with every input delay shorter, so that it gives the same outputs sooner. */
  public Net removedelay(Net net, int steps) {
    return FeedbackLoops.delay(net, -steps);
  }
}
