/** One settlement's prepared siege as the service last showed it, and what the GM has picked in it. */

/** @import { BattleMap, GmState, PreparedSiege } from "../types.js" */
/** @import { Connection, Sendable } from "../core/connection.js" */
/** @import { Point } from "../core/viewport.js" */
/** @import { Figure, Pick } from "../battle/entities.js" */
import { thingAt } from "../battle/entities.js";
import { Refused, refusable } from "../core/connection.js";
import { attempt, notify } from "../core/notices.js";

/** @typedef {"party" | "enemy"} Side */

export class PrepareState {
  /** Unset until the first answer. */
  shown = /** @type {PreparedSiege} */ (/** @type {unknown} */ (undefined));
  map = /** @type {BattleMap} */ (/** @type {unknown} */ (undefined));
  /** Why it cannot be shown. */
  refusal = "";
  /** @type {{side: Side, id: string} | undefined} By its id in the roster, which outlasts a change. */
  #platoon;
  /** @type {Pick | undefined} */
  thing;
  /** @type {{prompt: string, answer: (square?: [number, number]) => void} | undefined} */
  asking;
  /** Whether a drag moves one token, and not its platoon. */
  singly = false;
  #revision = -1;
  #fetching = false;
  #covered = false;

  /**
   * @param {Connection} table
   * @param {string} settlement
   * @param {() => void} redraw
   */
  constructor(table, settlement, redraw) {
    this.table = table;
    this.settlement = settlement;
    this.redraw = redraw;
  }

  get view() {
    return /** @type {GmState} */ (this.table.view);
  }

  /** What the save holds, if anything. */
  get kept() {
    return Object.hasOwn(this.view.preparations, this.settlement)
      ? this.view.preparations[this.settlement]
      : undefined;
  }

  get busy() {
    return this.#fetching;
  }

  /** The picked platoon, with its id in the battle. */
  get platoon() {
    const { side, id } = this.#platoon ?? {};
    const [key, platoon] =
      Object.entries(side ? this.shown.platoons[side] : {}).find(([, it]) => it.id === id) ?? [];
    return side && key && platoon ? { ...platoon, side, key } : undefined;
  }

  /** One question at a time, however fast the war changes. */
  async keepCurrent() {
    if (this.#fetching || this.#covered) return;
    this.#fetching = true;
    while (this.#revision !== this.view.revision) {
      this.#revision = this.view.revision;
      const found = await refusable(this.#fetch());
      this.refusal = found instanceof Refused ? found.message : "";
      if (!(found instanceof Refused)) [this.shown, this.map] = found;
    }
    this.#fetching = false;
    this.redraw();
  }

  /** @param {Promise<unknown>} editing Until it ends, painting this page's map would only slow the editor's. */
  async waitBehind(editing) {
    this.#covered = true;
    await editing.finally(() => {
      this.#covered = false;
    });
    await this.keepCurrent();
  }

  /** @returns {Promise<[PreparedSiege, BattleMap]>} */
  async #fetch() {
    const shown = await this.table.ask({ type: "preparation.show", settlement: this.settlement });
    /** @param {PreparedSiege} siege */
    const extentOf = ({ encounter, houses }) => [encounter.map_id, ...houses.map(({ id }) => id)].join();
    if (this.shown && extentOf(shown) === extentOf(this.shown)) return [shown, this.map];
    /** @type {BattleMap} */
    const map = await (await this.table.fetch(`/api/maps/${shown.encounter.map_id}`)).json();
    const ruins = shown.houses.filter((house) => !map.structures.some(({ id }) => id === house.id));
    return [shown, { ...map, structures: [...map.structures, ...ruins] }];
  }

  /**
   * After a refusal, the page is drawn afresh from what the service has.
   * @param {{type: `preparation.${string}`} & Record<string, unknown>} command
   */
  async send(command) {
    const sent = /** @type {Sendable} */ ({ settlement: this.settlement, ...command });
    const result = await attempt(this.table.send(sent));
    const besides = result?.log.at(-1)?.facts.besides;
    if (besides) notify(String(besides));
    if (!result) {
      this.#revision = -1;
      this.keepCurrent();
    }
    return result;
  }

  /** @param {Record<string, unknown>} fields */
  edit(fields) {
    return this.send({ type: "preparation.edit", fields });
  }

  /** @param {string} key A platoon's id in the battle. */
  pickPlatoon(key) {
    const { side } = this.shown.encounter.platoons[key];
    [this.#platoon, this.thing] = [{ side, id: this.shown.platoons[side][key]?.id }, undefined];
    this.redraw();
  }

  /** @param {Pick} [thing] */
  pick(thing) {
    const unit = this.shown.encounter.units.find(({ id }) => id === thing?.id);
    if (unit) return this.pickPlatoon(unit.platoon);
    [this.#platoon, this.thing] = [undefined, thing?.kind === "door" ? undefined : thing];
    this.redraw();
  }

  /** @param {Point} point */
  click(point) {
    const [x, y] = [Math.floor(point.x), Math.floor(point.y)];
    if (!this.asking) this.pick(thingAt(this.shown.encounter, this.map, point));
    else if (x >= 0 && y >= 0 && x < this.map.width && y < this.map.height) this.asking.answer([x, y]);
  }

  /**
   * @param {string} [prompt]
   * @returns {Promise<[number, number] | undefined>} Undefined if the GM gave up.
   */
  pickSquare(prompt = "Click a square") {
    this.asking?.answer();
    return new Promise((resolve) => {
      /** @param {[number, number]} [square] */
      const answer = (square) => {
        this.asking = undefined;
        this.redraw();
        resolve(square);
      };
      this.asking = { prompt, answer };
      this.redraw();
    });
  }

  /**
   * It shows there at once, and then where the service finds room for it.
   * @param {Omit<Figure, "art" | "down" | "kind">} figure
   * @param {Point} to
   */
  place({ id, x, y, platoon }, to, alone = this.singly) {
    const { encounter } = this.shown;
    /** @type {<T extends Point>(it: T) => T} */
    const moved = (it) => ({ ...it, x: it.x + to.x - x, y: it.y + to.y - y });
    const units = encounter.units.map((it) =>
      it.id === id || (!alone && it.platoon === platoon) ? moved(it) : it,
    );
    const heroes = platoon ? encounter.heroes : { ...encounter.heroes, [id]: moved(encounter.heroes[id]) };
    this.shown = { ...this.shown, encounter: { ...encounter, units, heroes } };
    this.pick({ kind: platoon ? "unit" : "hero", id });
    return this.send({ type: "preparation.place", figure: id, to: [to.x, to.y], alone });
  }
}
