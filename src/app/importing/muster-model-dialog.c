/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-model-dialog.h"

#include "muster-clip-chooser.h"
#include "muster-clip-preview.h"
#include "muster-error.h"
#include "muster-import-target.h"
#include "muster-import-tasks.h"
#include "muster-import-words.h"
#include "muster-look-editor.h"
#include "muster-maker-chooser.h"
#include "muster-making.h"
#include "muster-name-entry.h"
#include "muster-ui.h"

#define PROGRESS_MS 100

#define MUSTER_TYPE_MODEL_DIALOG (muster_model_dialog_get_type ())
G_DECLARE_FINAL_TYPE (MusterModelDialog, muster_model_dialog, MUSTER, MODEL_DIALOG, AdwWindow)

struct _MusterModelDialog {
  AdwWindow parent_instance;

  AdwWindowTitle *heading;
  GtkWidget *accept_button, *naming;
  GtkStack *stack;
  GtkProgressBar *progress;
  GtkLabel *failure, *warning, *figures;
  MusterNameEntry *name;
  MusterMakerChooser *maker;
  MusterClipPreview *preview;
  MusterClipChooser *clips;
  MusterLookEditor *look;

  GtkWidget *near; /* weak */
  MusterImportTarget target;
  MusterSourceModel *source; /* NULL until it is loaded */
  MusterModelImport *import; /* NULL before the first bake, and after one that failed */
  GPtrArray *models;         /* a MusterAsset for each use of @import */

  GCancellable *work; /* NULL unless a thread is loading or baking */
  int n_done, n_clips;
  guint progress_source;
  gboolean is_accepted; /* the user is waiting for the bake to end */
  gboolean is_closed;
};

G_DEFINE_FINAL_TYPE (MusterModelDialog, muster_model_dialog, ADW_TYPE_WINDOW)

static void bake (MusterModelDialog *self);

static gboolean
show_progress (gpointer data)
{
  MusterModelDialog *self = data;
  const int n_done = g_atomic_int_get (&self->n_done);

  gtk_widget_set_visible (GTK_WIDGET (self->progress), TRUE);
  if (n_done > 0)
    gtk_progress_bar_set_fraction (self->progress, (double) n_done / self->n_clips);
  else
    gtk_progress_bar_pulse (self->progress);
  return G_SOURCE_CONTINUE;
}

static void
begin_work (MusterModelDialog *self)
{
  self->work = g_cancellable_new ();
  self->n_done = 0;
  self->progress_source = g_timeout_add (PROGRESS_MS, show_progress, self);
}

/* Returns FALSE if the dialog has been closed meanwhile. */
static gboolean
end_work (MusterModelDialog *self)
{
  g_clear_object (&self->work);
  g_clear_handle_id (&self->progress_source, g_source_remove);
  if (!self->is_closed)
    gtk_widget_set_visible (GTK_WIDGET (self->progress), FALSE);
  return !self->is_closed;
}

static void
show_failure (MusterModelDialog *self, const GError *error)
{
  g_autofree char *text = g_utf8_make_valid (error->message, -1);

  gtk_label_set_text (self->failure, text);
  gtk_stack_set_visible_child_name (self->stack, "failure");
  gtk_widget_set_sensitive (self->accept_button, FALSE);
}

static void
check_answers (MusterModelDialog *self)
{
  const char *name = muster_name_entry_get_text (self->name);
  g_autoptr (GError) error = NULL;
  const gboolean is_free =
    self->target.faction == NULL ||
    (muster_import_target_check_there (&self->target, &error) &&
     muster_tree_item_check_free (muster_import_target_get_item (&self->target, name), &error));

  muster_name_entry_show_refusal (self->name, error);
  gtk_widget_set_sensitive (self->accept_button, is_free && self->import != NULL);
}

