/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-workspace.h"

#include <glib/gi18n.h>

#include "muster-error.h"
#include "muster-kept-files.h"

struct _MusterWorkspace {
  GObject parent_instance;

  char *folder;
  MusterHistory *history;
  MusterFileView view;
  GPtrArray *nodes; /* all that the view or the history may refer to */
  MusterKeptFiles *kept;
  guint last_serial;
  gboolean has_news;     /* "changed" is yet to be emitted */
  gboolean ends_history; /* the history is yet to be cleared */
};

/* A Placement is what the history holds: the place to which an undo or a redo sends a node. */
typedef struct {
  MusterFileNode *node;
  MusterFileSpot spot;
} Placement;

static void muster_workspace_undoable_init (MusterUndoableInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (MusterWorkspace, muster_workspace, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (MUSTER_TYPE_UNDOABLE,
                                                      muster_workspace_undoable_init))

static const MusterFileSpot nowhere;
static guint changed_signal, text_changed_signal;

static void
announce_news (MusterWorkspace *self)
{
  if (!self->has_news)
    return;
  self->has_news = FALSE;
  g_signal_emit (self, changed_signal, 0);
}

static void
announce_text (MusterWorkspace *self)
{
  g_signal_emit (self, text_changed_signal, 0);
}

/* Returns: (transfer none): a node that is nowhere yet. */
static MusterFileNode *
add_node (MusterWorkspace *self)
{
  g_ptr_array_add (self->nodes, muster_file_node_new ());
  return g_ptr_array_index (self->nodes, self->nodes->len - 1);
}

static void
set_document (MusterWorkspace *self, MusterFileNode *node, MusterDocument *document)
{
  node->document = g_object_ref (document);
  g_signal_connect_object (document, "changed", G_CALLBACK (announce_text), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "draft-changed", G_CALLBACK (announce_text), self,
                           G_CONNECT_SWAPPED);
}

static void
drop_contents (MusterWorkspace *self, MusterFileNode *node)
{
  if (node->document != NULL)
    g_signal_handlers_disconnect_by_data (node->document, self);
  g_clear_object (&node->document);
  if (node->bytes_path != NULL)
    muster_kept_files_drop (self->kept, node->bytes_path);
  g_clear_pointer (&node->bytes_path, g_free);
}

/* Drops all nodes. The history must hold no change of this workspace, as those point to nodes. */
static void
start_afresh (MusterWorkspace *self)
{
  for (guint i = 0; i < self->nodes->len; i++)
    drop_contents (self, g_ptr_array_index (self->nodes, i));
  g_hash_table_remove_all (self->view.unsettled);
  g_ptr_array_set_size (self->nodes, 0);
  self->view.root = add_node (self);
  self->view.root->is_root = TRUE;
}

static void
forget_all (MusterWorkspace *self)
{
  muster_history_forget (self->history, MUSTER_UNDOABLE (self));
  start_afresh (self);
  self->has_news = self->ends_history = TRUE;
}

static void
plan (MusterWorkspace *self, MusterFileNode *node, MusterFileSpot spot)
{
  muster_file_node_plan (node, spot);
  if (muster_file_node_stays (node) || (spot.folder == NULL && !muster_file_node_is_on_disk (node)))
    g_hash_table_remove (self->view.unsettled, node);
  else
    g_hash_table_add (self->view.unsettled, node);
  self->has_news = TRUE;
}

/* Sets the planned place of @node, and records that for undo. An undo step must be open. */
static void
place (MusterWorkspace *self, MusterFileNode *node, MusterFileSpot spot)
{
  const Placement before = { node, node->planned };

  node->serial = ++self->last_serial;
  plan (self, node, spot);
  muster_history_record (self->history, MUSTER_UNDOABLE (self), NULL,
                         g_memdup2 (&before, sizeof before));
}

/* Returns: (transfer none): the node of the real @path on disk, which is made if need be. */
static MusterFileNode *
claim (MusterWorkspace *self, const char *path)
{
  g_auto (GStrv) names = g_strsplit (path, "/", -1);
  MusterFileNode *node = self->view.root;

  for (char **name = names; *name != NULL; name++) {
    const MusterFileSpot spot = { node, g_intern_string (*name) };

    if (**name == '\0')
      continue;
    node = muster_file_node_get_child_on_disk (spot.folder, spot.name);
    if (node == NULL) {
      node = add_node (self);
      muster_file_node_set_on_disk (node, spot);
      muster_file_node_plan (node, spot);
    }
  }
  return node;
}

/* Returns: (transfer none): the node of something that will exist. */
static MusterFileNode *
ensure_node (MusterWorkspace *self, const MusterFileLookup *found)
{
  MusterFileNode *node = found->on_disk != NULL ? claim (self, found->on_disk) : found->node;

  if (found->on_disk != NULL) {
    g_free (node->link);
    node->link = muster_file_lookup_read_link (found);
  }
  return node;
}

static MusterFileLookup
look_up (MusterWorkspace *self, const char *path)
{
  return muster_file_node_look_up (self->view.root, path, MUSTER_KEEP_LAST_LINK);
}

static void
note_spelling (MusterFileNode *node, const char *path, const char *real)
{
  g_free (node->spelling);
  node->spelling = g_str_equal (path, real) ? NULL : g_strdup (path);
}

/* Puts @node at the @real path, which the caller gave as @path, and makes the folders on the way.
 */
static void
put (MusterWorkspace *self, MusterFileNode *node, const char *real, const char *path)
{
  g_autofree char *parent = g_path_get_dirname (real);
  g_autofree char *name = g_path_get_basename (real);
  g_auto (MusterFileLookup) found = look_up (self, parent);
  MusterFileNode *folder =
    found.kind == MUSTER_FILE_FOLDER ? ensure_node (self, &found) : add_node (self);

  muster_history_begin (self->history, NULL);
  if (found.kind != MUSTER_FILE_FOLDER) {
    g_autofree char *spelling = g_path_get_dirname (path);

    put (self, folder, found.path, spelling);
  }
  note_spelling (node, path, real);
  place (self, node, (MusterFileSpot){ folder, g_intern_string (name) });
  muster_history_end (self->history);
}

static void
take_away (MusterWorkspace *self, MusterFileNode *node)
{
  muster_history_begin (self->history, NULL);
  place (self, node, nowhere);
  muster_history_end (self->history);
}

/* Puts @successor where @found is, as one step. */
static void
replace (MusterWorkspace *self, const MusterFileLookup *found, MusterFileNode *successor,
         const char *path)
{
  muster_history_begin (self->history, NULL);
  take_away (self, ensure_node (self, found));
  put (self, successor, found->path, path);
  muster_history_end (self->history);
}

static gboolean
check_free (const MusterFileLookup *found, const char *path, GError **error)
{
  if (found->kind == MUSTER_FILE_UNREADABLE)
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("“%s” cannot be read"), path);
  return found->kind == MUSTER_FILE_ABSENT ||
         muster_fail (error, MUSTER_ERROR_REFUSED, _ ("“%s” exists already"), path);
}

