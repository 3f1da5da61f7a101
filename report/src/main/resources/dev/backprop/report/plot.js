// Lines, dots and bands on two axes: the drawing of Plot.java.
"use strict";

function extent(values) {
  const known = values.filter((value) => value !== null && value !== undefined);
  return known.reduce(([low, high], v) => [Math.min(low, v), Math.max(high, v)], [Infinity, -Infinity]);
}

/** How a value on an axis is written in full. */
function spell(axis, value) {
  if (axis.scale === "time") return new Date(value).toISOString().replace(/(T00:00)?:00\.000Z|\.000Z/, "").replace("T", " ");
  if (axis.scale === "percent") return number(100 * value) + "%";
  return axis.scale === "whole" && Math.abs(value) < 1e4 ? String(+value.toFixed(3)) : number(value);
}

/** Round steps (1, 2 or 5 times a power of ten) over a range, whose loose ends move out to a step. */
function evenSteps(axis, low, high, count) {
  if (!(high > low)) [low, high] = Number.isFinite(low) ? [low - (Math.abs(low) / 10 || 1), low + (Math.abs(low) / 10 || 1)] : [0, 1];
  const rough = (high - low) / count, power = 10 ** Math.floor(Math.log10(rough));
  const step = Math.max(axis.scale === "whole" ? 1 : 0, power * [1, 2, 5, 10].find((factor) => factor * power >= 0.8 * rough));
  const tidy = (multiple) => +(multiple * step).toPrecision(14);
  const min = axis.min ?? (axis.tight ? low : tidy(Math.floor(low / step + 1e-3)));
  const max = axis.max ?? (axis.tight ? high : tidy(Math.ceil(high / step - 1e-3)));
  const ticks = [];
  for (let k = Math.ceil(min / step - 1e-9); k <= max / step + 1e-9 && ticks.length < 50; k++) ticks.push(tidy(k) + 0);
  return { ticks, scale: { type: "value", min, max, minInterval: step, maxInterval: step } };
}

/** Powers of ten, of which only some get a label if there are many. */
function decades(low, high, count) {
  const [first, last] = [Math.floor(Math.log10(low)), Math.ceil(Math.log10(high))], stride = Math.ceil((last - first) / count);
  const ticks = Array.from({ length: Math.ceil((last - first) / stride) + 1 }, (_, k) => +`1e${first + k * stride}`);
  return { ticks, scale: { type: "log", min: ticks[0], max: ticks.at(-1), interval: stride } };
}

/** An axis of some length for some values, and the room that its widest label takes. */
function axisFor(axis, values, length, upright) {
  const [low, high] = extent(axis.min === undefined ? values.concat(axis.covering ?? []) : [axis.min, axis.max]);
  const style = {
    axisLine: { show: !upright, onZero: false, lineStyle: { color: "#b8c1cb" } },
    axisTick: { show: !upright },
    splitLine: { show: upright, lineStyle: { color: RULE } },
  };
  const labels = { color: SOFT, lineHeight: 14, hideOverlap: true };
  if (axis.scale === "time") {
    const formatter = { year: "{yyyy}", month: "{MMM} {yyyy}", day: "{d} {MMM}" };
    const splitNumber = Math.max(3, Math.floor(length / 130));
    return { room: 56, option: { ...style, type: "time", min: low, max: high, splitNumber, axisLabel: { ...labels, formatter } } };
  }
  const fine = high - low < 1e-3 * Math.abs(high);
  const label = (value) => (fine ? value.toLocaleString("en", { maximumSignificantDigits: 14 }) : spell(axis, value));
  const log = axis.scale === "log" && low > 0 && high / low > 30;
  for (let count = Math.min(8, length / (upright ? 50 : 70)); ; count /= 1.3) {
    const { ticks, scale } = log ? decades(low, high, 1.5 * count) : evenSteps(axis, low, high, Math.max(2, count));
    const room = widthOf(ticks.map(label));
    const spacing = log ? length / ticks.length : (length * scale.minInterval) / (scale.max - scale.min);
    const fits = upright || room + 14 < spacing;
    if (fits || count < 2) {
      if (!fits && room + 4 > spacing) ticks.splice(0, ticks.length - 1); // Room for one label only.
      // ECharts also labels the two ends, which need not be round.
      const near = (value) => (tick) => Math.abs(value - tick) <= 1e-6 * (log ? tick : scale.minInterval);
      const formatter = (value) => ticks.filter(near(value)).map(label).join("");
      return { room, option: { ...style, ...scale, axisLabel: { ...labels, hideOverlap: false, formatter } } };
    }
  }
}

const pairs = (s) => s.x.map((x, i) => [x, s.y[i]]);
const line = (s, style, more) => ({ type: "line", data: pairs(s), showSymbol: s.x.length === 1, symbol: "circle", lineStyle: style, emphasis: { disabled: true }, ...more });
const marker = (s, symbol, fill) => ({ type: "scatter", data: pairs(s), symbol, symbolSize: symbol === "diamond" ? 14 : 11, z: 9, itemStyle: { color: fill, borderColor: s.ink, borderWidth: 2, opacity: 1 } });
const custom = (data, renderItem, more) => ({ type: "custom", clip: true, data, renderItem, encode: { x: 0, y: [1, 2] }, ...more });

