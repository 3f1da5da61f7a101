package dev.backprop.io.export;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Prints a formula of constants, symbols, operations and curves, with the parentheses that it
 * needs. A language overrides what it spells differently.
 */
class Infix {
  private static final int CONDITION = 1;
  private static final int SUM = 2;
  private static final int PRODUCT = 3;
  private static final int ATOM = 4;

  private final Map<String, String> definitions = new LinkedHashMap<>();

  /** The formula of each curve that was printed, by name, each after those that it uses. */
  final Map<String, String> definitions() {
    return definitions;
  }

  String constant(double value) {
    return Data.text(value, false);
  }

  String operator(Fn fn) {
    return switch (fn) {
      case ADD -> " + ";
      case SUBTRACT -> " - ";
      case MULTIPLY -> " * ";
      case DIVIDE -> " / ";
      case LESS -> " < ";
      case AT_MOST -> " <= ";
      default -> " == ";
    };
  }

  /** Any operation that has no operator. */
  String function(Fn fn, List<String> arguments) {
    return call(fn.usualName(), arguments);
  }

  String curve(Curve curve, String argument) {
    if (!definitions.containsKey(curve.name())) {
      String formula = print(curve.body());
      definitions.put(curve.name(), formula);
    }
    return call(curve.name(), List.of(argument));
  }

  String call(String name, List<String> arguments) {
    return name + "(" + String.join(", ", arguments) + ")";
  }

  /** Whether a choice is written {@code a ? b : c}, and so binds more loosely than any operator. */
  boolean choosesByOperator() {
    return false;
  }

  final String print(Expr expr) {
    if (expr instanceof Expr.Constant constant) {
      return constant(constant.value());
    }
    if (expr instanceof Expr.Symbol symbol) {
      return symbol.text();
    }
    if (expr instanceof Expr.Apply apply) {
      return curve(apply.curve(), print(apply.argument()));
    }
    Expr.Op op = (Expr.Op) expr;
    List<Expr> arguments = op.arguments();
    int binding = binding(op);
    if (op.fn() == Fn.NEGATE) {
      return "-" + operand(arguments.get(0), ATOM);
    }
    if (binding == ATOM) {
      return function(op.fn(), arguments.stream().map(this::print).toList());
    }
    if (op.fn() == Fn.CHOOSE) {
      return print(arguments.get(0))
          + " ? "
          + operand(arguments.get(1), SUM)
          + " : "
          + print(arguments.get(2));
    }
    return operand(arguments.get(0), binding)
        + operator(op.fn())
        + operand(arguments.get(1), binding + 1);
  }

  private String operand(Expr expr, int least) {
    return binding(expr) < least ? "(" + print(expr) + ")" : print(expr);
  }

  private int binding(Expr expr) {
    if (!(expr instanceof Expr.Op op)) {
      return expr instanceof Expr.Constant constant && constant.value() < 0 ? SUM : ATOM;
    }
    return switch (op.fn()) {
      case CHOOSE -> choosesByOperator() ? 0 : ATOM;
      case LESS, AT_MOST, EQUAL -> CONDITION;
      case ADD, SUBTRACT, NEGATE -> SUM;
      case MULTIPLY, DIVIDE -> PRODUCT;
      default -> ATOM;
    };
  }
}
