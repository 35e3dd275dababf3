/** Choosing an order: who, what, and then where, with its reach drawn on the map. */

import {
  calledShots,
  commandAt,
  fills,
  isAttack,
  isDown,
  labelOf,
  previewOf,
  squaresToShow,
  squaresUnder,
  takesAmount,
  takesEdge,
} from "../shared/orders.js";
import { lookAt, mark, pickSquares } from "./canvas-overlay.js";
import { button, choice, Form, h, reasonOf, t } from "./dom.js";

/** @import { EncounterView, Json, Option } from "../types.js" */
/** @import { Panel } from "./panel.js" */

export class Orders {
  /** `{platoon}` or `{character}`. @type {Json | null} */
  band = null;
  /** @type {Option[]} */
  #options = [];
  /** @type {Option | null} */
  #aim = null;
  /** An order with an area, shown before it is given. @type {Json | null} */
  #draft = null;
  /** The same, from when it is asked for, so that a refresh meanwhile asks again. @type {Json | null} */
  #proposed = null;
  #previews = 0;
  #trouble = "";
  #calledShot = "";
  #edge = "";
  /** What any order costs and gains. */
  #note = "";
  #form = new Form("Orders", { amount: "" });
  #stopPicking = () => {};
  /** Takes the finished order in place of the service. @type {((command: Json, text: string) => void) | null} */
  #planner = null;
  #panel;

  /** @param {Panel} panel */
  constructor(panel) {
    this.#panel = panel;
  }

  /** @param {Json} band @returns {Promise<Option[]>} */
  async optionsFor(band) {
    const type = band.platoon ? "platoon.options" : "character.options";
    const { options, note } = await this.#panel.table.ask({ type, ...band });
    if (band === this.band && !this.#planner) this.#note = note;
    return options;
  }

  /** @param {Json} band @param {((command: Json, text: string) => void) | null} [planner] */
  async select(band, planner = null) {
    this.cancel();
    this.band = band;
    this.#planner = planner;
    lookAt(this.#squares[0]);
    this.#take(null);
    await this.refresh();
  }

  /** The battle has moved on, so reach and targets may have too. */
  async refresh() {
    const { band } = this;
    if (!band) return;
    let trouble = "";
    const options = await this.optionsFor(band).catch((error) => {
      trouble = reasonOf(error);
      return [];
    });
    if (band !== this.band) return;
    this.#trouble = trouble;
    this.#options = options;
    const draft = this.#proposed;
    this.#take(options.find((option) => option.label === this.#aim?.label) ?? null);
    if (draft && this.#aim?.area) this.#propose(draft.command, draft.told);
  }

  /** From the HUD, which has the options already. @param {Json} band @param {Option[]} options @param {Option} option */
  begin(band, options, option) {
    this.cancel();
    this.band = band;
    this.#options = options;
    this.#choose(option);
    if (this.band) this.#panel.open("platoons");
  }

  cancel() {
    this.band = this.#planner = null;
    this.#options = [];
    this.#trouble = this.#note = this.#edge = this.#calledShot = this.#form.values.amount = "";
    this.#take(null);
  }

  /** @param {Option} option */
  #choose(option) {
    this.#trouble = "";
    // Reach shows even out of turn, so that a player can plan ahead.
    if (option.refusal || option.area || option.squares.length || option.targets.length) this.#take(option);
    else this.#give(option.command, option.label);
    const first = option.complete ? option.command : option.targets[0]?.command;
    if (option.area && first) this.#propose(first, option.label);
  }

  /** Give an order or, if it has an area, first show what that takes in. @param {Json} command @param {string} told */
  async #propose(command, told) {
    const aim = this.#aim;
    if (!aim?.area) return this.#give(command, told);
    const mine = ++this.#previews;
    this.#proposed = { command, told };
    let trouble = "";
    const preview = await this.#panel.table.ask(previewOf(command)).catch((error) => {
      trouble = reasonOf(error);
    });
    if (aim !== this.#aim || mine !== this.#previews) return;
    this.#trouble = trouble;
    this.#take(aim, preview ? { ...preview, command, told } : null);
  }

