/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-waypoint-markup.h"

#include <math.h>
#include <string.h>

#include "muster-layout.h"
#include "muster-text.h"
#include "muster-value.h"

static char *
format_number (double value, int decimals, gboolean with_point)
{
  g_autofree char *text =
    muster_format_decimal (CLAMP (value, -MUSTER_MAX_MAGNITUDE, MUSTER_MAX_MAGNITUDE), decimals);

  return g_strconcat (text, with_point && strchr (text, '.') == NULL ? ".0" : "", NULL);
}

/* Sets the attribute. A whole number gets ".0" unless it replaces a value without a point. */
static void
set_number (MusterEdit *edit, const MusterNode *node, const char *attribute, double value,
            int decimals)
{
  g_autofree char *old = muster_node_dup (node, attribute);
  g_autofree char *text = format_number (value, decimals, old == NULL || strchr (old, '.') != NULL);

  muster_edit_set_attribute (edit, node, attribute, text);
}

static void
open_tag (MusterMarkup *self, const char *start)
{
  g_string_append_printf (self->text, "%s%s", self->indent, start);
}

static void
add_text (MusterMarkup *self, const char *attribute, const char *value)
{
  g_autofree char *escaped = muster_text_escape (value, '"', self->charset);

  g_string_append_printf (self->text, " %s=\"%s\"", attribute, escaped);
}

static void
add_number (MusterMarkup *self, const char *attribute, double value)
{
  g_autofree char *text = format_number (value, self->decimals, TRUE);

  g_string_append_printf (self->text, " %s=\"%s\"", attribute, text);
}

static void
add_point (MusterMarkup *self, const char *start, MusterPoint point)
{
  open_tag (self, start);
  add_number (self, "x", point.x);
  add_number (self, "y", point.y);
  add_number (self, "z", point.z);
  g_string_append (self->text, "/>\n");
}

static void
add_wait (MusterMarkup *self, const char *start, double wait)
{
  open_tag (self, start);
  add_number (self, "duration", wait);
  g_string_append (self->text, "/>\n");
}

MusterMarkup
muster_markup_new (const MusterEdit *edit)
{
  return (MusterMarkup){ .text = g_string_new (NULL),
                         .charset = edit->charset,
                         .indent = "",
                         .decimals = MUSTER_DRAWN_DECIMALS };
}

void
muster_markup_clear (MusterMarkup *self)
{
  g_string_free (self->text, TRUE);
}

void
muster_markup_begin_path (MusterMarkup *self, const char *name)
{
  open_tag (self, "<path");
  add_text (self, "name", name);
  g_string_append (self->text, ">\n");
  self->indent = "\t";
}

void
muster_markup_end_path (MusterMarkup *self)
{
  self->indent = "";
  open_tag (self, "</path>\n");
}

void
muster_markup_add_waypoint (MusterMarkup *self, const MusterNewWaypoint *waypoint)
{
  open_tag (self, "<node");
  add_text (self, "name", waypoint->name);
  g_string_append (self->text, ">\n");
  add_point (self, "\t<position", waypoint->position);
  open_tag (self, "\t<waypoint");
  add_number (self, "speed", waypoint->speed);
  g_string_append (self->text, waypoint->wait > 0 ? ">\n" : "/>\n");
  if (waypoint->wait > 0) {
    add_wait (self, "\t\t<wait", waypoint->wait);
    open_tag (self, "\t</waypoint>\n");
  }
  open_tag (self, "</node>\n");
}

void
muster_markup_add_agent (MusterMarkup *self, const char *name, const char *target,
                         MusterPoint start)
{
  open_tag (self, "<agent");
  add_text (self, "name", name);
  if (target != NULL)
    add_text (self, "curwaypoint", target);
  g_string_append (self->text, " startspawn=\"false\" inscene=\"true\">\n");
  add_point (self, "\t<startpos", start);
  add_point (self, "\t<tolerance", (MusterPoint){ 1, 0, 1 });
  open_tag (self, "\t<agentstate active=\"true\"/>\n");
  open_tag (self, "</agent>\n");
}

void
muster_markup_add_condition (MusterMarkup *self, const char *agent, const char *state, double level)
{
  open_tag (self, "<waitstate");
  add_text (self, "agent", agent);
  add_text (self, "state", state);
  add_number (self, "level", level);
  g_string_append (self->text, "/>\n");
}

void
muster_edit_move_point (MusterEdit *edit, const MusterNode *owner, const char *element,
                        MusterPoint from, MusterPoint to)
{
  static const char *const axes[] = { "x", "y", "z" };
  const MusterNode *holder = muster_node_child (owner, element);
  const double before[] = { from.x, from.y, from.z }, after[] = { to.x, to.y, to.z };
  const double smallest = pow (10, -MUSTER_DRAWN_DECIMALS) / 2;

  if (holder == NULL && muster_point_distance (from, to) >= smallest) {
    g_auto (MusterMarkup) markup = muster_markup_new (edit);
    g_autofree char *start = g_strconcat ("<", element, NULL);

    add_point (&markup, start, to);
    muster_edit_insert (edit, (MusterPlace){ owner, NULL }, markup.text->str);
  }
  for (gsize i = 0; holder != NULL && i < G_N_ELEMENTS (axes); i++) {
    if (fabs (after[i] - before[i]) >= smallest)
      set_number (edit, holder, axes[i], after[i], MUSTER_DRAWN_DECIMALS);
  }
}

void
muster_edit_set_speed (MusterEdit *edit, const MusterNode *node, double speed)
{
  const MusterNode *details = muster_node_child (node, "waypoint");
  g_autofree char *text = NULL;
  g_autofree char *markup = NULL;

  if (details != NULL) {
    if (muster_node_read_number (details, "speed") != speed)
      set_number (edit, details, "speed", speed, MUSTER_EXACT_DECIMALS);
    return;
  }
  text = format_number (speed, MUSTER_EXACT_DECIMALS, TRUE);
  markup = g_strdup_printf ("<waypoint speed=\"%s\"/>\n", text);
  muster_edit_insert (edit, muster_place_last (node), markup);
}

void
muster_edit_set_wait (MusterEdit *edit, const MusterNode *node, double wait)
{
  const MusterNode *details = muster_node_child (node, "waypoint");
  g_auto (MusterMarkup) markup = muster_markup_new (edit);

  markup.decimals = MUSTER_EXACT_DECIMALS;
  if (muster_node_child (details, "wait") != NULL) {
    set_number (edit, muster_node_child (details, "wait"), "duration", wait, markup.decimals);
  } else if (details != NULL) {
    add_wait (&markup, "<wait", wait);
    muster_edit_insert (edit, (MusterPlace){ details, NULL }, markup.text->str);
  } else {
    open_tag (&markup, "<waypoint>\n");
    add_wait (&markup, "\t<wait", wait);
    open_tag (&markup, "</waypoint>\n");
    muster_edit_insert (edit, muster_place_last (node), markup.text->str);
  }
}

void
muster_edit_add_conditions (MusterEdit *edit, const MusterNode *node,
                            const MusterMarkup *conditions)
{
  const MusterNode *details = muster_node_child (node, "waypoint");
  g_autoptr (GString) whole = g_string_new (conditions->text->str);

  if (details == NULL) {
    g_string_replace (whole, "<waitstate", "\t<waitstate", 0);
    g_string_append (g_string_prepend (whole, "<waypoint speed=\"1.0\">\n"), "</waypoint>\n");
  }
  muster_edit_insert (edit, muster_place_last (details != NULL ? details : node), whole->str);
}
