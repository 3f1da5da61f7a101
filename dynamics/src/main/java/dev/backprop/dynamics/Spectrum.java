package dev.backprop.dynamics;

import dev.backprop.util.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.hipparchus.linear.Array2DRowRealMatrix;
import org.hipparchus.linear.SchurTransformer;

/** The eigenvalues of square matrices. */
final class Spectrum {
  private static final int POWER_STEPS = 40;

  private Spectrum() {}

  /** The eigenvalues, the fastest to grow first. All are NaN if the matrix is not finite. */
  static List<Eigenvalue> of(double[][] matrix, Time time) {
    int size = matrix.length;
    var whole = new Array2DRowRealMatrix(matrix);
    double norm = whole.getFrobeniusNorm();
    if (norm == 0 || !Double.isFinite(norm)) {
      double value = norm == 0 ? 0 : Double.NaN;
      return Collections.nCopies(size, new Eigenvalue(value, value));
    }
    // The real Schur form has the eigenvalues in blocks of one and two along its diagonal. Reading
    // them there spares the eigenvectors, which a defective matrix lacks.
    double[][] form = new SchurTransformer(whole.scalarMultiply(1 / norm)).getT().getData();
    List<Eigenvalue> values = new ArrayList<>();
    while (values.size() < size) {
      int i = values.size();
      if (i + 1 < size && Math.abs(form[i + 1][i]) > 1e-14) {
        double half = (form[i][i] - form[i + 1][i + 1]) / 2;
        double mean = form[i][i] - half;
        double square = half * half + form[i + 1][i] * form[i][i + 1];
        double real = Math.sqrt(Math.max(0, square));
        double imaginary = Math.sqrt(Math.max(0, -square));
        values.add(new Eigenvalue(norm * (mean + real), norm * imaginary));
        values.add(new Eigenvalue(norm * (mean - real), 0 - norm * imaginary));
      } else {
        values.add(new Eigenvalue(norm * form[i][i], 0));
      }
    }
    values.sort(Comparator.comparingDouble(value -> -value.growth(time)));
    return List.copyOf(values);
  }

  /** An estimate of the largest modulus, from how fast powers of the matrix stretch a vector. */
  static double radius(double[][] matrix) {
    double[] vector = new double[matrix.length];
    Arrays.setAll(vector, i -> Math.cos(i + 1.0));
    double[] image = new double[matrix.length];
    double logStretch = 0;
    for (int step = -POWER_STEPS; step < POWER_STEPS; step++) {
      Arrays.setAll(image, i -> Vectors.dot(matrix[i], vector));
      double stretch = Vectors.norm(image);
      if (stretch == 0) {
        return 0;
      }
      Arrays.setAll(vector, i -> image[i] / stretch);
      logStretch += step < 0 ? 0 : Math.log(stretch);
    }
    return Math.exp(logStretch / POWER_STEPS);
  }
}
