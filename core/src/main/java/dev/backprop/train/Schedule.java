package dev.backprop.train;

/** How a mini-batch trainer's rate changes over a run. */
public enum Schedule {
  CONSTANT,

  /** Half a cosine, from the rate down to 0. */
  COSINE,

  /** A straight line, from the rate down to 0. */
  LINEAR,

  /** A tenth of the rate from half-way, and a hundredth from three quarters of the way. */
  STEP,

  /** {@code exp(-3 epoch / epochs)}, constant within an epoch. */
  EXPONENTIAL,

  /** Four waves from 0 to the rate and back, each twice as long (Holzmueller et al., 2024). */
  CYCLES;

  /** What the rate is multiplied by at a time, counted in epochs, of a run of {@code epochs}. */
  public double factor(double time, int epochs) {
    double done = Math.min(1, time / epochs);
    return switch (this) {
      case CONSTANT -> 1;
      case COSINE -> 0.5 + 0.5 * Math.cos(Math.PI * done);
      case LINEAR -> 1 - done;
      case STEP -> done < 0.5 ? 1 : done < 0.75 ? 0.1 : 0.01;
      case EXPONENTIAL -> Math.exp(-3 * Math.floor(time) / epochs);
      case CYCLES -> 0.5 - 0.5 * Math.cos(2 * Math.PI * Math.log(1 + 15 * done) / Math.log(2));
    };
  }
}
