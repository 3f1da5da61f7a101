// The drawings of Bars.java, Grid.java and Wiring.java.
"use strict";

function namesAxis(names, room, label) {
  return {
    type: "category",
    data: names.map((_, place) => place),
    axisLine: { show: false },
    axisTick: { show: false },
    axisLabel: { color: INK, lineHeight: 14, formatter: (place) => shorten(names[place], room), ...label },
  };
}

kinds.bars = (spec, holder) => {
  const names = spec.bars.map((bar) => bar.name);
  mount(holder, { x: spec.x.title, height: 34 + 24 * names.length }, (width) => {
    const room = Math.min(widthOf(names), 0.4 * width), right = widthOf(spec.bars.map((bar) => bar.shown)) + 12;
    const values = axisFor(spec.x, [0, ...spec.bars.map((bar) => bar.value)], width - room - right, false).option;
    const data = spec.bars.map((bar) => ({ value: bar.value, itemStyle: { color: bar.ink, borderRadius: 2 } }));
    // The figures are a second axis, so they line up and never meet a bar or a name.
    const figures = namesAxis(spec.bars.map((bar) => bar.shown), right, { interval: 0, color: SOFT });
    return {
      grid: { left: room + 10, right, top: 4, bottom: 26 },
      xAxis: { ...values, splitLine: { lineStyle: { color: RULE } } },
      yAxis: [namesAxis(names, room, { interval: 0 }), figures].map((axis) => ({ ...axis, inverse: true })),
      tooltip: { formatter: ({ dataIndex: i }) => tip(names[i], spec.bars[i].shown) },
      series: [{ type: "bar", barMaxWidth: 22, barCategoryGap: "30%", data }],
    };
  });
};

kinds.grid = (spec, holder) => {
  const [least, most] = extent(spec.cells.map((cell) => cell[2]));
  const top = Math.max(most, -least) > 0 ? Math.max(most, -least) : 1, signed = least < 0;
  const colours = signed ? [RED, "#fff", BLUE] : ["#f3f8fb", BLUE];
  const ramp = element("i", "key ramp");
  ramp.style.background = `linear-gradient(90deg, ${colours})`;
  const end = (value) => number(+value.toPrecision(2));
  const keys = [element("span", "", `${spec.shade}: ${end(signed ? -top : 0)}`, ramp, end(top))];
  const [columns, rows] = [spec.x.names, spec.y.names];
  const height = 20 + Math.min(widthOf(columns), 80) + Math.max(90, rows.length * (rows.length > 6 ? 18 : 32));
  mount(holder, { x: spec.x.title, y: spec.y.title, keys, height }, (width) => {
    const left = Math.min(widthOf(rows), 0.27 * width), cell = (width - left - 16) / columns.length;
    const level = widthOf(columns) + 6 < cell || widthOf(columns) < 26;
    const below = level ? 14 : Math.min(widthOf(columns), 80);
    const interval = Math.ceil((level ? widthOf(columns) + 6 : 15) / cell) - 1;
    const show = widthOf(spec.cells.map((each) => each[3]), 11) + 3 < cell;
    const data = spec.cells.map((value) => ({ value, label: { color: Math.abs(value[2]) > 0.7 * top ? "#fff" : INK } }));
    return {
      grid: { left: left + 10, right: 6, top: 6, bottom: below + 12, show: true, borderColor: RULE },
      xAxis: namesAxis(columns, level ? Infinity : below, { rotate: level ? 0 : 90, interval }),
      yAxis: { ...namesAxis(rows, left, { interval: 0 }), inverse: true },
      visualMap: { show: false, dimension: 2, min: signed ? -top : 0, max: top, inRange: { color: colours } },
      tooltip: { formatter: ({ value: [x, y, , text] }) => tip(`${spec.y.title}: ${rows[y]}`, `${spec.x.title}: ${columns[x]}`, text) },
      series: [{
        type: "heatmap", data, progressive: 0,
        itemStyle: { borderColor: "#fff", borderWidth: cell > 12 ? 1.5 : 0 },
        label: { show, fontSize: cell > 40 ? 13 : 11, formatter: ({ value }) => value[3] },
      }],
    };
  });
};

