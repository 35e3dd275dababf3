"""Preparing a siege on the page."""

import re

from playwright.async_api import expect

from battlemaps.plan import BattleMap
from battlemaps.timber import houses_of
from tests.browser import assert_accessible, on_screen
from tests.pages.war_room import button
from tests.running import Running

MARKUP = "<img src=x onerror=alert(1)>"


async def test_a_new_siege_is_prepared_in_private_and_then_begun(open_page, tmp_path):
    async with Running("serve", "--data", tmp_path) as service:
        gm, player = await open_page(service.gm_link), await open_page(service.player_link, width=390)

        async def enemies():
            return (await service.state())["preparations"]["siege"]["rosters"]["enemy"]["platoons"]

        # The form draws its seed from this.
        await gm.evaluate("Math.random = () => 0.5")
        await gm.get_by_role("link", name="New siege").click()
        await gm.locator("select[name=setting]").select_option("plain")
        await gm.get_by_label("Map, in squares").select_option("40x30")
        await gm.get_by_label("Site").select_option("village")
        await button(gm, "Prepare further").click()
        await expect(player.get_by_text("The siege has not begun")).to_be_visible()

        await (
            gm.locator(".prepare-screen").get_by_label("Add to the defenders").select_option(label="Veteran")
        )
        listed = gm.get_by_role("group", name="Defenders").get_by_title("Enemy Veteran")
        await listed.click()
        await gm.get_by_label("Hidden until it attacks").check()
        await expect(listed).to_contain_text("hidden")
        await button(gm, "Fit").click()
        [start], goal = (await enemies())[-1]["squares"], (3, 15)
        await gm.get_by_label("Your notes").fill(MARKUP)
        await gm.get_by_label("Your notes").blur()
        await expect(button(gm, "Undo")).to_have_attribute("title", re.compile("the notes"))
        await gm.mouse.move(*await on_screen(gm, *start))
        await gm.mouse.down()
        await gm.mouse.move(*await on_screen(gm, *goal), steps=2)
        await gm.mouse.up()
        await expect(button(gm, "Undo")).to_have_attribute("title", re.compile("placed Enemy Veteran"))
        [(x, y)] = (await enemies())[-1]["squares"]
        assert max(abs(x - goal[0]), abs(y - goal[1])) <= 4
        await assert_accessible(gm)

        await button(gm, "Begin this siege").click()
        await player.wait_for_selector(".battle-screen .surface[data-viewport]")
        await expect(gm.locator(".battle-screen .panel")).to_contain_text(MARKUP)
        encounter = (await service.state())["encounter"]
        [veteran] = [unit for unit in encounter["units"] if unit["type"] == "veteran"]
        assert (veteran["x"], veteran["y"], encounter["secrets"]["hidden"]) == (x, y, [veteran["id"]])


async def test_a_house_that_burnt_in_an_earlier_siege_is_a_ruin(open_page, tmp_path):
    async with Running("demo", "--data", tmp_path) as service:
        state = await service.state()
        key = next(
            key
            for key, place in state["settlements"].items()
            if place["site"] == "village" and key != state["encounter"]["settlement"]
        )
        shown = await service.query("preparation.show", settlement=key)
        _, drawn = await service.request("GET", f"/api/maps/{shown['encounter']['map_id']}")
        house, *_ = houses_of(BattleMap.model_validate(drawn))
        await service.command("campaign.edit", kind="settlement", key=key, fields={"damage": {house: 999}})
        gm = await open_page(service.gm_link)
        await expect(button(gm, "Undo")).to_be_visible()
        async with gm.expect_response(re.compile(f"piece_.*_destroyed_{house}")) as ruin:
            await gm.evaluate("(key) => { location.hash = `#/prepare/${key}` }", key)
        assert (await ruin.value).ok
