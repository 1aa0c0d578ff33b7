/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-columns.h"

#include <math.h>
#include <string.h>

/* clang-format off */
/* The words are separated by commas, and the first is the usual one. */
static const char *const words_of[MUSTER_N_COLUMN_ROLES] = {
  [MUSTER_COLUMN_UNUSED] = "-",
  [MUSTER_COLUMN_NAME] = "name",
  [MUSTER_COLUMN_X] = "x",
  [MUSTER_COLUMN_Y] = "y",
  [MUSTER_COLUMN_Z] = "z",
  [MUSTER_COLUMN_EASTING] = "easting,eastings,east,e,rechtswert",
  [MUSTER_COLUMN_NORTHING] = "northing,northings,north,n,hochwert",
  [MUSTER_COLUMN_LONGITUDE] = "longitude,lon,long,lng,länge,längengrad",
  [MUSTER_COLUMN_LATITUDE] = "latitude,lat,breite,breitengrad",
  [MUSTER_COLUMN_HEIGHT] = "height,elevation,elev,ele,altitude,alt,h,rl,höhe",
  [MUSTER_COLUMN_SPEED] = "speed",
  [MUSTER_COLUMN_WAIT] = "wait",
};

typedef enum { LENGTH, ANGLE, SPEED, TIME } Dimension;

static const struct {
  Dimension dimension;
  const char *words;
  double factor;
} units[] = {
  { LENGTH, "m,metres,meters,metre,meter", 1 },
  { LENGTH, "km,kilometres,kilometers", 1000 },
  { LENGTH, "cm", 0.01 },
  { LENGTH, "mm", 0.001 },
  { LENGTH, "ft,feet,foot", 0.3048 },
  { LENGTH, "usft,ftus,us ft,us-ft,us survey feet,us survey foot,survey feet", 1200.0 / 3937 },
  { LENGTH, "in,inches", 0.0254 },
  { LENGTH, "yd,yards", 0.9144 },
  { ANGLE, "deg,degrees,°,dd,wgs84,wgs 84", 1 },
  { SPEED, "m/s,mps", 1 },
  { SPEED, "km/h,kmh,kph", 1 / 3.6 },
  { SPEED, "mph", 0.44704 },
  { SPEED, "kn,kt,knots", 1852.0 / 3600 },
  { SPEED, "ft/s", 0.3048 },
  { TIME, "s,sec,seconds", 1 },
  { TIME, "min,minutes", 60 },
  { TIME, "ms", 0.001 },
};
/* clang-format on */

static gboolean
is_among (const char *word, const char *words)
{
  g_auto (GStrv) list = g_strsplit (words, ",", -1);

  return g_strv_contains ((const char *const *) list, word);
}

static char *
dup_plain (const char *text, gsize length)
{
  return g_strstrip (g_strdelimit (g_utf8_strdown (text, (gssize) length), "([])_", ' '));
}

/* Returns the unit at the end of @heading, as in "X (m)" or "x_m", or else the empty end of it. */
static const char *
find_unit (const char *heading)
{
  const char *last =
    strrchr (heading, '_') != NULL ? strrchr (heading, '_') : strrchr (heading, ' ');
  g_autofree char *suffix =
    last != NULL && strpbrk (heading, "([") == NULL ? dup_plain (last, strlen (last)) : NULL;

  for (gsize i = 0; suffix != NULL && i < G_N_ELEMENTS (units); i++) {
    if (is_among (suffix, units[i].words))
      return last;
  }
  return heading + strcspn (heading, "([");
}

static Dimension
get_dimension (MusterColumnRole role)
{
  if (role == MUSTER_COLUMN_LONGITUDE || role == MUSTER_COLUMN_LATITUDE)
    return ANGLE;
  if (role == MUSTER_COLUMN_SPEED)
    return SPEED;
  return role == MUSTER_COLUMN_WAIT ? TIME : LENGTH;
}

MusterColumnRole
muster_column_identify (const char *heading)
{
  const char *start = muster_column_skip_comment_mark (heading);
  g_autofree char *word = dup_plain (start, (gsize) (find_unit (start) - start));

  for (MusterColumnRole role = MUSTER_COLUMN_NAME; role < MUSTER_N_COLUMN_ROLES; role++) {
    if (is_among (word, words_of[role]))
      return role;
  }
  return MUSTER_COLUMN_UNUSED;
}

gboolean
muster_column_roles_have (const GArray *roles, MusterColumnRole role)
{
  for (guint i = 0; i < roles->len; i++) {
    if (g_array_index (roles, MusterColumnRole, i) == role)
      return TRUE;
  }
  return FALSE;
}

const char *
muster_column_get_word (MusterColumnRole role)
{
  g_autofree char *word = g_strndup (words_of[role], strcspn (words_of[role], ","));

  return g_intern_string (word);
}

double
muster_column_read_unit (const char *heading, MusterColumnRole role)
{
  const char *start = find_unit (muster_column_skip_comment_mark (heading));
  g_autofree char *unit = dup_plain (start, strlen (start));

  for (gsize i = 0; i < G_N_ELEMENTS (units); i++) {
    if (units[i].dimension == get_dimension (role) && is_among (unit, units[i].words))
      return units[i].factor;
  }
  return unit[0] == '\0' ? 0 : NAN;
}

const char *
muster_column_skip_comment_mark (const char *cell)
{
  return cell[0] == '#' || g_str_has_prefix (cell, "//") ? cell + strspn (cell, "#/ ") : cell;
}
