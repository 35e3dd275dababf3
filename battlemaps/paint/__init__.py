"""The picture of a battle map, in ink and wash."""

from battlemaps.paint.picture import paint, prepare, roof_box, roof_sprite, weathered

__all__ = ["paint", "prepare", "roof_box", "roof_sprite", "weathered"]
