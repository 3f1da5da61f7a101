package dev.backprop.io.export;

import dev.backprop.data.CategoryEncoder;
import dev.backprop.data.Dna;
import dev.backprop.data.Encoder;
import dev.backprop.data.Encoding;
import dev.backprop.data.Feature;
import dev.backprop.data.NumberEncoder;
import dev.backprop.io.export.Expr.Read;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * Lowers an encoding. Within each group of a network's inputs, those that are made the same way are
 * put side by side, so that one formula makes them all however many columns there are.
 */
final class Features {
  private enum Way {
    SCALED("Numbers, scaled."),
    LIMITED("Numbers, scaled and then held between -3 and 3."),
    BIN("Bins: each rises from -1 to 1 across a part of a number's range."),
    CYCLE("Cycles, such as the year, the week and the day."),
    LEVEL("1 for a category's own level, and 0 for the others."),
    MISSING("1 where a number is missing."),
    ABSENT("1 where a category is missing."),
    BASE("The shares of A, C, G and T at each position of a sequence.");

    final String note;

    Way(String note) {
      this.note = note;
    }
  }

  /**
   * How the network's input {@code input} is made from the raw number at {@code column}.
   *
   * @param value the fill of a number, the index of a level, or where a base's shares start
   */
  private record Recipe(int input, Way way, int column, double value, Feature feature) {}

  final Routine routine;

  /** For each element of the routine's result, the network's input that it is. */
  final int[] order;

  private final Body body;
  private final Read raw;
  private final Markers markers;

  Features(Encoding encoding, List<Integer> groups, Markers markers, String suffix) {
    this.markers = markers;
    body = new Body("encode" + suffix, suffix.isEmpty() ? "" : "X" + suffix.substring(1) + "_");
    raw = body.parameter("inputs", encoding.rawWidth());
    List<Recipe> recipes = recipes(encoding);
    List<Recipe> sorted = new ArrayList<>();
    List<Read> parts = new ArrayList<>();
    for (int size : groups) {
      Map<Way, List<Recipe>> byWay = new EnumMap<>(Way.class);
      for (Recipe recipe : recipes.subList(sorted.size(), sorted.size() + size)) {
        byWay.computeIfAbsent(recipe.way, way -> new ArrayList<>()).add(recipe);
      }
      boolean alone = groups.size() == 1 && byWay.size() == 1;
      byWay.forEach(
          (way, alike) -> {
            String name = way.name().toLowerCase(Locale.ROOT);
            Expr formula = formula(way, name, alike);
            body.note(way.note);
            parts.add(body.assign(alone ? "x" : name, formula));
            sorted.addAll(alike);
          });
    }
    order = sorted.stream().mapToInt(Recipe::input).toArray();
    routine = body.finish("Turns the inputs into a network's own.", List.of(body.join("x", parts)));
  }

  private static List<Recipe> recipes(Encoding encoding) {
    List<Recipe> all = new ArrayList<>();
    List<Encoder> encoders = encoding.encoders();
    for (int e = 0; e < encoders.size(); e++) {
      Encoder encoder = encoders.get(e);
      int column = encoding.rawStart(e);
      if (encoder instanceof NumberEncoder number) {
        for (Feature feature : number.features()) {
          all.add(new Recipe(all.size(), way(feature), column, number.fill(), feature));
        }
      } else if (encoder instanceof CategoryEncoder category) {
        for (int level = 0; level < category.levels().size(); level++) {
          all.add(new Recipe(all.size(), Way.LEVEL, column, level, Feature.IDENTITY));
        }
      } else {
        for (int i = 0; i < encoder.width(); i++) {
          all.add(new Recipe(all.size(), Way.BASE, column + i / 4, i % 4 * 16, Feature.IDENTITY));
        }
      }
      if (all.size() < encoding.inputStart(e) + encoder.width()) {
        Way flag = encoder instanceof NumberEncoder ? Way.MISSING : Way.ABSENT;
        all.add(new Recipe(all.size(), flag, column, 0, Feature.IDENTITY));
      }
    }
    return all;
  }

  private static Way way(Feature feature) {
    return switch (feature.shape()) {
      case LINEAR -> Way.SCALED;
      case SOFT_CLIP -> Way.LIMITED;
      case CLIP -> Way.BIN;
      case SINE -> Way.CYCLE;
    };
  }

  private Expr formula(Way way, String name, List<Recipe> alike) {
    int[] columns = alike.stream().mapToInt(Recipe::column).toArray();
    Expr given = body.pick(name + "_from", raw.vec(), columns);
    return switch (way) {
      case SCALED -> scaled(name, given, alike);
      case LIMITED -> Curve.SOFT_CLIP.at(scaled(name, given, alike));
      case BIN -> Curve.CLIP.at(scaled(name, given, alike));
      case CYCLE -> Fn.SIN.of(scaled(name, given, alike));
      case LEVEL ->
          Fn.EQUAL
              .of(given, each("level_index", alike, Recipe::value))
              .choose(Expr.of(1), Expr.of(0));
      case MISSING -> ifPresent(given, Expr.of(0), Expr.of(1));
      case ABSENT -> Fn.KNOWN.of(given).choose(Expr.of(0), Expr.of(1));
      case BASE ->
          new Expr.Lookup(
              baseShares(),
              Curve.BASE_MASK.at(given).plus(each("base_start", alike, Recipe::value)));
    };
  }

  private Expr scaled(String name, Expr given, List<Recipe> alike) {
    Expr fill = each(name + "_fill", alike, Recipe::value);
    return body.assign("filled", ifPresent(given, given, fill))
        .minus(each(name + "_center", alike, recipe -> recipe.feature.center()))
        .times(each(name + "_gain", alike, recipe -> recipe.feature.gain()))
        .plus(each(name + "_shift", alike, recipe -> recipe.feature.shift()));
  }

  private Expr ifPresent(Expr number, Expr present, Expr missing) {
    Expr finite = present;
    for (double marker : markers.numbers()) {
      finite = Fn.EQUAL.of(number, Expr.of(marker)).choose(missing, finite);
    }
    return Fn.KNOWN.of(number).choose(finite, missing);
  }

  private Expr each(String name, List<Recipe> alike, ToDoubleFunction<Recipe> value) {
    return body.constants(name, alike.stream().mapToDouble(value).toArray());
  }

  /** At 16 * base + mask: the base's share of a letter with that mask. */
  private Data baseShares() {
    double[] shares = new double[64];
    for (int base = 0; base < 4; base++) {
      for (int mask = 1; mask <= Dna.ANY; mask++) {
        shares[16 * base + mask] = ((mask >> base) & 1) / (double) Integer.bitCount(mask);
      }
    }
    return new Data(body.dataName("base_share"), Data.Type.FLOAT64, shares);
  }
}
