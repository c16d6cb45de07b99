"use strict";
// Draws each flame graph and timeline of a report. engine/report/page/charts.cpp describes the data.
// Names reach the page only as text on a canvas or as `textContent`.

const ROW = 19;
const RULER = 22;
const dark = matchMedia("(prefers-color-scheme: dark)");

function amountText(amount, unit, digits = 3) {
  if (unit === "count") return Math.round(amount).toLocaleString("en");
  const [base, units] =
    unit === "ns" ? [1000, ["ns", "µs", "ms", "s"]] : [1024, ["B", "KiB", "MiB", "GiB", "TiB"]];
  let power = 0;
  while (power + 1 < units.length && Math.abs(amount) >= base ** (power + 1)) ++power;
  return `${Number((amount / base ** power).toPrecision(digits))} ${units[power]}`;
}

// As in the window, the colour follows the name.
function nameColour(name) {
  let hash = 2166136261;
  for (const byte of new TextEncoder().encode(name)) hash = Math.imul(hash ^ byte, 16777619) >>> 0;
  return `hsl(${hash % 360} 55% ${70 + ((hash >>> 24) % 9)}%)`;
}

function changeColour({ length, extra: before }) {
  const change = (length - before) / Math.max(length, before, 1);
  const strength = Math.min(100, 200 * Math.abs(change));
  return `color-mix(in srgb, ${change > 0 ? "#f4703a" : "#5a9bf0"} ${strength}%, #c9ced6)`;
}

function boxesOf(track) {
  const boxes = [];
  for (let at = 0; at < track.boxes.length; at += 5) {
    const [start, length, depth, name, extra] = track.boxes.slice(at, at + 5);
    boxes.push({ start, length, depth, name, extra });
  }
  return boxes;
}

// Slices come in order of start, and each goes below the last one that is still open.
function stack(boxes) {
  const ends = [];
  for (const box of boxes) {
    while (ends.length > 0 && ends.at(-1) <= box.start) ends.pop();
    box.depth = ends.length;
    ends.push(box.start + box.length);
  }
}

class Chart {
  constructor(element) {
    this.data = JSON.parse(element.querySelector("script").textContent);
    this.isTimeline = this.data.tracks.some((track) => "title" in track);
    this.tracks = this.data.tracks.map((track) => ({ ...track, boxes: boxesOf(track) }));
    this.colours = this.data.names.map(nameColour);
    this.matches = null;
    this.scroller = element.appendChild(document.createElement("div"));
    this.scroller.className = "scroller";
    this.content = this.scroller.appendChild(document.createElement("div"));
    this.canvas = this.content.appendChild(document.createElement("canvas"));
    this.canvas.tabIndex = 0;
    this.tip = element.appendChild(document.createElement("div"));
    this.tip.className = "tip";
    this.tip.hidden = true;

    const [search, python] = element.querySelectorAll("input");
    const all = this.tracks.flatMap((track) => track.boxes);
    python.parentElement.hidden = !this.isTimeline || !all.some((box) => box.extra);
    python.checked = all.every((box) => box.extra);
    python.onchange = () => this.layOut(python.checked);
    search.oninput = () => this.find(search.value.toLowerCase());
    element.querySelector("button").onclick = () => this.zoom(0, this.data.length);
    this.listen();
    this.view = { start: 0, length: Math.max(1, this.data.length) };
    this.layOut(python.checked);
  }

  layOut(showsPython) {
    this.rows = []; // Each is a title or a list of boxes.
    for (const track of this.tracks) {
      const boxes = track.boxes.filter((box) => showsPython || !this.isTimeline || !box.extra);
      if (boxes.length === 0) continue;
      if (this.isTimeline) {
        stack(boxes);
        this.rows.push(track.title);
      }
      const first = this.rows.length;
      for (const box of boxes) {
        box.colour = track.has_baseline ? changeColour(box) : this.colours[box.name];
        (this.rows[first + box.depth] ??= []).push(box);
      }
    }
    this.top = this.isTimeline ? RULER : 0;
    this.content.style.height = `${this.top + ROW * this.rows.length}px`;
    this.draw();
  }

  find(text) {
    this.matches = text ? this.data.names.map((name) => name.toLowerCase().includes(text)) : null;
    this.draw();
  }

  zoom(start, length) {
    const whole = Math.max(1, this.data.length);
    length = Math.min(whole, Math.max(length, this.isTimeline ? 50 : 1));
    this.view = { start: Math.max(0, Math.min(start, whole - length)), length };
    this.draw();
  }

  zoomAround(fraction, factor) {
    const { start, length } = this.view;
    this.zoom(start + fraction * length * (1 - factor), length * factor);
  }

  boxAt({ offsetX, offsetY }) {
    const row = this.rows[Math.floor((offsetY + this.scroller.scrollTop - this.top) / ROW)];
    if (!Array.isArray(row) || offsetY < this.top) return undefined;
    const pixel = this.view.length / this.canvas.clientWidth;
    const at = this.view.start + offsetX * pixel;
    const within = (room) => (box) => box.start - room <= at && at <= box.start + box.length + room;
    return row.find(within(0)) ?? row.find(within(2 * pixel));
  }

