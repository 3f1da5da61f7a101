package dev.backprop.kernel;

/** Internal: the built-in curves, as plain formulas. The kernels have faster forms of some. */
public enum StandardCurve implements Curve {
  LINEAR,
  TANH,
  LOGISTIC,
  RELU,
  LEAKY_RELU,
  ELU,
  SELU,
  GELU,
  SILU,
  MISH,
  SOFTPLUS,
  SOFTSIGN,
  SATLIN,
  SATLINS,
  RADBAS,
  TRIBAS,
  HARDLIM,
  HARDLIMS,
  SIN,
  COS,
  STEPWISE_TANH;

  static final double LEAK = 0.01;

  // Klambauer et al. (2017).
  static final double SELU_SCALE = 1.0507009873554805;
  static final double SELU_ALPHA = 1.6732632423543772;

  // GELU in its tanh form: z (1 + tanh(u)) / 2 = z logistic(2u), with 2u = A z + B z^3.
  static final double GELU_A = 2 * Math.sqrt(2 / Math.PI);
  static final double GELU_B = 0.044715 * GELU_A;

  // FANN's broken line through the points where tanh is 0, 0.5, 0.9 and 0.99.
  private static final double[] STEP_SUMS = {
    0, 0.5493061542510986, 1.4722193479537964, 2.646652936935425
  };
  private static final double[] STEP_VALUES = {0, 0.5, 0.9, 0.99};

  @Override
  public double value(double z) {
    return switch (this) {
      case LINEAR -> z;
      case TANH -> Math.tanh(z);
      case LOGISTIC -> logistic(z);
      case RELU -> Math.max(0, z);
      case LEAKY_RELU -> z > 0 ? z : LEAK * z;
      case ELU -> z > 0 ? z : Math.expm1(z);
      case SELU -> SELU_SCALE * (z > 0 ? z : SELU_ALPHA * Math.expm1(z));
      case GELU -> z * logistic(z * (GELU_A + GELU_B * z * z));
      case SILU -> z * logistic(z);
      case MISH -> z * Math.tanh(softplus(z));
      case SOFTPLUS -> softplus(z);
      case SOFTSIGN -> z / (1 + Math.abs(z));
      case SATLIN -> Math.max(0, Math.min(1, z));
      case SATLINS -> Math.max(-1, Math.min(1, z));
      case RADBAS -> Math.exp(-z * z);
      case TRIBAS -> Math.max(0, 1 - Math.abs(z));
      case HARDLIM -> z >= 0 ? 1 : z < 0 ? 0 : Double.NaN;
      case HARDLIMS -> z >= 0 ? 1 : z < 0 ? -1 : Double.NaN;
      case SIN -> Math.sin(z);
      case COS -> Math.cos(z);
      case STEPWISE_TANH -> {
        int step = step(z);
        yield step == 3
            ? Math.signum(z)
            : Math.copySign(STEP_VALUES[step] + slope(z) * (Math.abs(z) - STEP_SUMS[step]), z);
      }
    };
  }

  @Override
  public double slope(double z) {
    return switch (this) {
      case LINEAR -> 1;
      case TANH -> 1 - square(Math.tanh(z));
      case LOGISTIC -> logisticSlope(z);
      case RELU -> z > 0 ? 1 : 0;
      case LEAKY_RELU -> z > 0 ? 1 : LEAK;
      case ELU -> z > 0 ? 1 : Math.exp(z);
      case SELU -> SELU_SCALE * (z > 0 ? 1 : SELU_ALPHA * Math.exp(z));
      case GELU -> {
        double u = z * (GELU_A + GELU_B * z * z);
        yield logistic(u) + z * logisticSlope(u) * (GELU_A + 3 * GELU_B * z * z);
      }
      case SILU -> logistic(z) + z * logisticSlope(z);
      case MISH -> {
        double gate = Math.tanh(softplus(z));
        yield gate + z * (1 - gate * gate) * logistic(z);
      }
      case SOFTPLUS -> logistic(z);
      case SOFTSIGN -> 1 / square(1 + Math.abs(z));
      case SATLIN -> z >= 0 && z <= 1 ? 1 : 0;
      case SATLINS -> Math.abs(z) <= 1 ? 1 : 0;
      case RADBAS -> -2 * z * Math.exp(-z * z);
      case TRIBAS -> Math.abs(z) <= 1 ? -Math.signum(z) : 0;
      case HARDLIM, HARDLIMS -> 0;
      case SIN -> Math.cos(z);
      case COS -> -Math.sin(z);
      case STEPWISE_TANH -> {
        int step = step(z);
        yield step == 3
            ? 0
            : (STEP_VALUES[step + 1] - STEP_VALUES[step]) / (STEP_SUMS[step + 1] - STEP_SUMS[step]);
      }
    };
  }

  /** The last of the steps' sums that {@code |z|} has reached. */
  private static int step(double z) {
    int step = 0;
    while (step < 3 && Math.abs(z) >= STEP_SUMS[step + 1]) {
      step++;
    }
    return step;
  }

  private static double logistic(double z) {
    return 1 / (1 + Math.exp(-z));
  }

  private static double logisticSlope(double z) {
    double value = logistic(z);
    return value * (1 - value);
  }

  /** ln(1 + e^z), in a form whose exponent is never positive, so that it cannot overflow. */
  private static double softplus(double z) {
    return Math.max(z, 0) + Math.log1p(Math.exp(-Math.abs(z)));
  }

  private static double square(double x) {
    return x * x;
  }
}
