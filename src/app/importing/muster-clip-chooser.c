/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-clip-chooser.h"

#include "muster-clip-match.h"
#include "muster-ui.h"

#define MAX_SLOTS 4

/* A Slot is one skill's choice. The first item of its row stands for no clip. */
typedef struct {
  MusterClipChooser *chooser;
  MusterSkillType type;
  gboolean is_once;
  guint n_frames; /* 0 until the user sets it */
  AdwComboRow *row;
  GtkToggleButton *show_button;
} Slot;

struct _MusterClipChooser {
  AdwPreferencesGroup parent_instance;

  AdwActionRow *frames_row;
  GtkSpinButton *frames;

  MusterSourceModel *source;
  Slot slots[MAX_SLOTS], *shown;
  guint n_slots;
  gboolean is_filling;
};

G_DEFINE_FINAL_TYPE (MusterClipChooser, muster_clip_chooser, ADW_TYPE_PREFERENCES_GROUP)

static guint changed_signal, shown_changed_signal;

static MusterTake
take_of (const Slot *slot)
{
  const guint position = adw_combo_row_get_selected (slot->row);

  return (MusterTake){ .clip = position > 0 ? position - 1 : MUSTER_RIG_NONE,
                       .n_frames = slot->n_frames,
                       .is_once = slot->is_once };
}

static void
show_frames (MusterClipChooser *self)
{
  const MusterTake take = take_of (self->shown);

  self->is_filling = TRUE;
  gtk_spin_button_set_value (self->frames, muster_take_count_frames (self->source->rig, take));
  self->is_filling = FALSE;
  gtk_widget_set_sensitive (GTK_WIDGET (self->frames_row), take.clip != MUSTER_RIG_NONE);
  if (self->n_slots > 1)
    adw_action_row_set_subtitle (self->frames_row, muster_skill_type_get_label (self->shown->type));
}

static void
on_frames_changed (MusterClipChooser *self)
{
  if (self->is_filling)
    return;
  self->shown->n_frames = (guint) gtk_spin_button_get_value_as_int (self->frames);
  g_signal_emit (self, changed_signal, 0);
}

static void
on_show_toggled (Slot *slot)
{
  if (!gtk_toggle_button_get_active (slot->show_button))
    return;
  slot->chooser->shown = slot;
  show_frames (slot->chooser);
  g_signal_emit (slot->chooser, shown_changed_signal, 0);
}

static void
on_clip_chosen (Slot *slot)
{
  slot->n_frames = 0;
  gtk_toggle_button_set_active (slot->show_button, TRUE);
  show_frames (slot->chooser);
  g_signal_emit (slot->chooser, changed_signal, 0);
}

static GtkStringList *
list_clips (const MusterSourceModel *source, const char *no_clip)
{
  GtkStringList *names = gtk_string_list_new ((const char *[]){ no_clip, NULL });

  for (guint i = 0; i < muster_rig_count (source->rig, MUSTER_RIG_CLIPS); i++)
    gtk_string_list_take (names, muster_source_model_dup_clip_label (source, i));
  return names;
}

/* Returns: (transfer none) */
static Slot *
add_slot (MusterClipChooser *self, MusterSkillType type, const char *title, const char *no_clip,
          guint clip)
{
  Slot *slot = &self->slots[self->n_slots++];
  g_autoptr (GtkStringList) names = list_clips (self->source, no_clip);
  g_autofree char *tooltip = g_strdup_printf (_ ("Preview “%s”"), title);

  *slot = (Slot){ .chooser = self,
                  .type = type,
                  .is_once = type == MUSTER_SKILL_DIE,
                  .row = g_object_new (ADW_TYPE_COMBO_ROW, "title", title, "model", names, NULL),
                  .show_button =
                    g_object_new (GTK_TYPE_TOGGLE_BUTTON, "icon-name", "view-reveal-symbolic",
                                  "tooltip-text", tooltip, "valign", GTK_ALIGN_CENTER, "has-frame",
                                  FALSE, "active", slot == self->slots, NULL) };
  if (slot != self->slots)
    gtk_toggle_button_set_group (slot->show_button, self->slots[0].show_button);
  muster_ui_name (slot->show_button, tooltip);
  adw_action_row_add_prefix (ADW_ACTION_ROW (slot->row), GTK_WIDGET (slot->show_button));
  adw_combo_row_set_selected (slot->row, clip != MUSTER_RIG_NONE ? clip + 1 : 0);
  g_signal_connect_swapped (slot->row, "notify::selected", G_CALLBACK (on_clip_chosen), slot);
  g_signal_connect_swapped (slot->show_button, "toggled", G_CALLBACK (on_show_toggled), slot);
  adw_preferences_group_add (ADW_PREFERENCES_GROUP (self), GTK_WIDGET (slot->row));
  return slot;
}

