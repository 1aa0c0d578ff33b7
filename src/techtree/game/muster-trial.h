/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-unit.h"

G_BEGIN_DECLS

/* A MusterTrial is a MegaGlest scenario in which two units fight, together with their tree as it is
 * in the editor. */
typedef struct _MusterTrial MusterTrial;

#define MUSTER_TRIAL_NAME "muster_trial"

/* Records what the scenario needs, unsaved edits included. @distance is passed to
 * muster_duel_arrange(). */
MusterTrial *muster_trial_new (MusterUnit *unit, MusterUnit *opponent, int distance,
                               GError **error);
void muster_trial_free (MusterTrial *self);

typedef enum {
  MUSTER_TRIAL_LINKED, /* the unchanged files are symbolic links */
  MUSTER_TRIAL_COPIED, /* for a game that may see no other folder */
} MusterTrialFiles;

/* Writes the trial into the game's @user_folder, replacing the last one. Any thread may call
 * this. */
gboolean muster_trial_write (const MusterTrial *self, const char *user_folder,
                             MusterTrialFiles files, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterTrial, muster_trial_free)

G_END_DECLS
