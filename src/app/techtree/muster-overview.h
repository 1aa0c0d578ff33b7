/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-tree-file.h"

G_BEGIN_DECLS

/* MusterOverview is the stage for an upgrade, a faction or a resource. It shows the items that the
 * file refers to, and the places that use the file. A particle file gets one below the sidebar. */
#define MUSTER_TYPE_OVERVIEW (muster_overview_get_type ())
G_DECLARE_FINAL_TYPE (MusterOverview, muster_overview, MUSTER, OVERVIEW, GtkBox)

/* @file is nullable. */
void muster_overview_set_file (MusterOverview *self, MusterTreeFile *file);

/* Hides the heading and applies the narrow style, so that the overview fits below the sidebar. */
void muster_overview_show_only_users (MusterOverview *self);

G_END_DECLS
