/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-route-export.h"

#include "muster-text.h"
#include "muster-value.h"
#include "muster-waypoint-markup.h"

static void
append_number (GString *csv, double value)
{
  g_autofree char *text = muster_format_decimal (value, MUSTER_EXACT_DECIMALS);

  g_string_append_printf (csv, ",%s", text);
}

void
muster_route_append_position (GString *csv, MusterPoint position)
{
  append_number (csv, position.x);
  append_number (csv, position.y);
  append_number (csv, position.z);
}

char *
muster_route_to_csv (const MusterPathGeometry *geometry, guint path)
{
  GString *csv = g_string_new ("name,x,y,z,speed,wait\r\n");

  for (guint i = 0; i < geometry->paths[path].count; i++) {
    const guint waypoint = geometry->paths[path].first + i;
    g_autofree char *name = muster_path_geometry_dup_name (geometry, waypoint);

    muster_csv_append_text (csv, name);
    muster_route_append_position (csv, geometry->waypoints[waypoint].position);
    append_number (csv, geometry->waypoints[waypoint].speed);
    append_number (csv, geometry->waypoints[waypoint].wait);
    g_string_append (csv, "\r\n");
  }
  return g_string_free (csv, FALSE);
}
