// The drawing. Of a large network, only the nodes in view have cards, and from afar they are plain boxes.

import { el, fill, oncePerFrame, svg } from "../dom.js";
import { Camera, DIRECTIONS } from "./camera.js";
import { Card } from "./card.js";
import { around, arrowPaths, centre, nextTo, overlap } from "./geometry.js";
import { boxesPath, minimap } from "./minimap.js";

const MOST_CARDS = 250;
const LEAST_LEGIBLE_SCALE = 0.35;
const CLOSE_SCALE = 0.65;
const DISTANT_SCALE = 0.95;
const FOUND_SCALE = 1;
// Rows in the drawing for touch are then 24 pixels tall.
const TAPPABLE_SCALE = 0.69;
const NO_HIGHLIGHT = { marks: new Map(), edges: [] };

export class Graph {
  #cards = new Map();
  #beliefs = new Map();
  #evidence = new Map();
  #highlight = NO_HIGHLIGHT;
  #drawSoon = oncePerFrame(() => this.#draw());
  #boxesOnly = false;
  #leastUsableScale;
  #closeScale;

  /** `handlers` has onName(node, forItsStates) and onState(node, state). */
  constructor(stage, network, handlers) {
    Object.assign(this, { stage, network, handlers });
    stage.classList.toggle("touch", network.forTouch);
    this.#leastUsableScale = network.forTouch ? TAPPABLE_SCALE : LEAST_LEGIBLE_SCALE;
    this.#closeScale = Math.max(CLOSE_SCALE, this.#leastUsableScale);
    this.lit = svg("g", { class: "lit" });
    this.edges = svg("g", { class: "edges" }, arrowPaths(network.arrows));
    this.markedBoxes = svg("g");
    const boxes = svg("path", { class: "boxes", d: boxesPath(network.nodes) });
    this.world = svg("g", {}, this.edges, this.lit, network.nodes.length > MOST_CARDS && [boxes, this.markedBoxes]);
    stage.classList.toggle("large", network.nodes.length > MOST_CARDS);
    this.cardLayer = el("div", { class: "cards" });
    this.camera = new Camera(stage, network, () => this.#drawSoon());
    this.minimap = minimap(network, this.camera);
    fill(stage, svg("svg", { class: "lines", "aria-hidden": true }, this.world), this.cardLayer, this.minimap.element);
    this.cardLayer.addEventListener("keydown", (event) => this.#walk(event));
    this.cardLayer.addEventListener("focusin", (event) => this.#follow(event.target));
    stage.addEventListener("click", (event) => this.#approach(event), true);
    this.#open();
  }

  /** Both are Maps from nodes: to a Map of states to probabilities, and to the observed state. */
  showBeliefs(beliefs, evidence) {
    this.#beliefs = beliefs;
    this.#evidence = evidence;
    for (const [node, card] of this.#cards) card.showBelief(beliefs.get(node), evidence.get(node));
  }

  /**
   * `marks` maps nodes to { classes, tags }; `edges` is a list of [class, a test of an arrow]. With `fade`, what is not
   * marked recedes. `lines`, a list of [class, path], are drawn in place of the arrows.
   */
  highlight(highlight) {
    const { marks, edges, fade, lines } = (this.#highlight = highlight ?? NO_HIGHLIGHT);
    this.stage.classList.toggle("fading", Boolean(fade));
    this.stage.classList.toggle("undirected", Boolean(lines));
    for (const [node, card] of this.#cards) card.showMark(marks.get(node));
    fill(
      this.lit,
      edges.map(([kind, test]) => svg("g", { class: kind }, arrowPaths(this.network.arrows.filter(test)))),
      (lines ?? []).map(([kind, d]) => svg("path", { class: `line ${kind}`, d })),
    );
    const groups = Map.groupBy(marks.keys(), (node) => marks.get(node).classes.join(" "));
    fill(
      this.markedBoxes,
      Array.from(groups, ([classes, nodes]) => svg("path", { class: `boxes ${classes}`, d: boxesPath(nodes) })),
    );
  }

  frame(nodes) {
    if (nodes.length) this.camera.frame(around(nodes));
  }

  /** Brings all of a node into view, and gives it the keyboard. */
  goTo(node) {
    const { width, height, scale } = this.camera;
    const whole = 0.95 * Math.min(width / node.width, height / node.height);
    if (whole < Math.max(scale, FOUND_SCALE)) this.camera.centreOn(...centre(node), whole);
    else this.camera.reveal(node, FOUND_SCALE);
    this.#focus(node);
  }

  nodeOf(element) {
    return this.network.byName.get(element.closest(".node")?.dataset.node);
  }

  /** The whole network if it can be made out and aimed at, and otherwise the node nearest to the middle of them all. */
  #open() {
    const { nodes } = this.network;
    this.cursor = nodes[0];
    if (this.camera.fittingScale >= this.#leastUsableScale) this.camera.fit();
    else {
      const [x, y] = ["x", "y"].map((axis) => nodes.reduce((sum, node) => sum + node[axis], 0) / nodes.length);
      const distance = (node) => Math.hypot(node.x - x, node.y - y);
      this.cursor = nodes.reduce((nearest, node) => (distance(node) < distance(nearest) ? node : nearest));
      this.camera.centreOn(...centre(this.cursor), this.#closeScale);
    }
    this.#draw();
  }

  #draw() {
    const { x, y, scale, window } = this.camera;
    this.world.style.transform = this.cardLayer.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
    this.world.style.setProperty("--scale", scale);
    this.stage.classList.toggle("distant", scale < DISTANT_SCALE || this.network.forTouch);
    this.minimap.update();
    const { nodes } = this.network;
    const inView = nodes.length > MOST_CARDS ? nodes.filter((node) => overlap(node, window)) : nodes;
    this.#boxesOnly = inView.length > MOST_CARDS;
    const wanted = new Set(this.#boxesOnly ? [] : inView).add(this.cursor);
    for (const [node, card] of this.#cards) {
      if (wanted.has(node)) continue;
      card.element.remove();
      this.#cards.delete(node);
    }
    for (const node of wanted) this.#card(node);
  }

  #card(node) {
    if (!this.#cards.has(node)) {
      const card = new Card(node, this.network.mostBars, this.handlers);
      card.showBelief(this.#beliefs.get(node), this.#evidence.get(node));
      card.showMark(this.#highlight.marks.get(node));
      card.tabbable = node === this.cursor;
      this.#cards.set(node, card);
      this.cardLayer.append(card.element);
    }
    return this.#cards.get(node);
  }

  #focus(node) {
    this.#card(node).title.focus({ preventScroll: true });
  }

  #follow(focused) {
    this.#card(this.cursor).tabbable = false;
    this.cursor = this.nodeOf(focused);
    this.#card(this.cursor).tabbable = true;
    if (focused.matches(":focus-visible")) this.camera.reveal(this.cursor, LEAST_LEGIBLE_SCALE);
  }

  #walk(event) {
    if (!DIRECTIONS.has(event.key) || event.altKey || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    this.#focus(nextTo(this.cursor, DIRECTIONS.get(event.key), this.network.nodes));
  }

  /** From too far away to aim, a click goes closer. */
  #approach(event) {
    const { x, y, scale } = this.camera;
    const far = this.#boxesOnly || (scale < this.#leastUsableScale && event.target.closest(".state"));
    if (!far || !event.detail || event.target.closest(".minimap")) return;
    event.stopPropagation();
    const { left, top } = this.stage.getBoundingClientRect();
    this.camera.centreOn(
      (event.clientX - left - x) / scale,
      (event.clientY - top - y) / scale,
      Math.max(this.#closeScale, 1.5 * scale),
    );
  }
}
