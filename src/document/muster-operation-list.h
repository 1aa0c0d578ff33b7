/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-workspace.h"

G_BEGIN_DECLS

/* An operation list is the format in which Muster 1.0 kept file operations in the recovery
 * journal. It is only read. */

#define MUSTER_OPERATION_LIST_VERSION 2

/* Replays the operations in @keys, as one undo step. The path of each that is no longer possible
 * is added as a line to @failures (nullable). */
void muster_operation_list_replay (GKeyFile *keys, MusterWorkspace *workspace, GString *failures);

G_END_DECLS
