/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-balance.h"

#include <glib/gi18n.h>
#include <math.h>

#include "muster-error.h"
#include "muster-text.h"
#include "muster-tree.h"
#include "muster-value.h"
#include "muster-work-times.h"

static const struct {
  const char *label;
  const char *key;
} columns[MUSTER_BALANCE_N_COLUMNS] = {
  { N_ ("Faction") },
  { N_ ("Unit") },
  { N_ ("Skill") },
  { N_ ("Type") },
  { N_ ("Speed"), "speed" },
  { N_ ("Animation Speed"), "anim-speed" },
  { N_ ("Energy Cost"), "ep-cost" },
  { N_ ("Strength"), "attack-strenght" },
  { N_ ("Variance"), "attack-var" },
  { N_ ("Range"), "attack-range" },
  { N_ ("Cycle (s)") },
  { N_ ("Animation (s)") },
  { N_ ("Cells/s") },
  { N_ ("Diagonal Cells/s") },
  { N_ ("Hit (s)") },
  { N_ ("Sound (s)") },
  { N_ ("Damage/s") },
  { N_ ("Energy/s") },
  { N_ ("Longest Job (s)") },
};

static MusterUnit *
unit_of (MusterElement *skill)
{
  return MUSTER_UNIT (muster_element_get_model (skill));
}

static double
to_seconds (gint64 frames)
{
  return frames == MUSTER_NEVER ? INFINITY : (double) frames / MUSTER_FRAMES_PER_SECOND;
}

static double
find_first_event (const MusterSkillTiming *timing, gboolean blow)
{
  double first = NAN;

  for (guint i = 0; i < timing->skill.events->len; i++) {
    const MusterEvent *event = &g_array_index (timing->skill.events, MusterEvent, i);

    if (blow ? muster_event_is_blow (event) : event->kind == MUSTER_EVENT_SOUND)
      first = fmin (first, to_seconds (event->frame));
  }
  return first;
}

static double
find_longest_job (MusterUnit *unit, const MusterNode *skill)
{
  g_autoptr (GArray) jobs = muster_skill_list_work_times (unit, skill, 1);
  double longest = NAN;

  for (guint i = 0; i < jobs->len; i++)
    longest = fmax (longest, to_seconds (g_array_index (jobs, MusterWorkTime, i).frames));
  return longest;
}

static double
calculate (MusterUnit *unit, const MusterNode *skill, MusterBalanceColumn column)
{
  g_auto (MusterSkillTiming) timing = muster_skill_timing_read (unit, skill);
  const gboolean moves = timing.skill.type == MUSTER_SKILL_MOVE;

  switch (column) {
  case MUSTER_BALANCE_CYCLE:
    return to_seconds (timing.cycle);
  case MUSTER_BALANCE_ANIMATION:
    return to_seconds (timing.animation);
  case MUSTER_BALANCE_PACE:
    return moves ? 1 / to_seconds (timing.cycle) : NAN;
  case MUSTER_BALANCE_DIAGONAL_PACE:
    return moves ? 1 / to_seconds (timing.diagonal) : NAN;
  case MUSTER_BALANCE_HIT:
    return find_first_event (&timing, TRUE);
  case MUSTER_BALANCE_SOUND:
    return find_first_event (&timing, FALSE);
  case MUSTER_BALANCE_DAMAGE:
    return timing.skill.type == MUSTER_SKILL_ATTACK
             ? muster_damage_compute (&timing, NULL, 1).per_second
             : NAN;
  case MUSTER_BALANCE_ENERGY:
    return timing.energy.cost != 0 ? timing.energy.cost / to_seconds (timing.cycle) : NAN;
  default:
    return find_longest_job (unit, skill);
  }
}

static gboolean
has_key (MusterElement *skill, const char *key)
{
  const MusterNode *node = muster_element_get_node (skill);

  return node != NULL &&
         muster_key_resolve (muster_model_get_schema (muster_element_get_model (skill)), node, key)
             .field != NULL;
}

/* NAN where the column does not apply, and infinite for never. */
static double
get_number (MusterElement *skill, MusterBalanceColumn column)
{
  const MusterNode *node = muster_element_get_node (skill);

  if (columns[column].key != NULL)
    return has_key (skill, columns[column].key)
             ? muster_key_read_float (muster_model_get_schema (muster_element_get_model (skill)),
                                      node, columns[column].key)
             : NAN;
  return node != NULL ? calculate (unit_of (skill), node, column) : NAN;
}

const char *
muster_balance_get_label (MusterBalanceColumn column)
{
  return _ (columns[column].label);
}

const char *
muster_balance_get_key (MusterBalanceColumn column)
{
  return columns[column].key;
}

