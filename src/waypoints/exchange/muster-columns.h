/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* These functions read the headings of a route's table: what a column holds, and in which unit. */

typedef enum {
  MUSTER_COLUMN_UNUSED,
  MUSTER_COLUMN_NAME,
  MUSTER_COLUMN_X,
  MUSTER_COLUMN_Y,
  MUSTER_COLUMN_Z,
  MUSTER_COLUMN_EASTING,
  MUSTER_COLUMN_NORTHING,
  MUSTER_COLUMN_LONGITUDE,
  MUSTER_COLUMN_LATITUDE,
  MUSTER_COLUMN_HEIGHT,
  MUSTER_COLUMN_SPEED,
  MUSTER_COLUMN_WAIT,
  MUSTER_N_COLUMN_ROLES
} MusterColumnRole;

/* Returns the role that @heading names, or MUSTER_COLUMN_UNUSED. */
MusterColumnRole muster_column_identify (const char *heading);
/* @roles is of MusterColumnRole. */
gboolean muster_column_roles_have (const GArray *roles, MusterColumnRole role);
/* Returns the usual heading for @role, untranslated. */
const char *muster_column_get_word (MusterColumnRole role);
/* Returns what a number under @heading is in metres, seconds or metres a second, as suits @role.
 * Returns 0 if the heading has no unit, and NAN if its unit is not known. */
double muster_column_read_unit (const char *heading, MusterColumnRole role);
/* Programs often write their header, and their remarks, as a comment.
 * Returns: (transfer none): @cell without its comment mark. */
const char *muster_column_skip_comment_mark (const char *cell);

G_END_DECLS
