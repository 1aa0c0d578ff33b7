/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-scenario-text.h"

#include "muster-research.h"

/* A scholar starts its research in the first frame and ends it in the second. */
#define RESEARCH_FRAMES 3
/* The scholars stand in rows in the map's corner, out of the armies' way. */
#define SCHOLARS_IN_A_ROW 64
#define CORNER 4

static void add_line (GString *script, const char *format, ...) G_GNUC_PRINTF (2, 3);

static void
add_line (GString *script, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_string_append (script, "      ");
  g_string_append_vprintf (script, format, arguments);
  g_string_append_c (script, '\n');
  va_end (arguments);
}

/* Returns @text as a Lua string literal. All but letters, digits and "_-. " is escaped, so the
 * result is safe in XML too. */
static char *
quote_for_lua (const char *text)
{
  GString *quoted = g_string_new ("'");

  for (const char *c = text; *c != '\0'; c++) {
    if (g_ascii_isalnum (*c) || strchr ("_-. ", *c) != NULL)
      g_string_append_c (quoted, *c);
    else
      g_string_append_printf (quoted, "\\%03d", (guchar) *c);
  }
  return g_string_free (g_string_append_c (quoted, '\''), FALSE);
}

static const MusterScenarioPlayer *
player_at (const MusterScenario *scenario, guint position)
{
  return &g_array_index (scenario->players, MusterScenarioPlayer, position);
}

static void
add_units (GString *script, const MusterScenario *scenario)
{
  add_line (script, "units = {}");
  for (guint i = 0; i < scenario->units->len; i++) {
    const MusterScenarioUnit *unit = &g_array_index (scenario->units, MusterScenarioUnit, i);
    g_autofree char *name = quote_for_lua (muster_unit_get_name (unit->unit));

    /* MegaGlest first tries the cell to the north-west of the given one. */
    if (scenario->engine == MUSTER_ENGINE_MEGAGLEST)
      add_line (script, "createUnitNoSpacing(%s, %u, {%d, %d}) units[%u] = lastCreatedUnit()", name,
                unit->player, unit->cell.x + 1, unit->cell.z + 1, i + 1);
    else
      add_line (script, "units[%u] = createUnit(%s, %u, {%d, %d}%s)", i + 1, name, unit->player,
                unit->cell.x, unit->cell.z, scenario->engine == MUSTER_ENGINE_GAE ? ", true" : "");
  }
}

/* Each upgrade has a scholar of its own. They all finish in one frame, in the order of their age.
 * Returns their number. */
static guint
add_upgrades (GString *script, const MusterScenario *scenario)
{
  guint count = 0;

  for (guint i = 0; i < scenario->players->len; i++) {
    const GPtrArray *upgrades = player_at (scenario, i)->upgrades;
    g_autofree char *scholar = muster_research_name_scholar (player_at (scenario, i));

    for (guint n = 0; n < upgrades->len; n++) {
      g_autofree char *name = quote_for_lua (muster_tree_file_get_name (upgrades->pdata[n]));

      if (scenario->engine != MUSTER_ENGINE_MEGAGLEST) {
        add_line (script, "giveUpgrade(%u, %s)", i, name);
        continue;
      }
      if (count == 0)
        add_line (script, "scholars = {}");
      add_line (script, "createUnitNoSpacing('%s', %u, {%u, %u})", scholar, i,
                CORNER + count % SCHOLARS_IN_A_ROW, CORNER + count / SCHOLARS_IN_A_ROW);
      count++;
      add_line (script, "scholars[%u] = lastCreatedUnit() giveUpgradeCommand(scholars[%u], %s)",
                count, count, name);
    }
  }
  return count;
}

