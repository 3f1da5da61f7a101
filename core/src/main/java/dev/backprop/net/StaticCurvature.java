package dev.backprop.net;

import dev.backprop.kernel.NormalEquations;
import dev.backprop.kernel.Team;
import java.util.function.IntConsumer;

/**
 * J'J of a static network. With few weights the cases are cut into a fixed number of shares, one to
 * a thread at a time. With many there is one share, and its threads divide the matrix.
 */
final class StaticCurvature implements Curvature {
  private static final int FEW_WEIGHTS = 400;
  private static final int SHARE_CASES = 384;
  private static final int MOST_SHARES = 16;

  private final CurvatureShare[] shares;
  private final double scale;
  private final int slots;
  private final Team team;
  private final IntConsumer sumShares = this::sumShares;

  StaticCurvature(Job job, Weights weights) {
    int count = job.samples().count();
    int size = job.network().weightCount();
    int wanted = size <= FEW_WEIGHTS ? Math.min(MOST_SHARES, count / SHARE_CASES) : 1;
    shares = new CurvatureShare[Math.max(1, Integer.highestOneBit(wanted))];
    boolean divided = shares.length == 1 && (double) count * size * size > 4e6;
    for (int i = 0; i < shares.length; i++) {
      int first = Team.cut(count, shares.length, i);
      int last = Team.cut(count, shares.length, i + 1);
      shares[i] = new CurvatureShare(job, weights, first, last, divided ? job.threads() : 1);
    }
    scale = job.goal().lossScale();
    slots = Math.min(job.threads(), shares.length);
    team = new Team(slots);
  }

  @Override
  public void fill(NormalEquations equations) {
    team.run(slots, sumShares);
    for (int i = 1; i < shares.length; i++) {
      shares[0].sums.add(shares[i].sums);
    }
    shares[0].sums.deliver(equations, scale);
  }

  private void sumShares(int slot) {
    int end = Team.cut(shares.length, slots, slot + 1);
    for (int i = Team.cut(shares.length, slots, slot); i < end; i++) {
      shares[i].sum();
    }
  }
}
