package dev.backprop.train;

import dev.backprop.util.BadInputException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A training method with its settings, the stopping rules among them. It is immutable; {@link
 * Training} runs it.
 *
 * <pre>{@code
 * Trainer.ADAM.with(Parameter.RATE, 0.01).with(Parameter.SCHEDULE, Schedule.COSINE)
 * Trainer.named("trainlm").set("mu", "0.01")
 * }</pre>
 *
 * @param <O> what it needs of an objective
 */
public final class Trainer<O extends Objective> {
  /** {@code traingd}: batch gradient descent. */
  public static final Trainer<Differentiable> GD = onGradients(Method.TRAINGD);

  /** {@code traingdm}: batch gradient descent with momentum. */
  public static final Trainer<Differentiable> GDM = onGradients(Method.TRAINGDM);

  /** {@code traingda}: batch gradient descent with an adaptive rate. */
  public static final Trainer<Differentiable> GDA = onGradients(Method.TRAINGDA);

  /** {@code traingdx}: batch gradient descent with momentum and an adaptive rate. */
  public static final Trainer<Differentiable> GDX = onGradients(Method.TRAINGDX);

  /** {@code trainrp}: resilient backpropagation (Riedmiller and Braun, 1993). */
  public static final Trainer<Differentiable> RPROP = onGradients(Method.TRAINRP);

  /** {@code traincgf}: Fletcher-Reeves conjugate gradient. */
  public static final Trainer<Differentiable> CGF = onGradients(Method.TRAINCGF);

  /** {@code traincgp}: Polak-Ribiere conjugate gradient. */
  public static final Trainer<Differentiable> CGP = onGradients(Method.TRAINCGP);

  /** {@code traincgb}: conjugate gradient with Powell-Beale restarts. */
  public static final Trainer<Differentiable> CGB = onGradients(Method.TRAINCGB);

  /** {@code trainscg}: scaled conjugate gradient (Moller, 1993). */
  public static final Trainer<Differentiable> SCG = onGradients(Method.TRAINSCG);

  /** {@code trainbfg}: the BFGS quasi-Newton method. */
  public static final Trainer<Differentiable> BFGS = onGradients(Method.TRAINBFG);

  /** {@code trainoss}: the one-step secant method (Battiti, 1992). */
  public static final Trainer<Differentiable> OSS = onGradients(Method.TRAINOSS);

  /** {@code lbfgs}: limited-memory BFGS (Liu and Nocedal, 1989). */
  public static final Trainer<Differentiable> LBFGS = onGradients(Method.LBFGS);

  /** {@code trainlm}: Levenberg-Marquardt. */
  public static final Trainer<LeastSquares> LM = of(Method.TRAINLM, LeastSquares.class);

  /** {@code trainbr}: Levenberg-Marquardt with Bayesian regularisation (MacKay, 1992). */
  public static final Trainer<LeastSquares> BR = of(Method.TRAINBR, LeastSquares.class);

  /**
   * {@code online}: the delta rule, pattern by pattern. Its rate is the textbook's eta, which
   * applies to half the summed squared error of a pattern.
   */
  public static final Trainer<Stepwise> ONLINE = of(Method.ONLINE, Stepwise.class);

  /** {@code sgd}: gradient descent with momentum on the mean loss of a batch, as in PyTorch. */
  public static final Trainer<Stepwise> SGD = of(Method.SGD, Stepwise.class);

  /** {@code adam}: AdamW (Loshchilov and Hutter, 2019), as in PyTorch. */
  public static final Trainer<Stepwise> ADAM = of(Method.ADAM, Stepwise.class);

  /** {@code breed}: a genetic algorithm. An epoch is a generation. */
  public static final Trainer<Objective> BREED = of(Method.BREED, Objective.class);

  /** {@code cmaes}: the covariance matrix adaptation evolution strategy (Hansen, 2016). */
  public static final Trainer<Objective> CMAES = of(Method.CMAES, Objective.class);

  private static final String AUTOMATIC = "auto";

  final Method method;
  private final Class<O> needs;
  private final Map<Parameter<?>, Optional<?>> values;

  private Trainer(Method method, Class<O> needs, Map<Parameter<?>, Optional<?>> values) {
    this.method = method;
    this.needs = needs;
    this.values = values;
  }

  private static <O extends Objective> Trainer<O> of(Method method, Class<O> needs) {
    return new Trainer<>(method, needs, method.defaults());
  }

  private static Trainer<Differentiable> onGradients(Method method) {
    return of(method, Differentiable.class);
  }

  /** Every trainer, with its defaults. */
  public static List<Trainer<? super LeastSquares>> all() {
    return List.of(
        GD, GDM, GDA, GDX, RPROP, CGF, CGP, CGB, SCG, BFGS, OSS, LM, BR, ONLINE, SGD, ADAM, LBFGS,
        BREED, CMAES);
  }