static gboolean
check_there (const MusterFileLookup *found, const char *path, GError **error)
{
  if (found->kind == MUSTER_FILE_UNREADABLE)
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("“%s” cannot be read"), path);
  return found->kind != MUSTER_FILE_ABSENT ||
         muster_fail (error, MUSTER_ERROR_REFUSED, _ ("“%s” does not exist"), path);
}

/* Keeps the bytes that the file on disk has now, so that Undo can bring them back after a save. */
static gboolean
keep_version (MusterWorkspace *self, const MusterFileLookup *found, GError **error)
{
  MusterFileNode *node = ensure_node (self, found);
  char *kept;

  node->is_version = TRUE;
  if (found->on_disk == NULL)
    return TRUE;
  kept = muster_kept_files_copy (self->kept, found->on_disk, error);
  if (kept == NULL)
    return FALSE;
  drop_contents (self, node);
  node->bytes_path = kept;
  return TRUE;
}

/* Makes the node for @change, and takes what it moves, replaces or deletes from its place.
 * Returns: (transfer none) (nullable): the node to put at the change's path; it has no place
 * yet. */
static MusterFileNode *
prepare_change (MusterWorkspace *self, const MusterFileChange *change, GError **error)
{
  MusterFileNode *node = add_node (self);
  MusterFileNode *old = change->on_disk != NULL ? claim (self, change->on_disk) : NULL;

  if (change->bytes_path != NULL &&
      (node->bytes_path = muster_kept_files_adopt (self->kept, change->bytes_path, error)) == NULL)
    return NULL;
  if (change->document != NULL) {
    g_autoptr (MusterDocument) copy = muster_document_copy_with (change->document, NULL);

    set_document (self, node, copy);
  }
  node->link = g_strdup (change->link);
  node->source = g_strdup (change->shown_source);
  if (old == NULL)
    return node;

  /* If the former bytes are lost, the file that is replaced goes to the trash. */
  if (change->former_bytes_path != NULL && old->bytes_path == NULL)
    old->bytes_path = muster_kept_files_adopt (self->kept, change->former_bytes_path, NULL);
  old->is_version = node->is_version = change->kind == MUSTER_FILE_REPLACE;
  if (old->link == NULL)
    old->link = g_strdup (change->former_link);
  note_spelling (old, change->shown_path, change->path);
  take_away (self, old);
  return change->kind == MUSTER_FILE_MOVE ? old : node;
}

