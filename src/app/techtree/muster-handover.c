/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-handover.h"

#include "muster-game-launcher.h"
#include "muster-job-dialog.h"
#include "muster-pack.h"
#include "muster-portal.h"
#include "muster-scenario-folder.h"
#include "muster-staged-fight.h"
#include "muster-tree-locate.h"
#include "muster-tree-save.h"
#include "muster-typing.h"
#include "muster-ui.h"

#define MAX_LISTED_OMISSIONS 500

struct _MusterHandover {
  GObject parent_instance;

  GtkWidget *near; /* unowned: the chooser calls nothing once it is gone */
  MusterTree *tree;
  MusterTreeStage *stage;       /* unowned */
  MusterGameLauncher *launcher; /* NULL until Try in Game is first used */
};

G_DEFINE_FINAL_TYPE (MusterHandover, muster_handover, G_TYPE_OBJECT)

typedef struct {
  MusterPack *pack;
  MusterArchiveFormat format;
  char *path;
  gboolean has_unsaved_work;
} Packing;

static void
muster_handover_dispose (GObject *object)
{
  MusterHandover *self = MUSTER_HANDOVER (object);

  g_clear_object (&self->launcher);
  g_clear_object (&self->tree);
  G_OBJECT_CLASS (muster_handover_parent_class)->dispose (object);
}

static void
muster_handover_class_init (MusterHandoverClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = muster_handover_dispose;
}

static void
muster_handover_init (MusterHandover *self)
{
}

static char *
dup_file_name (MusterTree *tree, const char *suffix)
{
  g_autofree char *name = g_filename_display_basename (muster_tree_get_folder (tree));

  return g_strconcat (name, suffix, NULL);
}

static gboolean
write_archive (gpointer data, GCancellable *cancellable, GError **error)
{
  const Packing *self = data;
  g_autoptr (GBytes) contents = muster_pack_compress (
    self->pack, self->format, (MusterStopFunc) g_cancellable_is_cancelled, cancellable, error);

  return contents != NULL && !g_cancellable_set_error_if_cancelled (cancellable, error) &&
         muster_save_bytes (self->path, contents, error);
}

static double
get_progress (gpointer data)
{
  return muster_pack_get_progress (((const Packing *) data)->pack);
}

static GtkWidget *
make_omission_list (const GArray *omissions)
{
  g_autoptr (GString) text = g_string_new (_ ("Left out:"));

  for (guint i = 0; i < MIN (omissions->len, MAX_LISTED_OMISSIONS); i++) {
    const MusterOmission *omission = &g_array_index (omissions, MusterOmission, i);

    if (i == 0 || omission->reason != omission[-1].reason)
      g_string_append_printf (text, "\n\n%s", muster_omission_reason_get_label (omission->reason));
    g_string_append_printf (text, "\n    %s", omission->path);
  }
  if (omissions->len > MAX_LISTED_OMISSIONS)
    g_string_append (text, "\n    …");
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "propagate-natural-height", TRUE,
                       "max-content-height", 260, "min-content-width", 380, "child",
                       g_object_new (GTK_TYPE_LABEL, "label", text->str, "xalign", 0.0, NULL),
                       NULL);
}

static gboolean
report_archive (GtkWidget *near, gpointer data, GError **error)
{
  const Packing *self = data;
  const GArray *omissions = muster_pack_get_omissions (self->pack);
  g_autofree char *name = g_filename_display_basename (self->path);
  g_autofree char *folder = g_filename_display_name (muster_pack_get_name (self->pack));
  g_autofree char *advice = g_strdup_printf (
    _ (
      "“%s” holds the tree “%s”, with %u files. Players unpack it into the folder “techs” of their mod folder."),
    name, folder, muster_pack_count_files (self->pack));
  g_autofree char *body = g_strjoin (
    " ", advice, self->has_unsaved_work ? _ ("It includes your unsaved changes.") : NULL, NULL);
  MusterDialog *dialog =
    muster_dialog_new (MUSTER_TYPE_DIALOG, near, _ ("The Mod Is Packed"), body);

  if (omissions->len > 0)
    muster_dialog_set_child (dialog, make_omission_list (omissions));
  muster_dialog_add_response (dialog, "close", _ ("_Close"), ADW_RESPONSE_DEFAULT);
  muster_dialog_present (dialog);
  return TRUE;
}

static void
packing_free (gpointer data)
{
  Packing *self = data;

  muster_pack_free (self->pack);
  g_free (self->path);
  g_free (self);
}

