"""One command's way from the rules to the save, and what each role is then told. All of it blocks."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from pydantic import ValidationError

from battlemaps.errors import MapError
from companion.patch import Json, Patch, diff, patched
from companion.rules import engine, registry
from companion.rules.base import Model, type_of
from companion.rules.errors import Refusal
from companion.rules.maps import MapStore
from companion.rules.play import Command, Role, Who
from companion.rules.state import War
from companion.service.requests import AnyCommand, Redo, Undo, problems_in
from companion.service.serialization import dumped, validated
from companion.service.undoing import note_for_players, steps_to_undo, summary_of
from companion.service.unit_changes import changed_units, sharing_units, with_units_of
from companion.service.view_cache import Views, views_after, views_of
from companion.store import Save
from companion.store.history import ROLES, Line

RECENT_LINES = 100
BATTLE_PARTS = ("encounter", "luck")
"""All of a war that a battle's command can change, besides plain values on the characters' sheets.

Its draft shares the rest, whatever the war's size.
"""


class Error(Model):
    code: str
    """A stable word, for programs."""
    message: str
    details: dict[str, str | int] = {}
    retry: bool = False
    """True if the request itself was sound: send it again later, with the same id."""

    @classmethod
    def of(cls, refusal: Refusal) -> "Error":
        return cls(code=refusal.code, message=refusal.message, details=refusal.details)


class Result(Model):
    """The answer to a command."""

    type: Literal["result"] = "result"
    id: str
    ok: bool
    revision: int
    log: list[Line] = []
    """What the command wrote in the caller's log."""
    error: Error | None = None


@dataclass(frozen=True)
class Snapshot:
    """The war as committed, with all that is derived from it."""

    war: War
    document: Json
    views: Views
    labels: dict[Role, dict[str, Json]]
    """What each view says of the save, such as the step that undo would take back."""
    revisions: dict[Role, int]
    recent: dict[Role, list[Line]]

    def view(self, role: Role) -> dict[str, Json]:
        return self.views[role].json | self.labels[role]


@dataclass(frozen=True)
class RoleUpdate:
    """What one role learns from a change."""

    patch: Patch
    lines: list[Line]
    struck: list[int]


@dataclass(frozen=True)
class Change:
    standing: Snapshot
    news: dict[Role, RoleUpdate]
    """Holds only the roles that can tell that something happened."""
    fresh: bool = False
    """Another campaign is on the table, so nothing from before carries over."""

    def lines_for(self, role: Role) -> list[Line]:
        return self.news[role].lines if role in self.news else []


@dataclass
class _Draft:
    """The outcome of a command, before it is saved."""

    war: War
    document: Json
    patch: Patch
    record: Callable[[], list[int]]
    """Writes the history, and gives the steps whose lines now stand."""
    undone: list[int] = field(default_factory=list)
    rewound_by: str | None = None
    """Who sent it, if it is an undo or a redo."""


class _Spare(NamedTuple):
    """A draft of a document, for the next command of a battle."""

    document: Json
    draft: War
    memo: dict[str, Any]