static void
muster_workspace_swap (MusterUndoable *undoable, gpointer data)
{
  Placement *placement = data;
  const MusterFileSpot before = placement->node->planned;

  plan (MUSTER_WORKSPACE (undoable), placement->node, placement->spot);
  placement->spot = before;
}

static void
muster_workspace_undoable_init (MusterUndoableInterface *iface)
{
  iface->swap = muster_workspace_swap;
  iface->free_change = g_free;
}

static void
muster_workspace_finalize (GObject *object)
{
  MusterWorkspace *self = MUSTER_WORKSPACE (object);

  muster_history_forget (self->history, MUSTER_UNDOABLE (self));
  g_hash_table_unref (self->view.unsettled);
  g_ptr_array_unref (self->nodes);
  muster_kept_files_free (self->kept);
  g_object_unref (self->history);
  g_free (self->folder);
  G_OBJECT_CLASS (muster_workspace_parent_class)->finalize (object);
}

static void
muster_workspace_class_init (MusterWorkspaceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = muster_workspace_finalize;
  changed_signal = g_signal_new ("changed", MUSTER_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  text_changed_signal = g_signal_new ("text-changed", MUSTER_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0,
                                      NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
muster_workspace_init (MusterWorkspace *self)
{
  self->nodes = g_ptr_array_new_with_free_func ((GDestroyNotify) muster_file_node_free);
  self->view.unsettled = g_hash_table_new (NULL, NULL);
  self->kept = muster_kept_files_new (NULL);
  start_afresh (self);
}

MusterWorkspace *
muster_workspace_new (const char *folder, MusterHistory *history)
{
  MusterWorkspace *self = g_object_new (MUSTER_TYPE_WORKSPACE, NULL);

  self->folder = g_strdup (folder);
  self->history = g_object_ref (history);
  g_signal_connect_object (history, "changed", G_CALLBACK (announce_news), self, G_CONNECT_SWAPPED);
  return self;
}

const char *
muster_workspace_get_folder (MusterWorkspace *self)
{
  return self->folder;
}

MusterHistory *
muster_workspace_get_history (MusterWorkspace *self)
{
  return self->history;
}

const MusterFileView *
muster_workspace_get_view (MusterWorkspace *self)
{
  return &self->view;
}

gboolean
muster_workspace_is_empty (MusterWorkspace *self)
{
  return muster_file_view_is_as_disk (&self->view);
}

GPtrArray *
muster_workspace_list_changes (MusterWorkspace *self)
{
  return muster_file_view_list_changes (&self->view, NULL);
}

gboolean
muster_workspace_create (MusterWorkspace *self, const char *path, MusterDocument *document,
                         GError **error)
{
  g_auto (MusterFileLookup) found = look_up (self, path);
  MusterFileNode *node;

  if (!check_free (&found, path, error))
    return FALSE;
  node = add_node (self);
  set_document (self, node, document);
  put (self, node, found.path, path);
  return TRUE;
}

gboolean
muster_workspace_copy (MusterWorkspace *self, const char *source, const char *path, GError **error)
{
  g_auto (MusterFileLookup) found = look_up (self, path);
  char *kept =
    check_free (&found, path, error) ? muster_kept_files_copy (self->kept, source, error) : NULL;
  MusterFileNode *node;

  if (kept == NULL)
    return FALSE;
  node = add_node (self);
  node->bytes_path = kept;
  node->source = g_strdup (source);
  put (self, node, found.path, path);
  return TRUE;
}

gboolean
muster_workspace_write (MusterWorkspace *self, const char *path, GBytes *contents, GError **error)
{
  g_auto (MusterFileLookup) found =
    muster_file_node_look_up (self->view.root, path, MUSTER_FOLLOW_LAST_LINK);
  const gboolean replaces = found.kind == MUSTER_FILE_REGULAR;
  MusterFileNode *node = add_node (self);

  if (replaces ? !keep_version (self, &found, error) : !check_free (&found, path, error))
    return FALSE;
  node->is_version = replaces;
  node->bytes_path = muster_kept_files_write (self->kept, path, contents, error);
  if (node->bytes_path == NULL)
    return FALSE;
  if (replaces)
    replace (self, &found, node, path);
  else
    put (self, node, found.path, path);
  return TRUE;
}

gboolean
muster_workspace_make_folder (MusterWorkspace *self, const char *path, GError **error)
{
  g_auto (MusterFileLookup) found = look_up (self, path);

  if (!check_free (&found, path, error))
    return FALSE;
  put (self, add_node (self), found.path, path);
  return TRUE;
}

gboolean
muster_workspace_link (MusterWorkspace *self, const char *path, const char *link, GError **error)
{
  g_auto (MusterFileLookup) found = look_up (self, path);
  MusterFileNode *node;

  if (found.kind != MUSTER_FILE_LINK && !check_free (&found, path, error))
    return FALSE;
  node = add_node (self);
  node->link = g_strdup (link);
  if (found.kind == MUSTER_FILE_LINK)
    replace (self, &found, node, path);
  else
    put (self, node, found.path, path);
  return TRUE;
}

gboolean
muster_workspace_move (MusterWorkspace *self, const char *path, const char *destination,
                       GError **error)
{
  g_auto (MusterFileLookup) from = look_up (self, path);
  g_auto (MusterFileLookup) to = look_up (self, destination);

  if (!check_there (&from, path, error) || !check_free (&to, destination, error))
    return FALSE;
  if (muster_filename_is_within (to.path, from.path))
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("“%s” cannot be moved into itself"), path);
  put (self, ensure_node (self, &from), to.path, destination);
  return TRUE;
}

gboolean
muster_workspace_delete (MusterWorkspace *self, const char *path, GError **error)
{
  g_auto (MusterFileLookup) found = look_up (self, path);
  MusterFileNode *node;

  if (!check_there (&found, path, error))
    return FALSE;
  node = ensure_node (self, &found);
  note_spelling (node, path, found.path);
  take_away (self, node);
  return TRUE;
}

gboolean
muster_workspace_revert (MusterWorkspace *self, guint position, GError **error)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();
  g_autoptr (GPtrArray) changes = muster_file_view_list_changes (&self->view, nodes);
  const MusterFileChange *change;
  MusterFileNode *node, *old;

  g_return_val_if_fail (position < changes->len, FALSE);

  change = g_ptr_array_index (changes, position);
  node = g_ptr_array_index (nodes, position);
  old = change->on_disk != NULL ? claim (self, change->on_disk) : NULL;
  if (old == node &&
      (muster_file_node_get_planned_child (node->on_disk.folder, node->on_disk.name) != NULL ||
       (change->kind == MUSTER_FILE_MOVE && muster_file_node_holds_changes (node))))
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("A later change builds on this one"));
  muster_history_begin (self->history, NULL);
  place (self, node, node->on_disk);
  if (old != NULL && old != node)
    place (self, old, old->on_disk);
  muster_history_end (self->history);
  return TRUE;
}