static void
put_frames_last (MusterClipChooser *self)
{
  g_autoptr (GtkWidget) row = g_object_ref (GTK_WIDGET (self->frames_row));

  adw_preferences_group_remove (ADW_PREFERENCES_GROUP (self), row);
  adw_preferences_group_add (ADW_PREFERENCES_GROUP (self), row);
  show_frames (self);
}

static void
muster_clip_chooser_dispose (GObject *object)
{
  MusterClipChooser *self = MUSTER_CLIP_CHOOSER (object);

  /* A row loses its selection when it is disposed of, which is no choice of the user's. */
  for (; self->n_slots > 0; self->n_slots--)
    g_signal_handlers_disconnect_by_data (self->slots[self->n_slots - 1].row,
                                          &self->slots[self->n_slots - 1]);
  G_OBJECT_CLASS (muster_clip_chooser_parent_class)->dispose (object);
  g_clear_pointer (&self->source, muster_source_model_unref);
}

static void
muster_clip_chooser_class_init (MusterClipChooserClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = muster_clip_chooser_dispose;
  changed_signal = g_signal_new ("changed", MUSTER_TYPE_CLIP_CHOOSER, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
  shown_changed_signal = g_signal_new ("shown-changed", MUSTER_TYPE_CLIP_CHOOSER, G_SIGNAL_RUN_LAST,
                                       0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("importing/clip-chooser"));
  gtk_widget_class_bind_template_child (widget_class, MusterClipChooser, frames_row);
  gtk_widget_class_bind_template_child (widget_class, MusterClipChooser, frames);
  gtk_widget_class_bind_template_callback (widget_class, on_frames_changed);
}

static void
muster_clip_chooser_init (MusterClipChooser *self)
{
  self->is_filling = TRUE;
  self->shown = self->slots;
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_spin_button_set_range (self->frames, 1, MUSTER_MAX_BAKED_FRAMES);
}

void
muster_clip_chooser_set_up_for_skill (MusterClipChooser *self, MusterSourceModel *source,
                                      MusterSkillType type, gboolean is_once)
{
  guint clip = muster_rig_match_clip (source->rig, type);
  Slot *slot;

  if (clip == MUSTER_RIG_NONE)
    clip = muster_rig_find_longest_clip (source->rig);
  self->source = muster_source_model_ref (source);
  slot = add_slot (self, type, _ ("Clip"), _ ("Rest Pose"), clip);
  slot->is_once |= is_once;
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (slot->show_button)), FALSE);
  put_frames_last (self);
}

void
muster_clip_chooser_set_up_for_unit (MusterClipChooser *self, MusterSourceModel *source)
{
  static const struct {
    MusterSkillType type;
    const char *no_clip;
  } skills[MAX_SLOTS] = { { MUSTER_SKILL_STOP, N_ ("Rest Pose") },
                          { MUSTER_SKILL_MOVE, N_ ("Same as Stop") },
                          { MUSTER_SKILL_ATTACK, N_ ("No Attack") },
                          { MUSTER_SKILL_DIE, N_ ("Same as Stop") } };

  self->source = muster_source_model_ref (source);
  for (gsize i = 0; i < G_N_ELEMENTS (skills); i++)
    add_slot (self, skills[i].type, muster_skill_type_get_label (skills[i].type),
              _ (skills[i].no_clip), muster_rig_match_clip (source->rig, skills[i].type));
  put_frames_last (self);
}

void
muster_clip_chooser_confirm (MusterClipChooser *self)
{
  gtk_spin_button_update (self->frames);
}

void
muster_clip_chooser_fill (MusterClipChooser *self, MusterModelImport *import)
{
  for (guint i = 0; i < self->n_slots; i++) {
    const MusterTake take = take_of (&self->slots[i]);

    if (i == 0 || take.clip != MUSTER_RIG_NONE)
      muster_model_import_add (import, self->slots[i].type, take.clip, take.n_frames, take.is_once);
  }
}

MusterSkillType
muster_clip_chooser_get_shown (MusterClipChooser *self)
{
  return self->shown->type;
}
