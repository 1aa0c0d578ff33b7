/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-unit-columns.h"

#include <glib/gi18n.h>

#include "muster-layout.h"
#include "muster-unit-type.h"
#include "muster-value.h"
#include "muster-work-times.h"

#define COSTS "resource-requirements"
/* The "per 100" columns give their figure for this much of the price. */
#define PRICE_UNIT 100

typedef enum {
  TIME,
  SECONDS,
  HP,
  ARMOR,
  ARMOR_TYPE,
  SPEED,
  STRENGTH,
  RANGE,
  DAMAGE,
  DAMAGE_FOR_COST,
  HP_FOR_COST,
  N_FIGURES
} Figure;

static const struct {
  const char *label;
  const char *key;
} figures[N_FIGURES] = {
  [TIME] = { N_ ("Time"), "time" },
  [SECONDS] = { N_ ("Made In (s)") },
  [HP] = { N_ ("Hit Points"), "max-hp" },
  [ARMOR] = { N_ ("Armor"), "armor" },
  [ARMOR_TYPE] = { N_ ("Armor Type"), "armor-type" },
  [SPEED] = { N_ ("Speed"), "speed" },
  [STRENGTH] = { N_ ("Strength"), "attack-strenght" },
  [RANGE] = { N_ ("Range"), "attack-range" },
  [DAMAGE] = { N_ ("Damage/s") },
  [DAMAGE_FOR_COST] = { N_ ("Damage/s per 100") },
  [HP_FOR_COST] = { N_ ("Hit Points per 100") },
};

/* Returns: (transfer none) (nullable): the element that holds the values for @figure. */
static const MusterNode *
find_holder (MusterElement *row, Figure figure)
{
  MusterUnit *unit = muster_row_get_unit (row);

  if (figure == SPEED)
    return muster_skill_find_of_type (muster_element_get_node (row), MUSTER_SKILL_MOVE,
                                      muster_unit_get_engine (unit));
  if (figure >= STRENGTH && figure <= DAMAGE_FOR_COST)
    return muster_unit_find_main_attack (unit);
  return muster_element_get_node (row);
}

static MusterCellPlace
find_place (const MusterColumn *column, MusterElement *row)
{
  return muster_cell_place (row, find_holder (row, column->figure), column->key);
}

typedef struct {
  MusterUnit *unit; /* NULL if nothing makes it */
  gboolean morphs;
  double seconds;
} Maker;

/* A morph also costs the time of the unit that it uses up, so it counts only if there is no other
 * way. */
static gboolean
is_better (Maker candidate, Maker best)
{
  if (best.unit == NULL || candidate.morphs != best.morphs)
    return best.unit == NULL || best.morphs;
  return candidate.seconds < best.seconds;
}

/* Finds the unit that produces or builds @unit fastest, with one worker. */
static Maker
find_maker (MusterUnit *unit, MusterBasis basis)
{
  MusterTree *tree = muster_tree_of (unit);
  g_autoptr (GArray) mentions =
    tree != NULL ? muster_reference_index_find_name (muster_tree_get_references (tree),
                                                     muster_faction_of (unit), MUSTER_ROLE_UNIT,
                                                     muster_unit_get_name (unit))
                 : NULL;
  Maker best = { .seconds = NAN };

  for (guint i = 0; mentions != NULL && i < mentions->len; i++) {
    const MusterMention *mention = &g_array_index (mentions, MusterMention, i);
    const MusterUse use = mention->reference->field->use;
    const MusterNode *command = muster_node_enclosing (mention->reference->node, "command");
    g_autoptr (GArray) jobs =
      command != NULL && (use == MUSTER_USE_PRODUCE || use == MUSTER_USE_BUILD)
        ? muster_command_list_work_times (MUSTER_UNIT (mention->file), command, 1, basis)
        : NULL;

    for (guint j = 0; jobs != NULL && j < jobs->len; j++) {
      const MusterWorkTime *job = &g_array_index (jobs, MusterWorkTime, j);
      const Maker maker = { .unit = MUSTER_UNIT (mention->file),
                            .morphs = muster_node_is (mention->reference->node, "morph-unit"),
                            .seconds = muster_column_seconds (job->frames) };

      if (g_str_equal (job->target, muster_unit_get_name (unit)) && is_better (maker, best))
        best = maker;
    }
  }
  return best;
}

