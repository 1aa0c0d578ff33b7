/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-cue-editor.h"

#include <math.h>

#include "muster-cue-edit.h"
#include "muster-picker.h"
#include "muster-ui.h"
#include "muster-value-entry.h"

struct _MusterCueEditor {
  GtkBox parent_instance;

  GtkLabel *outcome;
  GtkMenuButton *agent, *states, *trigger, *when_agent, *when_node;
  MusterValueEntry *state, *level, *time, *delay;
  GtkWidget *time_row, *when_agent_row, *when_node_row, *delay_row;

  MusterWaypointFile *file;
  guint position, n_cues;
};

G_DEFINE_FINAL_TYPE (MusterCueEditor, muster_cue_editor, GTK_TYPE_BOX)

typedef enum {
  BY_TIME,
  BY_ARRIVAL,
  BY_DEPARTURE,
  N_TRIGGERS
} Trigger;

static const char *const trigger_labels[N_TRIGGERS] = {
  [BY_TIME] = N_ ("At a Time"),
  [BY_ARRIVAL] = N_ ("On an Arrival"),
  [BY_DEPARTURE] = N_ ("On a Departure"),
};

/* Returns a copy of the open cue, which borrows its strings from the file's simulation. */
static MusterCue
get_cue (MusterCueEditor *self)
{
  return g_array_index (muster_waypoint_file_get_simulation (self->file)->cues, MusterCue,
                        self->position);
}

static gboolean
set_cue (MusterCueEditor *self, const MusterCue *cue)
{
  g_autoptr (GError) error = NULL;

  if (!muster_waypoints_set_cue (self->file, self->position, cue, &error))
    muster_ui_toast (GTK_WIDGET (self), error->message);
  return error == NULL;
}

static char *
name_anyone (const char *path)
{
  return g_strdup_printf (_ ("Anyone on %s"), path);
}

static char *
describe_firings (MusterCueEditor *self)
{
  const MusterSimulation *simulation = muster_waypoint_file_get_simulation (self->file);
  const double first = simulation->cue_times[self->position];
  guint count = 0;

  for (guint i = 0; i < simulation->firings->len; i++)
    count += g_array_index (simulation->firings, MusterFiring, i).cue == self->position;
  if (count > 1)
    return g_strdup_printf (_ ("It fires %u times, first at %.2f s"), count, first);
  return isfinite (first) ? g_strdup_printf (_ ("It fires at %.2f s"), first)
                          : g_strdup (_ ("It never fires"));
}

static void
show_cue (MusterCueEditor *self)
{
  const MusterCue cue = get_cue (self);
  const gboolean is_triggered = muster_cue_has_trigger (&cue);
  const Trigger event = cue.on_departure ? BY_DEPARTURE : BY_ARRIVAL;
  g_autofree char *outcome = describe_firings (self);
  g_autofree char *anyone = cue.when_path != NULL ? name_anyone (cue.when_path) : NULL;

  muster_ui_show_text (self->outcome, outcome);
  muster_picker_show_choice (self->agent, cue.agent);
  muster_value_entry_show (self->state, cue.state);
  muster_value_entry_show_number (self->level, cue.level, 9);
  muster_picker_show_choice (self->trigger, _ (trigger_labels[is_triggered ? event : BY_TIME]));
  muster_value_entry_show_number (self->time, cue.time, 3);
  muster_picker_show_choice (self->when_agent, cue.when_agent != NULL ? cue.when_agent
                                               : anyone != NULL       ? anyone
                                                                      : "");
  muster_picker_show_choice (self->when_node, is_triggered ? cue.when_node : "");
  muster_value_entry_show_number (self->delay, cue.delay, 3);
  gtk_widget_set_visible (self->time_row, !is_triggered);
  gtk_widget_set_visible (self->when_agent_row, is_triggered);
  gtk_widget_set_visible (self->when_node_row, is_triggered);
  gtk_widget_set_visible (self->delay_row, is_triggered);
}

