/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-scenario.h"
#include "muster-tree-mirror.h"

G_BEGIN_DECLS

/* A MusterTrial is the files of a scenario: its script, its map, and its tree as that is in the
 * editor. It knows where each engine looks for them, and starts no game. */
typedef struct _MusterTrial MusterTrial;

#define MUSTER_TRIAL_NAME "muster_trial"
#define MUSTER_TRIAL_CATEGORY "muster" /* GAE sorts its scenarios into these */

/* Records what @scenario needs, unsaved edits included, and keeps no pointer to it. */
MusterTrial *muster_trial_new (const MusterScenario *scenario, GError **error);
void muster_trial_free (MusterTrial *self);

MusterEngine muster_trial_get_engine (const MusterTrial *self);
/* Returns the lines on what the game cannot be given, or an empty string. */
const char *muster_trial_get_notes (const MusterTrial *self);

/* Writes the trial into the game's @user_folder, replacing the last one. Any thread may call
 * this. */
gboolean muster_trial_write (const MusterTrial *self, const char *user_folder,
                             MusterMirrorFiles files, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterTrial, muster_trial_free)

G_END_DECLS
