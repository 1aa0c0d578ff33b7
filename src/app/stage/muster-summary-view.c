/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-summary-view.h"

#include "muster-describe.h"
#include "muster-fold.h"
#include "muster-player.h"
#include "muster-property.h"
#include "muster-tree.h"
#include "muster-ui.h"

struct _MusterSummaryView {
  AdwBin parent_instance;

  MusterFold *fold;
  GtkGrid *grid;

  MusterElement *subject;
  MusterPlayer *player;
  int n_rows;
  guint update_source;
};

G_DEFINE_FINAL_TYPE (MusterSummaryView, muster_summary_view, ADW_TYPE_BIN)

static MusterUnit *
unit_of (MusterSummaryView *self)
{
  return MUSTER_UNIT (muster_element_get_model (self->subject));
}

/* A NULL @label hides the row. */
static void
set_row (MusterSummaryView *self, int row, const char *label, const char *value)
{
  for (int column = 0; column < 2; column++) {
    if (row == self->n_rows)
      gtk_grid_attach (
        self->grid,
        g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "yalign", 0.0, "wrap", TRUE, "wrap-mode",
                      PANGO_WRAP_WORD_CHAR, "hexpand", column == 1, "width-chars", 13,
                      "max-width-chars", 16, "css-classes",
                      (const char *[]){ column == 0 ? "dim-label" : "numeric", NULL }, NULL),
        column, row, 1, 1);
    muster_ui_show_text (GTK_LABEL (gtk_grid_get_child_at (self->grid, column, row)),
                         column == 0 ? label : value);
  }
  self->n_rows = MAX (self->n_rows, row + 1);
}

static char *
describe_users (MusterUnit *unit, const MusterNode *skill)
{
  g_autoptr (GPtrArray) users = muster_unit_list_users (unit, skill);
  GString *names = g_string_new (NULL);

  for (guint i = 0; i < users->len; i++) {
    g_autofree char *name = muster_skill_dup_name (g_ptr_array_index (users, i));

    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", name != NULL ? name : "");
  }
  return g_string_free (users->len > 0 ? names : g_string_append (names, _ ("no command")), FALSE);
}

static MusterScenario
make_scenario (MusterSummaryView *self, const MusterNode *skill)
{
  MusterStageSetup *setup = muster_stage_model_get_setup (MUSTER_STAGE_MODEL (self->player));
  const MusterPlay *play = muster_stage_model_get_play (MUSTER_STAGE_MODEL (self->player));
  g_auto (MusterSkillValues) values =
    muster_skill_values_read (skill, muster_unit_get_engine (unit_of (self)));

  return (MusterScenario){ .target =
                             muster_stage_setup_find_target (setup, unit_of (self), &values),
                           .distance = setup->distance,
                           .count = play != NULL ? play->count : 1 };
}

/* Returns: (transfer full) (nullable): labels and their values, alternating. */
static GStrv
list_lines (MusterSummaryView *self, const MusterNode *node)
{
  g_autoptr (GStrvBuilder) lines = g_strv_builder_new ();
  const char *const *job = muster_player_describe (self->player);
  g_auto (GStrv) timing = NULL;
  g_autofree char *users = NULL;

  /* A skill's own figures leave out the walking and cover all its commands, so beside those of one
   * command they would seem to disagree. */
  if (muster_node_is (node, "command"))
    return g_strdupv ((GStrv) job);
  timing = muster_summarize (unit_of (self), node, make_scenario (self, node));
  users = describe_users (unit_of (self), node);
  if (job != NULL)
    g_strv_builder_addv (lines, (const char **) job);
  g_strv_builder_addv (lines, (const char **) timing);
  g_strv_builder_add_many (lines, _ ("Used By"), users, NULL);
  return g_strv_builder_end (lines);
}

static void
update (gpointer data)
{
  MusterSummaryView *self = data;
  const MusterNode *node = self->subject != NULL ? muster_element_get_node (self->subject) : NULL;
  g_auto (GStrv) lines = node != NULL ? list_lines (self, node) : NULL;
  int row = 0;

  for (char **line = lines; line != NULL && *line != NULL; line += 2)
    set_row (self, row++, line[0], line[1]);
  for (; row < self->n_rows; row++)
    set_row (self, row, NULL, NULL);
  muster_fold_set_summary (self->fold, lines != NULL && lines[0] != NULL ? lines[1] : "");
  gtk_widget_set_visible (GTK_WIDGET (self), lines != NULL && lines[0] != NULL);
}

static void
queue_update (MusterSummaryView *self)
{
  muster_ui_queue (&self->update_source, update, self);
}

static void
muster_summary_view_dispose (GObject *object)
{
  g_clear_handle_id (&MUSTER_SUMMARY_VIEW (object)->update_source, g_source_remove);
  g_clear_object (&MUSTER_SUMMARY_VIEW (object)->subject);
  g_clear_object (&MUSTER_SUMMARY_VIEW (object)->player);
  G_OBJECT_CLASS (muster_summary_view_parent_class)->dispose (object);
}

static void
set_player (MusterSummaryView *self, MusterPlayer *player)
{
  g_set_object (&self->player, player);
  g_signal_connect_object (player, "changed", G_CALLBACK (queue_update), self, G_CONNECT_SWAPPED);
}

static void
muster_summary_view_class_init (MusterSummaryViewClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = muster_summary_view_dispose;
  muster_property_install (object_class, "subject", MUSTER_TYPE_ELEMENT, MusterSummaryView, subject,
                           muster_summary_view_set_subject);
  muster_property_install (object_class, "player", MUSTER_TYPE_PLAYER, MusterSummaryView, player,
                           set_player);

  g_type_ensure (MUSTER_TYPE_FOLD);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("stage/summary-view"));
  gtk_widget_class_bind_template_child (widget_class, MusterSummaryView, fold);
  gtk_widget_class_bind_template_child (widget_class, MusterSummaryView, grid);
}

static void
muster_summary_view_init (MusterSummaryView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  muster_fold_set_title (self->fold, _ ("In the Game"));
}

void
muster_summary_view_set_subject (MusterSummaryView *self, MusterElement *subject)
{
  g_set_object (&self->subject, subject);
  update (self);
}