static void
show_clip (MusterModelDialog *self)
{
  const GArray *uses = self->import != NULL ? muster_model_import_get_uses (self->import) : NULL;
  g_autofree char *figures = NULL;
  guint position = 0;
  MusterTake take;

  if (uses == NULL)
    return;
  for (guint i = 0; i < uses->len; i++) {
    if (g_array_index (uses, MusterClipUse, i).type == muster_clip_chooser_get_shown (self->clips))
      position = i;
  }
  take = g_array_index (uses, MusterClipUse, position).take;
  muster_clip_preview_play (
    self->preview, self->models->pdata[position],
    take.clip != MUSTER_RIG_NONE ? muster_rig_get_clip (self->source->rig, take.clip)->duration : 0,
    take.is_once ? MUSTER_PLAY_ONCE : MUSTER_PLAY_LOOP);
  figures = muster_model_import_dup_figures (self->import, position);
  gtk_label_set_text (self->figures, figures);
}

/* @path is the file of the new unit @item. */
static gboolean
let_make (MusterModelDialog *self, MusterTreeItem item, const char *path, GError **error)
{
  const char *name = muster_maker_chooser_get_name (self->maker);
  MusterUnit *maker = name != NULL ? muster_faction_find_unit (item.faction, name) : NULL;
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *icon = g_build_filename (folder, "images", "icon.png", NULL);

  if (name == NULL)
    return TRUE;
  if (maker == NULL || muster_unit_get_section (maker, "parameters") == NULL)
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("“%s” is no longer on disk"), name);
  return muster_unit_add_making (
    maker, MUSTER_COMMAND_PRODUCE,
    &(MusterProduct){ .name = item.name, .path = path, .icon_path = icon }, error);
}

static gboolean
make_unit (MusterModelDialog *self, GError **error)
{
  const MusterTreeItem item =
    muster_import_target_get_item (&self->target, muster_name_entry_get_text (self->name));
  g_autoptr (GdkPixbuf) icon =
    muster_clip_preview_render_icon (self->preview, self->models->pdata[0]);
  g_autofree char *folder = muster_tree_item_dup_folder (item);
  g_autofree char *path = muster_tree_dup_file_in (folder);

  muster_history_begin (muster_tree_get_history (item.tree), NULL);
  if (!muster_model_import_make_unit (self->import, item, icon, error) ||
      !let_make (self, item, path, error)) {
    muster_history_abort (muster_tree_get_history (item.tree));
    return FALSE;
  }
  muster_history_end (muster_tree_get_history (item.tree));
  gtk_widget_activate_action (self->near, "tree.show-file", "^ay", path);
  return TRUE;
}

static void
apply (MusterModelDialog *self)
{
  g_autoptr (GError) error = NULL;

  self->is_accepted = FALSE;
  if (self->near == NULL || gtk_widget_get_root (self->near) == NULL ||
      (muster_import_target_check_there (&self->target, &error) &&
       (self->target.skill != NULL
          ? muster_model_import_give_to_skill (self->import, self->target.skill, &error)
          : make_unit (self, &error)))) {
    gtk_window_close (GTK_WINDOW (self));
    return;
  }
  muster_ui_alert (GTK_WIDGET (self), _ ("Could Not Import the Model"), error->message);
  /* An import can be applied only once, so another try needs a new one. */
  bake (self);
}

static void
on_accept (MusterModelDialog *self)
{
  muster_look_editor_confirm (self->look);
  muster_clip_chooser_confirm (self->clips);
  if (self->work != NULL)
    self->is_accepted = TRUE;
  else
    apply (self);
}

static void
on_baked (GObject *object, GAsyncResult *result, gpointer data)
{
  g_autoptr (MusterModelDialog) self = data;
  g_autoptr (GError) error = NULL;
  g_autofree char *warning = NULL;

  if (!end_work (self))
    return;
  if (g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result)))) {
    bake (self);
    return;
  }
  g_clear_pointer (&self->import, muster_model_import_free);
  g_clear_pointer (&self->models, g_ptr_array_unref);
  self->import = muster_bake_import_finish (result, &self->models, &error);
  warning = error != NULL ? g_utf8_make_valid (error->message, -1)
                          : muster_model_import_dup_warning (self->import);
  muster_ui_show_text (self->warning, warning);
  check_answers (self);
  show_clip (self);
  if (self->import == NULL) {
    self->is_accepted = FALSE;
    muster_clip_preview_play (self->preview, NULL, 0, MUSTER_PLAY_LOOP);
    gtk_label_set_text (self->figures, "");
  } else if (self->is_accepted) {
    apply (self);
  }
}

