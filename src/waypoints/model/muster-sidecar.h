/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-cue.h"
#include "muster-document.h"

G_BEGIN_DECLS

/* NAME.muster: what only the preview knows of a waypoint file. It is a key file in a document of
 * its own, which shares the waypoint file's undo history. A change touches only its own lines. */

#define MUSTER_SETTINGS_VERSION 1

typedef enum {
  MUSTER_PATH_HIDDEN,
  MUSTER_PATH_LOCKED,
} MusterPathFlag;

typedef struct {
  char *file;   /* relative to the waypoint file; NULL if there is none */
  double scale; /* metres a pixel */
  double x, z;  /* of its top left corner */
} MusterBackdrop;

/* A parsed copy. Change it, and then commit it as an undo step. */
typedef struct _MusterSettings MusterSettings;

/* NAME.muster beside the file, or a stand-in if that came alone through the portal. */
char *muster_settings_dup_path (const char *waypoint_path);
/* Fails on a damaged text or a newer version. An empty text has the defaults. */
MusterSettings *muster_settings_parse (const char *text, GError **error);
void muster_settings_free (MusterSettings *self);
/* Does nothing if nothing was changed. */
void muster_settings_commit (MusterSettings *self, MusterDocument *document);

gboolean muster_settings_get_loop (MusterSettings *self);
void muster_settings_set_loop (MusterSettings *self, gboolean loop);

/* Returns: (transfer full): of MusterCue. */
GArray *muster_settings_list_cues (MusterSettings *self);
/* A @position past the last adds the cue, and a NULL @cue removes the one that is there. */
void muster_settings_set_cue (MusterSettings *self, guint position, const MusterCue *cue);

/* Free its file. */
MusterBackdrop muster_settings_get_backdrop (MusterSettings *self);
void muster_settings_set_backdrop (MusterSettings *self, MusterBackdrop backdrop);

GStrv muster_settings_list_paths (MusterSettings *self, MusterPathFlag flag);
void muster_settings_flag_path (MusterSettings *self, const char *path, MusterPathFlag flag,
                                gboolean value);

/* The unit file that an agent is dressed as, or NULL. */
char *muster_settings_dup_costume (MusterSettings *self, const char *agent);
void muster_settings_set_costume (MusterSettings *self, const char *agent, const char *unit_path);

/* What the settings refer to by name. */
typedef enum {
  MUSTER_NAMED_PATH,
  MUSTER_NAMED_AGENT,
  MUSTER_NAMED_WAYPOINT,
} MusterNamed;

void muster_settings_rename (MusterSettings *self, MusterNamed kind, const char *from,
                             const char *to);
/* Drops all that refers to one of the set of @names. */
void muster_settings_forget (MusterSettings *self, MusterNamed kind, GHashTable *names);
/* Makes the files that the settings name relative to the folder @to. They were relative to @from,
 * or absolute if that is NULL. */
void muster_settings_move (MusterSettings *self, const char *from, const char *to);
/* What a user should know of the text, or NULL. */
char *muster_settings_dup_warning (MusterSettings *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterSettings, muster_settings_free)

G_END_DECLS