void
muster_workspace_revert_below (MusterWorkspace *self, const char *folder)
{
  g_autoptr (GList) unsettled = g_hash_table_get_keys (self->view.unsettled);
  g_autoptr (GPtrArray) below = g_ptr_array_new ();

  for (const GList *node = unsettled; node != NULL; node = node->next) {
    g_autofree char *path = muster_file_node_is_on_disk (node->data)
                              ? muster_file_node_dup_path_on_disk (node->data)
                              : muster_file_node_dup_planned_path (node->data);

    if (path != NULL && muster_filename_is_within (path, folder))
      g_ptr_array_add (below, node->data);
  }
  muster_history_begin (self->history, NULL);
  for (guint i = 0; i < below->len; i++)
    place (self, below->pdata[i], ((MusterFileNode *) below->pdata[i])->on_disk);
  muster_history_end (self->history);
}

void
muster_workspace_apply (MusterWorkspace *self, const GPtrArray *changes, GString *failures)
{
  g_autoptr (GPtrArray) sorted = g_ptr_array_new ();
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();

  g_ptr_array_extend (sorted, (GPtrArray *) changes, NULL, NULL);
  g_ptr_array_sort (sorted, muster_file_change_compare);
  muster_history_begin (self->history, NULL);
  /* Vacate all old places before filling any new one. */
  for (guint i = 0; i < sorted->len; i++) {
    const MusterFileChange *change = g_ptr_array_index (sorted, i);
    const gboolean is_lost =
      change->kind == MUSTER_FILE_MOVE &&
      !g_file_test (change->on_disk, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
    MusterFileNode *node = is_lost ? NULL : prepare_change (self, change, NULL);

    if (node == NULL && failures != NULL)
      g_string_append_printf (failures, "%s\n", change->shown_path);
    g_ptr_array_add (nodes, node);
  }
  /* If another program has taken a name meanwhile, the node hides that file, and the save
   * reports it. */
  for (guint i = 0; i < sorted->len; i++) {
    const MusterFileChange *change = g_ptr_array_index (sorted, i);

    if (nodes->pdata[i] != NULL && muster_file_change_adds (change))
      put (self, nodes->pdata[i], change->path, change->shown_path);
  }
  muster_history_end (self->history);
}

void
muster_workspace_discard (MusterWorkspace *self)
{
  if (muster_workspace_is_empty (self))
    return;
  forget_all (self);
  muster_workspace_announce (self);
}

MusterDocument *
muster_workspace_ensure_document (MusterWorkspace *self, const char *path)
{
  g_auto (MusterFileLookup) found = { 0 };
  g_autoptr (MusterDocument) kept = NULL;
  g_autoptr (MusterDocument) document = NULL;

  if (g_hash_table_size (self->view.unsettled) > 0)
    found = muster_file_node_look_up (self->view.root, path, MUSTER_FOLLOW_LAST_LINK);
  if (found.node == NULL || found.on_disk != NULL)
    return NULL;
  if (found.node->bytes_path == NULL)
    return found.node->document;
  kept = muster_document_load (found.node->bytes_path, NULL);
  if (kept == NULL)
    return NULL;
  document = muster_document_copy_with (kept, NULL);
  drop_contents (self, found.node);
  set_document (self, found.node, document);
  announce_text (self);
  return document;
}

void
muster_workspace_keep_files_in (MusterWorkspace *self, const char *folder)
{
  g_return_if_fail (self->last_serial == 0);

  muster_kept_files_free (self->kept);
  self->kept = muster_kept_files_new (folder);
}

void
muster_workspace_release_files (MusterWorkspace *self)
{
  muster_kept_files_release (self->kept);
}

void
muster_workspace_mark_saved (MusterWorkspace *self)
{
  g_autoptr (GPtrArray) changes = muster_workspace_list_changes (self);
  g_autoptr (GList) unsettled = g_hash_table_get_keys (self->view.unsettled);

  for (guint i = 0; i < changes->len; i++) {
    if (((MusterFileChange *) g_ptr_array_index (changes, i))->kind == MUSTER_FILE_DELETE) {
      forget_all (self);
      return;
    }
  }
  for (const GList *item = unsettled; item != NULL; item = item->next) {
    MusterFileNode *node = item->data;
    const gboolean exists = muster_file_node_will_exist (node);

    muster_file_node_set_on_disk (node, exists ? node->planned : nowhere);
    if (exists && (!node->is_version || node->document != NULL))
      drop_contents (self, node);
    plan (self, node, node->planned);
  }
  self->has_news = changes->len > 0;
}

void
muster_workspace_announce (MusterWorkspace *self)
{
  if (self->ends_history)
    muster_history_clear (self->history);
  self->ends_history = FALSE;
  announce_news (self);
}
