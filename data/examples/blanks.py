"""The units that new ones are copied from, each as the files of its folder.

They have all that any of the three engines needs.
"""

import effects
import media
import models
from markup import document, names, tag, values

REQUIREMENTS = tag("unit-requirements") + tag("upgrade-requirements")
PICTURES = tag("image", path="images/icon.png") + tag("image-cancel", path="images/cancel.png")
RESOURCES = "gold", "stone", "wood"
SILENT = tag("sound", enabled="false")

Files = dict[str, bytes]


def amounts(element: str, **resources: int) -> str:
    return tag(element, *(tag("resource", name=name, amount=n) for name, n in resources.items()))


def skill(kind: str, speed: int, anim_speed: int, model: str, *rest: str) -> str:
    common = values(type=kind, name=f"{kind}_skill", ep_cost=0, speed=speed, anim_speed=anim_speed)
    return tag("skill", common, tag("animation", path=f"models/{model}.g3d"), SILENT, *rest)


def command(kind: str, skills: str, *rest: str, name: str = "", icon: str = "") -> str:
    return tag(
        "command",
        values(type=kind, name=name or kind),
        tag("image", path=f"images/{icon or kind}.png"),
        REQUIREMENTS,
        *(tag(f"{used}-skill", value=f"{used}_skill") for used in skills.split()),
        *rest,
    )


def parameters(hp: int, time: int, costs: str, is_building: bool = False, extra: str = "") -> str:
    rows = [values(row=row) for row in ("111", "111", "101")]
    stores = dict.fromkeys(RESOURCES if is_building else (), 2000)
    return tag(
        "parameters",
        values(size=3, height=3) if is_building else values(size=1, height=2),
        tag("max-hp", value=hp, regeneration=0),
        tag("max-ep", value=0, regeneration=0),
        values(armor=0, armor_type="plain", sight=10, time=time),
        values(multi_selection="false" if is_building else "true"),
        extra,
        tag("cellmap", *rows, value="true") if is_building else values(cellmap="false"),
        tag("levels"),
        tag("fields", values(field="land")),
        tag("properties"),
        tag("light", enabled="false"),
        REQUIREMENTS,
        costs,
        amounts("resources-stored", **stores),
        PICTURES,
        tag("meeting-point", value="true", image_path="images/move.png")
        if is_building
        else values(meeting_point="false"),
        tag("selection-sounds", enabled="false"),
        tag("command-sounds", enabled="false"),
    )


def folder(name: str, text: str, poses: dict[str, models.Pose], icon: str) -> Files:
    """It has only the models and the icons that the text names."""
    art = {f"models/{pose}.g3d": models.animate(poses[pose]) for pose in poses}
    art |= {f"images/{each}.png": media.icon(each) for each in media.ICONS}
    return {
        f"{name}.xml": text.encode(),
        f"models/{models.TEXTURE}": media.palette(),
        "images/icon.png": media.icon(icon),
        **{path: content for path, content in art.items() if f'"{path}"' in text},
    }


def person(own: str, skills: list[str], commands: list[str]) -> str:
    return document(
        "unit",
        own,
        tag(
            "skills",
            skill("stop", 250, 40, "standing"),
            skill("move", 200, 92, "walking"),
            *skills,
            skill("die", 300, 80, "dying", values(fade="true")),
        ),
        tag("commands", *commands),
    )


def walking() -> list[str]:
    return [command("stop", "stop"), command("move", "move")]


def recruit() -> Files:
    """It can only stand, walk and die."""
    counts = values(count_in_victory_conditions="true")
    own = parameters(500, 50, amounts("resource-requirements", gold=50), extra=counts)
    commands = [command(kind, kind, icon="icon") for kind in ("stop", "move")]
    return folder("recruit", person(own, [], commands), models.person("straw"), "worker")


def worker(name: str, building: str) -> Files:
    silent = tag("start-sound", enabled="false") + tag("built-sound", enabled="false")
    skills = [skill(kind, 200, 100, "striking") for kind in ("harvest", "build", "repair")]
    commands = [
        command(
            "harvest",
            "move harvest",
            values(move_loaded_skill="move_skill", stop_loaded_skill="stop_skill"),
            names("harvested-resources", "resource", *RESOURCES),
            values(max_load=20, hits_per_unit=1),
            icon="stone",
        ),
        command(
            "build", "move build", names("buildings", "building", building), silent, icon="hall"
        ),
        command("repair", "move repair", names("repaired-units", "unit", building)),
    ]
    own = parameters(400, 30, amounts("resource-requirements", gold=50))
    text = person(own, skills, walking() + commands)
    return folder(name, text, models.person("straw"), "worker")


def fighter(hp: int, price: int, strength: int, reach: int, shot: str) -> str:
    attack = skill(
        "attack",
        80,
        80,
        "striking",
        values(attack_strength=strength, attack_var=strength // 5, attack_range=reach),
        values(attack_type="blunt"),
        tag("attack-fields", values(field="land")),
        values(attack_start_time=0.5),
        shot,
        values(splash="false"),
    )
    own = parameters(hp, 50, amounts("resource-requirements", gold=price, wood=25))
    return person(own, [attack], [*walking(), command("attack", "move attack", icon="guard")])


def soldier(name: str) -> Files:
    text = fighter(700, 75, 100, 1, values(projectile="false"))
    return folder(name, text, models.person("steel"), "guard")


def archer() -> Files:
    shot = tag("projectile", tag("particle", value="true", path="arrow.xml"), SILENT, value="true")
    art = {name: data for name, data in effects.art().items() if "puff" not in name}
    return {
        **folder("archer", fighter(450, 90, 70, 8, shot), models.bowman(), "archer"),
        "arrow.xml": effects.texts()["arrow_trail.xml"].encode(),
        **art,
    }


def building(name: str, products: dict[str, str], upgrade: str = "") -> Files:
    """Each of the products is a unit's name, with the icon of its command."""
    skills = [
        skill("stop", 250, 40, "standing"),
        skill("be_built", 300, 100, "rising", values(anim_progress_bound="true")),
        skill("produce", 300, 90, "standing"),
        *([skill("upgrade", 300, 90, "standing")] if upgrade else []),
        skill("die", 300, 80, "dying", values(fade="true")),
    ]
    commands = [
        command(
            "produce", "produce", tag("produced-unit", name=unit), name=f"produce_{unit}", icon=icon
        )
        for unit, icon in products.items()
    ]
    if upgrade:
        researched = tag("produced-upgrade", name=upgrade)
        commands.append(command("upgrade", "upgrade", researched, name=f"research_{upgrade}"))
    costs = amounts("resource-requirements", gold=150, stone=50, wood=100)
    text = document(
        "unit",
        parameters(3000, 100, costs, is_building=True),
        tag("skills", *skills),
        tag("commands", *commands),
    )
    return folder(name, text, models.ANIMATIONS["hall"], "hall")
