// Drawing the graph that is being edited. Only the nodes in view have buttons, and from afar they are plain boxes.

import { el, fill, oncePerFrame, svg } from "../dom.js";
import { Camera } from "../workbench/camera.js";
import { arrowPaths, centre, overlap } from "../workbench/geometry.js";
import { boxesPath, minimap } from "../workbench/minimap.js";
import { nodeWithId } from "./network.js";
import { grown, Scene } from "./scene.js";

const MOST_BUTTONS = 300;
const [LEAST_SCALE_TO_AIM, LEGIBLE_SCALE, CLOSE_SCALE] = [0.25, 0.65, 0.85];

export class Canvas {
  /** Whether a pointer is down on a node. */
  isPressed = false;
  #buttons = new Map();
  #layers = { edges: svg("g"), boxes: svg("path", { class: "boxes" }), lit: svg("g", { class: "lit" }) };
  #marked = svg("g", { class: "marked" });
  #world = svg("g", {}, Object.values(this.#layers), this.#marked);
  #buttonLayer = el("div", { class: "buttons" });
  #marks = new Map();
  #drawSoon = oncePerFrame(() => this.#draw());
  #selected;

  constructor(stage, editor) {
    Object.assign(this, { stage, editor });
    fill(stage, svg("svg", { class: "lines", "aria-hidden": true }, this.#world), this.#buttonLayer);
    this.camera = new Camera(stage, null, () => this.#drawSoon());
    this.#build();
    this.#overview();
    editor.on("change", () => this.#follow());
    let { width } = this.camera;
    new ResizeObserver(() => {
      if (width === stage.clientWidth) return;
      width = stage.clientWidth;
      this.#build();
      this.#overview();
    }).observe(stage);
  }

  /** The point of the scene under the pointer. */
  pointOf({ clientX, clientY }) {
    const [{ left, top }, { x, y, scale }] = [this.stage.getBoundingClientRect(), this.camera];
    return [(clientX - left - x) / scale, (clientY - top - y) / scale];
  }

  /** The position in the middle of what is in view. */
  get middle() {
    return this.scene.positionOf(centre(this.camera.window));
  }

  /** From too far away to aim, goes closer to a point. Tells whether it did. */
  approach(point) {
    if (!this.isDistant) return false;
    this.camera.centreOn(...point, Math.max(CLOSE_SCALE, 1.5 * this.camera.scale));
    return true;
  }

  /** Gives the keyboard to the selected node. */
  focus() {
    this.#draw();
    (this.#buttons.get(this.editor.node?.id) ?? this.stage).focus({ preventScroll: true });
  }

  revealSelected() {
    const box = this.scene.boxes.get(this.editor.node?.id);
    if (box) this.camera.reveal(grown(box, 12), this.isDistant ? CLOSE_SCALE : 0);
  }

  /** Draws an arrow over the others, and gives the nodes of `marks`, a Map by id, a class each. */
  mark(arrow, marks = new Map()) {
    fill(this.#marked, arrow && arrowPaths([arrow]));
    this.#marks = marks;
    this.#drawSoon();
  }

  /** Gives a function that shows the selected node with its centre at a point, until `settle` is called. */
  lift() {
    const box = this.scene.boxes.get(this.editor.node.id);
    fill(this.#layers.edges, arrowPaths(this.scene.arrows.filter((arrow) => !this.#isLit(arrow))));
    return ([x, y]) => {
      Object.assign(box, { x: x - box.width / 2, y: y - box.height / 2 });
      this.#light();
      this.#drawSoon();
    };
  }

  settle() {
    this.#build();
    this.#draw();
  }

  #follow() {
    const { network, node } = this.editor;
    const isRedrawn = !this.scene.shows(network.nodes);
    const newcomers = isRedrawn ? this.scene.newcomers(network.nodes) : 0;
    if (isRedrawn) this.#build();
    if (newcomers > 1) this.#overview();
    else if (node?.id !== this.#selected) {
      this.#light();
      // A node that is being pressed must stay under the pointer.
      if (!this.isPressed) this.revealSelected();
    }
    this.#selected = node?.id;
    this.#draw();
  }

  #build() {
    const { camera, scene: old } = this;
    const scene = (this.scene = camera.drawing = new Scene(this.editor.network.nodes, camera));
    // The drawing's corner has moved, and what is on the screen must not.
    camera.x += (scene.left - (old ?? scene).left) * camera.scale;
    camera.y += (scene.top - (old ?? scene).top) * camera.scale;
    fill(this.#layers.edges, arrowPaths(scene.arrows));
    this.#layers.boxes.setAttribute("d", scene.nodes.length > MOST_BUTTONS ? boxesPath(scene.nodes) : "");
    this.stage.classList.toggle("large", scene.nodes.length > MOST_BUTTONS);
    this.#light();
    this.minimap?.element.remove();
    this.minimap = minimap(scene, camera);
    this.stage.append(this.minimap.element);
  }

  /** All of the graph if it can be read, and otherwise the part around the selected node. */
  #overview() {
    const { camera, scene, editor } = this;
    if (camera.fittingScale >= LEGIBLE_SCALE || !editor.node) return camera.fit();
    const [x, y] = centre(scene.boxes.get(editor.node.id));
    const within = (at, view, whole) => (view > whole ? whole / 2 : Math.max(view / 2, Math.min(whole - view / 2, at)));
    const [width, height] = [camera.width / CLOSE_SCALE, camera.height / CLOSE_SCALE];
    camera.centreOn(within(x, width, scene.width), within(y, height, scene.height), CLOSE_SCALE);
  }

  #isLit({ parent, child }) {
    return [parent.id, child.id].includes(this.editor.node.id);
  }

  #light() {
    const arrows = this.scene.arrows.filter((arrow) => this.#isLit(arrow));
    fill(this.#layers.lit, arrowPaths(arrows.map(({ parent, child }) => this.scene.arrow(parent, child))));
  }

  #draw() {
    const { x, y, scale, window } = this.camera;
    this.#world.style.transform = this.#buttonLayer.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
    this.stage.style.setProperty("--scale", scale);
    this.minimap.update();
    const { nodes, boxes } = this.scene;
    const inView = nodes.length > MOST_BUTTONS ? nodes.filter((box) => overlap(box, window)) : nodes;
    this.#layers.boxes.toggleAttribute("hidden", inView.length <= MOST_BUTTONS);
    this.isDistant = inView.length > MOST_BUTTONS || scale < LEAST_SCALE_TO_AIM;
    const wanted = new Set(inView.length > MOST_BUTTONS ? [] : inView.map(({ id }) => id));
    if (this.editor.node) wanted.add(this.editor.node.id);
    for (const [id, button] of this.#buttons) {
      if (wanted.has(id)) continue;
      if (button === document.activeElement) this.stage.focus({ preventScroll: true });
      button.remove();
      this.#buttons.delete(id);
    }
    for (const id of wanted) this.#drawNode(nodeWithId(this.editor.network, id), boxes.get(id));
  }

  #drawNode({ id, name, rows }, { x, y, width }) {
    if (!this.#buttons.has(id)) {
      const handle = el("span", { class: "handle", title: "Drag to another node to make an edge", "aria-hidden": true });
      this.#buttons.set(id, this.#buttonLayer.appendChild(el("button", { "data-id": id }, el("span"), handle)));
    }
    const [button, isSelected] = [this.#buttons.get(id), id === this.editor.node.id];
    const kinds = ["box", !rows && "bare", this.editor.faults.has(id) && "faulty", this.#marks.get(id)].filter(Boolean);
    const look = [name, x, y, isSelected, kinds].join();
    if (button.look === look) return;
    Object.assign(button, { look, className: kinds.join(" "), tabIndex: isSelected ? 0 : -1, ariaCurrent: isSelected });
    button.title = button.firstChild.textContent = name || "(no name)";
    Object.assign(button.style, { left: `${x}px`, top: `${y}px`, width: `${width}px` });
  }
}
