/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-path-settings.h"

/* Returns: (transfer container): each name but the empty one → its first place, counted from 1. */
static GHashTable *
index_names (char *const *names)
{
  GHashTable *places = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; names[i] != NULL; i++) {
    if (names[i][0] != '\0' && !g_hash_table_contains (places, names[i]))
      g_hash_table_insert (places, names[i], GUINT_TO_POINTER (i + 1));
  }
  return places;
}

static void
apply_flags (MusterPathGeometry *self, MusterSidecar *sidecar)
{
  const gboolean all_loop = muster_sidecar_get_loop (sidecar);
  g_auto (GStrv) hidden = muster_sidecar_list_paths (sidecar, MUSTER_PATH_HIDDEN);
  g_auto (GStrv) locked = muster_sidecar_list_paths (sidecar, MUSTER_PATH_LOCKED);
  g_auto (GStrv) looping = muster_sidecar_list_paths (sidecar, MUSTER_PATH_LOOPS);
  g_auto (GStrv) flying = muster_sidecar_list_paths (sidecar, MUSTER_PATH_FLIES);

  for (guint i = 0; i < self->n_paths; i++) {
    MusterGeometryPath *path = &self->paths[i];

    path->hidden = g_strv_contains ((const char *const *) hidden, path->name);
    path->locked = g_strv_contains ((const char *const *) locked, path->name);
    path->loops = all_loop || g_strv_contains ((const char *const *) looping, path->name);
    path->flies = g_strv_contains ((const char *const *) flying, path->name);
  }
}

static void
apply_colors (MusterPathGeometry *self, MusterSidecar *sidecar)
{
  g_auto (GStrv) order = muster_sidecar_list_color_order (sidecar);
  g_autoptr (GHashTable) places = index_names (order);
  guint next = g_strv_length (order);

  for (guint i = 0; i < self->n_paths; i++) {
    const guint place = GPOINTER_TO_UINT (g_hash_table_lookup (places, self->paths[i].name));

    self->paths[i].color = (place > 0 ? place - 1 : next++) % MUSTER_N_PATH_COLORS;
  }
}

/* A path without a radius of its own takes that of its widest agent. */
static void
apply_walkers (MusterPathGeometry *self, MusterSidecar *sidecar)
{
  g_autoptr (GHashTable) walkers = muster_sidecar_list_walkers (sidecar);

  for (guint i = 0; i < self->n_agents; i++) {
    const MusterGeometryAgent *agent = &self->agents[i];
    const double radius = agent->radius > 0 ? agent->radius : MUSTER_USUAL_WALKER.radius;
    MusterWalker *walker = &self->paths[agent->path].walker;

    walker->radius = i > 0 && agent[-1].path == agent->path ? MAX (walker->radius, radius) : radius;
  }
  for (guint i = 0; i < self->n_paths; i++) {
    MusterWalker *own = g_hash_table_lookup (walkers, self->paths[i].name);

    for (MusterWalkerFigure figure = 0; own != NULL && figure < MUSTER_N_WALKER_FIGURES; figure++) {
      if (!isnan (*muster_walker_find_figure (own, figure)))
        *muster_walker_find_figure (&self->paths[i].walker, figure) =
          *muster_walker_find_figure (own, figure);
    }
  }
}

void
muster_path_geometry_apply_settings (MusterPathGeometry *self, MusterSidecar *sidecar)
{
  g_autoptr (GHashTable) radii = muster_sidecar_list_radii (sidecar);

  apply_flags (self, sidecar);
  apply_colors (self, sidecar);
  for (guint i = 0; i < self->n_agents; i++) {
    const double *radius = g_hash_table_lookup (radii, self->agents[i].name);

    self->agents[i].radius = radius != NULL ? MIN (*radius, MUSTER_MAX_MAGNITUDE) : 0;
  }
  apply_walkers (self, sidecar);
}

/* Returns: (transfer full): @stored, followed by the paths that it lacks. */
static GStrv
complete_order (GStrv stored, const MusterPathGeometry *geometry)
{
  g_autoptr (GHashTable) places = index_names (stored);
  g_autoptr (GStrvBuilder) order = g_strv_builder_new ();

  g_strv_builder_addv (order, (const char **) stored);
  for (guint i = 0; i < geometry->n_paths; i++) {
    if (!g_hash_table_contains (places, geometry->paths[i].name))
      g_strv_builder_add (order, geometry->paths[i].name);
  }
  return g_strv_builder_end (order);
}

void
muster_sidecar_keep_colors (MusterSidecar *sidecar, const MusterPathGeometry *before,
                            const MusterPathGeometry *after)
{
  g_auto (GStrv) stored = muster_sidecar_list_color_order (sidecar);
  g_auto (GStrv) order = complete_order (stored, before);
  g_autoptr (GHashTable) places = index_names (order);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  gboolean has_changed = FALSE;

  for (guint i = 0; i < after->n_paths; i++) {
    const MusterGeometryPath *path = &after->paths[i];
    const guint place = GPOINTER_TO_UINT (g_hash_table_lookup (places, path->name));

    if (place > 0 && g_hash_table_add (seen, (gpointer) path->name))
      has_changed |= (place - 1) % MUSTER_N_PATH_COLORS != path->color;
  }
  if (!has_changed)
    return;
  for (char **name = order; *name != NULL; name++)
    g_ptr_array_add (names, *name);
  muster_sidecar_set_color_order (sidecar, names);
}

void
muster_sidecar_set_path_loops (MusterSidecar *sidecar, const MusterPathGeometry *geometry,
                               const char *path, gboolean loops)
{
  if (!loops && muster_sidecar_get_loop (sidecar)) {
    muster_sidecar_set_loop (sidecar, FALSE);
    for (guint i = 0; i < geometry->n_paths; i++)
      muster_sidecar_flag_path (sidecar, geometry->paths[i].name, MUSTER_PATH_LOOPS, TRUE);
  }
  muster_sidecar_flag_path (sidecar, path, MUSTER_PATH_LOOPS, loops);
}
