/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-rules.h"

#include <glib/gi18n.h>

static char *
dup_unused_files_title (guint count)
{
  return g_strdup_printf (
    ngettext ("%u file that the game never loads", "%u files that the game never loads", count),
    count);
}

static char *
dup_missing_keys_title (guint count)
{
  return g_strdup_printf (ngettext ("%u name or tip that lacks a translation",
                                    "%u names and tips that lack a translation", count),
                          count);
}

static char *
dup_unused_keys_title (guint count)
{
  return g_strdup_printf (
    ngettext ("%u translation that nothing uses", "%u translations that nothing uses", count),
    count);
}

/* clang-format off */
const MusterRule muster_unit_rules[] = {
  [MUSTER_RULE_GLUED_COMMENT] = { "glued-comment",
    "Markup follows a comment directly. MegaGlest deletes the byte after a comment, and so loses the element." },
  [MUSTER_RULE_UNKNOWN_SKILL] = { "unknown-skill", "No skill of the unit has this name." },
  [MUSTER_RULE_WRONG_SKILL_TYPE] = { "wrong-skill-type", "The first skill of this name is not of the type that is needed." },
  [MUSTER_RULE_UNKNOWN_UNIT] = { "unknown-unit", "The faction has no unit of this name." },
  [MUSTER_RULE_UNKNOWN_UPGRADE] = { "unknown-upgrade", "The faction has no upgrade of this name." },
  [MUSTER_RULE_UNKNOWN_RESOURCE] = { "unknown-resource", "The tech tree has no resource of this name." },
  [MUSTER_RULE_UNKNOWN_ATTACK_TYPE] = { "unknown-attack-type", "The tech tree declares no such attack type." },
  [MUSTER_RULE_UNKNOWN_ARMOR_TYPE] = { "unknown-armor-type", "The tech tree declares no such armor type." },
  [MUSTER_RULE_UNKNOWN_SUBFACTION] = { "unknown-subfaction", "The faction declares no such subfaction." },
  [MUSTER_RULE_BROKEN_LINK] = { "broken-link", "A faction links to a tech tree that cannot be found." },
  [MUSTER_RULE_MISSING_FILE] = { "missing-file", "A model, sound, image or particle file is absent, or its name is in another case." },
  [MUSTER_RULE_BAD_FILE] = { "bad-file", "A model, image or sound is damaged, or in a format that the engine does not read." },
  [MUSTER_RULE_MISREAD_FILE] = { "misread-file", "An image or sound loads, but is drawn or played wrongly." },
  [MUSTER_RULE_MISSING_TEXTURE] = { "missing-texture", "A model names a texture that is not in its folder." },
  [MUSTER_RULE_NO_STOP_SKILL] = { "no-stop-skill", "Every unit needs a stop skill." },
  [MUSTER_RULE_NO_DIE_SKILL] = { "no-die-skill", "Every unit needs a die skill." },
  [MUSTER_RULE_NO_BE_BUILT_SKILL] = { "no-be-built-skill", "A unit that another builds has no be_built skill." },
  [MUSTER_RULE_REPAIR_CONFLICT] = { "repair-conflict", "A repair skill is self-only, and also pet-only or not self-allowed." },
  [MUSTER_RULE_CONFLICT] = { "conflict", "Parts of the file contradict each other, such as two alternatives that are both present." },
  [MUSTER_RULE_DAMAGE_SHARES] = { "damage-shares", "The damage percentages of an attack's projectiles do not add up to 100." },
  [MUSTER_RULE_DIVISION_BY_ZERO] = { "division-by-zero", "The game divides by this value, and it is 0." },
  [MUSTER_RULE_NO_MODEL] = { "no-model", "A skill has no model to draw, so the game crashes when it plays." },
  [MUSTER_RULE_STARTS_DEAD] = { "starts-dead", "A buildable unit has fewer than 20 hit points, so its site starts with none." },
  [MUSTER_RULE_STUCK_SKILL] = { "stuck-skill", "The speed is 0 or less. It is a note if nothing has the unit use the skill." },
  [MUSTER_RULE_NEVER_FIRES] = { "never-fires", "With this start time and animation speed, the hit or sound never happens." },
  [MUSTER_RULE_UNAFFORDABLE_SKILL] = { "unaffordable-skill", "A skill costs more energy than the unit can hold, even with upgrades, levels and boosts." },
  [MUSTER_RULE_OVERFLOW] = { "overflow", "A number is too large, or has too many decimals, so the engine works with another." },
  [MUSTER_RULE_DUPLICATE_SKILL_NAME] = { "duplicate-skill-name", "Two skills share a name, and commands reach only the first." },
  [MUSTER_RULE_DUPLICATE_EFFECT_NAME] = { "duplicate-effect-name", "Two effects or emanations of a tree share a name, which GAE master refuses." },
  [MUSTER_RULE_DEPRECATED] = { "deprecated", "The engine still reads this element, but calls it deprecated." },
  [MUSTER_RULE_HP_GAP] = { "hp-gap", "No model of a skill covers some of the hit points that the unit can have." },
  [MUSTER_RULE_INSTANT_PROJECTILE] = { "instant-projectile", "A projectile has no particle, so nothing flies and the hit is immediate." },
  [MUSTER_RULE_ODD_COMBINATION] = { "odd-combination",
    "MegaGlest's validator objects: harvesting with be_built or without move, or more than six morph commands." },
  [MUSTER_RULE_UNRESEARCHED_UPGRADE] = { "unresearched-upgrade", "No unit of the faction researches this upgrade." },
  [MUSTER_RULE_UNREACHABLE_UNIT] = { "unreachable-unit", "Nothing starts with, produces, builds, morphs into or spawns this unit." },
  [MUSTER_RULE_UNUSED_SKILL] = { "unused-skill", "No command uses this skill." },
  [MUSTER_RULE_NO_TREE] = { "no-tree", "The unit is outside a tech tree, so some checks cannot run." },
  [MUSTER_RULE_LISTED_TWICE] = { "listed-twice", "A list of costs or of storage names one resource twice." },
  [MUSTER_RULE_UNMEETABLE_REQUIREMENT] = { "unmeetable-requirement", "From the faction's starting units, a player can never get the unit or upgrade that is required." },
  [MUSTER_RULE_TREE_LAYOUT] = { "tree-layout", "A folder of the tree lacks what the engine needs in it, or holds what the engine refuses." },
  [MUSTER_RULE_NO_FIRST_RESOURCE] = { "no-first-resource", "No resource of the type tech has the number 1, so no match starts on a shipped map." },
  [MUSTER_RULE_UNUSED_FILE] = { "unused-file", "Nothing in the tree names this model, sound, image or particle file.", dup_unused_files_title },
  [MUSTER_RULE_PERCENT_SWITCHED_OFF] = { "percent-switched-off",
    "MegaGlest drops a percent bonus to a skill when the unit gets a later upgrade that does not give it in percent." },
  [MUSTER_RULE_PERCENT_ATTACK_SPEED] = { "percent-attack-speed", "In MegaGlest, only a flat attack speed adds hits." },
  [MUSTER_RULE_NOT_CHECKED] = { "not-checked", "A link or a path leads where the sandbox cannot see, so it could not be checked." },
  [MUSTER_RULE_HIDDEN_TREE] = { "hidden-tree", "A tree in the mod folder has the name of one that comes with MegaGlest, which plays its own." },
  [MUSTER_RULE_OUTSIDE_PATH] = { "outside-path", "A path leads outside every tech tree, so the mod works on one computer only." },
  [MUSTER_RULE_UNKNOWN_TAG] = { "unknown-tag", "An upgrade, a boost or an effect picks units by a tag that none has." },
  [MUSTER_RULE_UNSTORED_RESOURCE] = { "unstored-resource", "A faction starts with, gathers or pays in a resource that it has no storage for." },
  [MUSTER_RULE_LOSES_AT_ONCE] = { "loses-at-once", "A faction starts with no building, so it has lost as the match begins." },
  [MUSTER_RULE_USELESS_TRANSPORT] = { "useless-transport", "A unit with a load command can carry nobody, or has no unload command." },
  [MUSTER_RULE_MISSING_KEY] = { "missing-key", "A name or a tip has no text in one of the tree's languages.", dup_missing_keys_title },
  [MUSTER_RULE_UNUSED_KEY] = { "unused-key", "A language file has a key that nothing in the tree uses.", dup_unused_keys_title },
};
/* clang-format on */