class CommandProcessor:
    def __init__(self, save: Save) -> None:
        self.save = save
        self.atlas = MapStore(save.map, save.picture)
        self._spare: _Spare | None = None

    def opening(self, after: dict[Role, int] | None = None) -> Snapshot:
        """The save as it was opened. Its revisions start above `after`, as those only ever rise."""
        war, history = self.save.opened_war, self.save.history
        with self.save.reading():
            revisions = self.save.revisions()
            if after:
                revisions = {role: max(revisions[role], after[role] + 1) for role in ROLES}
                with self.save.writing():
                    self.save.write_revisions(revisions)
            recent = {role: history.lines(role, limit=RECENT_LINES) for role in ROLES}
            views = views_of(war, self.atlas)
            return Snapshot(war, war.model_dump(mode="json"), views, self._labels(), revisions, recent)

    def carry_out(self, now: Snapshot, command: AnyCommand, who: Who) -> tuple[Result, Change | None]:
        with self.save.reading():
            if receipt := self.save.receipt(who.role, command.id):
                return self._result(command, who, receipt), None
        try:
            draft = self._draft(now, command, who)
        except Refusal as refusal:
            receipt = {"revision": now.revisions[who.role], "error": Error.of(refusal).model_dump()}
            with self.save.writing():
                self.save.write_receipt(who.role, command.id, receipt)
                return self._result(command, who, receipt), None
        with self.save.writing():
            steps = draft.record()
            change = self._commit(now, draft, steps)
            receipt = {"revision": change.standing.revisions[who.role], "steps": steps}
            self.save.write_receipt(who.role, command.id, receipt)
            result = self._result(
                command, who, receipt, None if draft.rewound_by else change.lines_for(who.role)
            )
            return result, change if change.news or draft.patch else None

    def _draft(self, now: Snapshot, command: AnyCommand, who: Who) -> _Draft:
        try:
            if isinstance(command, Undo | Redo):
                return self._rewound(now, command, who)
            return self._played(now, command, who)
        except MapError as error:
            raise Refusal("no_map", str(error)) from error
        except ValidationError as error:
            # The field's path may name a secret.
            where = f" {problems_in(error)}" if who.is_gm else ""
            raise Refusal("past_limit", f"That would take the war past one of its limits.{where}") from error

    def _played(self, now: Snapshot, command: Command, who: Who) -> _Draft:
        spare, self._spare = self._spare, None
        memo: dict[str, Any] = {}
        if not (in_battle := registry.is_of_battle(command)):
            draft = War.model_validate(now.document)
        elif spare and spare.document is now.document:
            draft, memo = spare.draft, spare.memo
        else:
            draft = validated(now.war, {}, {name: now.document[name] for name in BATTLE_PARTS})
            draft.characters = {key: sheet.model_copy() for key, sheet in draft.characters.items()}
        entries = engine.apply_in_place(draft, command, who, self.atlas, memo)
        changed = (
            dumped(sharing_units(draft, now.war), now.war, now.document)
            if in_battle
            else draft.model_dump(mode="json")
        )
        patch = diff(now.document, changed)
        document = patched(now.document, patch)
        # Validated, so that nothing is stored that could not be opened again.
        if units := changed_units(patch):
            war = with_units_of(document, units, now.war)
        else:
            war = validated(now.war, now.document, document)
        if in_battle:
            # A new list or model might be shared with another part of the draft. A number or a word cannot.
            is_plain = not any(isinstance(change.get("value"), dict | list) for change in patch)
            draft = draft if is_plain else validated(draft, now.document, document)
            self._spare = _Spare(document, draft, memo if is_plain and units else {})

        def record() -> list[int]:
            if not (patch or entries):
                return []
            summary = summary_of(entries, type_of(type(command)))
            step = self.save.history.add(summary, patch, diff(document, now.document))
            self.save.history.write(entries, step)
            self.save.write_map(war, self.atlas)
            return [step]

        return _Draft(war, document, patch, record)

    def _rewound(self, now: Snapshot, command: Undo | Redo, who: Who) -> _Draft:
        history = self.save.history
        undoing = isinstance(command, Undo)
        with self.save.reading():
            if isinstance(command, Undo):
                steps = steps_to_undo(history, command.to_step, command.latest_step)
            elif not (steps := history.to_redo()):
                raise Refusal("nothing_to_redo", "There is nothing to redo.")
        document = now.document
        for step in steps:
            document = patched(document, step.backward if undoing else step.forward)
        war = War.model_validate(document)
        document = war.model_dump(mode="json")
        numbers = [step.number for step in steps]

        def record() -> list[int]:
            history.mark(steps, undone=undoing)
            return [] if undoing else numbers

        patch = diff(now.document, document)
        return _Draft(war, document, patch, record, numbers if undoing else [], who.called(war.characters))

    def _commit(self, now: Snapshot, draft: _Draft, steps: list[int]) -> Change:
        views, labels = views_after(now.views, draft.patch, draft.war, self.atlas), self._labels()
        news: dict[Role, RoleUpdate] = {}
        recent = dict(now.recent)
        for role in ROLES:
            patch, lines = diff(now.view(role), views[role].json | labels[role]), self._lines(role, steps)
            struck = sorted(line.number for line in self._lines(role, draft.undone))
            if patch or lines or struck:
                if role == "player" and draft.rewound_by:
                    note = self._tell_players(draft, len(lines) + len(struck))
                    # Redone lines belong before the notes written since. A client only appends, so
                    # those are struck and sent again.
                    later = [line for line in recent[role] if lines and line.number > lines[-1].number]
                    lines, struck = [*lines, *later, note], struck + [line.number for line in later]
                news[role] = RoleUpdate(patch, lines, struck)
            if draft.rewound_by:
                recent[role] = self.save.history.lines(role, limit=RECENT_LINES)
            else:
                recent[role] = (recent[role] + lines)[-RECENT_LINES:]
        revisions = {role: now.revisions[role] + (role in news) for role in ROLES}
        self.save.write_revisions(revisions)
        if draft.patch:
            self.save.write_war(draft.document, draft.patch)
        return Change(Snapshot(draft.war, draft.document, views, labels, revisions, recent), news)

    def _tell_players(self, draft: _Draft, lines: int) -> Line:
        """The note belongs to no step, so a later undo leaves it standing."""
        by, history = draft.rewound_by or "", self.save.history
        note = note_for_players(undone=bool(draft.undone), lines=lines, cycle=draft.war.cycle, by=by)
        history.write([note], step=None)
        return history.lines("player", limit=1)[0]

    def _labels(self) -> dict[Role, dict[str, Json]]:
        undo, redo = self.save.history.summaries()
        return {"gm": {"role": "gm", "undo": undo, "redo": redo}, "player": {"role": "player"}}

    def _lines(self, role: Role, steps: list[int]) -> list[Line]:
        return [line for step in steps for line in self.save.history.lines_of(role, step)]

    def _result(self, command: AnyCommand, who: Who, receipt: Json, log: list[Line] | None = None) -> Result:
        return Result(
            id=command.id,
            ok="error" not in receipt,
            revision=receipt["revision"],
            log=self._lines(who.role, receipt.get("steps", [])) if log is None else log,
            error=receipt.get("error"),
        )
