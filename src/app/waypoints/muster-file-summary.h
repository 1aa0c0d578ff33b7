/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* MusterFileSummary sums up a waypoint file, in place of the form while nothing is selected.
 * Property: "file", which is set once. */
#define MUSTER_TYPE_FILE_SUMMARY (muster_file_summary_get_type ())
G_DECLARE_FINAL_TYPE (MusterFileSummary, muster_file_summary, MUSTER, FILE_SUMMARY, AdwBin)

G_END_DECLS
