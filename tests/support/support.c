/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "support.h"

#include <ftw.h>
#include <glib/gstdio.h>
#include <string.h>

#define GAME_DATA "/usr/share/games/megaglest"
#define PATIENCE_SECONDS 60

static int
remove_entry (const char *path, const struct stat *status, int type, struct FTW *position)
{
  return g_remove (path);
}

static char *
find_or_skip (const char *folder, const char *name, const char *reason)
{
  g_autofree char *path =
    folder != NULL && folder[0] != '\0' ? g_build_filename (folder, name, NULL) : NULL;

  if (path != NULL && g_file_test (path, G_FILE_TEST_EXISTS))
    return g_canonicalize_filename (path, NULL);
  g_test_skip (reason);
  return NULL;
}

static void
collect_files (const char *folder, const char *suffix, GPtrArray *paths)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;) {
    g_autofree char *path = g_build_filename (folder, name, NULL);
    g_autofree char *lower = g_ascii_strdown (name, -1);

    if (g_file_test (path, G_FILE_TEST_IS_DIR) && !g_file_test (path, G_FILE_TEST_IS_SYMLINK))
      collect_files (path, suffix, paths);
    else if (g_str_has_suffix (lower, suffix) && g_file_test (path, G_FILE_TEST_IS_REGULAR))
      g_ptr_array_add (paths, g_steal_pointer (&path));
  }
}

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

static void
give_up (gpointer data)
{
  g_error ("What the test waits for never happened");
}

Scratch *
scratch_new (void)
{
  Scratch *self = g_new0 (Scratch, 1);

  self->folder = g_dir_make_tmp ("muster-test-XXXXXX", NULL);
  self->paths = g_ptr_array_new_with_free_func (g_free);
  g_assert_nonnull (self->folder);
  return self;
}

void
scratch_free (Scratch *self)
{
  nftw (self->folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
  g_ptr_array_unref (self->paths);
  g_free (self->folder);
  g_free (self);
}

const char *
scratch_path (Scratch *self, const char *name)
{
  char *path = g_build_filename (self->folder, name, NULL);

  g_ptr_array_add (self->paths, path);
  return path;
}

const char *
scratch_write (Scratch *self, const char *name, const char *text)
{
  return scratch_write_bytes (self, name, text, strlen (text));
}

const char *
scratch_write_bytes (Scratch *self, const char *name, gconstpointer data, gsize size)
{
  const char *path = scratch_path (self, name);
  g_autofree char *parent = g_path_get_dirname (path);

  g_assert_no_errno (g_mkdir_with_parents (parent, 0777));
  g_assert_true (g_file_set_contents (path, data, (gssize) size, NULL));
  return path;
}

char *
support_find_game_data (const char *name)
{
  return find_or_skip (GAME_DATA, name, "megaglest-data is not installed");
}

char *
support_find_test_data (const char *name)
{
  return find_or_skip (g_getenv ("MUSTER_TEST_DATA"), name,
                       "MUSTER_TEST_DATA does not name the test data");
}

char *
support_find_example (const char *name)
{
  g_assert_nonnull (g_getenv ("MUSTER_DATA_DIR"));
  return g_build_filename (g_getenv ("MUSTER_DATA_DIR"), "examples", name, NULL);
}

GPtrArray *
support_list_files (const char *folder, const char *suffix)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  collect_files (folder, suffix, paths);
  g_ptr_array_sort (paths, compare_paths);
  return paths;
}

GBytes *
support_read (const char *path)
{
  g_autoptr (GError) error = NULL;
  char *data = NULL;
  gsize size = 0;

  g_file_get_contents (path, &data, &size, &error);
  g_assert_no_error (error);
  return g_bytes_new_take (data, size);
}

void
support_assert_file (const char *path, const char *text)
{
  g_autoptr (GBytes) bytes = support_read (path);

  g_assert_cmpstr (g_bytes_get_data (bytes, NULL), ==, text);
  g_assert_cmpuint (g_bytes_get_size (bytes), ==, strlen (text));
}

guint
support_count_entries (const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  guint count = 0;

  while (dir != NULL && g_dir_read_name (dir) != NULL)
    count++;
  return count;
}

void
support_count (guint *counter)
{
  (*counter)++;
}

void
support_wait_for (const guint *counter, guint count)
{
  const guint timeout = g_timeout_add_once (PATIENCE_SECONDS * 1000, give_up, NULL);

  while (*counter < count)
    g_main_context_iteration (NULL, TRUE);
  g_source_remove (timeout);
}
