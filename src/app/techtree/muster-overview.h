/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-tree-file.h"

G_BEGIN_DECLS

/* The stage of an upgrade, a faction, a resource or a particle file: what it names, and who uses
 * it. */
#define MUSTER_TYPE_OVERVIEW (muster_overview_get_type ())
G_DECLARE_FINAL_TYPE (MusterOverview, muster_overview, MUSTER, OVERVIEW, GtkBox)

/* @file is nullable. */
void muster_overview_set_file (MusterOverview *self, MusterTreeFile *file);

/* For a narrow place. */
void muster_overview_show_only_users (MusterOverview *self);

G_END_DECLS
