package dev.backprop.series;

import dev.backprop.model.Member;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * Closed-loop networks whose weighted mean is a forecast.
 *
 * @param families the family of each member
 */
record Ensemble(
    Scales scales, List<Profile> profiles, List<Member> members, List<Family> families) {
  /** The number of past steps that the members read. */
  int memory() {
    return members.stream().mapToInt(member -> member.network().memory()).max().orElse(0);
  }

  /** The history without which a network would be guessing; the smoother makes do with any. */
  int leastHistory() {
    int least = 1;
    for (int i = 0; i < members.size(); i++) {
      if (families.get(i) != Family.SMOOTHER) {
        least = Math.max(least, members.get(i).network().memory());
      }
    }
    return least;
  }

  /** The same members, with each family's share split evenly, and without those that have none. */
  Ensemble sharing(Map<Family, Double> shares) {
    List<Member> kept = new ArrayList<>();
    List<Family> theirs = new ArrayList<>();
    for (int i = 0; i < members.size(); i++) {
      Family family = families.get(i);
      double share = shares.getOrDefault(family, 0.0);
      if (share > 0) {
        kept.add(members.get(i).withShare(share / Collections.frequency(families, family)));
        theirs.add(family);
      }
    }
    return new Ensemble(scales, profiles, kept, theirs);
  }

  /** A scaled value in the user's units. */
  double decode(int target, double output) {
    double value = scales.decode(target, output);
    return profiles.get(target).nonNegative && value < 0 ? 0 : value;
  }

  /** The last {@link #memory} steps of a history, with gaps and a missing start filled in. */
  Signals recent(Signals history) {
    int memory = memory();
    int wanted =
        memory + profiles.stream().mapToInt(profile -> profile.smoother.memory()).max().orElse(0);
    int padding = Math.max(0, memory - history.length());
    Signals part = history.slice(Math.max(0, history.length() - wanted), history.length());
    double[][] inputs = new double[padding + part.length()][];
    Arrays.setAll(inputs, step -> part.inputs[Math.max(0, step - padding)]);
    double[][] targets = new double[inputs.length][profiles.size()];
    for (int target = 0; target < profiles.size(); target++) {
      double[] values = new double[inputs.length];
      Arrays.fill(values, Double.NaN);
      System.arraycopy(part.column(target), 0, values, padding, part.length());
      values = profiles.get(target).complete(values, inputs);
      for (int step = 0; step < values.length; step++) {
        targets[step][target] = values[step];
      }
    }
    return new Signals(inputs, targets).slice(inputs.length - memory, inputs.length);
  }
}
