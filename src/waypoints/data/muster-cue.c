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
  copy.when_node = g_strdup (cue->when_node);
  g_array_append_val (cues, copy);
}

char *
muster_cue_describe (const MusterCue *self)
{
  if (self->when_agent != NULL && self->delay > 0)
    return g_strdup_printf (self->on_departure ? _ ("%s.%s = %g at %g s after %s leaves %s")
                                               : _ ("%s.%s = %g at %g s after %s reaches %s"),
                            self->agent, self->state, self->level, self->delay, self->when_agent,
                            self->when_node);
  if (self->when_agent != NULL)
    return g_strdup_printf (
      self->on_departure ? _ ("%s.%s = %g when %s leaves %s") : _ ("%s.%s = %g when %s reaches %s"),
      self->agent, self->state, self->level, self->when_agent, self->when_node);
  return g_strdup_printf (_ ("%s.%s = %g at %g s"), self->agent, self->state, self->level,
                          self->time);
}