static void
close_cue (MusterCueEditor *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

/* Returns whether @position still refers to the cue that was opened, judging by the number of
 * cues. */
static gboolean
has_cue (MusterCueEditor *self)
{
  return self->file != NULL &&
         muster_waypoint_file_get_simulation (self->file)->cues->len == self->n_cues;
}

static void
on_geometry_changed (MusterCueEditor *self)
{
  if (!gtk_widget_get_visible (GTK_WIDGET (self)))
    return;
  if (has_cue (self))
    show_cue (self);
  else
    close_cue (self);
}

static void
on_remove (MusterCueEditor *self)
{
  set_cue (self, NULL);
}

static gboolean
on_state_entered (MusterCueEditor *self, const char *text)
{
  g_autofree char *state = g_strstrip (g_strdup (text));
  MusterCue cue;

  if (!has_cue (self))
    return TRUE;
  if (state[0] == '\0') {
    muster_ui_toast (GTK_WIDGET (self), _ ("A state needs a name"));
    return FALSE;
  }
  cue = get_cue (self);
  cue.state = state;
  return set_cue (self, &cue);
}

static gboolean
on_number_entered (MusterCueEditor *self, const char *text, MusterValueEntry *entry)
{
  MusterCue cue;

  if (!has_cue (self))
    return TRUE;
  cue = get_cue (self);
  if (entry == self->level)
    return muster_value_entry_read_number (entry, -G_MAXDOUBLE, &cue.level) && set_cue (self, &cue);
  return muster_value_entry_read_number (entry, 0, entry == self->time ? &cue.time : &cue.delay) &&
         set_cue (self, &cue);
}

static void
list_agents (MusterCueEditor *self, MusterPicker *picker)
{
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (self->file);
  GStrv names = g_new0 (char *, geometry->n_agents + 1);

  for (guint i = 0; i < geometry->n_agents; i++)
    names[i] = g_strdup (geometry->agents[i].name);
  muster_picker_set_names (picker, names);
}

static void
list_agents_and_paths (MusterCueEditor *self, MusterPicker *picker)
{
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (self->file);
  GStrv names = g_new0 (char *, geometry->n_agents + geometry->n_paths + 1);

  for (guint i = 0; i < geometry->n_agents; i++)
    names[i] = g_strdup (geometry->agents[i].name);
  for (guint i = 0; i < geometry->n_paths; i++)
    names[geometry->n_agents + i] = name_anyone (geometry->paths[i].name);
  muster_picker_set_names (picker, names);
}

static void
list_states (MusterCueEditor *self, MusterPicker *picker)
{
  muster_picker_set_names (picker, muster_waypoints_list_states (self->file, get_cue (self).agent));
}

static void
list_triggers (MusterCueEditor *self, MusterPicker *picker)
{
  GStrv names = g_new0 (char *, N_TRIGGERS + 1);

  for (Trigger i = 0; i < N_TRIGGERS; i++)
    names[i] = g_strdup (_ (trigger_labels[i]));
  muster_picker_set_names (picker, names);
}

static void
list_waypoints (MusterCueEditor *self, MusterPicker *picker)
{
  const MusterCue cue = get_cue (self);

  muster_picker_set_names (picker, muster_waypoints_list_stops (self->file, &cue));
}

static void
on_agent_picked (MusterCueEditor *self, const char *name)
{
  MusterCue cue = get_cue (self);

  cue.agent = (char *) name;
  set_cue (self, &cue);
}

/* Sets @cue, which names a new agent or path as its trigger. It keeps its waypoint if that is on
 * the new path too. */
static void
set_trigger (MusterCueEditor *self, MusterCue cue)
{
  g_auto (GStrv) stops = muster_waypoints_list_stops (self->file, &cue);

  if (stops[0] == NULL) {
    g_autofree char *refusal =
      g_strdup_printf (_ ("“%s” comes to no waypoint with a name"),
                       cue.when_agent != NULL ? cue.when_agent : cue.when_path);

    muster_ui_toast (GTK_WIDGET (self), refusal);
    return;
  }
  if (cue.when_node == NULL || !g_strv_contains ((const char *const *) stops, cue.when_node))
    cue.when_node = stops[0];
  set_cue (self, &cue);
}

static void
on_trigger_picked (MusterCueEditor *self, const char *label)
{
  const double time = muster_waypoint_file_get_simulation (self->file)->cue_times[self->position];
  MusterCue cue = get_cue (self);

  if (g_str_equal (label, _ (trigger_labels[BY_TIME]))) {
    cue.when_agent = cue.when_path = cue.when_node = NULL;
    cue.time = isfinite (time) ? ceil (time * 100) / 100 : 0;
    set_cue (self, &cue);
  } else {
    cue.on_departure = g_str_equal (label, _ (trigger_labels[BY_DEPARTURE]));
    if (!muster_cue_has_trigger (&cue))
      cue.when_agent = cue.agent;
    set_trigger (self, cue);
  }
}

static void
on_when_agent_picked (MusterCueEditor *self, const char *name)
{
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (self->file);
  MusterCue cue = get_cue (self);

  cue.when_agent =
    muster_path_geometry_find_agent (geometry, name) != MUSTER_NONE ? (char *) name : NULL;
  cue.when_path = NULL;
  for (guint i = 0; !muster_cue_has_trigger (&cue) && i < geometry->n_paths; i++) {
    g_autofree char *anyone = name_anyone (geometry->paths[i].name);

    cue.when_path = g_str_equal (anyone, name) ? (char *) geometry->paths[i].name : NULL;
  }
  if (muster_cue_has_trigger (&cue))
    set_trigger (self, cue);
}

static void
on_when_node_picked (MusterCueEditor *self, const char *name)
{
  MusterCue cue = get_cue (self);

  cue.when_node = (char *) name;
  set_cue (self, &cue);
}

static void
muster_cue_editor_dispose (GObject *object)
{
  g_clear_object (&MUSTER_CUE_EDITOR (object)->file);
  G_OBJECT_CLASS (muster_cue_editor_parent_class)->dispose (object);
}

static void
muster_cue_editor_class_init (MusterCueEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = muster_cue_editor_dispose;
  g_type_ensure (MUSTER_TYPE_VALUE_ENTRY);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("waypoints/cue-editor"));
  gtk_widget_class_bind_template_child (widget_class, MusterCueEditor, outcome);
  gtk_widget_class_bind_template_child (widget_class, MusterCueEditor, agent);
  gtk_widget_class_bind_template_child (widget_class, MusterCueEditor, states);
  gtk_widget_class_bind_template_child (widget_class, MusterCueEditor, trigger);
  gtk_widget_class_bind_template_child (widget_class, MusterCueEditor, when_agent);
  gtk_widget_class_bind_template_child (widget_class, MusterCueEditor, when_node);
  gtk_widget_class_bind_template_child (widget_class, MusterCueEditor, state);
  gtk_widget_class_bind_template_child (widget_class, MusterCueEditor, level);
  gtk_widget_class_bind_template_child (widget_class, MusterCueEditor, time);
  gtk_widget_class_bind_template_child (widget_class, MusterCueEditor, delay);
  gtk_widget_class_bind_template_child (widget_class, MusterCueEditor, time_row);
  gtk_widget_class_bind_template_child (widget_class, MusterCueEditor, when_agent_row);
  gtk_widget_class_bind_template_child (widget_class, MusterCueEditor, when_node_row);
  gtk_widget_class_bind_template_child (widget_class, MusterCueEditor, delay_row);
  gtk_widget_class_bind_template_callback (widget_class, close_cue);
  gtk_widget_class_bind_template_callback (widget_class, on_remove);
  gtk_widget_class_bind_template_callback (widget_class, on_state_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_number_entered);
}

