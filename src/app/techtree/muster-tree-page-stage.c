/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Chooses what a tree's page plays on its stage. */

#include "muster-tree-page-private.h"

#include "muster-work-times.h"

static MusterInspector *
get_inspector (MusterTreePage *self)
{
  return muster_page_layout_get_inspector (self->layout);
}

/* Returns: (transfer none) (nullable) */
static MusterModel *
get_playing_unit (MusterTreePage *self)
{
  MusterElement *skill = muster_skill_timeline_get_skill (self->skill_timeline);

  return skill != NULL ? muster_element_get_model (skill) : NULL;
}

static void
put_on_stage (MusterTreePage *self, gpointer model, gboolean is_new)
{
  if (model != self->playing) {
    self->playing = model;
    g_object_set (get_inspector (self), "timeline-model", model, NULL);
    g_object_set (self->stage, "model", model, NULL);
    g_object_set (self->stage_bar, "model", model, NULL);
  } else if (!is_new) {
    return;
  }
  muster_inspector_start_over (get_inspector (self));
  muster_tree_page_play_if_allowed (self);
}

/* A command is previewed by the skill that does its work, and anything else by the stop skill. */
static const MusterNode *
find_previewed (MusterTreePage *self)
{
  MusterDocument *document = muster_unit_get_document (self->unit);
  const MusterNode *node = muster_document_get_selected (document);

  if (muster_node_is (node, "command"))
    node = muster_command_find_work_skill (self->unit, node);
  return muster_node_is (node, "skill")
           ? node
           : muster_skill_find_of_type (muster_document_get_root (document), MUSTER_SKILL_STOP,
                                        muster_unit_get_engine (self->unit));
}

static void
play_unit (MusterTreePage *self)
{
  MusterModel *unit = MUSTER_MODEL (self->unit);
  const gboolean is_readable = muster_tree_file_get_root (self->file) != NULL;
  const MusterNode *node = is_readable ? find_previewed (self) : NULL;
  const MusterNode *selected =
    is_readable ? muster_document_get_selected (muster_model_get_document (unit)) : NULL;
  g_autoptr (MusterElement) skill = node != NULL ? muster_model_get_element (unit, node) : NULL;
  g_autoptr (MusterElement) command =
    muster_node_is (selected, "command") ? muster_model_get_element (unit, selected) : NULL;
  const gboolean is_new = skill != muster_skill_timeline_get_skill (self->skill_timeline);

  if (!is_readable && get_playing_unit (self) == unit)
    return;
  if (is_new && self->setup->distance != 0)
    g_object_set (self->setup, "distance", 0, NULL);
  if (get_playing_unit (self) != unit)
    muster_bonuses_button_prefer (muster_stage_bar_get_bonuses (self->stage_bar),
                                  muster_faction_of (unit));
  if (get_playing_unit (self) != unit && self->setup->health != 1)
    g_object_set (self->setup, "health", 1.0, NULL);
  muster_skill_timeline_set_skill (self->skill_timeline, skill, command);
  muster_summary_view_set_skill (self->summary, command != NULL || selected == node ? skill : NULL);
  if (is_new && self->setup->fights &&
      muster_skill_type_of (node, muster_unit_get_engine (self->unit)) != MUSTER_SKILL_ATTACK)
    g_object_set (self->setup, "fights", FALSE, NULL);
  muster_duel_timeline_set_skill (self->duel_timeline, self->setup->fights ? skill : NULL);
  put_on_stage (self, self->setup->fights ? (gpointer) self->duel_timeline : self->skill_timeline,
                is_new);
}

/* If the shown file is a particle file of the skill that was playing, that skill keeps playing. Any
 * other particle file plays alone. */
static void
play_other_file (MusterTreePage *self)
{
  MusterTreeFile *particles = muster_tree_page_shows_particles (self) ? self->file : NULL;
  const gboolean is_in_skill =
    particles != NULL && muster_effects_has_file (muster_stage_model_get_effects (
                                                    MUSTER_STAGE_MODEL (self->skill_timeline)),
                                                  muster_tree_file_get_path (particles));
  const gboolean is_new = particles != NULL && !muster_tree_page_is_on_stage (self, particles);

  muster_summary_view_set_skill (self->summary, NULL);
  if (self->setup->fights)
    g_object_set (self->setup, "fights", FALSE, NULL);
  muster_duel_timeline_set_skill (self->duel_timeline, NULL);
  if (is_in_skill) {
    put_on_stage (self, self->skill_timeline, FALSE);
    return;
  }
  muster_skill_timeline_set_skill (self->skill_timeline, NULL, NULL);
  muster_effect_timeline_set_file (self->effect_timeline, particles);
  put_on_stage (self, self->effect_timeline, is_new);
}

void
muster_tree_page_set_up_stage (MusterTreePage *self)
{
  self->setup = muster_stage_setup_new ();
  self->skill_timeline = muster_skill_timeline_new (self->setup);
  self->effect_timeline = muster_effect_timeline_new (self->setup);
  self->duel_timeline = muster_duel_timeline_new (self->setup);
  muster_bonuses_button_follow (muster_stage_bar_get_bonuses (self->stage_bar), self->tree);
  g_object_set (self->stage, "playback", muster_tree_page_get_playback (self), NULL);
  g_object_set (self->summary, "setup", self->setup, NULL);
  put_on_stage (self, self->skill_timeline, TRUE);
}

gboolean
muster_tree_page_shows_particles (MusterTreePage *self)
{
  return self->file != NULL && muster_tree_file_get_failure (self->file) == NULL &&
         muster_tree_file_get_kind (self->file) == MUSTER_TREE_FILE_PARTICLES;
}

void
muster_tree_page_update_stage (MusterTreePage *self)
{
  if (self->unit != NULL) {
    muster_effect_timeline_set_file (self->effect_timeline, NULL);
    play_unit (self);
  } else {
    play_other_file (self);
  }
  muster_effect_card_show (
    self->effect_card, muster_tree_page_shows_particles (self) ? self->file : NULL, self->playing);
}

void
muster_tree_page_play_if_allowed (MusterTreePage *self)
{
  gboolean animates;

  g_object_get (gtk_widget_get_settings (GTK_WIDGET (self)), "gtk-enable-animations", &animates,
                NULL);
  if (animates && !muster_tree_page_shows_balance (self) &&
      (get_playing_unit (self) != NULL || muster_tree_page_shows_particles (self)))
    muster_playback_play_unasked (muster_tree_page_get_playback (self));
}

gboolean
muster_tree_page_is_on_stage (MusterTreePage *self, MusterTreeFile *file)
{
  return get_playing_unit (self) == MUSTER_MODEL (file) ||
         muster_effects_has_file (muster_stage_model_get_effects (self->playing),
                                  muster_tree_file_get_path (file));
}

MusterPlayback *
muster_tree_page_get_playback (MusterTreePage *self)
{
  return muster_inspector_get_playback (get_inspector (self));
}
