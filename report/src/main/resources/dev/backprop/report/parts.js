// What the charts share. Users' text only ever becomes textContent or a label, never markup.
"use strict";

const BLUE = "#0072b2", RED = "#d55e00", INK = "#26303b", SOFT = "#566270", RULE = "#e6eaef";
const FONT = getComputedStyle(document.body).fontFamily;

/** For each kind of chart, a function of (spec, element) that draws it. */
const kinds = {};

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function number(value) {
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e12)) return value.toExponential(3).replace(/\.?0+e/, "e");
  return value.toLocaleString("en", size < 1e4 ? { maximumSignificantDigits: 5 } : { maximumFractionDigits: 1 });
}

const ruler = document.createElement("canvas").getContext("2d");

function widthOf(texts, size = 12) {
  ruler.font = `${size}px ${FONT}`;
  return Math.ceil(Math.max(0, ...texts.map((text) => ruler.measureText(text).width)));
}

/** Cuts the middle out of a long name, since names often differ only at the end. */
function shorten(text, width) {
  const letters = [...text.replace(/\s+/g, " ")];
  let short = letters.join("");
  for (let kept = Math.min(letters.length - 1, 80); kept > 1 && widthOf([short]) > width; kept--) {
    short = letters.slice(0, Math.floor(kept / 3)).join("") + "…" + letters.slice(Math.floor(kept / 3) - kept).join("");
  }
  return short;
}

function key(type, ink, name) {
  const swatch = element("i", "key " + type);
  swatch.style.color = ink;
  return element("span", "", swatch, name);
}

function tip(...lines) {
  return element("div", "", ...lines.map((line) => element("div", "", line)));
}

/**
 * Adds a chart to a holder. The axes' titles and the legend are HTML, which wraps where a drawing
 * would overlap. `option(width, height)` is called again whenever the size changes.
 */
function mount(holder, { x = "", y = "", keys = [], height, renderer = "svg" }, option) {
  const canvas = element("div", "canvas");
  if (height) canvas.style.minHeight = height + "px";
  const above = element("div", "above", element("span", "axis", y), element("span", "legend", ...keys));
  holder.append(above, canvas, element("div", "axis below", x));
  const chart = echarts.init(canvas, null, { renderer });
  const draw = () => {
    chart.resize();
    const given = option(chart.getWidth(), chart.getHeight());
    const tooltip = { confine: true, textStyle: { fontSize: 12 }, extraCssText: "white-space: normal", ...given.tooltip };
    chart.setOption({ animation: false, useUTC: true, textStyle: { fontFamily: FONT }, ...given, tooltip }, true);
  };
  // An observer reports the first size too, so this also draws the chart once the page is laid out.
  new ResizeObserver(draw).observe(canvas);
  return chart;
}
