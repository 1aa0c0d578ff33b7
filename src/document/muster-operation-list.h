/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-workspace.h"

G_BEGIN_DECLS

/* Reads the list of file operations that Muster 1.0 left in the recovery journal. */

#define MUSTER_OPERATION_LIST_VERSION 2

/* Makes the operations in @keys, as one undo step. The path of each that cannot be made any more is
 * added as a line to @failures (nullable). */
void muster_operation_list_replay (GKeyFile *keys, MusterWorkspace *workspace, GString *failures);

G_END_DECLS