static char *
dup_maker_name (MusterElement *row)
{
  const Maker maker = find_maker (muster_row_get_unit (row), MUSTER_UPGRADED);
  g_autofree char *name =
    maker.unit != NULL ? g_utf8_make_valid (muster_unit_get_name (maker.unit), -1) : NULL;

  return name != NULL && maker.morphs ? g_strdup_printf (_ ("%s (morph)"), name)
                                      : g_steal_pointer (&name);
}

static double
compute_earliest (const MusterColumn *column, MusterElement *row, MusterBasis basis)
{
  MusterUnit *unit = muster_row_get_unit (row);
  MusterFaction *faction = muster_faction_of (unit);
  const MusterProspect *prospect =
    faction != NULL &&
        muster_tree_get_layout (muster_forecast_get_tree (column->data)) == MUSTER_TREE_WHOLE
      ? muster_outlook_find (muster_forecast_get (column->data, faction), MUSTER_ROLE_UNIT,
                             muster_unit_get_name (unit))
      : NULL;

  return prospect != NULL ? muster_column_seconds (prospect->earliest) : NAN;
}

static double
divide_by_price (double amount, MusterUnit *unit)
{
  const double price = muster_unit_get_price (unit);

  return price > 0 ? amount * PRICE_UNIT / price : NAN;
}

static double
compute_of_skill (Figure figure, MusterUnit *unit, const MusterNode *skill, MusterBasis basis)
{
  g_auto (MusterSkillTiming) timing = muster_skill_timing_read (unit, skill, basis);

  switch (figure) {
  case SPEED:
    return timing.skill.speed;
  case STRENGTH:
    return timing.skill.strength;
  case RANGE:
    return timing.skill.range;
  case DAMAGE:
    return muster_damage_compute (&timing, NULL, 1).per_second;
  default:
    return divide_by_price (muster_damage_compute (&timing, NULL, 1).per_second, unit);
  }
}

static double
compute (const MusterColumn *column, MusterElement *row, MusterBasis basis)
{
  MusterUnit *unit = muster_row_get_unit (row);
  const MusterUnitValues values = muster_unit_get_values_on (unit, basis);
  const MusterNode *holder = find_holder (row, column->figure);

  switch ((Figure) column->figure) {
  case TIME:
    return values.time;
  case SECONDS:
    return find_maker (unit, basis).seconds;
  case HP:
    return values.max_hp;
  case ARMOR:
    return values.armor;
  case HP_FOR_COST:
    return divide_by_price (values.max_hp, unit);
  default:
    return holder != NULL ? compute_of_skill (column->figure, unit, holder, basis) : NAN;
  }
}

/* Returns the position, from 1, of the last cost in @column's resource, or 0 if there is none.
 * *@count receives the number of all costs. */
static guint
find_cost (const MusterColumn *column, MusterElement *row, guint *count)
{
  guint found = 0;

  *count = 0;
  MUSTER_FOREACH_NAMED (cost, muster_node_child (muster_element_get_node (row), COSTS),
                        "resource") {
    ++*count;
    if (muster_node_has_value (cost, "name", column->label))
      found = *count;
  }
  return found;
}

/* For a missing cost, returns the place that it will have once add_cost() has appended it. */
static MusterCellPlace
find_cost_place (const MusterColumn *column, MusterElement *row)
{
  guint count;
  const guint number = find_cost (column, row, &count);
  MusterCellPlace place = { .node = muster_element_get_node (row) };

  g_snprintf (place.key, sizeof place.key, COSTS "/resource[%u]/@amount",
              number > 0 ? number : count + 1);
  return place;
}

