package dev.backprop.report;

/** The palette of Okabe and Ito, whose colours stay apart under each kind of colour blindness. */
enum Ink {
  BLUE("#0072b2"),
  RED("#d55e00"),
  GREEN("#009e73"),
  PURPLE("#cc79a7"),
  ORANGE("#e69f00"),
  SKY("#56b4e9"),
  BLACK("#26303b"),
  GREY("#98a2ae");

  /** How many series can have a colour of their own. */
  static final int DISTINCT = 6;

  private final String css;

  Ink(String css) {
    this.css = css;
  }

  static Ink of(int series) {
    return values()[series % DISTINCT];
  }

  String css() {
    return css;
  }
}
