package dev.backprop.io.export;

import dev.backprop.data.Decoder;
import dev.backprop.data.LabelDecoder;
import dev.backprop.io.export.Expr.Read;
import dev.backprop.io.export.Expr.Reduce;
import dev.backprop.io.export.Expr.Reduction;
import dev.backprop.model.Calibration;
import dev.backprop.model.Member;
import dev.backprop.model.Model;
import dev.backprop.net.Activation;
import dev.backprop.net.Link;
import dev.backprop.net.Network;
import dev.backprop.util.Checks;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Lowers a model: a routine for each encoding and each network, and one that combines them. */
final class Lowering {
  static final int MAX_WEIGHTS = 100_000_000;
  static final int MAX_STATE = 10_000_000;

  private final Model model;
  private final List<Member> members;
  private final List<TargetScale> scales;
  private final List<Features> features = new ArrayList<>();
  private final List<Memory> memories = new ArrayList<>();
  private final int stateSize;
  private long weights;

  private Lowering(Model model) {
    this.model = model;
    members = model.members();
    scales = TargetScale.of(model);
    List<List<Object>> keys =
        members.stream().map(m -> List.of(m.encoding(), m.network().inputGroups())).toList();
    boolean several = keys.stream().distinct().count() > 1;
    Map<List<Object>, Features> shared = new HashMap<>();
    for (int m = 0; m < members.size(); m++) {
      Member member = members.get(m);
      String suffix = several ? "_" + (shared.size() + 1) : "";
      features.add(
          shared.computeIfAbsent(
              keys.get(m),
              key ->
                  new Features(
                      member.encoding(),
                      member.network().inputGroups(),
                      Markers.of(model),
                      suffix)));
      memories.add(new Memory(member.network()));
    }
    long state = memories.stream().mapToLong(Memory::size).sum();
    Program.requireExportable(MAX_STATE, state, "numbers of state");
    stateSize = (int) state;
  }

  static Program of(Model model) {
    long count = model.members().stream().mapToLong(m -> m.network().weightCount()).sum();
    Program.requireExportable(MAX_WEIGHTS, count, "weights");
    Checks.requireMemory(32.0 * count, "exporting the model", "export a smaller one");
    return new Lowering(model).program();
  }

  private Program program() {
    Routine forward = forward();
    return new Program(
        Ports.of(model, scales.stream().map(TargetScale::name).toList()),
        forward,
        memories.stream().anyMatch(Memory::holdsOutputs) ? prime() : null,
        summary(),
        members.stream().mapToInt(member -> member.network().memory()).max().orElse(0),
        weights);
  }

  private String summary() {
    if (members.size() == 1) {
      return "one " + members.get(0).network() + " network";
    }
    boolean median = model.combination() == Model.Combination.MEDIAN;
    return (median ? "the median of " : "the weighted mean of ") + members.size() + " networks";
  }

  private String suffix(int member) {
    return members.size() == 1 ? "" : "_" + (member + 1);
  }

  /** The parameters of a routine for the whole model, and its calls of the members' routines. */
  private final class Entry {
    final Body body;
    final Read inputs;
    final Read state;
    final List<Read> nextStates = new ArrayList<>();
    private final Map<String, Read> encoded = new HashMap<>();
    private int stateAt;

    Entry(String name) {
      body = new Body(name, "");
      inputs = body.parameter("inputs", model.encoding().rawWidth());
      state = stateSize == 0 ? inputs.part(0, 0) : body.parameter("state", stateSize);
    }

    /** Calls a member's routine with its x, its state and more, and returns the first result. */
    Read call(int member, Routine routine, List<Read> more) {
      List<Read> arguments = new ArrayList<>();
      Routine encode = features.get(member).routine;
      if (members.get(member).network().inputs() > 0) {
        arguments.add(
            encoded.computeIfAbsent(
                encode.name(),
                name -> body.call(encode, name.replace("encode", ""), List.of(inputs)).get(0)));
      }
      int size = memories.get(member).size();
      if (size > 0) {
        arguments.add(state.part(stateAt, size));
        stateAt += size;
      }
      arguments.addAll(more);
      List<Read> results = body.call(routine, suffix(member), arguments);
      if (size > 0) {
        nextStates.add(results.get(results.size() - 1));
      }
      return results.get(0);
    }
  }

  private Routine forward() {
    Entry entry = new Entry("forward");
    List<Read> answers = new ArrayList<>();
    for (int m = 0; m < members.size(); m++) {
      answers.add(entry.call(m, network(m), List.of()));
    }
    Read outputs = entry.body.assign("outputs", combine(entry.body, answers));
    return stateSize == 0
        ? entry.body.finish("The whole model, from inputs to outputs.", List.of(outputs))
        : entry.body.finish(
            "One time step of the whole model.",
            List.of(outputs, entry.body.assign("next_state", entry.nextStates)));
  }

  private Routine network(int m) {
    Member member = members.get(m);
    Network network = member.network();
    Memory memory = memories.get(m);
    Body body = new Body("network" + suffix(m), members.size() == 1 ? "" : "N" + (m + 1) + "_");
    Read x = parameter(body, "x", network.inputs());
    Memory.View before = memory.new View(body, parameter(body, "state", memory.size()));
    Layers layers = new Layers(member, features.get(m).order, body, x, before);
    weights += layers.storedWeights();
    boolean softmax = network.outputLayer().activation().equals(Activation.SOFTMAX);
    Read y = body.assign("y", Targets.decode(body, member.decoding(), layers.output(), softmax));
    return body.finish(
        "A " + network + " network, with its outputs decoded.",
        memory.size() == 0 ? List.of(y) : List.of(y, layers.nextState()));
  }

