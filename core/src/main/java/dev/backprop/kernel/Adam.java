package dev.backprop.kernel;

/** The kernel of a step of Adam, as {@link Update} defines it. */
abstract class Adam {
  /** Steps n weights, which are whole rows of a panel. All but g share an index. */
  abstract void step(
      PanelMatrix w,
      PanelMatrix m,
      PanelMatrix v,
      int o,
      PanelMatrix g,
      int i,
      int n,
      Update update,
      double keep);
}
