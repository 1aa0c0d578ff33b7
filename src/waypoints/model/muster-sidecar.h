/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-backdrop.h"
#include "muster-cue.h"
#include "muster-document.h"

G_BEGIN_DECLS

/* NAME.muster: what only the preview knows of a waypoint file. It is a key file in a document of
 * its own, which shares the waypoint file's undo history. A change touches only its own lines. */

#define MUSTER_SIDECAR_VERSION 1

typedef enum {
  MUSTER_PATH_HIDDEN,
  MUSTER_PATH_LOCKED,
  MUSTER_PATH_LOOPS,
  MUSTER_N_PATH_FLAGS
} MusterPathFlag;

/* A parsed copy. Change it, and then commit it as an undo step. */
typedef struct _MusterSidecar MusterSidecar;

/* NAME.muster beside the file, or a stand-in if that came alone through the portal. */
char *muster_sidecar_dup_path (const char *waypoint_path);
/* Fails on a damaged text or a newer version. An empty text has the defaults.
 * Returns: (transfer full) */
MusterSidecar *muster_sidecar_parse (const char *text, GError **error);
void muster_sidecar_free (MusterSidecar *self);
/* Does nothing if nothing was changed. */
void muster_sidecar_commit (MusterSidecar *self, MusterDocument *document);

/* Whether all paths loop, whatever their own flags say. */
gboolean muster_sidecar_get_loop (MusterSidecar *self);
void muster_sidecar_set_loop (MusterSidecar *self, gboolean loop);

/* Returns: (transfer full): of MusterCue. */
GArray *muster_sidecar_list_cues (MusterSidecar *self);
/* A @position past the last adds the cue, and a NULL @cue removes the one that is there. */
void muster_sidecar_set_cue (MusterSidecar *self, guint position, const MusterCue *cue);

/* Free its file. */
MusterBackdrop muster_sidecar_get_backdrop (MusterSidecar *self);
void muster_sidecar_set_backdrop (MusterSidecar *self, MusterBackdrop backdrop);

/* Returns: (transfer full) */
GStrv muster_sidecar_list_paths (MusterSidecar *self, MusterPathFlag flag);
void muster_sidecar_flag_path (MusterSidecar *self, const char *path, MusterPathFlag flag,
                               gboolean value);

/* The names of the paths in the order in which they take their colors. Others come after them.
 * Returns: (transfer full) */
GStrv muster_sidecar_list_color_order (MusterSidecar *self);
void muster_sidecar_set_color_order (MusterSidecar *self, const GPtrArray *names);

/* Returns: (transfer full): an agent's name → its radius, a double. */
GHashTable *muster_sidecar_list_radii (MusterSidecar *self);
/* 0 removes it. */
void muster_sidecar_set_radius (MusterSidecar *self, const char *agent, double radius);

/* What an agent is dressed as: one of the two, or neither. */
typedef struct {
  char *unit;         /* its file, relative to the waypoint file */
  char *mesh;         /* a name, which is looked for as an entity's is */
  double scale, turn; /* of the mesh; in degrees clockwise */
} MusterCostume;

#define MUSTER_NO_COSTUME ((MusterCostume){ .scale = 1 })

/* Returns: (transfer full): an agent's name → its MusterCostume. */
GHashTable *muster_sidecar_list_costumes (MusterSidecar *self);
void muster_sidecar_set_costume (MusterSidecar *self, const char *agent, MusterCostume costume);

/* The .scene file and the folders to look for meshes in, relative to the waypoint file. Without a
 * scene it is NULL. */
char *muster_sidecar_dup_scene (MusterSidecar *self);
void muster_sidecar_set_scene (MusterSidecar *self, const char *scene);
/* Returns: (transfer full) */
GStrv muster_sidecar_list_mesh_folders (MusterSidecar *self);
void muster_sidecar_use_mesh_folder (MusterSidecar *self, const char *folder, gboolean is_used);

/* What the settings refer to by name. */
typedef enum {
  MUSTER_NAMED_PATH,
  MUSTER_NAMED_AGENT,
  MUSTER_NAMED_WAYPOINT,
} MusterNamed;

void muster_sidecar_rename (MusterSidecar *self, MusterNamed kind, const char *from,
                            const char *to);
/* Gives copies the settings of their originals. Each of @copies, one for each MusterNamed, leads
 * from the name of an original to that of its copy. */
void muster_sidecar_duplicate (MusterSidecar *self, GHashTable *const *copies);
/* Drops all that refers to one of the set of @names. */
void muster_sidecar_forget (MusterSidecar *self, MusterNamed kind, GHashTable *names);
/* Makes the files that the settings name relative to the folder @to. They were relative to @from,
 * or absolute if that is NULL. */
void muster_sidecar_move (MusterSidecar *self, const char *from, const char *to);
/* What a user should know of the text, or NULL. */
char *muster_sidecar_dup_warning (MusterSidecar *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterSidecar, muster_sidecar_free)

G_END_DECLS