  /** A member's routine has no parameter for a vector that would be empty. */
  private static Read parameter(Body body, String name, int size) {
    return size == 0 ? new Vec(name, 0).all() : body.parameter(name, size);
  }

  /** The outputs, as {@link Ports} orders them, from each member's decoded ones. */
  private List<Expr> combine(Body body, List<Read> answers) {
    boolean alone = answers.size() == 1;
    boolean median = !alone && model.combination() == Model.Combination.MEDIAN;
    boolean spreads =
        !alone
            && model.calibration().intervals().values().stream().anyMatch(i -> i.perSpread() > 0);
    List<Decoder> decoders = model.decoding().decoders();
    int width = model.decoding().width();
    Read mean = answers.get(0);
    if (!alone
        && (!median || spreads || decoders.stream().anyMatch(LabelDecoder.class::isInstance))) {
      body.note("The networks' answers, each times its share.");
      mean = weightedSum(body, "weighted", "average", answers, answer -> answer);
    }
    Read numbers = mean;
    if (median) {
      numbers =
          body.assign("middle", new Reduce(Reduction.MEDIAN, body.join("ys", answers), width));
    }
    Read variance = spreads ? variance(body, answers, mean) : null;

    List<Expr> outputs = new ArrayList<>();
    List<Expr> ends = new ArrayList<>();
    for (int target = 0, at = 0; target < decoders.size(); at += decoders.get(target++).width()) {
      Decoder decoder = decoders.get(target);
      if (decoder instanceof LabelDecoder) {
        outputs.add(temper(body, mean.part(at, decoder.width()), decoder.column()));
        continue;
      }
      Read number = numbers.part(at, 1);
      outputs.add(scales.get(target).toUser(number));
      Calibration.Interval interval = model.calibration().intervals().get(decoder.column());
      if (interval != null) {
        Expr reach = Expr.of(interval.base());
        if (variance != null) {
          Expr spread = Fn.SQRT.of(variance.part(at, 1));
          reach = body.assign("reach", reach.plus(Expr.of(interval.perSpread()).times(spread)));
        }
        ends.add(number.minus(reach));
        ends.add(number.plus(reach));
      }
    }
    outputs.addAll(ends);
    return outputs;
  }

  private Read variance(Body body, List<Read> answers, Read mean) {
    Curve square = new Curve("squared", Curve.Z.times(Curve.Z));
    body.note("An interval is wider where the networks disagree.");
    return weightedSum(body, "squares", "variance", answers, y -> square.at(y.minus(mean)));
  }

  private Read weightedSum(
      Body body, String termsName, String name, List<Read> answers, UnaryOperator<Expr> term) {
    double total = members.stream().mapToDouble(Member::share).sum();
    List<Expr> terms = new ArrayList<>();
    for (int m = 0; m < answers.size(); m++) {
      terms.add(Expr.of(members.get(m).share() / total).times(term.apply(answers.get(m))));
    }
    Read all = body.assign(termsName, terms);
    return body.assign(name, new Reduce(Reduction.SUM, all, answers.get(0).size()));
  }

  private Expr temper(Body body, Read probabilities, String target) {
    double temperature = model.calibration().temperatures().getOrDefault(target, 1.0);
    if (temperature == 1) {
      return probabilities;
    }
    body.note("Calibration: each probability is raised to the power 1 / temperature.");
    Read top = body.reduce("top", Reduction.LARGEST, probabilities);
    return body.shares(
        body.assign("tempered", Fn.POW.of(probabilities.over(top), Expr.of(1 / temperature))));
  }

  private Routine prime() {
    Entry entry = new Entry("take_in");
    Read given = entry.body.parameter("targets", model.decoding().width());
    List<Expr> parts = new ArrayList<>();
    for (int target = 0, at = 0; target < scales.size(); target++) {
      int width = model.decoding().decoders().get(target).width();
      parts.add(scales.get(target).fromUser(given.part(at, width)));
      at += width;
    }
    Read targets = entry.body.join("transformed", parts);
    for (int m = 0; m < members.size(); m++) {
      if (memories.get(m).size() > 0) {
        entry.call(m, remember(m), List.of(targets));
      }
    }
    return entry.body.finish(
        "Takes in one step of history: its inputs, and the targets that were measured.",
        List.of(entry.body.assign("next_state", entry.nextStates)));
  }

  /** As {@code Runner.prime}: the output is the measured one, and every other layer is at 0. */
  private Routine remember(int m) {
    Network network = members.get(m).network();
    Memory memory = memories.get(m);
    Body body = new Body("remember" + suffix(m), "R" + (m + 1) + "_");
    Read x = parameter(body, "x", network.inputs());
    Memory.View before = memory.new View(body, body.parameter("state", memory.size()));
    Read targets = body.parameter("targets", network.outputs());
    Link last = Link.layer(network.layers().size() - 1);
    Read next =
        before.advance(
            source -> {
              if (source.fromInput()) {
                return x.part(network.firstInput(source.source()), network.size(source));
              }
              return source.equals(last)
                  ? Targets.encode(body, members.get(m).decoding(), targets)
                  : before.zeros(source.source());
            },
            before::zeros);
    return body.finish("Puts a measured step into a network's state.", List.of(next));
  }
}
