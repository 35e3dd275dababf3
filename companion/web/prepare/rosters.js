/** The two armies of a prepared siege: their numbers by type, their platoons, and the card of a picked one. */

/** @import { PrepareState, Side } from "./state.js" */
/** @import { PrepareStage } from "./stage.js" */
import { h } from "../core/dom.js";
import { choice, field } from "../core/forms.js";
import { unitTypeOptions } from "../monsters/bestiary.js";
import { adder, changing, countedRow, section, small } from "./parts.js";

const MOST = 100_000;

/** @param {PrepareState} state @param {PrepareStage} stage @param {Side} side */
export function rosterSection(state, stage, side) {
  const { encounter, plan } = state.shown;
  const role = side === plan.attacker ? "Attackers" : "Defenders";
  const roster = plan.rosters[side];
  const platoons = Object.entries(state.shown.platoons[side]);
  const byType = Map.groupBy(platoons, ([, { origin, type }]) => (origin === "general" ? "" : type));
  /** @param {Record<string, unknown>} fields */
  const army = (fields) => state.send({ type: "preparation.army", side, ...fields });
  /** @param {string} key */
  const pick = (key) => {
    state.pickPlatoon(key);
    const unit = encounter.units.find(({ platoon }) => platoon === key);
    if (unit) stage.reveal(unit);
  };
  /** @param {typeof platoons} listed */
  const chips = (listed) =>
    h(
      "div",
      { class: "row chips" },
      listed.map(([key, it]) => {
        const { name, number } = encounter.platoons[key];
        const facts = [
          !it.general && (it.swarm ? `swarm of ${it.count}` : `×${it.count}`),
          it.working && encounter.structures[it.working].name.toLowerCase(),
          it.hidden && "hidden",
        ];
        const label = [
          h("b", { class: `number ${side}` }, number),
          [it.general && name, ...facts].filter(Boolean).join(", "),
        ];
        return small(label, () => pick(key), {
          key,
          title: name,
          "aria-pressed": key === state.platoon?.key,
        });
      }),
    );
  const bring = async () => {
    const { addMonster } = await import("../monsters/dialog.js");
    const type = await addMonster(state.table);
    if (type) army({ more: type });
  };
  const totals = Object.entries(state.shown.units[side]);
  const leaders = byType.get("") ?? [];
  const heads = totals.reduce((sum, [, total]) => sum + total, leaders.length);
  return section(
    role,
    [h("span", { class: `side ${side}` }, `${heads} for the ${side}`), !roster && ", automatic"],
    totals
      .map(([type, value]) => ({ type, value, name: state.shown.type_names[type] }))
      .sort((a, b) => a.name.localeCompare(b.name))
      .map(({ type, value, name }) => {
        const listed = byType.get(type) ?? [];
        const number = { label: `${role}: ${name}`, value, max: MOST };
        const row = countedRow(h("b", null, name), number, (count) => army({ units: { [type]: count } }));
        const back = listed.reduce((left, [, it]) => left - it.count, value);
        return h(
          "div",
          { key: type },
          row,
          chips(listed),
          back > 0 && h("small", null, `${back} in reserve`),
        );
      }),
    leaders.length > 0 && h("div", { key: "leaders" }, chips(leaders)),
    h(
      "div",
      { class: "row adding" },
      adder(`Add to the ${role.toLowerCase()}`, unitTypeOptions(state.view.unit_types), (more) =>
        army({ more }),
      ),
      small("Your own monster…", bring),
    ),
    roster &&
      h(
        "div",
        { class: "row spread" },
        !state.view.standalone &&
          field("Exactly these, whatever the war does", "", {
            type: "checkbox",
            checked: roster.fixed,
            onchange: changing((fixed) => army({ fixed })),
          }),
        small(state.view.standalone ? "Draw them up anew" : "Back to automatic", () =>
          army({ automatic: true }),
        ),
      ),
  );
}

/** @param {PrepareState} state */
export function platoonCard(state) {
  const { platoon } = state;
  if (!platoon) return null;
  const { encounter } = state.shown;
  const { side, key, id, general } = platoon;
  const { name } = encounter.platoons[key];
  /** @param {Record<string, unknown>} fields */
  const change = (fields) => state.send({ type: "preparation.platoon", side, platoon: id, ...fields });
  /** @param {string} name */
  const sets = (name) => changing((value) => change({ [name]: value }));
  const crewed = state.map.structures.filter(
    ({ id, work }) => encounter.structures[id]?.side === side && state.map.catalogue[work]?.crew,
  );
  /** @type {[string, string][]} */
  const works = crewed.map(({ id }) => [id, encounter.structures[id].name]);
  const put = async () => {
    const square = await state.pickSquare(`Where does ${name} start?`);
    const unit = state.shown.encounter.units.find((unit) => unit.platoon === key);
    if (square && unit) state.place(unit, { x: square[0], y: square[1] }, false);
  };
  return [
    h("h3", { class: `side ${side}` }, name),
    h(
      "div",
      { class: "columns", key: `${side} ${id}` },
      field("Name", "", {
        value: platoon.name,
        placeholder: encounter.unit_types[platoon.type].name,
        maxlength: 100,
        onchange: sets("name"),
      }),
      !general &&
        field("How many", "", {
          type: "number",
          required: true,
          min: 1,
          max: MOST,
          value: platoon.count,
          onchange: sets("count"),
        }),
      !general &&
        works.length > 0 &&
        choice("Crew of", "", [["", "Nothing"], ...works], {
          value: platoon.working,
          onchange: sets("working"),
        }),
    ),
    h(
      "div",
      { class: "row", key: `${side} ${id} marks` },
      !general &&
        field("One swarm", "", { type: "checkbox", checked: platoon.swarm, onchange: sets("swarm") }),
      side === "enemy" &&
        field("Hidden until it attacks", "", {
          type: "checkbox",
          checked: platoon.hidden,
          onchange: sets("hidden"),
        }),
    ),
    h(
      "div",
      { class: "row" },
      small("Place…", put),
      platoon.count > 1 && small("Split in two", () => change({ split: true })),
      small("Remove", () => change({ count: 0 }), { class: "small danger" }),
    ),
  ];
}