kinds.wiring = ({ title, columns, lines, valued }, holder) => {
  const radius = valued ? 20 : 5, pitch = valued ? 44 : 20;
  const tallest = Math.max(...columns.map((column) => column.labels.length + column.more));
  const heaviest = Math.max(1e-300, ...lines.map((each) => Math.abs(each[4])));
  const [faintest, thickest] = lines.length > 200 ? [0.08, 1.3] : lines.length > 60 ? [0.15, 2.6] : [0.35, 3];
  const keys = [key("", BLUE, "positive"), key("", RED, "negative"), `thickest: ${number(+heaviest.toPrecision(3))}`];
  const text = (x, y, words, style) => ({ type: "text", x, y, z: 3, silent: true, style: { text: words, fill: INK, font: `12px ${FONT}`, align: "center", verticalAlign: "middle", ...style } });

  mount(holder, { y: title, keys, height: Math.max(200, 50 + pitch * tallest) }, (width, height) => {
    const [left, right] = [columns[0], columns.at(-1)].map((end) => Math.max(12, Math.min(widthOf(end.labels), (valued ? 0.16 : columns.length > 2 ? 0.26 : 0.35) * width)));
    const gap = (width - left - right - 2 * radius - 16) / (columns.length - 1);
    const spacing = Math.min(2.6 * pitch, (height - 50) / tallest);
    const at = (column, place) => [
      left + radius + 8 + column * gap,
      (height - 38) / 2 + (place - (columns[column].labels.length + columns[column].more - 1) / 2) * spacing,
    ];
    const wires = [...lines].reverse().map(([a, from, b, to, weight]) => {
      const [[x1, y1], [x2, y2]] = [at(a, from), at(b, to)], strength = Math.abs(weight) / heaviest;
      // A link within a layer, or back to an earlier one, bows out to stay visible.
      const bow = a < b ? (x2 - x1) / 2 : Math.min(0.45 * gap, 22 + Math.abs(y2 - y1) / 3), lift = a === b && from === to ? 14 : 0;
      const shape = { x1, y1, x2, y2, cpx1: x1 + bow, cpy1: y1 - lift, cpx2: a === b ? x2 + bow : x2 - bow, cpy2: y2 + lift };
      const style = { stroke: weight < 0 ? RED : BLUE, fill: null, lineWidth: 0.4 + thickest * strength, opacity: faintest + (0.9 - faintest) * strength, lineDash: a < b ? null : [4, 2] };
      return { type: "bezierCurve", silent: true, shape, style };
    });
    const units = columns.flatMap((column, c) => {
      const [x, last] = at(c, column.labels.length), r = Math.min(radius, gap / 2.2);
      const parts = column.labels.flatMap((label, place) => {
        const y = at(c, place)[1], value = column.values[place];
        return [
          { type: "circle", z: 2, silent: true, shape: { cx: x, cy: y, r }, style: { fill: "#fff", stroke: INK, lineWidth: 1.3 } },
          text(x, y, widthOf([value], 10) < 2 * r ? value : "", { font: `10px ${FONT}` }),
          c ? text(x + radius + 6, y, shorten(label, right), { align: "left" }) : text(x - radius - 6, y, shorten(label, left), { align: "right" }),
        ];
      });
      if (column.more) parts.push(text(x, last, "⋮"));
      if (widthOf(columns.map((each) => each.size)) + 4 < gap) parts.push(text(x, height - 26, column.size, { font: `600 12px ${FONT}` }));
      if (widthOf(columns.map((each) => each.role)) + 2 < gap) parts.push(text(x, height - 10, column.role, { fill: SOFT }));
      return parts;
    });
    return { graphic: [...wires, ...units.filter((part) => part.style.text !== "")] };
  });
};
