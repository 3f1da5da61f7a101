package dev.backprop.series;

import dev.backprop.data.Encoding;
import dev.backprop.model.Member;
import dev.backprop.net.Block;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Fits every family of forecasters to a series. It sees nothing beyond the series' end. */
final class EnsembleFit {
  private EnsembleFit() {}

  /** An ensemble whose members have equal shares. It has none if the series is too short. */
  static Ensemble of(Series series, Plan plan) {
    Encoding encoding = Scales.encodingOf(series);
    List<double[][]> inputs = Scales.inputs(encoding, series);
    List<Diagnosis> diagnoses = new ArrayList<>();
    for (int target = 0; target < series.targets(); target++) {
      diagnoses.add(
          Diagnosis.of(
              series.columns(target),
              inputs,
              series.clock().seasons(),
              plan.seasons == null && series.isYearly() ? List.of() : plan.seasons,
              plan.transform == null && plan.isOnline() ? Transform.NONE : plan.transform));
    }
    Scales scales =
        Scales.fit(series, encoding, diagnoses.stream().map(found -> found.transform).toList());
    List<Profile> profiles = new ArrayList<>();
    for (int target = 0; target < series.targets(); target++) {
      SmootherFit fit =
          diagnoses.get(target).fit.times(scales.decoders().get(target).scale().gain());
      profiles.add(
          new Profile(
              fit.components.seasons(),
              fit.smoother(),
              fit.effects,
              fit.deviation,
              Arrays.stream(series.known(target)).allMatch(value -> value >= 0)));
    }

    List<Member> members = new ArrayList<>();
    List<Family> families = new ArrayList<>();
    Autoregressions autoregressions =
        new Autoregressions(plan, scales, scales.signals(series), profiles);
    for (Family family : Family.values()) {
      if (plan.allows(family)) {
        for (Member member :
            family == Family.SMOOTHER
                ? List.of(smoother(scales, profiles))
                : autoregressions.fit(family)) {
          members.add(member);
          families.add(family);
        }
      }
    }
    return new Ensemble(scales, profiles, members, families);
  }

  /** The smoothers as one linear network: {@code y(t) = b u(t) + sum a(k) (y - b u)(t - k)}. */
  private static Member smoother(Scales scales, List<Profile> profiles) {
    int memory = profiles.stream().mapToInt(profile -> profile.smoother.memory()).max().orElse(1);
    Narx shape =
        new Narx(
            scales.encoding().width(),
            profiles.size(),
            Lags.range(0, memory),
            Lags.range(1, memory),
            0,
            true);
    Block block = shape.outputBlock();
    double[] weights = new double[block.end()];
    for (int target = 0; target < profiles.size(); target++) {
      double[] ofLags = profiles.get(target).smoother.weights();
      double[] effects = profiles.get(target).effects;
      for (int lag = 0; lag <= ofLags.length; lag++) {
        if (lag > 0) {
          weights[block.weightIndex(shape.feedbackTap(lag - 1, target), target)] = ofLags[lag - 1];
        }
        for (int input = 0; input < effects.length; input++) {
          weights[block.weightIndex(shape.inputTap(lag, input), target)] =
              effects[input] * (lag == 0 ? 1 : -ofLags[lag - 1]);
        }
      }
    }
    return scales.member(shape.closedLoop(), weights);
  }
}