/* One bake runs at a time. If one is under way, it is cancelled, and its end starts the next. */
static void
bake (MusterModelDialog *self)
{
  g_auto (MusterModelLook) look = { 0 };
  MusterModelImport *import;

  if (self->work != NULL || self->is_closed) {
    g_cancellable_cancel (self->work);
    return;
  }
  look = muster_look_editor_dup_look (self->look);
  import = muster_model_import_new (self->source, self->target.engine, &look);
  muster_clip_chooser_fill (self->clips, import);
  self->n_clips = (int) muster_model_import_get_uses (import)->len;
  begin_work (self);
  muster_bake_import_async (import, &self->n_done, self->work, on_baked, g_object_ref (self));
}

static void
on_loaded (GObject *object, GAsyncResult *result, gpointer data)
{
  g_autoptr (MusterModelDialog) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) colors = NULL;
  g_auto (MusterModelLook) look = { 0 };
  MusterUnit *neighbor;

  if (!end_work (self))
    return;
  self->source = muster_load_source_finish (result, &colors, &error);
  if (self->source == NULL || !muster_import_target_check_there (&self->target, &error)) {
    show_failure (self, error);
    return;
  }
  if (self->target.skill != NULL) {
    const MusterNode *skill = muster_element_get_node (self->target.skill);

    muster_clip_chooser_set_up_for_skill (
      self->clips, self->source, muster_skill_type_of (skill, self->target.engine),
      muster_node_has_value (muster_node_child (skill, "anim-progress-bound"), "value", "true"));
  } else {
    muster_clip_chooser_set_up_for_unit (self->clips, self->source);
    muster_maker_chooser_offer (self->maker, self->target.faction, MUSTER_BLANK_SOLDIER);
  }
  look = muster_import_target_dup_look (&self->target, self->source->path);
  muster_look_editor_set_up (self->look, self->source, colors, &look);
  neighbor = muster_import_target_find_neighbor (&self->target);
  if (neighbor != NULL)
    muster_clip_preview_compare_with (self->preview, neighbor);
  gtk_stack_set_visible_child_name (self->stack, "choices");
  gtk_widget_child_focus (
    GTK_WIDGET (self->target.skill != NULL ? (gpointer) self->clips : self->naming),
    GTK_DIR_TAB_FORWARD);
  bake (self);
}

/* A running thread keeps the dialog alive, so it is stopped here and not on disposal. */
static void
muster_model_dialog_unrealize (GtkWidget *widget)
{
  MusterModelDialog *self = MUSTER_MODEL_DIALOG (widget);

  self->is_closed = TRUE;
  g_cancellable_cancel (self->work);
  g_clear_handle_id (&self->progress_source, g_source_remove);
  GTK_WIDGET_CLASS (muster_model_dialog_parent_class)->unrealize (widget);
}

static void
muster_model_dialog_finalize (GObject *object)
{
  MusterModelDialog *self = MUSTER_MODEL_DIALOG (object);

  g_clear_weak_pointer (&self->near);
  muster_import_target_clear (&self->target);
  g_clear_pointer (&self->import, muster_model_import_free);
  g_clear_pointer (&self->models, g_ptr_array_unref);
  g_clear_pointer (&self->source, muster_source_model_unref);
  G_OBJECT_CLASS (muster_model_dialog_parent_class)->finalize (object);
}

