/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the folders will look like once a plan is carried out. Nothing here changes the plan. */

#include "muster-file-plan-private.h"

#include "muster-folder.h"

/* What will be at a path. */
typedef struct {
  char *on_disk;            /* where that is now; NULL if it is not from the disk */
  MusterDocument *document; /* unowned; if the plan creates it */
  gboolean is_new_folder;   /* the plan makes it, or puts something below it */
  const char *link;         /* what the plan has it point to; nullable */
} Origin;

static void
origin_clear (Origin *self)
{
  g_free (self->on_disk);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Origin, origin_clear)

static void
step_back_over_link (Origin *origin, const MusterFileOperation *operation)
{
  g_autofree char *folder = g_path_get_dirname (operation->path);

  if (origin->link == NULL)
    origin->link = operation->link;
  if (operation->link != NULL && operation->former_link != NULL)
    return;
  g_free (origin->on_disk);
  origin->on_disk =
    operation->link != NULL ? g_canonicalize_filename (operation->link, folder) : NULL;
}

/* Takes @origin from after @operation to before it. */
static void
step_back (Origin *origin, const MusterFileOperation *operation)
{
  const char *target = muster_file_operation_get_target (operation);
  const gboolean is_subject = g_str_equal (origin->on_disk, operation->path);
  g_autofree char *later = g_steal_pointer (&origin->on_disk);

  if (operation->kind == MUSTER_FILE_RELINK) {
    origin->on_disk = g_steal_pointer (&later);
    if (is_subject)
      step_back_over_link (origin, operation);
  } else if (operation->destination != NULL && muster_filename_is_within (later, target)) {
    origin->on_disk = g_strconcat (operation->path, later + strlen (target), NULL);
  } else if (operation->kind != MUSTER_FILE_COPY &&
             muster_filename_is_within (later, operation->path)) {
    origin->document = is_subject ? operation->document : NULL;
    origin->is_new_folder |= is_subject && operation->kind == MUSTER_FILE_MAKE_FOLDER;
  } else {
    origin->is_new_folder |= target != NULL && muster_filename_is_within (target, later);
    origin->on_disk = g_steal_pointer (&later);
  }
}

/* Follows @path back through the operations, from the last to the first. */
static Origin
trace (MusterFilePlan *self, const char *path)
{
  Origin origin = { .on_disk = self->operations->len > 0 ? g_canonicalize_filename (path, NULL)
                                                         : g_strdup (path) };

  for (guint i = self->operations->len; i > 0 && origin.on_disk != NULL; i--)
    step_back (&origin, g_ptr_array_index (self->operations, i - 1));
  return origin;
}

/* Returns: (transfer full) (nullable): where @path is after the operations from @first on. */
static char *
follow_from (MusterFilePlan *self, guint first, const char *path)
{
  g_autofree char *place = g_canonicalize_filename (path, NULL);

  for (guint i = first; i < self->operations->len; i++) {
    const MusterFileOperation *operation = g_ptr_array_index (self->operations, i);

    if (!muster_filename_is_within (place, operation->path))
      continue;
    if (operation->kind == MUSTER_FILE_DELETE ||
        (operation->kind == MUSTER_FILE_RELINK && operation->link == NULL))
      return NULL;
    if (operation->kind == MUSTER_FILE_MOVE) {
      g_autofree char *before = place;

      place = g_strconcat (operation->destination, before + strlen (operation->path), NULL);
    }
  }
  return g_steal_pointer (&place);
}

static void
add_candidates (GHashTable *candidates, GStrv names)
{
  for (char **name = names; *name != NULL; name++) {
    if (**name != '\0' && **name != '.')
      g_hash_table_add (candidates, g_strdup (*name));
  }
  g_strfreev (names);
}

static GStrv
list_entries (MusterFilePlan *self, const char *folder,
              gboolean (*is_wanted) (MusterFilePlan *, const char *))
{
  g_autoptr (GHashTable) candidates = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GStrvBuilder) entries = g_strv_builder_new ();
  g_autoptr (GList) names = NULL;
  g_autofree char *on_disk = muster_file_plan_locate (self, folder);

  if (on_disk != NULL)
    add_candidates (candidates, muster_folder_list (on_disk));
  /* What is not there yet has its name from some operation's target. */
  for (guint i = 0; i < self->operations->len; i++) {
    const char *target = muster_file_operation_get_target (g_ptr_array_index (self->operations, i));

    if (target != NULL)
      add_candidates (candidates, g_strsplit (target, "/", -1));
  }
  names = g_list_sort (g_hash_table_get_keys (candidates), (GCompareFunc) strcmp);
  for (const GList *name = names; name != NULL; name = name->next) {
    g_autofree char *path = g_build_filename (folder, name->data, NULL);

    if (is_wanted (self, path))
      g_strv_builder_add (entries, name->data);
  }
  return g_strv_builder_end (entries);
}

char *
muster_file_plan_locate (MusterFilePlan *self, const char *path)
{
  return trace (self, path).on_disk;
}

char *
muster_file_plan_follow (MusterFilePlan *self, const char *path)
{
  return follow_from (self, 0, path);
}

char *
muster_file_plan_follow_document (MusterFilePlan *self, MusterDocument *document)
{
  const char *path = muster_document_get_path (document);

  for (guint i = 0; path == NULL && i < self->operations->len; i++) {
    const MusterFileOperation *operation = g_ptr_array_index (self->operations, i);

    if (operation->document == document)
      return follow_from (self, i, operation->path);
  }
  return path != NULL ? follow_from (self, 0, path) : NULL;
}

MusterDocument *
muster_file_plan_find_created (MusterFilePlan *self, const char *path)
{
  g_auto (Origin) origin = trace (self, path);

  return origin.document;
}

char *
muster_file_plan_read_link (MusterFilePlan *self, const char *path)
{
  g_auto (Origin) origin = trace (self, path);

  if (origin.link != NULL || origin.on_disk == NULL)
    return g_strdup (origin.link);
  return g_file_read_link (origin.on_disk, NULL);
}

gboolean
muster_file_plan_will_exist (MusterFilePlan *self, const char *path)
{
  g_auto (Origin) origin = trace (self, path);

  return origin.document != NULL || origin.is_new_folder ||
         (origin.on_disk != NULL &&
          g_file_test (origin.on_disk, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK));
}

gboolean
muster_file_plan_will_be_folder (MusterFilePlan *self, const char *path)
{
  g_auto (Origin) origin = trace (self, path);

  return origin.is_new_folder ||
         (origin.on_disk != NULL && g_file_test (origin.on_disk, G_FILE_TEST_IS_DIR));
}

GStrv
muster_file_plan_list (MusterFilePlan *self, const char *folder)
{
  return self->operations->len == 0 ? muster_folder_list (folder)
                                    : list_entries (self, folder, muster_file_plan_will_exist);
}

GStrv
muster_file_plan_list_folders (MusterFilePlan *self, const char *folder)
{
  return self->operations->len == 0 ? muster_folder_list_folders (folder)
                                    : list_entries (self, folder, muster_file_plan_will_be_folder);
}
