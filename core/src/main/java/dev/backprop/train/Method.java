package dev.backprop.train;

import static dev.backprop.train.Parameter.*;
import static dev.backprop.util.Naming.fold;

import dev.backprop.util.Naming;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The catalogue of training methods: what each is made of, and its defaults. */
enum Method {
  TRAINGD("gd"),
  TRAINGDM("gdm"),
  TRAINGDA("gda"),
  TRAINGDX("gdx"),
  TRAINRP("rp", "rprop"),
  TRAINCGF("cgf"),
  TRAINCGP("cgp"),
  TRAINCGB("cgb"),
  TRAINSCG("scg"),
  TRAINBFG("bfg", "bfgs"),
  TRAINOSS("oss"),
  TRAINLM("lm", "levenbergmarquardt"),
  TRAINBR("br"),
  ONLINE("lms", "delta"),
  SGD("sgdm"),
  ADAM("adamw"),
  LBFGS("trainlbfgs"),
  BREED("ga"),
  CMAES("cma");

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> aliases;

  Method(String... aliases) {
    this.aliases = List.of(aliases);
  }

  String label() {
    return Naming.word(this);
  }

  boolean answersTo(String name) {
    return label().equals(fold(name)) || aliases.contains(fold(name));
  }

  Search start(Problem problem, Trainer<?> trainer) {
    return switch (this) {
      case TRAINGD, TRAINGDM, TRAINGDA, TRAINGDX -> new GradientDescent(problem, trainer);
      case TRAINRP -> new Rprop(problem, trainer);
      case TRAINCGF, TRAINCGP, TRAINCGB ->
          new LineDescent(problem, trainer, new ConjugateDirection(this, problem.size()));
      case TRAINBFG -> new LineDescent(problem, trainer, new Bfgs(problem.size(), trainer));
      case TRAINOSS, LBFGS ->
          new LineDescent(problem, trainer, new LimitedBfgs(problem.size(), trainer));
      case TRAINSCG -> new ScaledConjugateGradient(problem, trainer);
      case TRAINLM -> new LevenbergMarquardt(problem, trainer);
      case TRAINBR -> new BayesianRegularisation(problem, trainer);
      case ONLINE, SGD, ADAM -> new MiniBatchDescent(problem, trainer);
      case BREED -> new Breeding(problem, trainer);
      case CMAES -> new CmaEs(problem, trainer);
    };
  }

  /** The method's parameters, with defaults that suit standardised data. Empty is automatic. */
  Map<Parameter<?>, Optional<?>> defaults() {
    Defaults all = new Defaults();
    all.put(EPOCHS, 1000).put(GOAL, Double.NEGATIVE_INFINITY).put(TIME, Double.POSITIVE_INFINITY);
    all.put(PATIENCE, 50).put(TOLERANCE, 0.0);
    Defaults own =
        switch (this) {
          case TRAINGD -> all.descent();
          case TRAINGDM -> all.descent().put(MOMENTUM, 0.9);
          case TRAINGDA -> all.descent().adaptiveRate();
          case TRAINGDX -> all.descent().put(MOMENTUM, 0.9).adaptiveRate();
          case TRAINRP ->
              all.gradient()
                  .put(PATIENCE, 100)
                  .put(DELTA, 0.07)
                  .put(DELTA_INCREASE, 1.2)
                  .put(DELTA_DECREASE, 0.5)
                  .put(DELTA_MAX, 50.0);
          case TRAINCGF, TRAINCGP, TRAINCGB -> all.lineSearch(0.1);
          case TRAINSCG -> all.gradient().put(SIGMA, 5e-5).put(LAMBDA, 5e-7);
          case TRAINBFG, TRAINOSS -> all.lineSearch(0.9).put(RELATIVE, true);
          case LBFGS -> all.lineSearch(0.9).put(RELATIVE, true).put(MEMORY, 20);
          case TRAINLM -> all.damping().put(PATIENCE, 20);
          case TRAINBR ->
              all.damping()
                  .put(PATIENCE, 0)
                  .automatic(PRIORS)
                  .put(REESTIMATE, 2)
                  .put(CAUTIOUS, true);
          case ONLINE -> all.miniBatch().put(MOMENTUM, 0.0);
          case SGD -> all.miniBatch().put(MOMENTUM, 0.9).put(BATCH, 32);
          case ADAM ->
              all.miniBatch()
                  .put(MOMENTUM, 0.9)
                  .put(BATCH, 32)
                  .put(BETA2, 0.999)
                  .put(EPSILON, 1e-8);
          case BREED ->
              all.population(0.5)
                  .put(POPULATION, 50)
                  .put(ELITE, 0.1)
                  .put(CROSSOVER, 0.9)
                  .automatic(MUTATION);
          case CMAES -> all.population(0.3).put(GROWTH, 2.0).automatic(DIAGONAL);
        };
    return own.values;
  }

