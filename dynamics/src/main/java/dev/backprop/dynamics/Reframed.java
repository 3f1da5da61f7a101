package dev.backprop.dynamics;

import java.util.List;

/** A system with other starts or ranges. */
record Reframed(DynamicalSystem base, List<Variable> variables) implements DynamicalSystem {
  Reframed {
    base = base instanceof Reframed inner ? inner.base : base;
    variables = List.copyOf(variables);
  }

  @Override
  public Time time() {
    return base.time();
  }

  @Override
  public Rule rule() {
    return base.rule();
  }

  @Override
  public DynamicalSystem with(String parameter, double value) {
    return new Reframed(base.with(parameter, value), variables);
  }

  @Override
  public List<String> outputs() {
    return base.outputs();
  }

  @Override
  public double timeScale() {
    return base.timeScale();
  }

  @Override
  public double shortestTimeScale() {
    return base.shortestTimeScale();
  }

  @Override
  public double duration() {
    return base.duration();
  }
}
