/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* A folder of its own for one test: declare it as g_autoptr (Scratch), and it goes with all in it.
 */
typedef struct {
  char *folder;
  GPtrArray *paths;
} Scratch;

Scratch *scratch_new (void);
void scratch_free (Scratch *self);
/* These return a path that lives as long as the folder. Writing makes the folders on the way. */
const char *scratch_path (Scratch *self, const char *name);
const char *scratch_write (Scratch *self, const char *name, const char *text);
const char *scratch_write_bytes (Scratch *self, const char *name, gconstpointer data, gsize size);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Scratch, scratch_free)

/* These return a new path, or else mark the test as skipped and return NULL. */

/* @name in megaglest-data, such as "techs/megapack". */
char *support_find_game_data (const char *name);
/* @name in the folder that MUSTER_TEST_DATA names, such as "corpus". */
char *support_find_test_data (const char *name);

/* @name among the examples of this build, such as "patrol.xml". */
char *support_find_example (const char *name);
/* Returns: (transfer full): the sorted paths below @folder that end in @suffix, in any case. */
GPtrArray *support_list_files (const char *folder, const char *suffix);

GBytes *support_read (const char *path);
void support_assert_file (const char *path, const char *text);
/* The number of entries in @folder, hidden ones too. */
guint support_count_entries (const char *folder);

/* Connect it swapped, to count the emissions of a signal. */
void support_count (guint *counter);
/* Runs the main loop until *@counter is @count or more. Fails if that takes very long. */
void support_wait_for (const guint *counter, guint count);

G_END_DECLS