static void
add_cost (const MusterColumn *column, MusterElement *row)
{
  MusterDocument *document = muster_unit_get_document (muster_row_get_unit (row));
  const MusterNode *parameters = muster_element_get_node (row),
                   *list = muster_node_child (parameters, COSTS);
  g_autofree char *cost =
    g_markup_printf_escaped ("<resource name=\"%s\" amount=\"0\"/>\n", column->label);
  g_autofree char *whole = g_strconcat ("<" COSTS ">\n\t", cost, "</" COSTS ">\n", NULL);
  g_autoptr (MusterEdit) edit = muster_document_new_edit (document);
  guint count;

  if (find_cost (column, row, &count) > 0)
    return;
  muster_edit_insert (edit, muster_place_last (list != NULL ? list : parameters),
                      list != NULL ? cost : whole);
  muster_document_apply (document, edit);
}

static gboolean
is_gathered (MusterTree *tree, const char *resource)
{
  MusterTreeFile *file =
    tree != NULL ? muster_tree_find_named (tree, NULL, MUSTER_ROLE_RESOURCE, resource) : NULL;
  const MusterNode *type = muster_node_child (muster_tree_file_get_root (file), "type");

  return !muster_node_has_value (type, "value", "consumable") &&
         !muster_node_has_value (type, "value", "static");
}

GPtrArray *
muster_list_unit_columns (MusterForecast *forecast)
{
  MusterTree *tree = muster_forecast_get_tree (forecast);
  g_auto (GStrv) resources =
    muster_tree_container_list_names (MUSTER_TREE_CONTAINER (tree), MUSTER_ROLE_RESOURCE);
  GPtrArray *columns = muster_columns_new ();

  for (char **name = resources; name != NULL && *name != NULL; name++)
    muster_columns_add (columns, *name,
                        (MusterColumn){ .kind = MUSTER_COLUMN_NUMBER,
                                        .find_place = find_cost_place,
                                        .prepare = add_cost });
  for (Figure figure = 0; figure < N_FIGURES; figure++)
    muster_columns_add (
      columns, _ (figures[figure].label),
      (MusterColumn){ .kind = figure == ARMOR_TYPE ? MUSTER_COLUMN_TEXT : MUSTER_COLUMN_NUMBER,
                      .leads = figure >= DAMAGE,
                      .figure = figure,
                      .key = figures[figure].key,
                      .find_place = figures[figure].key != NULL ? find_place : NULL,
                      .compute = figure != ARMOR_TYPE ? compute : NULL });
  muster_columns_add (columns, _ ("Made By"),
                      (MusterColumn){ .kind = MUSTER_COLUMN_TEXT,
                                      .follows = columns->len - N_FIGURES + SECONDS,
                                      .dup_name = dup_maker_name });
  muster_columns_add (
    columns, _ ("Earliest (s)"),
    (MusterColumn){
      .kind = MUSTER_COLUMN_NUMBER, .leads = TRUE, .data = forecast, .compute = compute_earliest });
  return columns;
}

double
muster_unit_get_price (MusterUnit *unit)
{
  g_autoptr (GHashTable) counted = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  const MusterNode *list = muster_node_child (muster_unit_get_section (unit, "parameters"), COSTS);
  double price = 0;

  for (const MusterNode *cost = muster_node_last_child (list, "resource"); cost != NULL;
       cost = muster_node_previous (cost, "resource")) {
    g_autofree char *name = muster_node_dup (cost, "name");
    g_autofree char *text = muster_node_dup (cost, "amount");
    int amount;

    if (name != NULL && muster_parse_int (text, &amount) &&
        is_gathered (muster_tree_of (unit), name) &&
        (g_hash_table_add (counted, g_strdup (name)) ||
         muster_unit_get_engine (unit) != MUSTER_ENGINE_MEGAGLEST))
      price += MAX (amount, 0);
  }
  return price;
}
