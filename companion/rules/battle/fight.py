"""A command at work on the battlefield: what hurts and mends units and structures."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from battlemaps.landmarks import BUILDINGS
from battlemaps.plan import Square
from companion.rules.base import Side
from companion.rules.battle.battlefield import Battlefield, Figure, is_up
from companion.rules.battle.combat import minion_after_hit, swarm_after_hit
from companion.rules.battle.context import BattlePlay, CharacterSheet
from companion.rules.battle.encounter import Creature, Hero, Minion, Platoon, StructureState, Swarm, Unit
from companion.rules.battle.falling import fall, must_fall
from companion.rules.battle.ground import WALLS
from companion.rules.battle.hit_points import after_hits, alert, hit_text, lose_hp, most_hp
from companion.rules.battle.knowledge import Known, known_to_players
from companion.rules.battle.report import AttackTotals, OrderReport
from companion.rules.battle.room import admit, near, settle
from companion.rules.battle.telling import for_players, looks_of
from companion.rules.dice import Dice

SIDE_NAMES: dict[Side, str] = {"party": "The party's army", "enemy": "The enemy's army"}
COLLAPSE = "3d6"


class Posted(NamedTuple):
    card: OrderReport
    told: str
    """What the players read of it, which may be nothing."""


class Fight(Battlefield):
    leader: CharacterSheet | None = None
    """The character whose command a platoon is carrying out."""

    def __init__(self, play: BattlePlay, earlier: Known | None = None) -> None:
        """Give an `earlier` look only if nothing but the fields of units has changed since."""
        super().__init__(play.state, play.atlas)
        self.play = play
        self.card = OrderReport()
        self.posted: list[Posted] = []
        self._enemy_dice = play.secret_dice
        seen = earlier and earlier.after_wounds(self)
        self.seen = play.memo["seen"] = seen or known_to_players(self)
        """What the players knew when this card was begun."""
        if not seen:
            self.seen.remember()

    @property
    def senders_view(self) -> Battlefield:
        """Look up what a command names here, so that the unseen is refused as if it did not exist."""
        return self if self.play.who.is_gm else self.seen

    def dice(self, side: Side) -> Dice:
        """A player never types in the enemy's dice."""
        return self.play.dice if side == "party" else self._enemy_dice

    def post(self, kind: str, **facts: str | int | bool) -> None:
        """Log the card and start another."""
        self.let_fall()
        card, self.card = self.card, OrderReport()
        self._log(kind, card, facts)

    def let_fall(self) -> bool:
        """Bring down the flyers who can no longer fly. Gives whether there were any."""
        falling = [unit for unit in self.encounter.units if unit.aloft and must_fall(self, unit)]
        for unit in falling:
            fall(self, unit)
        return bool(falling)

    def tell(self, kind: str, text: str, *, told: str | None = None, **facts: str | int | bool) -> None:
        """Log one line. `told` is what the players read instead, which may be nothing."""
        card = OrderReport()
        card.say(text, told=told)
        self._log(kind, card, facts)

    def tell_wound(self, kind: str, text: str, *, told: str | None, **facts: str | int | bool) -> None:
        """A quicker `tell`, for when nothing but the fields of units has changed since the last line."""
        if not (seen := self.seen.after_wounds(self)):
            return self.tell(kind, text, told=told, **facts)
        self.seen = self.play.memo["seen"] = seen
        card = OrderReport()
        card.say(text, told=told)
        return self._write(kind, card, facts, before=seen)

    def _log(self, kind: str, card: OrderReport, facts: dict[str, str | int | bool]) -> None:
        before, self.seen = self.seen, known_to_players(self)
        self.seen.remember()
        self._write(kind, card, facts, before)

    def _write(self, kind: str, card: OrderReport, facts: dict[str, str | int | bool], before: Known) -> None:
        """One entry for all or, where it holds a secret, one for the GM and perhaps one for the players."""
        facts = facts | card.facts
        told = for_players(card, facts, before, self.seen)
        self.posted.append(Posted(card, told.text if told else ""))
        self._alert_players(card, told.text if told else "")
        is_open = told == (card.text, card.rolls, facts)
        self.play.log(kind, card.text, to="all" if is_open else "gm", rolls=card.rolls, **facts)
        if told and not is_open:
            self.play.log(kind, told.text, to="players", rolls=told.rolls, **told.facts)

    def _alert_players(self, card: OrderReport, told: str) -> None:
        cause = " ".join(line for line in card.told_lines if line in told)
        for key, hero in self.encounter.heroes.items():
            hits, notes = card.character_hits.get(key), card.character_notes.get(key, [])
            if hits or notes:
                taken = [hit_text(self.context.characters.get(key), hero, hits)] if hits else []
                alert(hero, " ".join([*taken, *dict.fromkeys(notes)]), cause)

    def note_for(self, hero: Hero, note: str, tally: AttackTotals) -> None:
        """A sentence for the card that also stays on that player's screen."""
        tally.notes.append(note)
        self.card.character_notes[hero.id].append(note)

    def in_view(self, key: str) -> bool:
        """Whether the players see a unit, platoon or structure, or did when this card was begun."""

        def shows(known: Known) -> bool:
            return key not in known.unseen and key not in known.out_of_sight

        return shows(self.seen) or shows(known_to_players(self))

    def is_open(self, thing: Figure | Platoon) -> bool:
        """Whether the players may read its rolls."""
        return self.seen.shows_numbers(thing) and self.in_view(thing.id)

    def tally_for(self, key: str, tally: AttackTotals) -> AttackTotals:
        """Where to note what befalls a unit or a structure."""
        return tally if self.in_view(key) else self.card.tally(tally.heading, secret=True)

    def give_away(self, key: str) -> None:
        """A unit or an engine attacks, which shows the players where it is."""
        unit, engine = self.units.get(key), self.encounter.structures.get(key)
        if unit and not self._stands_in_sight(unit) and key in known_to_players(self).unseen:
            self.expose(unit)
        elif engine and engine.side == "enemy" and not self.in_view(key):
            self.encounter.knowledge.structures[key] = engine.model_copy()

    def _stands_in_sight(self, unit: Unit) -> bool:
        """By what the party saw as this card was begun, which spares most attacks a new look."""
        if unit.id in self.encounter.knowledge.hidden:
            return False
        return unit.side == "party" or self.seen.in_sight is None or unit.square in self.seen.in_sight

    def run_into(self, figure: Figure) -> None:
        self.card.tally().notes.append(f"{self.name_of(figure)} is in the way, and the move stops there.")
        super().run_into(figure)

    def hurt(self, figure: Figure, damage: int, tally: AttackTotals) -> None:
        """One hit on a figure."""
        if isinstance(figure, Hero):
            self._hurt_hero(figure, damage, tally)
            return
        if not figure.strength:
            return
        name, before = self.name_of(figure), figure.strength
        tally, numbers = self.tally_for(figure.id, tally), self.seen.shows_numbers(figure)
        dealt = damage
        if soaked := min(figure.temp_hp, damage):
            figure.temp_hp -= soaked
            damage -= soaked
            noted = tally if numbers else self.card.tally(secret=True)
            noted.notes.append(f"Temporary hit points shield {name}.")
        if isinstance(figure, Creature):
            figure.hp = max(0, figure.hp - damage)
            state = f" ({figure.hp} left)" if figure.hp else ", down"
            looks = "" if looks_of(figure) == "standing" else f", {looks_of(figure)}"
            tally.wound(figure.id, name, damage if numbers else dealt, state, None if numbers else looks)
        elif isinstance(figure, Swarm):
            figure.size = swarm_after_hit(figure.size, self.stats(figure).overkill, damage, self.rules)
        else:
            was = figure.state
            figure.state = minion_after_hit(was, self.stats(figure).threshold, damage, self.rules)
            if was != figure.state == "injured":
                tally.injured[name] += 1
        if figure.strength < before and not isinstance(figure, Creature):
            tally.fallen[name] += before - figure.strength
        if not figure.strength:
            self.lift(figure)

    def _hurt_hero(self, hero: Hero, damage: int, tally: AttackTotals) -> None:
        """It is only reported, unless their hit points are kept here."""
        hits, sheet = self.card.character_hits[hero.id], self.context.characters.get(hero.id)
        hits.append(damage)
        if sheet and most_hp(sheet) and (results := lose_hp(sheet, hero, damage)):
            self.note_for(hero, f"{hero.name} {' and '.join(results)}.", tally)
        tally.wound(hero.id, hero.name, damage, after_hits(sheet, hero, hits))
        if hero.down:
            self.figures_changed()

    def heal(self, unit: Unit, amount: int) -> None:
        """Healing undoes a hit of the same size, but raises a minion only one step."""
        if amount <= 0:
            return
        was_up = is_up(unit)
        if isinstance(unit, Minion):
            unit.state = "injured" if unit.state == "dead" else "healthy"
        elif isinstance(unit, Swarm):
            unit.size = min(unit.full, unit.size + 1 + amount // self.stats(unit).overkill)
        else:
            unit.hp = min(unit.max_hp, unit.hp + amount)
        if not was_up:
            self.make_room(unit)

    def make_room(self, unit: Unit) -> None:
        """A unit that gets up again does so beside whoever has taken its square."""
        admit(self, [unit])

    def batter(
        self, structure: StructureState, damage: int, tally: AttackTotals, *, hardness: bool = True
    ) -> None:
        """One hit on a structure."""
        if not structure.hp:
            return
        tally = self.tally_for(structure.id, tally)
        damage = max(0, damage - structure.hardness * hardness)
        soaked = min(structure.temp_hp, damage)
        structure.temp_hp -= soaked
        self.set_hp(structure, structure.hp - damage + soaked)
        fate = "breached" if structure.kind in WALLS or structure.id in self.ground.gates else "destroyed"
        state = f" ({structure.hp} of {structure.max_hp} left)" if structure.hp else f", {fate}"
        past = f" past hardness {structure.hardness}" if hardness and structure.hardness else ""
        tally.wound(structure.id, structure.name, damage, past + state)

    def set_hp(self, structure: StructureState, hp: int) -> None:
        stood = structure.hp > 0
        structure.hp = max(0, min(structure.max_hp, hp))
        structure.burning &= structure.hp > 0
        if stood == (structure.hp > 0):
            return
        self.structures_changed()
        if stood:
            fallen = set(self.squares_of(structure)) if structure.kind in WALLS else set()
            self.encounter.ladders = [
                ladder
                for ladder in self.encounter.ladders
                if ladder.structure != structure.id and ladder.top not in fallen
            ]
            self._bring_down_works(fallen)
            if structure.kind in BUILDINGS:
                self._collapse(structure)
        self.find_footing([*self.squares_of(structure), *self.ground.structures[structure.id].rubble])

    def add_house(self, key: str) -> StructureState:
        house = self.encounter.structures[key] = StructureState.as_built(
            self.ground.houses[key], self.encounter.attacker
        )
        if self.seen.fogged:
            self.seen.unseen |= {key}
        return house

    def _bring_down_works(self, fallen: set[Square]) -> None:
        """What stood on a wall falls with it."""
        for work in self.encounter.structures.values():
            on_top = (
                work.hp and work.kind not in (*WALLS, *BUILDINGS) and self.ground.structures[work.id].height
            )
            if on_top and fallen.issuperset(self.squares_of(work)):
                self.set_hp(work, 0)
                self.tally_for(work.id, self.card.tally()).notes.append(f"The fall brings down {work.name}.")

    def _collapse(self, building: StructureState) -> None:
        """It comes down on those who are in it or on it, and takes its engines along."""
        squares, tally = set(self.squares_of(building)), self.card.tally("The collapse")
        self._bring_down_works(squares)
        caught = [it for it in self.figures() if it.square in squares and not it.aloft]
        if caught:
            roll = Dice(self.context.luck).roll(COLLAPSE, f"{building.name} collapses")
            self.card.keep(roll, secret=not any(self.in_view(it.id) for it in caught))
            for figure in caught:
                self.hurt(figure, roll.total, tally)

    def spend_reactions(self, platoons: Iterable[str]) -> None:
        for key in platoons:
            self.encounter.platoons[key].reacted = self.encounter.round

    def set_door(self, door: str, opened: bool) -> None:
        doors = set(self.encounter.open_doors)
        self.encounter.open_doors = sorted(doors | {door} if opened else doors - {door})
        self.structures_changed()

    def find_footing(self, changed: Sequence[Square] = ()) -> None:
        """Step aside whoever a wall, a door or an engine has just left without room.

        Each size and gait needs a board of its own, so it is quicker to say which squares `changed`.
        """
        settle(self, near(self.figures(), changed) if changed else self.figures())
