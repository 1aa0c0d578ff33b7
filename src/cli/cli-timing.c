/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cli.h"

#include <glib/gi18n.h>

#include "muster-compare.h"
#include "muster-describe.h"

static void
add_frames (JsonObject *object, const char *name, const MusterSkillTiming *timing,
            gboolean of_blows)
{
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (gint64));
  JsonArray *list = cli_json_add_array (object, name);

  for (guint i = 0; i < timing->skill.events->len; i++) {
    const MusterEvent *event = &g_array_index (timing->skill.events, MusterEvent, i);

    if (event->frame != MUSTER_NEVER &&
        (of_blows ? muster_event_is_blow (event) : event->kind == MUSTER_EVENT_SOUND))
      g_array_append_val (frames, event->frame);
  }
  g_array_sort (frames, muster_compare_int64);
  for (guint i = 0; i < frames->len; i++)
    json_array_add_int_element (list, g_array_index (frames, gint64, i));
}

static JsonObject *
append_named (JsonArray *list, const MusterNode *node)
{
  JsonObject *object = cli_json_append_object (list);
  g_autofree char *name = muster_skill_dup_name (node);
  g_autofree char *type = muster_node_dup (muster_node_child (node, "type"), "value");

  cli_json_add_text (object, "name", name);
  cli_json_add_text (object, "type", type);
  return object;
}

static void
add_skill (JsonArray *list, MusterUnit *unit, const MusterNode *skill)
{
  g_auto (MusterSkillTiming) timing = muster_skill_timing_read (unit, skill, MUSTER_UPGRADED);
  JsonObject *object = append_named (list, skill);

  cli_json_add_count (object, "cycle_frames", timing.cycle);
  cli_json_add_count (object, "animation_frames", timing.animation);
  add_frames (object, "sound_frames", &timing, FALSE);
  if (timing.skill.type == MUSTER_SKILL_ATTACK) {
    const MusterDamage damage = muster_damage_compute (&timing, NULL, 1);

    add_frames (object, "hit_frames", &timing, TRUE);
    json_object_set_double_member (object, "damage", damage.mean);
    json_object_set_double_member (object, "damage_per_second", damage.per_second);
  }
  if (timing.skill.type == MUSTER_SKILL_MOVE)
    cli_json_add_count (object, "diagonal_frames", timing.diagonal);
}

static void
add_command (JsonArray *list, MusterUnit *unit, const MusterNode *command)
{
  g_autoptr (GArray) jobs = muster_command_list_work_times (unit, command, 1, MUSTER_UPGRADED);
  JsonArray *job_list = cli_json_add_array (append_named (list, command), "jobs");

  for (guint i = 0; i < jobs->len; i++) {
    JsonObject *job = cli_json_append_object (job_list);

    cli_json_add_text (job, "target", g_array_index (jobs, MusterWorkTime, i).target);
    cli_json_add_count (job, "frames", g_array_index (jobs, MusterWorkTime, i).frames);
  }
}

static void
print_json (MusterUnit *unit)
{
  g_autoptr (JsonObject) result = json_object_new ();
  JsonArray *list;

  cli_json_add_text (result, "engine", muster_engine_get_id (muster_unit_get_engine (unit)));
  cli_json_add_count (result, "frames_per_second", MUSTER_FRAMES_PER_SECOND);
  list = cli_json_add_array (result, "skills");
  MUSTER_FOREACH_NAMED (skill, muster_unit_get_section (unit, "skills"), "skill")
    add_skill (list, unit, skill);
  list = cli_json_add_array (result, "commands");
  MUSTER_FOREACH_NAMED (command, muster_unit_get_section (unit, "commands"), "command")
    add_command (list, unit, command);
  cli_json_print (result);
}

static void
print_row (const char *label, const char *value)
{
  cli_print_line ("  %s%*s %s", label, (int) MAX (24 - g_utf8_strlen (label, -1), 0), "", value);
}

static void
print_heading (const MusterNode *node, const char *kind)
{
  g_autofree char *name = muster_skill_dup_name (node);
  g_autofree char *type = muster_node_dup (muster_node_child (node, "type"), "value");

  cli_print_line ("%s", "");
  cli_print_line ("%s %s (%s)", kind, name != NULL ? name : "", type != NULL ? type : "");
}

static void
print_table (MusterUnit *unit)
{
  cli_print_line (_ ("%s in %s, at %d frames a second"), muster_unit_get_name (unit),
                  muster_engine_get_label (muster_unit_get_engine (unit)),
                  MUSTER_FRAMES_PER_SECOND);
  MUSTER_FOREACH_NAMED (skill, muster_unit_get_section (unit, "skills"), "skill") {
    g_auto (GStrv) lines = muster_summarize (unit, skill, (MusterScenario){ .count = 1 });

    print_heading (skill, _ ("Skill"));
    for (char **line = lines; *line != NULL; line += 2)
      print_row (line[0], line[1]);
  }
  MUSTER_FOREACH_NAMED (command, muster_unit_get_section (unit, "commands"), "command") {
    g_autoptr (GArray) jobs = muster_command_list_work_times (unit, command, 1, MUSTER_UPGRADED);

    if (jobs->len > 0)
      print_heading (command, _ ("Command"));
    for (guint i = 0; i < jobs->len; i++) {
      g_autofree char *time = muster_format_frames (g_array_index (jobs, MusterWorkTime, i).frames);

      print_row (g_array_index (jobs, MusterWorkTime, i).target, time);
    }
  }
}

CliStatus
cli_timing (Cli *self, GOptionContext *context, GStrv *argv)
{
  g_auto (CliBonuses) bonuses = { 0 };
  g_autoptr (CliInput) input = NULL;
  CliStatus status;

  cli_bonuses_add_options (&bonuses, context);
  if (!cli_parse (self, context, NULL, argv, 1, 1))
    return CLI_MISUSED;
  input = cli_input_open_single (self, self->arguments[0], MUSTER_TYPE_UNIT, &status);
  if (input == NULL)
    return status;
  if (!cli_bonuses_apply (&bonuses, self, g_ptr_array_index (input->models, 0)))
    return CLI_MISUSED;
  if (self->json)
    print_json (g_ptr_array_index (input->models, 0));
  else
    print_table (g_ptr_array_index (input->models, 0));
  return CLI_DONE;
}
