/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-kept-files.h"

#include <glib/gstdio.h>

#include "muster-error.h"
#include "muster-file.h"
#include "muster-folder.h"

struct _MusterKeptFiles {
  char *folder; /* NULL until a temporary one is needed */
  gboolean is_temporary, is_released;
  guint count;
};

/* Makes a numbered folder for one file, so that the file can keep its own name for messages.
 * Returns: (transfer full) (nullable): the path for the file. */
static char *
make_place (MusterKeptFiles *self, const char *path, GError **error)
{
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *folder = NULL;

  if (self->folder == NULL && (self->folder = g_dir_make_tmp ("muster-XXXXXX", error)) == NULL)
    return NULL;
  folder = g_strdup_printf ("%s/%u", self->folder, ++self->count);
  if (g_mkdir_with_parents (folder, 0700) == 0)
    return g_build_filename (folder, name, NULL);
  muster_fail_with_errno (error);
  return NULL;
}

/* Takes ownership of @place (nullable). Returns it if @is_filled, and otherwise deletes it. */
static char *
finish_place (MusterKeptFiles *self, char *place, gboolean is_filled)
{
  if (is_filled)
    return place;
  if (place != NULL)
    muster_kept_files_drop (self, place);
  g_free (place);
  return NULL;
}

MusterKeptFiles *
muster_kept_files_new (const char *folder)
{
  MusterKeptFiles *self = g_new (MusterKeptFiles, 1);

  *self = (MusterKeptFiles){ .folder = g_strdup (folder), .is_temporary = folder == NULL };
  return self;
}

void
muster_kept_files_free (MusterKeptFiles *self)
{
  if (self->count > 0 && !self->is_released)
    muster_file_delete (self->folder, NULL);
  g_free (self->folder);
  g_free (self);
}

void
muster_kept_files_release (MusterKeptFiles *self)
{
  self->is_released = TRUE;
}

char *
muster_kept_files_copy (MusterKeptFiles *self, const char *path, GError **error)
{
  char *place;

  if (self->is_temporary)
    return muster_file_resolve (path);
  place = make_place (self, path, error);
  return finish_place (self, place, place != NULL && muster_file_copy (path, place, NULL, error));
}

char *
muster_kept_files_adopt (MusterKeptFiles *self, const char *path, GError **error)
{
  char *place;

  if (self->is_temporary)
    return g_strdup (path);
  place = make_place (self, path, error);
  return finish_place (self, place, place != NULL && muster_file_link_or_copy (path, place, error));
}

char *
muster_kept_files_write (MusterKeptFiles *self, const char *path, GBytes *contents, GError **error)
{
  char *place = make_place (self, path, error);

  return finish_place (self, place,
                       place != NULL && muster_file_create (place, contents, NULL, error));
}

void
muster_kept_files_drop (MusterKeptFiles *self, const char *path)
{
  g_autofree char *place = g_path_get_dirname (path);

  if (self->folder != NULL && !self->is_released && muster_filename_is_within (path, self->folder))
    muster_file_delete (place, NULL);
}
