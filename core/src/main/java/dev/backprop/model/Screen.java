package dev.backprop.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The members of a classifier that can, most cheaply, rule out every class but the background.
 *
 * @param members those members, as a model without calibration
 * @param most their probability of the background above which no other class can reach the
 *     threshold, whatever the other members say
 */
record Screen(Model members, double most) {
  private static final double ROUNDING = 1e-9;

  /** The screen, or null if it would take every member. */
  static @Nullable Screen of(Model model, double threshold) {
    // A class of blended probability p against the background's b gets at most
    // 1 / (1 + (b / p)^(1 / temperature)), and p is at most 1 - b. That limits b.
    double temperature =
        model.calibration().temperatures().getOrDefault(model.targets().get(0), 1.0);
    double odds = Math.pow((1 - threshold + ROUNDING) / threshold, temperature);
    double limit = odds / (1 + odds) + ROUNDING;

    List<Member> ranked = new ArrayList<>(model.members());
    ranked.sort(Comparator.comparingDouble(member -> member.work() / member.share()));
    double total = ranked.stream().mapToDouble(Member::share).sum();
    double share = 0;
    for (int count = 1; count < ranked.size(); count++) {
      share += ranked.get(count - 1).share() / total;
      if (share >= 2 * limit) { // So whatever they call the background is ruled out.
        return new Screen(Model.of(ranked.subList(0, count)), limit / share);
      }
    }
    return null;
  }
}