  /** The trainer with this name, in any letter case, for an objective that offers everything. */
  public static Trainer<? super LeastSquares> named(String name) {
    for (Trainer<? super LeastSquares> trainer : all()) {
      if (trainer.method.answersTo(name)) {
        return trainer;
      }
    }
    throw new BadInputException("unknown trainer '" + name + "'; choose one of " + all());
  }

  /** The trainer with this name, if it can use an objective that offers only so much. */
  @SuppressWarnings("unchecked") // What it needs is checked to be a supertype of what is offered.
  public static <O extends Objective> Trainer<? super O> named(String name, Class<O> offered) {
    Trainer<?> trainer = named(name);
    if (!trainer.needs.isAssignableFrom(offered)) {
      throw new BadInputException(
          trainer
              + " needs derivatives that this problem does not have; choose one of "
              + all().stream().filter(other -> other.needs.isAssignableFrom(offered)).toList());
    }
    return (Trainer<? super O>) trainer;
  }

  /** The name on the command line. */
  public String name() {
    return method.label();
  }

  /** What it needs of an objective. */
  public Class<O> needs() {
    return needs;
  }

  /** The same method with the rules and defaults of MATLAB's toolbox, in place of all settings. */
  public Trainer<O> toolbox() {
    return new Trainer<>(method, needs, method.toolboxDefaults());
  }

  public boolean has(Parameter<?> parameter) {
    return values.containsKey(parameter);
  }

  /** The parameter of this trainer that has this name, if any. */
  public Optional<Parameter<?>> parameter(String name) {
    for (Parameter<?> parameter : values.keySet()) {
      if (parameter.answersTo(name)) {
        return Optional.of(parameter);
      }
    }
    return Optional.empty();
  }

  /** A setting; empty if it is chosen automatically, or the trainer does not have it. */
  public <T> Optional<T> find(Parameter<T> parameter) {
    Optional<?> value = values.getOrDefault(parameter, Optional.empty());
    return value.isPresent() ? Optional.of(parameter.cast(value.get())) : Optional.empty();
  }

  /** A setting that the trainer has, and does not choose automatically. */
  public <T> T get(Parameter<T> parameter) {
    return find(parameter).orElseThrow();
  }

  /** A trainer with one setting changed. */
  public <T> Trainer<O> with(Parameter<T> parameter, T value) {
    if (!has(parameter)) {
      throw unknown(parameter.name());
    }
    return replacing(parameter, Optional.of(parameter.checked(value)));
  }

  /** Short for {@code with(Parameter.EPOCHS, epochs)}. */
  public Trainer<O> epochs(int epochs) {
    return with(Parameter.EPOCHS, epochs);
  }

  /** A trainer with one setting changed, by its name and its value as text. */
  public Trainer<O> set(String name, String value) {
    Parameter<?> parameter = parameter(name).orElseThrow(() -> unknown(name));
    if (value.strip().equalsIgnoreCase(AUTOMATIC)
        && Optional.empty().equals(method.defaults().get(parameter))) {
      return replacing(parameter, Optional.empty());
    }
    return replacing(parameter, Optional.of(parameter.parse(value)));
  }

  /** A trainer with each of these settings {@linkplain #set(String, String) set}. */
  public Trainer<O> set(Map<String, String> settings) {
    Trainer<O> trainer = this;
    for (Map.Entry<String, String> setting : settings.entrySet()) {
      trainer = trainer.set(setting.getKey(), setting.getValue());
    }
    return trainer;
  }

  /** Every setting as text. {@code named(name()).set(settings())} equals this trainer. */
  public Map<String, String> settings() {
    Map<String, String> settings = new LinkedHashMap<>();
    for (Map.Entry<Parameter<?>, Optional<?>> entry : values.entrySet()) {
      String text = entry.getValue().isPresent() ? entry.getValue().get().toString() : AUTOMATIC;
      settings.put(entry.getKey().name(), text.toLowerCase(Locale.ROOT));
    }
    return Collections.unmodifiableMap(settings);
  }

  private Trainer<O> replacing(Parameter<?> parameter, Optional<?> value) {
    Map<Parameter<?>, Optional<?>> changed = new LinkedHashMap<>(values);
    changed.put(parameter, value);
    return new Trainer<>(method, needs, changed);
  }

  private BadInputException unknown(String name) {
    return new BadInputException(
        this + " has no parameter '" + name + "'; it has " + values.keySet());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Trainer<?> trainer
        && method == trainer.method
        && values.equals(trainer.values);
  }

  @Override
  public int hashCode() {
    return Objects.hash(method, values);
  }

  @Override
  public String toString() {
    return name();
  }
}
