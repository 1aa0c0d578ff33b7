# SPDX-License-Identifier: GPL-3.0-or-later
"""What unlocks what, and how soon."""

import shutil

import pytest


def replace(path, before, after):
    text = path.read_text()
    assert before in text
    path.write_text(text.replace(before, after, 1))


class Faction:
    """The example's faction, to be changed."""

    def __init__(self, cli, tree):
        self.cli, self.tree, self.folder = cli, tree, tree / "factions/settlers"

    def unit(self, name):
        return self.folder / f"units/{name}/{name}.xml"

    def add_resource(self, name, kind):
        (self.tree / "resources" / name).mkdir()
        (self.tree / f"resources/{name}/{name}.xml").write_text(
            f'<resource><type value="{kind}"><interval value="5"/></type></resource>'
        )

    def add_cost(self, unit, resource, amount):
        tag = "<resource-requirements>"
        replace(self.unit(unit), tag, f'{tag}<resource name="{resource}" amount="{amount}"/>')

    def require(self, unit, other):
        requirement = f'<unit-requirements><unit name="{other}"/></unit-requirements>'
        replace(self.unit(unit), "</parameters>", requirement + "</parameters>")

    def plan(self, goal):
        result = self.cli("tech", "--json", self.folder, f"--goal={goal}").json
        item = next(item for item in result["items"] if item["name"] == goal)
        return item, [step["name"] for step in result["steps"]]


@pytest.fixture
def settlers(cli, outpost):
    return Faction(cli, outpost)


def test_the_horseman(cli, megapack):
    result = cli("tech", "--json", megapack / "factions/tech", "--goal=horseman").json
    items = {item["name"]: item for item in result["items"]}
    horseman, steps = items["horseman"], result["steps"]
    assert (horseman["kind"], horseman["made_by"]) == ("unit", ["barracks"])
    assert sorted(horseman["requires"]) == ["blacksmith", "farm", "stables"]
    assert (steps[-1]["name"], steps[-1]["finished"]) == ("horseman", horseman["earliest"])
    finished = {step["name"]: step["finished"] for step in steps}
    assert all(finished[name] < steps[-1]["ordered"] for name in horseman["requires"])
    assert items["worker"]["earliest"] == 0 and items["stables"]["kind"] == "upgrade"


def test_all_of_megapack_can_be_had(cli, megapack):
    for faction in (megapack / "factions").iterdir():
        items = cli("tech", "--json", faction).json["items"]
        earliest = {item["name"]: item["earliest"] for item in items}
        assert None not in earliest.values()
        for item in items:
            if item["earliest"] > 0:
                assert all(earliest[name] < item["earliest"] for name in item["requires"])


def test_the_corpus_agrees_with_the_check(cli, test_data):
    """An item has a time or a reason, whatever state its mod is in."""
    factions = [path for path in test_data.glob("corpus/**/factions/*") if path.is_dir()]
    results = [cli("tech", "--json", faction, status=None).json for faction in factions]
    items = [item for result in results for item in result.get("items", [])]
    assert len(items) > 100
    assert all((item["earliest"] is None) == ("reason" in item) for item in items)


def test_each_thing_on_the_way_is_paid_once(settlers):
    settlers.require("slinger", "cart")
    settlers.require("guard", "slinger")
    guard, steps = settlers.plan("guard")
    assert steps == ["cart", "slinger", "guard"]
    assert guard["total_cost"] == {"wood": 30 + 50 + 40}


def test_more_workers_are_made_for_a_dear_goal(settlers):
    replace(settlers.unit("slinger"), 'amount="50"', 'amount="1000"')
    slinger, steps = settlers.plan("slinger")
    assert steps.count("worker") > 1 and slinger["total_cost"] == {"wood": 1000}


def test_a_store_is_built_for_a_price_beyond_the_room(settlers):
    replace(settlers.unit("slinger"), 'amount="50"', 'amount="1100"')
    assert "hall" in settlers.plan("slinger")[1]


@pytest.mark.parametrize("kind", ["static", "consumable"])
def test_a_supply_is_made_first(settlers, kind):
    settlers.add_resource("supply", kind)
    tag = "<resources-stored>"
    replace(settlers.unit("hall"), tag, f'{tag}<resource name="supply" amount="100"/>')
    settlers.add_cost("slinger", "supply", 3)
    assert (
        settlers.plan("slinger")[0]["reason"] == "“slinger” needs more supply than the player gets"
    )
    settlers.add_cost("cart", "supply", -2)
    assert settlers.plan("slinger")[1] == ["cart"] * (2 if kind == "static" else 1) + ["slinger"]


@pytest.mark.parametrize(
    "required, reason",
    [
        ("slinger", "It requires itself"),
        ("dragon", "It requires “dragon”, which does not exist"),
        ("ghost", "It requires “ghost”, which can never be had"),
    ],
)
def test_what_can_never_be_had(settlers, required, reason):
    ghost = shutil.copytree(settlers.unit("guard").parent, settlers.unit("ghost").parent)
    (ghost / "guard.xml").rename(settlers.unit("ghost"))
    settlers.require("slinger", required)
    slinger, steps = settlers.plan("slinger")
    assert (slinger["earliest"], slinger["reason"], steps) == (None, reason, [])
    assert settlers.plan("ghost")[0]["reason"] == "No command makes it"


def test_misuse(cli, settlers):
    assert "no unit or upgrade" in cli("tech", settlers.folder, "--goal=x", status=2).stderr
    assert "not the folder of a faction" in cli("tech", settlers.tree, status=2).stderr


@pytest.mark.parametrize("text", ["<faction", '<link><techtree name="gone"/></link>'])
def test_a_faction_that_cannot_be_read(cli, settlers, text):
    (settlers.folder / "settlers.xml").write_text(text)
    assert "cannot be read" in cli("tech", settlers.folder, status=2).stderr