static void
muster_cue_editor_init (MusterCueEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  muster_picker_install (self->agent, G_CALLBACK (list_agents), G_CALLBACK (on_agent_picked), self);
  muster_picker_install (self->states, G_CALLBACK (list_states), G_CALLBACK (on_state_entered),
                         self);
  muster_picker_install (self->trigger, G_CALLBACK (list_triggers), G_CALLBACK (on_trigger_picked),
                         self);
  muster_picker_install (self->when_agent, G_CALLBACK (list_agents_and_paths),
                         G_CALLBACK (on_when_agent_picked), self);
  muster_picker_install (self->when_node, G_CALLBACK (list_waypoints),
                         G_CALLBACK (on_when_node_picked), self);
}

void
muster_cue_editor_follow (MusterCueEditor *self, MusterWaypointFile *file)
{
  self->file = g_object_ref (file);
  g_signal_connect_object (file, "geometry-changed", G_CALLBACK (on_geometry_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (muster_waypoint_file_get_document (file), "selection-changed",
                           G_CALLBACK (close_cue), self, G_CONNECT_SWAPPED);
}

void
muster_cue_editor_open (MusterCueEditor *self, guint position)
{
  /* Clear the selection, so that a click on the item that was selected brings its form back. */
  muster_document_select (muster_waypoint_file_get_document (self->file), NULL);
  self->position = position;
  self->n_cues = muster_waypoint_file_get_simulation (self->file)->cues->len;
  show_cue (self);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
}

void
muster_cue_editor_take_focus (MusterCueEditor *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->agent));
}