/* The levels come after the upgrades, as a bonus in percent goes by the current hit points. */
static void
add_levels_and_orders (GString *script, const MusterScenario *scenario)
{
  for (guint i = 0; i < scenario->units->len; i++) {
    const MusterScenarioUnit *unit = &g_array_index (scenario->units, MusterScenarioUnit, i);
    const guint own = i + 1, enemy = i == 0 ? 2 : 1;

    if (unit->kills > 0)
      add_line (script, "giveKills(units[%u], %d)", own, unit->kills);
    if (unit->sending == MUSTER_SENT_TO_GOAL)
      add_line (script, "givePositionCommand(units[%u], 'attack', {%d, %d})", own, unit->goal.x,
                unit->goal.z);
    else if (unit->sending == MUSTER_SENT_TO_ENEMY && scenario->engine == MUSTER_ENGINE_MEGAGLEST)
      add_line (script, "giveAttackCommand(units[%u], units[%u])", own, enemy);
    else if (unit->sending == MUSTER_SENT_TO_ENEMY)
      add_line (script, "giveTargetCommand(units[%u], 'attack', units[%u])", own, enemy);
  }
}

static void
add_scripts (GString *text, const MusterScenario *scenario)
{
  g_string_append (text, "    <startup>\n");
  for (guint i = 0; i < scenario->players->len; i++) {
    if (i > 0)
      add_line (text, "disableAi(%u)", i);
    add_line (text, "disableConsume(%u)", i);
  }
  add_line (text, "setCameraPosition({%d, %d})", scenario->middle.x, scenario->middle.z);
  add_units (text, scenario);
  if (add_upgrades (text, scenario) == 0) {
    add_levels_and_orders (text, scenario);
    g_string_append (text, "    </startup>\n");
    return;
  }
  add_line (text, "startTimerEvent()");
  g_string_append (text, "    </startup>\n    <timerTriggerEvent>\n");
  add_line (text, "if %d > getWorldFrameCount() then return end", RESEARCH_FRAMES);
  add_line (text, "stopTimerEvent(triggeredTimerEventId())");
  add_line (text, "for _, scholar in ipairs(scholars) do destroyUnit(scholar) end");
  add_levels_and_orders (text, scenario);
  g_string_append (text, "    </timerTriggerEvent>\n");
}

static void
add_end (GString *text, const MusterScenario *scenario)
{
  g_string_append (text, "    <unitDied>\n");
  for (guint loser = 0; loser < 2; loser++) {
    g_autoptr (GString) count = g_string_new ("0");
    g_autoptr (GString) winning = g_string_new (NULL);

    for (guint i = 0; i < scenario->players->len; i++) {
      if (player_at (scenario, i)->side == loser)
        g_string_append_printf (count, " + unitCount(%u)", i);
      else
        g_string_append_printf (winning, "setPlayerAsWinner(%u) ", i);
    }
    add_line (text, "if %s == 0 then %sendGame() return end", count->str, winning->str);
  }
  g_string_append (text, "    </unitDied>\n");
}

char *
muster_scenario_to_xml (const MusterScenario *scenario, const char *tree_name, const char *map_name)
{
  g_autofree char *head = g_markup_printf_escaped (
    "<?xml version=\"1.0\"?>\n<scenario>\n  <difficulty value=\"0\"/>\n  <map value=\"%s\"/>\n"
    "  <tileset value=\"forest\"/>\n  <tech-tree value=\"%s\"/>\n"
    "  <fog-of-war value=\"false\"/>\n  <players>\n",
    map_name, tree_name);
  GString *text = g_string_new (head);

  for (guint i = 0; i < scenario->players->len; i++) {
    const MusterScenarioPlayer *player = player_at (scenario, i);
    g_autofree char *line = g_markup_printf_escaped (
      "    <player control=\"%s\" faction=\"%s\" team=\"%u\"/>\n", i == 0 ? "human" : "cpu",
      muster_faction_of (player->unit)->name, player->side + 1);

    g_string_append (text, line);
  }
  g_string_append (text, "  </players>\n  <default-resources value=\"false\"/>\n"
                         "  <default-units value=\"false\"/>\n"
                         "  <default-victory-conditions value=\"false\"/>\n  <scripts>\n");
  add_scripts (text, scenario);
  if (scenario->has_end)
    add_end (text, scenario);
  return g_string_free (g_string_append (text, "  </scripts>\n</scenario>\n"), FALSE);
}
