package dev.backprop.dynamics;

/** An eigenvalue of a Jacobian, or a multiplier of a cycle. */
public record Eigenvalue(double real, double imaginary) {
  public double modulus() {
    return Math.hypot(real, imaginary);
  }

  /** Above 0 if a perturbation along it grows: the real part, or in steps the modulus less 1. */
  public double growth(Time time) {
    return time == Time.CONTINUOUS ? real : modulus() - 1;
  }
}
