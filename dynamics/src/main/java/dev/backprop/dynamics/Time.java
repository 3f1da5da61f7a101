package dev.backprop.dynamics;

/** How a system's time passes. */
public enum Time {
  /** In steps: {@code x(n+1) = f(x(n))}. */
  DISCRETE,

  /** Smoothly: {@code dx/dt = f(x)}. */
  CONTINUOUS
}