const shapes = {
  line: (s) => line(s, { width: s.x.length > 400 ? 1.2 : 2 }),
  path: (s) => line(s, { width: 1.4 }, { silent: true }),
  pieces: (s) => line(s, { width: 2, cap: "round" }, { silent: true }),
  dashed: (s) => line(s, { width: 2, type: [5, 3] }),
  beaded: (s) => line(s, { width: 2 }, { showSymbol: true, symbolSize: 6 }),
  guide: (s) => line(s, { width: 1, type: [4, 4] }, { z: 5, silent: true, tooltip: { show: false } }),
  dots: (s) => ({ type: "scatter", data: pairs(s), symbolSize: s.x.length > 900 ? 4 : 5.5, itemStyle: { opacity: s.x.length > 900 ? 0.4 : 0.55 } }),
  dust: (s) => ({ type: "scatter", data: pairs(s), symbolSize: 1.8, large: true, progressive: 0, silent: true }),
  tiles: (s) => ({ ...shapes.dust(s), symbol: "rect", symbolSize: 7, itemStyle: { opacity: 1 } }),
  disc: (s) => marker(s, "circle", s.ink),
  start: (s) => ({ ...marker(s, "rect", s.ink), symbolSize: 6 }),
  ring: (s) => marker(s, "circle", "#fff"),
  diamond: (s) => marker(s, "diamond", "#fff"),
  mark: (s) => ({
    type: "line",
    markLine: { silent: true, symbol: "none", precision: 12, label: { show: false }, lineStyle: { color: s.ink, type: "dotted", width: 1.5 }, data: [{ xAxis: s.at }] },
  }),
  columns: (s) =>
    custom(s.x.map((x, i) => [x, s.y[i], 0]), (_, api) => {
      const [[x, top], [, base]] = [1, 2].map((end) => api.coord([api.value(0), api.value(end)]));
      const width = Math.max(1, api.size([s.x[1] - s.x[0] || 1, 0])[0] * 0.88);
      return { type: "rect", shape: { x: x - width / 2, y: top, width, height: base - top }, style: { fill: s.ink } };
    }),
  band: (s) =>
    custom(s.x.map((x, i) => [x, s.y[i], s.high[i]]), (item, api) => {
      if (item.dataIndex > 0) return null;
      const edge = (ys) => s.x.flatMap((x, i) => (ys[i] === null ? [] : [api.coord([x, ys[i]])]));
      const points = [...edge(s.y), ...edge(s.high).reverse()];
      return { type: "polygon", silent: true, shape: { points }, style: { fill: s.ink, opacity: 0.18, stroke: s.x.length === 1 ? s.ink : null, lineWidth: 8 } };
    }, { z: 1, progressive: 0 }),
  arrows: (s) =>
    custom(s.x.map((x, i) => [x, s.y[i], s.y[i]]), ({ dataIndex: i }, api) => {
      const [x, y] = api.coord([s.x[i], s.y[i]]), [across, up] = api.size([1, 1]);
      const points = [[-6, 0], [6, 0], [2.5, 2.2], [6, 0], [2.5, -2.2]];
      const rotation = Math.atan2(s.dy[i] * up, s.dx[i] * across);
      return { type: "polyline", silent: true, x, y, rotation, shape: { points }, style: { stroke: s.ink, fill: null, lineWidth: 0.9 } };
    }, { z: 1, progressive: 0 }),
};

kinds.plot = (spec, holder) => {
  const named = new Map(spec.series.filter((s) => s.name).map((s) => [s.name, s]));
  const keys = [...named.values()].map((s) => key(s.type, s.ink, s.name));
  const has = (...types) => spec.series.some((s) => types.includes(s.type));
  const cloud = has("dots", "disc", "ring", "diamond", "path", "dust", "tiles", "arrows");
  const halfColumn = (s) => (s.x[1] - s.x[0] || 1) / 2;
  const xs = spec.series.flatMap((s) => (s.type === "columns" ? [s.x[0] - halfColumn(s), s.x.at(-1) + halfColumn(s)] : s.x ?? []));
  const ys = spec.series.flatMap((s) => [...(s.y ?? []), ...(s.high ?? [])]);
  const told = ({ seriesIndex, value }) => {
    const s = spec.series[seriesIndex];
    return `${s.name || spec.y.title || "value"}: ${spell(spec.y, value[1])}${s.high ? " to " + spell(spec.y, value[2]) : ""}`;
  };
  const formatter = (hovered) => {
    const points = [hovered].flat().filter((point) => point.value[1] !== null);
    return points.length ? tip(`${spec.x.title} ${spell(spec.x, points[0].value[0])}`, ...points.map(told)) : "";
  };
  const frame = { x: spec.x.title, y: spec.y.title, keys, height: spec.height, renderer: has("dust", "tiles") ? "canvas" : "svg" };
  return mount(holder, frame, (width, height) => {
    const y = axisFor(spec.y, ys, height - 36, true), x = axisFor({ ...spec.x, tight: !cloud }, xs, width - y.room - 30, false);
    return {
      grid: { left: Math.max(y.room + 10, x.room / 2), right: Math.max(8, x.room / 2 + 2), top: 12, bottom: 25 },
      xAxis: x.option,
      yAxis: y.option,
      tooltip: { trigger: cloud ? "item" : "axis", formatter },
      series: spec.series.map((s) => ({ color: s.ink, ...shapes[s.type](s) })),
    };
  });
};