  listen() {
    const canvas = this.canvas;
    let drag = null;
    canvas.onpointerdown = (event) => {
      drag = { x: event.clientX, start: this.view.start, hasMoved: false };
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = (event) => {
      if (drag) drag.hasMoved ||= Math.abs(event.clientX - drag.x) > 3;
      this.showTip(drag ? undefined : this.boxAt(event), event);
      if (!drag?.hasMoved) return;
      const moved = (event.clientX - drag.x) / canvas.clientWidth;
      this.zoom(drag.start - moved * this.view.length, this.view.length);
    };
    canvas.onpointerup = (event) => {
      const box = drag && !drag.hasMoved ? this.boxAt(event) : undefined;
      const margin = this.isTimeline ? 0.1 : 0;
      if (box) this.zoom(box.start - margin * box.length, (1 + 2 * margin) * box.length);
      drag = null;
    };
    canvas.onpointercancel = () => (drag = null);
    canvas.onpointerleave = () => this.showTip(undefined);
    canvas.onwheel = (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      this.zoomAround(event.offsetX / canvas.clientWidth, Math.exp(event.deltaY / 200));
    };
    canvas.onkeydown = ({ key }) => {
      const factor = { w: 0.5, "+": 0.5, s: 2, "-": 2 }[key];
      const side = { a: -1, ArrowLeft: -1, d: 1, ArrowRight: 1 }[key];
      if (factor) this.zoomAround(0.5, factor);
      if (side) this.zoom(this.view.start + (side * this.view.length) / 5, this.view.length);
    };
    this.scroller.onscroll = () => this.draw();
    dark.addEventListener("change", () => this.draw());
    new ResizeObserver(() => this.draw()).observe(this.scroller);
  }

  showTip(box, event) {
    this.tip.hidden = !box;
    if (!box) return;
    const text = (amount) => amountText(amount, this.data.unit);
    const before = this.tracks[0].has_baseline ? `${text(box.extra)} → ` : "";
    const share = this.isTimeline ? "" : ` (${((100 * box.length) / this.data.length).toFixed(1)}%)`;
    this.tip.textContent = `${this.data.names[box.name]}\n${before}${text(box.length)}${share}`;
    this.tip.style.left = "0";
    const left = Math.min(event.clientX + 12, innerWidth - this.tip.offsetWidth - 24);
    const below = event.clientY + 16;
    const fits = below + this.tip.offsetHeight < innerHeight;
    this.tip.style.left = `${Math.max(0, left)}px`;
    this.tip.style.top = `${fits ? below : event.clientY - this.tip.offsetHeight - 8}px`;
  }

  draw() {
    const { clientWidth: width, clientHeight: height, scrollTop } = this.scroller;
    const style = getComputedStyle(this.scroller);
    const colour = (name) => style.getPropertyValue(name);
    Object.assign(this.canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    Object.assign(this.canvas.style, { width: `${width}px`, height: `${height}px` });
    const pen = this.canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = `12px ${style.fontFamily}`;
    pen.textBaseline = "middle";
    const last = Math.min(this.rows.length, (scrollTop + height) / ROW);
    for (let index = Math.floor(scrollTop / ROW); index < last; ++index) {
      const row = this.rows[index] ?? [];
      const y = this.top + index * ROW - scrollTop;
      if (Array.isArray(row)) {
        this.drawBoxes(pen, row, y, width);
        continue;
      }
      pen.fillStyle = colour("--band");
      pen.fillRect(0, y + 1, width, ROW - 2);
      pen.fillStyle = colour("--ink");
      pen.fillText(row, 6, y + ROW / 2);
    }
    if (this.isTimeline) this.drawRuler(pen, width, colour);
  }

  drawBoxes(pen, boxes, y, width) {
    const scale = width / this.view.length;
    for (const box of boxes) {
      const left = Math.max(0, (box.start - this.view.start) * scale);
      const right = Math.min(width, (box.start + box.length - this.view.start) * scale);
      if (right < left) continue;
      const room = right - left;
      pen.globalAlpha = this.matches && !this.matches[box.name] ? 0.2 : 1;
      pen.fillStyle = box.colour;
      pen.fillRect(left, y, room > 3 ? room - 1 : Math.max(room, 0.5), ROW - 1);
      if (room < 28) continue;
      pen.save();
      pen.beginPath();
      pen.rect(left, y, room - 4, ROW);
      pen.clip();
      pen.fillStyle = "#14171c";
      pen.fillText(this.data.names[box.name], left + 3, y + ROW / 2);
      pen.restore();
    }
    pen.globalAlpha = 1;
  }

  drawRuler(pen, width, colour) {
    const { start, length } = this.view;
    const least = (length * 130) / width;
    const power = 10 ** Math.floor(Math.log10(least));
    const step = power * [1, 2, 5, 10].find((factor) => factor * power >= least);
    pen.fillStyle = colour("--paper");
    pen.fillRect(0, 0, width, RULER);
    pen.fillStyle = colour("--muted");
    for (let time = Math.ceil(start / step) * step; time < start + length; time += step) {
      const x = ((time - start) * width) / length;
      pen.fillRect(x, 4, 1, RULER - 4);
      pen.fillText(amountText(time, "ns", 12), x + 4, RULER / 2);
    }
  }
}

for (const element of document.querySelectorAll(".chart")) element.chart = new Chart(element);

// Each source opens on its hottest line.
for (const source of document.querySelectorAll(".source")) {
  const share = (row) => parseFloat(row.cells[0].style.getPropertyValue("--share"));
  const rows = [...source.querySelectorAll("tr")];
  const hottest = rows.reduce((best, row) => (share(row) > share(best) ? row : best), rows[0]);
  if (hottest) source.scrollTop = hottest.offsetTop - source.clientHeight / 4;
}
