package dev.backprop.io.export;

import java.util.List;

/** The equations as a LaTeX document. Each is a paragraph, so that TeX breaks the long ones. */
final class LatexEquations extends Equations {
  LatexEquations(Program program) {
    super(program);
  }

  @Override
  void begin(Lines out) {
    out.text(
        """
        \\documentclass{article}
        \\setlength{\\parskip}{0.5ex}
        \\newcommand{\\eq}[2]{\\par\\hangindent=2em $#1 = #2$\\par}
        \\begin{document}
        \\raggedright
        """);
  }

  @Override
  void end(Lines out) {
    out.line("\\end{document}");
  }

  @Override
  void heading(Lines out, String text) {
    out.line("\n\\subsection*{" + text + "}");
  }

  @Override
  void remark(Lines out, List<String> pieces) {
    out.lines("", Lines.wrap(pieces)).line("\\par");
  }

  @Override
  void equation(Lines out, String left, String right) {
    String breakable = right.replace(", ", ",\\allowbreak ");
    out.lines("", Lines.wrap(List.of(("\\eq{" + left + "}{" + breakable + "}").split(" ", -1))));
  }

  @Override
  String words(String text) {
    return text.replace("%", "\\%");
  }

  @Override
  String inline(String formula) {
    return "$" + formula + "$";
  }

  @Override
  String quote(String text) {
    return Quoting.latex(text);
  }

  /** A number at the end of a name becomes its subscript. */
  @Override
  String symbol(String name) {
    String stem = name.replaceFirst("_\\d+$", "");
    String subscript = stem.equals(name) ? "" : "_{" + name.substring(stem.length() + 1) + "}";
    return "\\mathit{" + stem.replace("_", "\\_") + "}" + subscript;
  }

  @Override
  String digits(double value, boolean float32) {
    return super.digits(value, float32).replaceFirst("e(-?\\d+)", "{\\\\times}10^{$1}");
  }

  @Override
  String operator(Fn fn) {
    return switch (fn) {
      case MULTIPLY -> " \\cdot ";
      case AT_MOST -> " \\le ";
      case EQUAL -> " = ";
      default -> super.operator(fn);
    };
  }

  @Override
  String call(String name, List<String> arguments) {
    return super.call("\\mathrm{" + name.replace("_", "\\_") + "}", arguments);
  }
}