char *
muster_balance_dup_text (MusterElement *skill, MusterBalanceColumn column)
{
  MusterUnit *unit = unit_of (skill);
  const MusterNode *node = muster_element_get_node (skill);
  double number;

  switch (column) {
  case MUSTER_BALANCE_FACTION:
    return muster_faction_of (unit) != NULL ? g_utf8_make_valid (muster_faction_of (unit)->name, -1)
                                            : NULL;
  case MUSTER_BALANCE_UNIT:
    return g_utf8_make_valid (muster_unit_get_name (unit), -1);
  case MUSTER_BALANCE_SKILL:
    return muster_skill_dup_name (node);
  case MUSTER_BALANCE_TYPE:
    return muster_key_read (muster_model_get_schema (MUSTER_MODEL (unit)), node, "type");
  default:
    if (columns[column].key != NULL)
      return has_key (skill, columns[column].key)
               ? muster_key_read (muster_model_get_schema (MUSTER_MODEL (unit)), node,
                                  columns[column].key)
               : NULL;
    number = get_number (skill, column);
    if (isnan (number))
      return NULL;
    return isinf (number) ? g_strdup (_ ("never")) : g_strdup_printf ("%.2f", number);
  }
}

double
muster_balance_get_rank (MusterElement *skill, MusterBalanceColumn column)
{
  return fmax (get_number (skill, column), -INFINITY);
}

gboolean
muster_balance_is_empty (GListModel *skills, MusterBalanceColumn column)
{
  for (guint i = 0; i < g_list_model_get_n_items (skills); i++) {
    g_autoptr (MusterElement) skill = g_list_model_get_item (skills, i);
    g_autofree char *text = muster_balance_dup_text (skill, column);

    if (text != NULL && text[0] != '\0')
      return FALSE;
  }
  return TRUE;
}

gboolean
muster_balance_assign (const GPtrArray *skills, const MusterAssignment *assignment, GError **error)
{
  g_autoptr (GHashTable) done = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) chosen = g_ptr_array_new ();
  MusterHistory *history;

  /* Two units may be links to one file, whose skills must not be scaled twice. */
  for (guint i = 0; i < skills->len; i++) {
    MusterElement *skill = g_ptr_array_index (skills, i);

    if (has_key (skill, assignment->key) &&
        g_hash_table_add (done,
                          g_strdup_printf ("%p", (gconstpointer) muster_element_get_node (skill))))
      g_ptr_array_add (chosen, skill);
  }
  if (chosen->len == 0)
    return muster_fail (error, MUSTER_ERROR_REFUSED,
                        _ ("None of the selected skills has this value"));

  history = muster_document_get_history (
    muster_unit_get_document (unit_of (g_ptr_array_index (chosen, 0))));
  muster_history_begin (history, NULL);
  for (guint i = 0; i < chosen->len; i++) {
    MusterElement *skill = g_ptr_array_index (chosen, i);
    g_autoptr (GPtrArray) nodes = g_ptr_array_new ();

    g_ptr_array_add (nodes, (gpointer) muster_element_get_node (skill));
    if (!muster_model_assign (muster_element_get_model (skill), nodes, assignment, error)) {
      g_prefix_error (error, "%s: ", muster_unit_get_name (unit_of (skill)));
      muster_history_abort (history);
      return FALSE;
    }
  }
  muster_history_end (history);
  return TRUE;
}

static void
append_cell (GString *csv, MusterElement *skill, MusterBalanceColumn column)
{
  const double number = column > MUSTER_BALANCE_TYPE ? get_number (skill, column) : NAN;
  g_autofree char *text =
    isfinite (number) ? muster_format_decimal (number, 3) : muster_balance_dup_text (skill, column);

  if (isfinite (number))
    g_string_append (csv, text);
  else if (text != NULL)
    muster_csv_append_text (csv, text);
}

char *
muster_balance_to_csv (GListModel *skills)
{
  GString *csv = g_string_new (NULL);

  for (guint row = 0; row <= g_list_model_get_n_items (skills); row++) {
    g_autoptr (GObject) skill = row > 0 ? g_list_model_get_object (skills, row - 1) : NULL;

    for (MusterBalanceColumn column = 0; column < MUSTER_BALANCE_N_COLUMNS; column++) {
      if (skill != NULL)
        append_cell (csv, MUSTER_ELEMENT (skill), column);
      else
        muster_csv_append_text (csv, muster_balance_get_label (column));
      g_string_append (csv, column + 1 < MUSTER_BALANCE_N_COLUMNS ? "," : "\r\n");
    }
  }
  return g_string_free (csv, FALSE);
}
