"""Whether a Foundry world shows what the service holds. It reads documents, never the module's own books."""

import json
from collections import Counter

import shapely

from tests.standin.world import turn_order

MINION_BAR = {"healthy": 2, "injured": 1, "dead": 0}


def flags_of(document):
    return document["flags"].get("siegeworks", {})


def siege_scene(world):
    return next((scene for scene in world.documents["Scene"] if flags_of(scene).get("live")), None)


def tokens_by(world, flag):
    """The siege's tokens, by the id of their `unit`, `structure` or `character`."""
    return {flags_of(token)[flag]: token for token in siege_scene(world)["tokens"] if flag in flags_of(token)}


def level_of(unit):
    """A minion's state, a swarm's size or a creature's hit points, as the number on its bar."""
    return MINION_BAR[unit["state"]] if unit["kind"] == "minion" else unit.get("size", unit.get("hp"))


def bar_of(token):
    value = token["delta"]["system"]
    for step in token["bar1"]["attribute"].split("."):
        value = value[step]
    return value["value"]


def statuses_of(token):
    return [status for effect in token["delta"]["effects"] for status in effect["statuses"]]


def disagreements(world, encounter, battle_map):
    scene = siege_scene(world)
    if scene is None:
        return ["Foundry has no scene for the siege"]
    comparisons = [
        *_units(tokens_by(world, "unit"), encounter, scene["grid"]["size"]),
        *_structures(tokens_by(world, "structure"), encounter),
        *_walls(scene, encounter, battle_map),
        *_tracker(world, scene, encounter),
    ]
    return [
        f"{what} is {shown} in Foundry and {held} in the service"
        for what, shown, held in comparisons
        if shown != held
    ]


def _units(tokens, encounter, px):
    present = {unit["id"]: unit for unit in encounter["units"] if not unit["gone"]}
    yield "the set of stray tokens", tokens.keys() - present.keys(), set()
    for key, unit in present.items():
        level = level_of(unit)
        if key not in tokens:
            # The GM may clear away the dead.
            yield f"{key}, which has no token,", 0, level
            continue
        token = tokens[key]
        yield f"the bar of {key}", bar_of(token), level
        yield f"the square of {key}", (token["x"] / px, token["y"] / px), (unit["x"], unit["y"])
        yield f"whether {key} is hidden", token["hidden"], key in encounter["secrets"]["unseen"]
        yield f"the dead mark on {key}", statuses_of(token).count("dead"), int(level == 0)
        injured = unit.get("state") == "injured"
        yield f"the injured mark on {key}", statuses_of(token).count("siegeworks-injured"), int(injured)
        if unit["kind"] == "swarm":
            yield f"the number in the name of {key}", token["name"].rpartition("×")[2], str(level)


def _structures(tokens, encounter):
    for key, structure in encounter["structures"].items():
        yield f"the bar of {key}", key in tokens and bar_of(tokens[key]), structure["hp"]


def _walls(scene, encounter, battle_map):
    px = scene["grid"]["size"]
    stopping = [
        wall["c"] for wall in scene["walls"] if wall["move"] and not (wall["door"] and wall["ds"] == 1)
    ]
    shown = [shapely.LineString([(x / px, y / px), (x2 / px, y2 / px)]) for x, y, x2, y2 in stopping]
    footbridges = shapely.MultiLineString(
        [[(x + 0.5, y + 0.5) for x, y in it] for it in battle_map["crossings"]]
    )
    wanted, gaps = [], footbridges.buffer(0.45, cap_style="flat")
    for barrier in battle_map["barriers"]:
        breached = barrier["structure"] and encounter["structures"][barrier["structure"]]["hp"] == 0
        if barrier["blocks_movement"] and not breached and barrier["id"] not in encounter["open_doors"]:
            line = shapely.LineString(barrier["line"])
            wanted.append(line - gaps if barrier["kind"] == "parapet" else line)
    if not encounter["ladders"]:
        yield "the set of walls that block", _uncovered(shown, wanted), []
        yield "the set of walls that are missing", _uncovered(wanted, shown), []


def _uncovered(lines, others):
    """Walls are split where they meet and rounded to pixels, which moves none by a tenth of a square."""
    cover = shapely.union_all(shapely.buffer(others, 0.1, quad_segs=2))
    return [line.wkt for line in lines if not (line.is_empty or cover.covers(line))]


def _tracker(world, scene, encounter):
    combats = [combat for combat in world.documents["Combat"] if combat["scene"] == scene["_id"]]
    yield "the number of combats", len(combats), 1
    fighting = {unit["platoon"] for unit in encounter["units"] if level_of(unit) and not unit["gone"]}
    fighting.update(encounter["heroes"])
    for combat in combats:
        entries = [flags_of(combatant).get("entry") for combatant in turn_order(combat)]
        yield "the set of entries that the tracker lacks", fighting - set(entries), set()
        yield "the round", combat["round"], encounter["round"]
        if encounter["turn"] in (*fighting, *entries):
            yield "the turn", dict(enumerate(entries)).get(combat["turn"]), encounter["turn"]


def duplicates(world):
    """Copies of a document of ours, and documents made a second time over themselves."""
    found = []
    lists = list(world.documents.items())
    for kind, documents in lists:
        names = Counter(_identity(document) for document in documents if flags_of(document))
        found += [f"there are {count} of the {kind} {name}" for name, count in names.items() if count > 1]
        for name, child in world.facts.embedded.get(kind, {}).items():
            lists += [(child, document[name]) for document in documents]
    alive = set()
    for write in world.writes:
        if write.action == "delete":
            alive -= set(write.results)
        elif write.action == "create" and write.kind in world.documents:
            made = {document["_id"] for document in write.results}
            found += [f"the {write.kind} {key} was made again over itself" for key in made & alive]
            alive |= made
    return found


def _identity(document):
    flags = flags_of(document)
    named = {key: flags[key] for key in ("unit", "structure", "character", "entry") if key in flags}
    return json.dumps(named or flags.get("id", document["_id"]))