static void
muster_model_dialog_class_init (MusterModelDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = muster_model_dialog_finalize;
  widget_class->unrealize = muster_model_dialog_unrealize;
  g_type_ensure (MUSTER_TYPE_CLIP_PREVIEW);
  g_type_ensure (MUSTER_TYPE_CLIP_CHOOSER);
  g_type_ensure (MUSTER_TYPE_LOOK_EDITOR);
  g_type_ensure (MUSTER_TYPE_MAKER_CHOOSER);
  g_type_ensure (MUSTER_TYPE_NAME_ENTRY);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               MUSTER_TEMPLATE ("importing/model-dialog"));
  gtk_widget_class_bind_template_child (widget_class, MusterModelDialog, heading);
  gtk_widget_class_bind_template_child (widget_class, MusterModelDialog, accept_button);
  gtk_widget_class_bind_template_child (widget_class, MusterModelDialog, naming);
  gtk_widget_class_bind_template_child (widget_class, MusterModelDialog, stack);
  gtk_widget_class_bind_template_child (widget_class, MusterModelDialog, progress);
  gtk_widget_class_bind_template_child (widget_class, MusterModelDialog, failure);
  gtk_widget_class_bind_template_child (widget_class, MusterModelDialog, warning);
  gtk_widget_class_bind_template_child (widget_class, MusterModelDialog, figures);
  gtk_widget_class_bind_template_child (widget_class, MusterModelDialog, name);
  gtk_widget_class_bind_template_child (widget_class, MusterModelDialog, maker);
  gtk_widget_class_bind_template_child (widget_class, MusterModelDialog, preview);
  gtk_widget_class_bind_template_child (widget_class, MusterModelDialog, clips);
  gtk_widget_class_bind_template_child (widget_class, MusterModelDialog, look);
  gtk_widget_class_bind_template_callback (widget_class, on_accept);
  gtk_widget_class_bind_template_callback (widget_class, check_answers);
  gtk_widget_class_bind_template_callback (widget_class, show_clip);
  gtk_widget_class_bind_template_callback (widget_class, bake);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
muster_model_dialog_init (MusterModelDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  muster_ui_name_by_tooltips (GTK_WIDGET (self));
}

/* Takes ownership of the members of @target. Returns: (transfer none) */
static MusterModelDialog *
show (GtkWidget *near, MusterImportTarget target, const char *title, const char *path)
{
  MusterModelDialog *self = g_object_new (MUSTER_TYPE_MODEL_DIALOG, "title", title, "transient-for",
                                          gtk_widget_get_root (near), NULL);
  g_autofree char *name = g_filename_display_basename (path);

  g_set_weak_pointer (&self->near, near);
  self->target = target;
  adw_window_title_set_subtitle (self->heading, name);
  gtk_widget_set_visible (self->naming, target.faction != NULL);
  begin_work (self);
  muster_load_source_async (path, self->work, on_loaded, g_object_ref (self));
  gtk_window_present (GTK_WINDOW (self));
  return self;
}

void
muster_model_dialog_show_for_skill (GtkWidget *near, MusterUnit *unit, const MusterNode *skill,
                                    const char *path)
{
  g_autofree char *name = muster_skill_dup_name (skill);
  g_autofree char *title = g_strdup_printf (_ ("Import Into “%s”"), name != NULL ? name : "");

  show (near,
        (MusterImportTarget){ .unit = g_object_ref (unit),
                              .skill = muster_model_get_element (MUSTER_MODEL (unit), skill),
                              .engine = muster_unit_get_engine (unit) },
        title, path);
}

void
muster_model_dialog_show_for_faction (GtkWidget *near, MusterFaction *faction, const char *path)
{
  g_autofree char *faction_name = g_filename_display_name (faction->name);
  g_autofree char *title = g_strdup_printf (_ ("New Unit in “%s”"), faction_name);
  g_autofree char *stem = g_filename_display_basename (path);
  g_autofree char *name = NULL;
  const MusterImportTarget target = { .faction = g_object_ref (faction),
                                      .engine =
                                        muster_tree_get_engine (MUSTER_TREE (faction->tree)) };

  if (strrchr (stem, '.') != NULL)
    *strrchr (stem, '.') = '\0';
  name = muster_make_asset_name (stem);
  muster_name_entry_set_text (show (near, target, title, path)->name, name);
}
