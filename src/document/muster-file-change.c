/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-file-change.h"

#include <glib/gi18n.h>

const char *const muster_file_change_ids[MUSTER_N_FILE_CHANGE_KINDS] = {
  [MUSTER_FILE_CREATE] = "create",   [MUSTER_FILE_COPY] = "copy",
  [MUSTER_FILE_RELINK] = "relink",   [MUSTER_FILE_MAKE_FOLDER] = "make-folder",
  [MUSTER_FILE_REPLACE] = "replace", [MUSTER_FILE_MOVE] = "move",
  [MUSTER_FILE_DELETE] = "delete",
};

static void
change_free (gpointer data)
{
  MusterFileChange *self = data;

  g_free (self->path);
  g_free (self->on_disk);
  g_clear_object (&self->document);
  g_free (self->bytes_path);
  g_free (self->former_bytes_path);
  g_free (self->link);
  g_free (self->former_link);
  g_free (self->shown_path);
  g_free (self->shown_source);
  g_free (self);
}

static char *
dup_display_path (const char *path, const char *folder)
{
  g_autofree char *relative = path != NULL ? muster_filename_relative_to (path, folder) : NULL;

  return path != NULL ? g_filename_display_name (relative) : NULL;
}

GPtrArray *
muster_file_changes_new (void)
{
  return g_ptr_array_new_with_free_func (change_free);
}

MusterFileChange *
muster_file_changes_add (GPtrArray *changes, MusterFileChangeKind kind)
{
  MusterFileChange *change = g_new0 (MusterFileChange, 1);

  change->kind = kind;
  g_ptr_array_add (changes, change);
  return change;
}

int
muster_file_change_compare (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(MusterFileChange *const *) a)->path, (*(MusterFileChange *const *) b)->path);
}

gboolean
muster_file_change_adds (const MusterFileChange *self)
{
  return self->kind != MUSTER_FILE_DELETE &&
         (self->kind != MUSTER_FILE_RELINK || self->link != NULL);
}

char *
muster_file_change_describe (const MusterFileChange *self, const char *folder)
{
  g_autofree char *path = dup_display_path (self->shown_path, folder);
  g_autofree char *source = dup_display_path (self->shown_source, folder);
  g_autofree char *link = self->link != NULL ? g_filename_display_name (self->link) : NULL;

  switch (self->kind) {
  case MUSTER_FILE_MOVE:
    return g_strdup_printf (_ ("Move %s to %s"), source, path);
  case MUSTER_FILE_RELINK:
    return link != NULL ? g_strdup_printf (_ ("Point the link %s to %s"), path, link)
                        : g_strdup_printf (_ ("Remove the link %s"), path);
  case MUSTER_FILE_REPLACE:
    return g_strdup_printf (_ ("Replace %s"), path);
  case MUSTER_FILE_DELETE:
    return g_strdup_printf (_ ("Delete %s"), path);
  default:
    return source != NULL ? g_strdup_printf (_ ("Make %s a copy of %s"), path, source)
                          : g_strdup_printf (_ ("Create %s"), path);
  }
}