  /** @param {Option | null} aim @param {Json | null} [draft] */
  #take(aim, draft = null) {
    this.#aim = aim;
    this.#draft = this.#proposed = draft;
    this.#stopPicking();
    if (aim && !aim.refusal) {
      this.#stopPicking = pickSquares(
        (square) => this.#pick(square),
        () => this.#take(null),
      );
    }
    mark("reach", draft?.stands ?? squaresToShow(aim));
    mark("area", draft?.area ?? []);
    mark("target", (!draft && aim?.targets.flatMap((target) => target.squares)) || []);
    mark("chosen", this.#squares);
    this.#panel.draw();
  }

  /** Where the chosen platoon or character stands. */
  get #squares() {
    const { units = [], heroes = {} } = this.#panel.view?.encounter ?? {};
    const members = units.filter(
      (unit) => unit.platoon === this.band?.platoon && !unit.gone && !isDown(unit),
    );
    return [...members, heroes[this.band?.character] ?? []].flat().flatMap(squaresUnder);
  }

  /** @param {number[]} square */
  #pick([x, y]) {
    const [aim, siege] = [this.#aim, this.#panel.view?.encounter];
    if (!aim || !siege) return;
    const unit = siege.units.find((it) => fills(it, { x, y }) && !it.gone && !isDown(it));
    const command = commandAt(siege, aim, { x, y }, unit && { kind: "unit", id: unit.id });
    const target = aim.targets.find(({ id }) => [command?.target, unit?.platoon].includes(id));
    if (command) this.#propose(command, target ? `${aim.label}: ${target.name}` : aim.label);
    else ui.notifications?.warn(t(aim.squares.length ? "Orders.OutOfReach" : "Orders.NoTarget"));
  }

  /** @param {Json | null} command @param {string} text */
  #give(command, text) {
    const order = {
      ...command,
      ...(isAttack(this.#aim) && this.#calledShot && { called_shot: this.#calledShot }),
      ...(takesEdge(this.#aim) && this.#edge && { [this.#edge]: true }),
      ...(takesAmount(this.#aim) && { amount: this.#form.number("amount") }),
    };
    const planner = this.#planner;
    this.cancel();
    if (planner) planner(order, text);
    else this.#panel.press(order);
  }

  /** @param {EncounterView} siege */
  view(siege) {
    const aim = this.#aim;
    const orders = this.#options.map((option) =>
      button(labelOf(option), () => this.#choose(option), {
        title: option.refusal ?? option.note,
        class: option.refusal && "refused",
        "aria-pressed": option === aim,
      }),
    );
    const targets = (aim?.targets ?? []).map((target) =>
      button(
        [h("span", null, target.name), h("small", null, target.note)],
        () => this.#propose(target.command, `${aim?.label}: ${target.name}`),
        { disabled: Boolean(aim?.refusal) },
      ),
    );
    const plainly =
      aim?.complete &&
      !aim.area &&
      !aim.refusal &&
      button(t("Orders.Plainly", aim), () => this.#give(aim.command, aim.label));
    const draft = this.#draft;
    const confirm = draft && [
      h("p", { class: draft.own_side ? "reason" : "hint", role: "status" }, draft.text),
      button(t("Orders.UseIt"), () => this.#give(draft.command, draft.told), {
        class: "wide",
        disabled: Boolean(aim?.refusal),
      }),
    ];
    const stuck = this.#options.every((option) => option.refusal) && this.#options[0]?.refusal;
    const reason = this.#trouble || aim?.refusal || stuck;
    const callShot = (/** @type {string} */ place) => {
      this.#calledShot = place;
    };
    return h(
      "div",
      { class: "choosing" },
      h("div", { class: "orders" }, orders),
      this.#note && h("p", { class: "hint" }, this.#note),
      !orders.length && !reason && h("p", { class: "hint" }, t("Orders.Asking")),
      reason && h("p", { class: "reason", role: "status" }, reason),
      aim &&
        !aim.refusal &&
        h(
          "p",
          { class: "hint" },
          t(aim.area ? "Orders.PickArea" : aim.targets.length ? "Orders.PickTarget" : "Orders.PickSquare"),
          " ",
          aim.note,
        ),
      confirm,
      takesAmount(aim) && this.#form.input("amount", { type: "number", min: 1 }),
      h("div", { class: "targets" }, targets, plainly),
      isAttack(aim) && choice(t("Attack.called_shot"), locationsOf(siege), this.#calledShot, callShot),
      takesEdge(aim) &&
        choice(
          t("Orders.Roll"),
          [
            ["", t("None")],
            ["advantage", t("Attack.advantage")],
            ["disadvantage", t("Attack.disadvantage")],
          ],
          this.#edge,
          (edge) => {
            this.#edge = edge;
          },
        ),
    );
  }
}

/** The choices for a called shot. @param {EncounterView} siege @returns {string[][]} */
export function locationsOf(siege) {
  return [["", t("None")], ...calledShots(siege).map((key) => [key, key])];
}
