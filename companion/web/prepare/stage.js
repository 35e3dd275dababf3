/** The map of a prepared siege, drawn as the battle will be. Its tokens can be dragged. */

/** @import { PrepareState } from "./state.js" */
/** @import { Gestures } from "../battle/battle-canvas.js" */
import { Field } from "../battle/battle-canvas.js";
import { nameOf, thingAt } from "../battle/entities.js";
import { h, render } from "../core/dom.js";
import { button } from "../core/forms.js";

export class PrepareStage {
  element = h("div", { class: "stage" });
  #overlay = h("div", { class: "overlay" });
  #spoken = h("p", { class: "unseen", "aria-live": "polite" });
  #layers = { grid: true, roofs: true, veil: false };
  /** @type {Field | undefined} */
  #field;
  /** @type {PrepareState["map"] | undefined} */
  #map;
  #state;

  /** @param {PrepareState} state */
  constructor(state) {
    this.#state = state;
  }

  draw() {
    const state = this.#state;
    if (!state.shown)
      return render(this.element, h("p", { class: "empty" }, state.refusal ? "" : "Drawing it…"));
    const { encounter } = state.shown;
    if (state.map !== this.#map) this.#open();
    const { grid, roofs, veil } = this.#layers;
    this.#field?.show(encounter, {
      picked: state.thing,
      platoon: state.platoon?.key,
      squares: [],
      targets: [],
      structures: [],
      pending: new Set(),
      grid,
      roofs,
      fog: veil ? "veil" : "none",
      unseen: new Set(veil ? encounter.secrets.unseen : encounter.secrets.hidden),
    });
    this.#drawOverlay();
  }

  /** @param {{x: number, y: number}} point */
  reveal(point) {
    this.#field?.viewport.reveal(point);
  }

  close() {
    this.#field?.close();
  }

  #open() {
    const state = this.#state;
    this.close();
    this.#map = state.map;
    /** @type {Gestures} */
    const gestures = {
      click: (point) => state.click(point),
      mayDrag: () => !state.asking,
      drop: (figure, square) => state.place(figure, square),
      point: ({ x, y }) => {
        const thing = thingAt(state.shown.encounter, state.map, { x: x + 0.5, y: y + 0.5 });
        this.#spoken.textContent = `${x}, ${y}: ${thing ? nameOf(state.shown.encounter, thing) : "nobody"}`;
      },
      loaded: () => this.#drawOverlay(),
      playing: () => {},
    };
    this.#field = new Field(state.table, state.shown.encounter.map_id, state.map, gestures, {
      preview: true,
    });
    const { element, viewport } = this.#field;
    this.element.replaceChildren(element, this.#overlay, viewport.buttons(), this.#spoken);
  }

  #drawOverlay() {
    const state = this.#state;
    /** @type {(label: string, on: boolean, flip: () => void, title?: string) => HTMLElement} */
    const toggle = (label, on, flip, title) => {
      const press = () => {
        flip();
        this.draw();
      };
      return button(label, press, { class: "small", "aria-pressed": on, title });
    };
    /** @type {(label: string, name: "grid" | "roofs" | "veil", title?: string) => HTMLElement} */
    const layer = (label, name, title) =>
      toggle(
        label,
        this.#layers[name],
        () => Object.assign(this.#layers, { [name]: !this.#layers[name] }),
        title,
      );
    render(
      this.#overlay,
      layer("Grid", "grid"),
      layer("Roofs", "roofs"),
      state.shown.encounter.fog && layer("Fog", "veil", "What the players will see as it opens"),
      toggle("Drag one token", state.singly, () => Object.assign(state, { singly: !state.singly })),
      !this.#field?.art.finished && h("p", { class: "card inking" }, "Inking the map…"),
      state.asking &&
        h(
          "p",
          { class: "card prompt" },
          state.asking.prompt,
          button("Cancel", () => state.asking?.answer(), { class: "small" }),
        ),
    );
  }
}
