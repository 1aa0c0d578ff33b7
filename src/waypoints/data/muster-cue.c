/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-cue.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "muster-error.h"
#include "muster-value.h"

static void
cue_clear (gpointer data)
{
  MusterCue *self = data;

  g_free (self->agent);
  g_free (self->state);
  g_free (self->when_agent);
  g_free (self->when_path);
  g_free (self->when_node);
}

static gboolean
parse_finite (const char *text, double *value)
{
  return text[0] != '\0' && muster_parse_float (text, value) && isfinite (*value);
}

GArray *
muster_cues_new (void)
{
  GArray *cues = g_array_new (FALSE, FALSE, sizeof (MusterCue));

  g_array_set_clear_func (cues, cue_clear);
  return cues;
}

gboolean
muster_cues_parse (GArray *cues, const char *text, GError **error)
{
  g_autoptr (GRegex) form =
    g_regex_new ("^(.+)\\.([^.]+)=([^=@]+)@(?:([^:]+)|(.+?):(.+))$", 0, 0, NULL);
  g_auto (GStrv) parts = g_utf8_validate (text, -1, NULL) ? g_regex_split (form, text, 0) : NULL;
  MusterCue cue = { 0 };

  if (parts == NULL || g_strv_length (parts) < 5)
    return muster_fail (
      error, MUSTER_ERROR_REFUSED,
      _ ("“%s” is neither AGENT.STATE=LEVEL@SECONDS nor AGENT.STATE=LEVEL@AGENT:NODE"), text);
  if (!parse_finite (parts[3], &cue.level))
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("“%s” is not a number such as 0.5"),
                        parts[3]);
  if (parts[4][0] == '\0') {
    cue.when_agent = parts[5];
    cue.when_node = parts[6];
  } else if (!parse_finite (parts[4], &cue.time) || cue.time < 0) {
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("“%s” is not a time of 0 seconds or more"),
                        parts[4]);
  }
  cue.agent = parts[1];
  cue.state = parts[2];
  muster_cues_append (cues, &cue);
  return TRUE;
}

void
muster_cues_append (GArray *cues, const MusterCue *cue)
{
  MusterCue copy = *cue;

  copy.agent = g_strdup (cue->agent);
  copy.state = g_strdup (cue->state);
  copy.when_agent = g_strdup (cue->when_agent);
  copy.when_path = g_strdup (cue->when_path);
  copy.when_node = g_strdup (cue->when_node);
  g_array_append_val (cues, copy);
}

gboolean
muster_cue_has_trigger (const MusterCue *self)
{
  return self->when_agent != NULL || self->when_path != NULL;
}

/* Either name may hold a colon of its own, so a cue's text does not say which one separates them.
 */
static gboolean
find_trigger_of_agent (const MusterCue *self, const MusterPathGeometry *geometry, guint *agent,
                       guint *waypoint)
{
  g_autofree char *both = g_strconcat (self->when_agent, ":", self->when_node, NULL);

  for (char *colon = strchr (both, ':'); colon != NULL; colon = strchr (colon + 1, ':')) {
    g_autofree char *name = g_strndup (both, (gsize) (colon - both));

    *agent = muster_path_geometry_find_agent (geometry, name);
    *waypoint =
      *agent != MUSTER_NONE
        ? muster_path_geometry_find_waypoint (geometry, geometry->agents[*agent].path, colon + 1)
        : MUSTER_NONE;
    if (*waypoint != MUSTER_NONE)
      return TRUE;
  }
  return FALSE;
}

gboolean
muster_cue_find_trigger (const MusterCue *self, const MusterPathGeometry *geometry, guint *agent,
                         guint *waypoint)
{
  if (self->when_agent != NULL)
    return find_trigger_of_agent (self, geometry, agent, waypoint);
  *agent = *waypoint = MUSTER_NONE;
  /* Paths may share a name, or have none. */
  for (guint i = 0; self->when_path != NULL && *waypoint == MUSTER_NONE && i < geometry->n_paths;
       i++) {
    if (g_str_equal (geometry->paths[i].name, self->when_path))
      *waypoint = muster_path_geometry_find_waypoint (geometry, i, self->when_node);
  }
  return *waypoint != MUSTER_NONE;
}

char *
muster_cue_describe (const MusterCue *self)
{
  g_autofree char *who = NULL;

  if (!muster_cue_has_trigger (self))
    return g_strdup_printf (_ ("%s.%s = %g at %g s"), self->agent, self->state, self->level,
                            self->time);
  who = self->when_agent != NULL ? g_strdup (self->when_agent)
                                 : g_strdup_printf (_ ("anyone on %s"), self->when_path);
  if (self->delay > 0)
    return g_strdup_printf (self->on_departure ? _ ("%s.%s = %g at %g s after %s leaves %s")
                                               : _ ("%s.%s = %g at %g s after %s reaches %s"),
                            self->agent, self->state, self->level, self->delay, who,
                            self->when_node);
  return g_strdup_printf (self->on_departure ? _ ("%s.%s = %g when %s leaves %s")
                                             : _ ("%s.%s = %g when %s reaches %s"),
                          self->agent, self->state, self->level, who, self->when_node);
}