  /** The defaults of MATLAB's toolbox, for the methods that it has. */
  Map<Parameter<?>, Optional<?>> toolboxDefaults() {
    Defaults all = new Defaults();
    all.values.putAll(defaults());
    all.put(EPOCHS, 1000).put(GOAL, 0.0).put(PATIENCE, 6);
    Defaults own =
        switch (this) {
          case TRAINGD, TRAINGDM, TRAINGDA, TRAINGDX -> all.put(MIN_GRADIENT, 1e-5).put(RATE, 0.01);
          case TRAINRP -> all.put(MIN_GRADIENT, 1e-5);
          case TRAINCGF, TRAINCGP, TRAINCGB -> all.put(MIN_GRADIENT, 1e-10);
          case TRAINSCG -> all.put(MIN_GRADIENT, 1e-6);
          case TRAINBFG -> all.put(MIN_GRADIENT, 1e-6).toolboxQuasiNewton();
          case TRAINOSS -> all.put(MIN_GRADIENT, 1e-10).toolboxQuasiNewton();
          case TRAINLM -> all.toolboxDamping(0.001);
          case TRAINBR ->
              all.toolboxDamping(0.005)
                  .put(PATIENCE, 0)
                  .put(PRIORS, Priors.SINGLE)
                  .put(REESTIMATE, 1)
                  .put(CAUTIOUS, false);
          case ONLINE, SGD, ADAM, LBFGS, BREED, CMAES -> null;
        };
    return own == null ? defaults() : own.values;
  }

  /** Collects parameters, in groups that methods share. */
  private static final class Defaults {
    final Map<Parameter<?>, Optional<?>> values = new LinkedHashMap<>();

    <T> Defaults put(Parameter<T> parameter, T value) {
      values.put(parameter, Optional.of(value));
      return this;
    }

    Defaults automatic(Parameter<?> parameter) {
      values.put(parameter, Optional.empty());
      return this;
    }

    Defaults gradient() {
      return put(MIN_GRADIENT, 0.0).put(L2, 0.0);
    }

    Defaults descent() {
      return gradient().put(EPOCHS, 5000).put(PATIENCE, 500).automatic(RATE);
    }

    Defaults adaptiveRate() {
      return put(RATE_INCREASE, 1.05).put(RATE_DECREASE, 0.7).put(MAX_RISE, 1.04);
    }

    Defaults lineSearch(double flatness) {
      return gradient()
          .put(SEARCH, StepRule.WOLFE)
          .put(SUFFICIENT_FALL, 0.001)
          .put(FLATNESS, flatness);
    }

    Defaults toolboxQuasiNewton() {
      return put(SEARCH, StepRule.BACKTRACK).put(FLATNESS, 0.1).put(RELATIVE, false);
    }

    Defaults damping() {
      return gradient()
          .put(MU, 1.0)
          .put(MU_DECREASE, 0.33)
          .put(MU_INCREASE, 4.0)
          .put(MU_MAX, 1e10)
          .put(GAIN_RATIO, true)
          .put(RELATIVE, true);
    }

    Defaults toolboxDamping(double mu) {
      return put(MIN_GRADIENT, 1e-7)
          .put(MU, mu)
          .put(MU_DECREASE, 0.1)
          .put(MU_INCREASE, 10.0)
          .put(GAIN_RATIO, false)
          .put(RELATIVE, false);
    }

    Defaults miniBatch() {
      return put(EPOCHS, 200)
          .put(PATIENCE, 30)
          .automatic(RATE)
          .put(DECAY, 0.0)
          .put(DROPOUT, 0.0)
          .put(SCHEDULE, Schedule.CONSTANT)
          .put(WARMUP, 0.0)
          .automatic(SPAN)
          .put(SHUFFLE, true)
          .put(KEEP_LAST, 0);
    }

    Defaults population(double spread) {
      return put(PATIENCE, 300)
          .put(L2, 0.0)
          .put(EVALUATIONS, Double.POSITIVE_INFINITY)
          .automatic(POPULATION)
          .put(SPREAD, spread)
          .automatic(RESTART);
    }
  }
}
