/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-field-editors.h"

G_BEGIN_DECLS

/* These are the editors that only the files of a tree have: for paths, thumbnails and cell maps. */
extern const MusterFieldEditor muster_tree_field_editors[];

G_END_DECLS
