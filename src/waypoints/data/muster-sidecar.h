/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-backdrop.h"
#include "muster-costume.h"
#include "muster-cue.h"
#include "muster-document.h"
#include "muster-walker.h"

G_BEGIN_DECLS

/* A MusterSidecar is NAME.muster, the preview settings of a waypoint file. It is a key file in a
 * document of its own, which shares the waypoint file's undo history. A change touches only the
 * lines that it concerns. */

#define MUSTER_SIDECAR_VERSION 2

typedef enum {
  MUSTER_PATH_HIDDEN,
  MUSTER_PATH_LOCKED,
  MUSTER_PATH_LOOPS,
  MUSTER_PATH_FLIES,
  MUSTER_N_PATH_FLAGS
} MusterPathFlag;

/* A MusterSidecar is a parsed copy of the text. Change it, and then commit it as an undo step. */
typedef struct _MusterSidecar MusterSidecar;

/* Returns the path of NAME.muster beside the waypoint file. If the portal gave access to that file
 * alone, without its folder, returns a substitute path. */
char *muster_sidecar_dup_path (const char *waypoint_path);
/* Fails on a damaged text or a newer version. An empty text has the defaults.
 * Returns: (transfer full) */
MusterSidecar *muster_sidecar_parse (const char *text, GError **error);
void muster_sidecar_free (MusterSidecar *self);
/* Writes the changed text to @document. Does nothing if nothing was changed. */
void muster_sidecar_commit (MusterSidecar *self, MusterDocument *document);

/* Whether all paths loop, whatever their own flags say. */
gboolean muster_sidecar_get_loop (MusterSidecar *self);
void muster_sidecar_set_loop (MusterSidecar *self, gboolean loop);

/* Returns: (transfer full): of MusterCue. */
GArray *muster_sidecar_list_cues (MusterSidecar *self);
/* A @position past the last adds the cue, and a NULL @cue removes the one that is there. */
void muster_sidecar_set_cue (MusterSidecar *self, guint position, const MusterCue *cue);

/* The caller frees the @file member of the result. */
MusterBackdrop muster_sidecar_get_backdrop (MusterSidecar *self);
void muster_sidecar_set_backdrop (MusterSidecar *self, MusterBackdrop backdrop);

/* Returns: (transfer full) */
GStrv muster_sidecar_list_paths (MusterSidecar *self, MusterPathFlag flag);
void muster_sidecar_flag_path (MusterSidecar *self, const char *path, MusterPathFlag flag,
                               gboolean value);

/* Lists the names of paths in the order in which they get colors. Unlisted paths come after them.
 * Returns: (transfer full) */
GStrv muster_sidecar_list_color_order (MusterSidecar *self);
void muster_sidecar_set_color_order (MusterSidecar *self, const GPtrArray *names);

/* Returns: (transfer full): an agent's name → its radius, a double. */
GHashTable *muster_sidecar_list_radii (MusterSidecar *self);
/* A @radius of 0 removes the setting. */
void muster_sidecar_set_radius (MusterSidecar *self, const char *agent, double radius);

/* Returns: (transfer full): a path's name → its MusterWalker, with NAN for each figure that is not
 * set. */
GHashTable *muster_sidecar_list_walkers (MusterSidecar *self);
/* A @value of NAN removes the setting. */
void muster_sidecar_set_walker_figure (MusterSidecar *self, const char *path,
                                       MusterWalkerFigure figure, double value);

/* A MusterOrigin is the place in the outside world that imported routes are measured from. Each
 * pair is NAN until a route with such coordinates has been imported. */
typedef struct {
  double x, z; /* in the file's axes, so that Z is a northing with its sign turned */
  double latitude, longitude;
} MusterOrigin;

#define MUSTER_NO_ORIGIN ((MusterOrigin){ NAN, NAN, NAN, NAN })

MusterOrigin muster_sidecar_get_origin (MusterSidecar *self);
void muster_sidecar_set_origin (MusterSidecar *self, MusterOrigin origin);

/* Returns: (transfer full): an agent's name → its MusterCostume. */
GHashTable *muster_sidecar_list_costumes (MusterSidecar *self);
void muster_sidecar_set_costume (MusterSidecar *self, const char *agent, MusterCostume costume);

/* The .scene file and the folders to search for meshes are relative to the waypoint file.
 * dup_scene() returns NULL if there is no scene. */
char *muster_sidecar_dup_scene (MusterSidecar *self);
void muster_sidecar_set_scene (MusterSidecar *self, const char *scene);
/* Returns: (transfer full) */
GStrv muster_sidecar_list_mesh_folders (MusterSidecar *self);
void muster_sidecar_use_mesh_folder (MusterSidecar *self, const char *folder, gboolean is_used);

/* A MusterNamed is a kind of item that the sidecar's settings refer to by name. */
typedef enum {
  MUSTER_NAMED_PATH,
  MUSTER_NAMED_AGENT,
  MUSTER_NAMED_WAYPOINT,
} MusterNamed;

/* Renames paths or agents wherever the settings name them. @new_names maps old names to new ones.
 */
void muster_sidecar_rename (MusterSidecar *self, MusterNamed kind, GHashTable *new_names);
/* Gives copies the settings of their originals. @copies has a table for each MusterNamed, which
 * maps the name of an original to the name of its copy. */
void muster_sidecar_duplicate (MusterSidecar *self, GHashTable *const *copies);
/* Removes the flags, cues, costumes and radii that refer to a path or an agent in the set @names.
 */
void muster_sidecar_forget (MusterSidecar *self, MusterNamed kind, GHashTable *names);

/* Returns: (transfer none) (nullable): the name that the waypoint that triggers @cue is to have, or
 * NULL if it is deleted. */
typedef const char *(*MusterTriggerFunc) (const MusterCue *cue, gconstpointer data);
/* Renames the waypoints that trigger cues, and removes the cues of deleted ones. Two paths may each
 * have a waypoint of one name, so a name alone cannot say which cues are affected. */
void muster_sidecar_follow_triggers (MusterSidecar *self, MusterTriggerFunc follow_trigger,
                                     gconstpointer data);

/* Returns: (transfer none) (nullable): the path whose agents are to trigger @cue from now on, or
 * NULL for the same. */
typedef const char *(*MusterTriggerPathFunc) (const MusterCue *cue, gconstpointer data);
/* Makes the cues of a whole path follow their waypoints into other paths. */
void muster_sidecar_follow_trigger_paths (MusterSidecar *self, MusterTriggerPathFunc follow_path,
                                          gconstpointer data);
/* Makes the files that the settings name relative to the folder @to. They were relative to @from,
 * or absolute if that is NULL. */
void muster_sidecar_move (MusterSidecar *self, const char *from, const char *to);
/* Returns a warning for the user if the text repeats a group, or else NULL. */
char *muster_sidecar_dup_warning (MusterSidecar *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterSidecar, muster_sidecar_free)

G_END_DECLS
