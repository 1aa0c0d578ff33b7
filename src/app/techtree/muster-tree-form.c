/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-tree-form.h"

#include "muster-agenda-view.h"
#include "muster-armies-card.h"
#include "muster-effect-card.h"
#include "muster-summary-view.h"
#include "muster-tree-field-editors.h"
#include "muster-ui.h"
#include "muster-words-card.h"

struct _MusterTreeForm {
  AdwBin parent_instance;

  GtkStack *stack;
  MusterForm *form;
  MusterEffectCard *effect_card;
  MusterWordsCard *words_card;
  MusterSummaryView *summary;
  MusterAgendaView *agenda_view;

  MusterTreeStage *stage; /* unowned */
  MusterTreeFile *file;   /* nullable */
};

G_DEFINE_FINAL_TYPE (MusterTreeForm, muster_tree_form, ADW_TYPE_BIN)

static void
muster_tree_form_dispose (GObject *object)
{
  MusterTreeForm *self = MUSTER_TREE_FORM (object);

  G_OBJECT_CLASS (muster_tree_form_parent_class)->dispose (object);
  g_clear_object (&self->file);
}

static void
muster_tree_form_class_init (MusterTreeFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = muster_tree_form_dispose;
  g_type_ensure (MUSTER_TYPE_AGENDA_VIEW);
  g_type_ensure (MUSTER_TYPE_EFFECT_CARD);
  g_type_ensure (MUSTER_TYPE_FORM);
  g_type_ensure (MUSTER_TYPE_SUMMARY_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("techtree/tree-form"));
  gtk_widget_class_bind_template_child (widget_class, MusterTreeForm, stack);
  gtk_widget_class_bind_template_child (widget_class, MusterTreeForm, form);
  gtk_widget_class_bind_template_child (widget_class, MusterTreeForm, effect_card);
  gtk_widget_class_bind_template_child (widget_class, MusterTreeForm, summary);
  gtk_widget_class_bind_template_child (widget_class, MusterTreeForm, agenda_view);
}

static void
muster_tree_form_init (MusterTreeForm *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  muster_form_set_editors (self->form, muster_tree_field_editors);
  self->words_card = g_object_new (MUSTER_TYPE_WORDS_CARD, NULL);
  muster_form_add_header (self->form, GTK_WIDGET (self->words_card));
}

gboolean
muster_tree_form_can_edit (MusterTreeFile *file)
{
  return file != NULL && muster_tree_file_get_kind (file) != MUSTER_TREE_FILE_TEXT &&
         muster_tree_file_get_failure (file) == NULL;
}

void
muster_tree_form_set_up (MusterTreeForm *self, MusterTree *tree, MusterTreeStage *stage)
{
  MusterPlayer *player = muster_tree_stage_get_player (stage);

  self->stage = stage;
  g_object_set (muster_tree_form_get_language_button (self), "tree", tree, NULL);
  g_object_set (self->summary, "player", player, NULL);
  muster_form_add_header (self->form,
                          g_object_new (MUSTER_TYPE_ARMIES_CARD, "player", player, NULL));
  g_object_set (self->agenda_view, "player", player, NULL);
}

void
muster_tree_form_set_file (MusterTreeForm *self, MusterTreeFile *file)
{
  g_set_object (&self->file, file);
  muster_form_set_model (self->form, muster_tree_form_can_edit (file) ? MUSTER_MODEL (file) : NULL);
  gtk_stack_set_visible_child_name (self->stack, "form");
}

void
muster_tree_form_update (MusterTreeForm *self)
{
  g_autoptr (MusterElement) selected = muster_tree_stage_ref_selected (self->stage);

  gtk_stack_set_visible_child_name (
    self->stack, muster_tree_stage_plays_opening (self->stage) ? "agenda" : "form");
  /* While a unit's text is broken, the summary stays as it was. */
  if (!MUSTER_IS_UNIT (self->file) || muster_tree_file_get_root (self->file) != NULL ||
      !muster_tree_stage_has (self->stage, self->file))
    muster_summary_view_set_subject (self->summary, selected);
  muster_words_card_show (self->words_card, self->file);
  muster_effect_card_show (self->effect_card,
                           muster_tree_stage_shows_particles (self->stage) ? self->file : NULL,
                           muster_tree_stage_get_playing (self->stage));
}

MusterForm *
muster_tree_form_get_rows (MusterTreeForm *self)
{
  return self->form;
}

MusterLanguageButton *
muster_tree_form_get_language_button (MusterTreeForm *self)
{
  return muster_words_card_get_language_button (self->words_card);
}
