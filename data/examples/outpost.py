"""The XML of Outpost, a small tech tree for GAE that uses every skill type of the wiki page."""

import effects
from markup import document, names, tag, values


def sound(name: str, start: float) -> str:
    file = tag("sound-file", path=f"../../sounds/{name}.wav")
    return tag("sound", file, enabled="true", start_time=start)


def skill(kind: str, speed: int, anim_speed: int, model: str, *rest: str, cost: int = 0) -> str:
    common = values(
        type=kind, name=f"{kind}_skill", ep_cost=cost, speed=speed, anim_speed=anim_speed
    )
    return tag("skill", common, tag("animation", path=f"models/{model}.g3d"), *rest)


def command(kind: str, skills: str, *rest: str) -> str:
    used = "".join(tag(f"{name}-skill", value=f"{name}_skill") for name in skills.split())
    return tag("command", values(type=kind, name=kind), tag("image", path="icon.png"), used, *rest)


def pictures() -> str:
    return tag("image", path="icon.png") + tag("image-cancel", path="../../cancel.png")


def unit(
    size: int,
    hp: int,
    ep: int,
    armor: str,
    time: int,
    skills: list[str],
    commands: list[str],
    always: str = "",
    stores: str = "",
) -> str:
    parameters = tag(
        "parameters",
        values(size=size, height=2),
        tag("max-hp", value=hp, regeneration=0),
        tag("max-ep", value=ep, regeneration=ep // 10),
        values(armor=10, armor_type=armor, sight=10, time=time, multi_selection="true"),
        tag("fields", values(field="land")),
        tag("properties"),
        tag("light", enabled="false"),
        tag("resource-requirements", tag("resource", name="wood", amount=time)),
        stores,
        pictures(),
        values(meeting_point="false"),
        tag("selection-sounds", enabled="false"),
        tag("command-sounds", enabled="false"),
    )
    stop = skill("stop", 250, 40, "standing", always)
    die = skill(
        "die", 300, 80, "dying", sound("fall", 0.6), values(fade="true" if size == 1 else "false")
    )
    return document(
        "unit", parameters, tag("skills", stop, *skills, die), tag("commands", *commands)
    )


def worker() -> str:
    silent = tag("start-sound", enabled="false") + tag("built-sound", enabled="false")
    skills = [
        skill("move", 200, 130, "walking"),
        skill("build", 150, 150, "striking", sound("knock", 0.45)),
        skill("harvest", 200, 100, "striking", sound("chop", 0.48)),
        skill("repair", 150, 150, "striking", sound("knock", 0.45), values(amount=0, max_range=1)),
        skill("morph", 200, 40, "standing"),
    ]
    commands = [
        command("stop", "stop"),
        command("move", "move"),
        command("build", "move build", names("buildings", "building", "hall"), silent),
        command(
            "harvest",
            "move harvest",
            values(move_loaded_skill="move_skill", stop_loaded_skill="stop_skill"),
            names("harvested-resources", "resource", "wood"),
            values(max_load=10, hits_per_unit=2),
        ),
        command("repair", "move repair", names("repaired-units", "unit", "hall", "cart")),
        command(
            "morph", "morph", tag("morph-unit", name="guard"), tag("cost-modifier", discount=50)
        ),
    ]
    return unit(1, 400, 0, "leather", 20, skills, commands)


def guard() -> str:
    blow = values(attack_strength=120, attack_var=20, attack_range=1, attack_type="slashing")
    timing = values(attack_start_time=0.5) + tag("attack-fields", values(field="land"))
    skills = [
        skill("move", 220, 140, "walking"),
        skill("attack", 100, 80, "striking", sound("clash", 0.5), blow, timing, cost=12),
    ]
    commands = [command("stop", "stop"), command("move", "move"), command("attack", "move attack")]
    return unit(1, 700, 60, "leather", 40, skills, commands)


def slinger() -> str:
    blow = values(attack_strength=70, attack_var=10, attack_range=6, attack_type="slashing")
    timing = values(attack_start_time=0.45) + tag("attack-fields", values(field="land"))
    impact = tag("sound", tag("sound-file", path="../../sounds/chop.wav"), enabled="true")
    stone = tag("particle", value="true", path="fireball.xml")
    burst = values(radius=1, damage_all="true") + tag("particle", value="true", path="burst.xml")
    shot = tag("projectile", stone, impact, value="true") + tag("splash", burst, value="true")
    skills = [
        skill("move", 200, 130, "walking"),
        skill("attack", 60, 60, "striking", blow, timing, shot),
    ]
    commands = [command("stop", "stop"), command("move", "move"), command("attack", "move attack")]
    return unit(1, 450, 0, "leather", 50, skills, commands)


def hall() -> str:
    smoke = tag("particles", tag("particle-file", path="smoke.xml"), value="true")
    skills = [
        skill("be_built", 300, 100, "rising", values(anim_progress_bound="true")),
        skill("produce", 300, 90, "standing", smoke),
        skill("upgrade", 300, 90, "standing"),
    ]
    commands = [
        command(
            "produce",
            "produce",
            tag(
                "produced-units",
                *(tag("produced-unit", name=name) for name in ("worker", "cart", "slinger")),
            ),
        ),
        command("upgrade", "upgrade", tag("produced-upgrade", name="steel")),
    ]
    stores = tag("resources-stored", tag("resource", name="wood", amount=1000))
    return unit(3, 3000, 0, "timber", 30, skills, commands, always=smoke, stores=stores)


def cart() -> str:
    skills = [
        skill("move", 260, 400, "walking"),
        skill("load", 120, 120, "opening", sound("knock", 0.9), values(max_range=2)),
        skill("unload", 120, 120, "opening", sound("knock", 0.9), values(max_range=2)),
    ]
    carried = tag("units-carried", values(unit="worker"), values(unit="guard"))
    commands = [
        command("stop", "stop"),
        command("move", "move"),
        command("load", "move load", carried, values(load_capacity=4)),
        command("unload", "move unload"),
    ]
    return unit(2, 900, 0, "timber", 30, skills, commands)


def files() -> dict[str, str]:
    weak = tag("damage-multiplier", attack="slashing", armor="timber", value=0.5)
    starters = tag(
        "starting-units", tag("unit", name="hall", amount=1), tag("unit", name="worker", amount=3)
    )
    tree = {
        "outpost.xml": document(
            "tech-tree",
            names("attack-types", "attack-type", "slashing"),
            names("armor-types", "armor-type", "leather", "timber"),
            tag("damage-multipliers", weak),
        ),
        "resources/wood/wood.xml": document(
            "resource",
            tag("image", path="icon.png"),
            tag("type", values(default_amount=300, tileset_object=1), value="tileset"),
        ),
        # A map places its deposits by number, and cannot be played without a number 1.
        "resources/stone/stone.xml": document(
            "resource",
            tag("image", path="icon.png"),
            tag(
                "type",
                tag("model", path="deposit.g3d"),
                values(default_amount=500, resource_number=1),
                value="tech",
            ),
        ),
        "factions/settlers/settlers.xml": document(
            "faction",
            tag("starting-resources", tag("resource", name="wood", amount=200)),
            starters,
            values(music="false"),
        ),
        "factions/settlers/upgrades/steel/steel.xml": document(
            "upgrade",
            pictures(),
            values(time=40),
            names("effects", "unit", "guard"),
            values(attack_strength=20),
        ),
    }
    for make in (worker, guard, slinger, hall, cart):
        tree[f"factions/settlers/units/{make.__name__}/{make.__name__}.xml"] = make()
    for name in ("fireball.xml", "burst.xml"):
        tree[f"factions/settlers/units/slinger/{name}"] = effects.texts()[name]
    tree["factions/settlers/units/hall/smoke.xml"] = effects.smoke(effects.offset(-0.7, 1.4, -0.3))
    return tree
