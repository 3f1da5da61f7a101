package dev.backprop.kernel;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** A step of Adam on vectors. */
final class VectorFloatAdam extends Adam {
  private static final VectorSpecies<Float> SPECIES =
      VectorSpecies.of(float.class, VectorShape.forBitSize(Backend.BITS));
  private static final int LANES = SPECIES.length();
  private static final int PANEL = Precision.FLOAT32.panelLanes();

  @Override
  void step(
      PanelMatrix w,
      PanelMatrix m,
      PanelMatrix v,
      int o,
      PanelMatrix g,
      int i,
      int n,
      Update update,
      double keep) {
    assert n % PANEL == 0 : "a step covers whole rows";
    assert m.stride == w.stride && v.stride == w.stride : "the moments lie as the weights do";
    FloatVector scale = broadcast(SPECIES, (float) update.scale);
    FloatVector tiny = broadcast(SPECIES, FloatAdam.TINY);
    FloatVector beta1 = broadcast(SPECIES, (float) update.beta1);
    FloatVector beta2 = broadcast(SPECIES, (float) update.beta2);
    FloatVector epsilon = broadcast(SPECIES, (float) update.epsilon);
    FloatVector step = broadcast(SPECIES, (float) -update.step);
    FloatVector kept = broadcast(SPECIES, (float) keep);
    for (int e = 0; e < n; e += LANES) {
      FloatVector slope = fromArray(SPECIES, g.floats, i + e).fma(scale, tiny);
      FloatVector mean = fromArray(SPECIES, m.floats, o + e).fma(beta1, slope);
      FloatVector square = fromArray(SPECIES, v.floats, o + e).fma(beta2, slope.mul(slope));
      FloatVector weight = fromArray(SPECIES, w.floats, o + e).mul(kept);
      mean.intoArray(m.floats, o + e);
      square.intoArray(v.floats, o + e);
      mean.div(square.sqrt().add(epsilon)).fma(step, weight).intoArray(w.floats, o + e);
    }
  }
}
