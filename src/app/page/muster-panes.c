/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-panes.h"

#include "muster-context.h"

typedef struct {
  const char *key;
  double largest_share; /* the most of the GtkPaned that the pane may take at first */

  /* @old_key is the preference of version 1.0, which had another layout. While @key is unset, its
   * value is used, clamped to @least and @most. */
  const char *old_key;
  int least, most;
} Pane;

static const Pane panes[] = {
  [MUSTER_PANE_LIST] = { "list-size", 0.3, "outline-width", 190, 215 },
  [MUSTER_PANE_FORM] = { "form-size", 0.5, "form-width", 300, 325 },
  [MUSTER_PANE_INSPECTOR] = { "inspector-size", 0.6, "inspector-height", 180, 206 },
  [MUSTER_PANE_UNITS] = { "units-size", 0.45 },
};

static int
read_size (const Pane *pane)
{
  GSettings *preferences = muster_get_preferences ();
  g_autoptr (GVariant) size = g_settings_get_user_value (preferences, pane->key);
  g_autoptr (GVariant) old =
    pane->old_key != NULL ? g_settings_get_user_value (preferences, pane->old_key) : NULL;

  if (size == NULL && old != NULL)
    return CLAMP (g_variant_get_int32 (old), pane->least, pane->most);
  return g_settings_get_int (preferences, pane->key);
}

static int
get_extent (GtkPaned *paned)
{
  return gtk_widget_get_size (GTK_WIDGET (paned),
                              gtk_orientable_get_orientation (GTK_ORIENTABLE (paned)));
}

/* Converts a pane's size to the divider's position, or the reverse. The two differ for an end pane,
 * whose size is counted from the end. */
static int
convert (GtkPaned *paned, int pixels)
{
  return gtk_paned_get_resize_start_child (paned) ? get_extent (paned) - pixels : pixels;
}

static void
on_moved (GtkPaned *paned, GParamSpec *pspec, const Pane *pane)
{
  const int size = convert (paned, gtk_paned_get_position (paned));

  if (size > 0 && size != read_size (pane))
    g_settings_set_int (muster_get_preferences (), pane->key, size);
}

static void
on_allocated (GtkPaned *paned, GParamSpec *pspec, const Pane *pane)
{
  if (get_extent (paned) == 0)
    return;
  g_signal_handlers_disconnect_by_func (paned, on_allocated, (gpointer) pane);
  gtk_paned_set_position (
    paned,
    convert (paned, MIN (read_size (pane), (int) (get_extent (paned) * pane->largest_share))));
  g_signal_connect (paned, "notify::position", G_CALLBACK (on_moved), (gpointer) pane);
}

void
muster_pane_keep_size (GtkPaned *paned, MusterPane pane)
{
  /* Set a provisional position, so that nested panes start with the room that they will have. */
  if (!gtk_paned_get_resize_start_child (paned))
    gtk_paned_set_position (paned, read_size (&panes[pane]));
  g_signal_connect (paned, "notify::max-position", G_CALLBACK (on_allocated),
                    (gpointer) &panes[pane]);
}