static void
on_archive_chosen (gpointer owner, const char *path)
{
  const MusterHandover *self = owner;
  Packing packing = { .has_unsaved_work = muster_tree_is_modified (self->tree) };
  g_autoptr (GError) error = NULL;

  if (!muster_archive_format_parse (path, &packing.format, &error) ||
      (packing.pack = muster_pack_new (self->tree, &error)) == NULL) {
    muster_ui_alert (self->near, _ ("Could Not Pack the Mod"), error->message);
    return;
  }
  packing.path = g_strdup (path);
  muster_job_run (self->near, (MusterJob){ .heading = _ ("Packing the Mod"),
                                           .failure = _ ("Could Not Pack the Mod"),
                                           .work = write_archive,
                                           .finish = report_archive,
                                           .get_progress = get_progress,
                                           .data = g_memdup2 (&packing, sizeof packing),
                                           .free_data = packing_free });
}

static void
on_pack (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  MusterHandover *self = data;
  g_autofree char *name = dup_file_name (self->tree, ".7z");
  g_autoptr (GError) error = NULL;

  if (!muster_typing_confirm_focused (gtk_widget_get_root (self->near)))
    return;
  if (muster_tree_check_packable (self->tree, &error))
    muster_ui_choose_file (self->near,
                           (MusterChooser){ .action = GTK_FILE_CHOOSER_ACTION_SAVE,
                                            .title = _ ("Pack as .7z or .zip"),
                                            .name = name,
                                            .owner = self },
                           on_archive_chosen);
  else
    muster_ui_alert (self->near, _ ("Could Not Pack the Mod"), error->message);
}

static void
report_scenario (GtkWidget *near, const MusterScenario *scenario, const char *folder)
{
  g_autofree char *shown = muster_portal_describe (folder);
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_printf (
    text,
    _ ("It is in “%s”. Players who have the mod put that folder into “%s” in their mod folder."),
    shown, scenario->engine == MUSTER_ENGINE_MEGAGLEST ? "scenarios" : "addons");
  for (guint i = 0; i < scenario->notes->len; i++)
    g_string_append_printf (text, "\n\n%s", (const char *) scenario->notes->pdata[i]);
  muster_ui_alert (near, _ ("The Scenario Is Kept"), text->str);
}

static void
on_scenario_chosen (gpointer owner, const char *folder)
{
  const MusterHandover *self = owner;
  g_autoptr (GError) error = NULL;
  g_autoptr (MusterScenario) scenario =
    muster_stage_model_make_scenario (muster_tree_stage_get_playing (self->stage), &error);

  if (scenario != NULL)
    muster_scenario_adapt_to_players (scenario);
  if (scenario != NULL && muster_scenario_write_folder (scenario, folder, &error))
    report_scenario (self->near, scenario, folder);
  else
    muster_ui_alert (self->near, _ ("Could Not Keep the Scenario"),
                     error != NULL ? error->message : _ ("Choose a unit first"));
}

static void
on_keep_scenario (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  MusterHandover *self = data;
  g_autofree char *name = dup_file_name (self->tree, "_battle");
  g_autofree char *mods = muster_tree_dup_user_folder (NULL);
  g_autofree char *scenarios = mods != NULL ? g_build_filename (mods, "scenarios", NULL) : NULL;

  if (muster_typing_confirm_focused (gtk_widget_get_root (self->near)))
    muster_ui_choose_file (
      self->near,
      (MusterChooser){ .action = GTK_FILE_CHOOSER_ACTION_SAVE,
                       .title = _ ("Name the Scenario’s Folder"),
                       .folder = scenarios != NULL && g_file_test (scenarios, G_FILE_TEST_IS_DIR)
                                   ? scenarios
                                   : mods,
                       .name = name,
                       .owner = self },
      on_scenario_chosen);
}

static void
on_try_in_game (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  MusterHandover *self = data;

  if (self->launcher == NULL)
    self->launcher = muster_game_launcher_new (self->near);
  muster_game_launcher_try (self->launcher, muster_tree_stage_get_playing (self->stage));
}

MusterHandover *
muster_handover_new (GtkWidget *page, MusterTree *tree, MusterTreeStage *stage)
{
  static const GActionEntry entries[] = { { "try-in-game", on_try_in_game },
                                          { "keep-scenario", on_keep_scenario },
                                          { "pack", on_pack } };
  MusterHandover *self = g_object_new (MUSTER_TYPE_HANDOVER, NULL);
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  self->near = page;
  self->tree = g_object_ref (tree);
  self->stage = stage;
  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries), self);
  gtk_widget_insert_action_group (page, "handover", G_ACTION_GROUP (actions));
  return self;
}
