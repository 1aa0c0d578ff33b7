/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* MusterWalkerOptions is the part of a path's form that says how its agents fit into the scene. It
 * shows only while the file has one.
 *
 * Property: "file", which is set once. */
#define MUSTER_TYPE_WALKER_OPTIONS (muster_walker_options_get_type ())
G_DECLARE_FINAL_TYPE (MusterWalkerOptions, muster_walker_options, MUSTER, WALKER_OPTIONS, AdwBin)

G_END_DECLS
