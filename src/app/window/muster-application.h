/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-journal.h"
#include "muster-store.h"

G_BEGIN_DECLS

/* Holds what all documents share: the store, the recovery journal and the preferences. */
#define MUSTER_TYPE_APPLICATION (muster_application_get_type ())
G_DECLARE_FINAL_TYPE (MusterApplication, muster_application, MUSTER, APPLICATION, AdwApplication)

MusterApplication *muster_application_new (void);

/* These belong to the running application. */
MusterStore *muster_get_store (void);
MusterJournal *muster_get_journal (void);
GSettings *muster_get_preferences (void);

/* The installed data, or that of the build folder that the program runs from. */
char *muster_dup_data_folder (void);

G_END_DECLS
