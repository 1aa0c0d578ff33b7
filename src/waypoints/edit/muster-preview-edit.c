/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-preview-edit.h"

#include <glib/gi18n.h>
#include <math.h>

#include "muster-error.h"
#include "muster-mesh-finder.h"
#include "muster-path-settings.h"
#include "muster-person.h"
#include "muster-resolved-selection.h"

/* In a mesh's own units: one that is lower than this counts as flat. */
#define MIN_MESH_HEIGHT 1e-4

typedef guint (*PositionFunc) (const MusterPathGeometry *geometry, const MusterNode *node);

/* Returns: (transfer full): of guint: the positions of the selected items in the geometry's
 * array. */
static GArray *
list_selected (MusterWaypointFile *file, PositionFunc find_position)
{
  g_autoptr (GPtrArray) nodes =
    muster_document_list_selected (muster_waypoint_file_get_document (file), NULL);
  GArray *positions = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < nodes->len; i++) {
    const guint position =
      find_position (muster_waypoint_file_get_geometry (file), g_ptr_array_index (nodes, i));

    if (position != MUSTER_NONE)
      g_array_append_val (positions, position);
  }
  return positions;
}

static const MusterGeometryAgent *
get_agent (MusterWaypointFile *file, const GArray *agents, guint i)
{
  return &muster_waypoint_file_get_geometry (file)->agents[g_array_index (agents, guint, i)];
}

/* @costumes is nullable. */
static MusterCostume
find_costume (GHashTable *costumes, const char *agent)
{
  const MusterCostume *own = costumes != NULL ? g_hash_table_lookup (costumes, agent) : NULL;

  return own != NULL ? *own : MUSTER_NO_COSTUME;
}

static double
keep_if_same (double shared, double own)
{
  return shared == own ? shared : NAN;
}

static void
read_agents (MusterSharedSettings *self, MusterWaypointFile *file, const GArray *agents)
{
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (file, NULL);
  g_autoptr (GHashTable) costumes = sidecar != NULL ? muster_sidecar_list_costumes (sidecar) : NULL;

  self->radius = get_agent (file, agents, 0)->radius;
  self->costume = find_costume (costumes, get_agent (file, agents, 0)->name);
  self->costume.unit = g_strdup (self->costume.unit);
  self->costume.mesh = g_strdup (self->costume.mesh);
  for (guint i = 1; i < agents->len; i++) {
    const MusterCostume own = find_costume (costumes, get_agent (file, agents, i)->name);

    self->radius = keep_if_same (self->radius, get_agent (file, agents, i)->radius);
    self->costume.scale = keep_if_same (self->costume.scale, own.scale);
    self->costume.turn = keep_if_same (self->costume.turn, own.turn);
    self->costumes_differ |= g_strcmp0 (own.unit, self->costume.unit) != 0 ||
                             g_strcmp0 (own.mesh, self->costume.mesh) != 0;
  }
}

static void
share_walker (MusterWalker *shared, MusterWalker own, gboolean is_first)
{
  for (MusterWalkerFigure figure = 0; figure < MUSTER_N_WALKER_FIGURES; figure++) {
    const double value = *muster_walker_find_figure (&own, figure);
    double *kept = muster_walker_find_figure (shared, figure);

    *kept = is_first ? value : keep_if_same (*kept, value);
  }
}

MusterSharedSettings
muster_shared_settings_read (MusterWaypointFile *file)
{
  g_autoptr (GArray) paths = list_selected (file, muster_path_geometry_path_of);
  g_autoptr (GArray) agents = list_selected (file, muster_path_geometry_agent_of);
  MusterSharedSettings self = { .n_paths = paths->len,
                                .n_agents = agents->len,
                                .loops = paths->len > 0,
                                .flies = paths->len > 0,
                                .costume = MUSTER_NO_COSTUME };

  for (guint i = 0; i < paths->len; i++) {
    const MusterGeometryPath *path =
      &muster_waypoint_file_get_geometry (file)->paths[g_array_index (paths, guint, i)];

    self.loops &= path->loops;
    self.flies &= path->flies;
    share_walker (&self.walker, path->walker, i == 0);
  }
  if (agents->len > 0)
    read_agents (&self, file, agents);
  return self;
}

void
muster_shared_settings_clear (MusterSharedSettings *self)
{
  g_clear_pointer (&self->costume.unit, g_free);
  g_clear_pointer (&self->costume.mesh, g_free);
}

static gboolean
flag_paths (MusterWaypointFile *file, const GArray *paths, MusterPathFlag flag, gboolean value,
            GError **error)
{
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (file);
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (file, error);

  if (sidecar == NULL)
    return FALSE;
  for (guint i = 0; i < paths->len; i++) {
    const char *name = geometry->paths[g_array_index (paths, guint, i)].name;

    if (flag == MUSTER_PATH_LOOPS)
      muster_sidecar_set_path_loops (sidecar, geometry, name, value);
    else
      muster_sidecar_flag_path (sidecar, name, flag, value);
  }
  muster_waypoint_file_commit_sidecar (file, sidecar);
  return TRUE;
}

gboolean
muster_selected_paths_set_flag (MusterWaypointFile *file, MusterPathFlag flag, gboolean value,
                                GError **error)
{
  g_autoptr (GArray) paths = list_selected (file, muster_path_geometry_path_of);

  return flag_paths (file, paths, flag, value, error);
}

gboolean
muster_waypoints_set_path_flag (MusterWaypointFile *file, guint path, MusterPathFlag flag,
                                gboolean value, GError **error)
{
  g_autoptr (GArray) paths = list_selected (file, muster_path_geometry_path_of);

  if (!muster_resolved_selection_holds (paths, path))
    g_array_append_val (g_array_set_size (paths, 0), path);
  return flag_paths (file, paths, flag, value, error);
}

gboolean
muster_selected_paths_set_figure (MusterWaypointFile *file, MusterWalkerFigure figure, double value,
                                  GError **error)
{
  const MusterPathGeometry *geometry = muster_waypoint_file_get_geometry (file);
  g_autoptr (GArray) paths = list_selected (file, muster_path_geometry_path_of);
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (file, error);

  if (sidecar == NULL || (!isnan (value) && !muster_walker_figure_check (figure, value, error)))
    return FALSE;
  for (guint i = 0; i < paths->len; i++)
    muster_sidecar_set_walker_figure (
      sidecar, geometry->paths[g_array_index (paths, guint, i)].name, figure, value);
  muster_waypoint_file_commit_sidecar (file, sidecar);
  return TRUE;
}

typedef void (*AgentEditFunc) (MusterSidecar *sidecar, const char *agent, MusterCostume worn,
                               gconstpointer data);

static gboolean
edit_agents (MusterWaypointFile *file, AgentEditFunc edit, gconstpointer data, GError **error)
{
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (file, error);
  g_autoptr (GArray) agents = list_selected (file, muster_path_geometry_agent_of);
  g_autoptr (GHashTable) costumes = NULL;

  if (sidecar == NULL)
    return FALSE;
  costumes = muster_sidecar_list_costumes (sidecar);
  for (guint i = 0; i < agents->len; i++) {
    const char *name = get_agent (file, agents, i)->name;

    edit (sidecar, name, find_costume (costumes, name), data);
  }
  muster_waypoint_file_commit_sidecar (file, sidecar);
  return TRUE;
}

static void
set_radius (MusterSidecar *sidecar, const char *agent, MusterCostume worn, gconstpointer radius)
{
  muster_sidecar_set_radius (sidecar, agent, *(const double *) radius);
}

gboolean
muster_selected_agents_set_radius (MusterWaypointFile *file, double radius, GError **error)
{
  return edit_agents (file, set_radius, &radius, error);
}

static void
dress (MusterSidecar *sidecar, const char *agent, MusterCostume worn, gconstpointer costume)
{
  muster_sidecar_set_costume (sidecar, agent, *(const MusterCostume *) costume);
}

gboolean
muster_selected_agents_dress (MusterWaypointFile *file, MusterCostume costume, GError **error)
{
  return edit_agents (file, dress, &costume, error);
}

/* The world loads a new mesh in the background and only after the edit, which is too late for the
 * scale to be part of the same undo step.
 * Returns: (transfer full) (nullable) */
static MusterSolid *
load_mesh_now (MusterWaypointFile *file, const char *name)
{
  g_auto (GStrv) folders = muster_waypoint_file_list_mesh_folders (file);
  g_autoptr (MusterWorld) world = muster_world_load (
    &(MusterWorldRequest){ .folders = folders, .meshes = (char *[]){ (char *) name, NULL } }, NULL);
  const MusterSolid *solid = muster_world_get_solid (world, name);

  return solid != NULL ? muster_solid_ref (solid) : NULL;
}

gboolean
muster_selected_agents_dress_as_mesh (MusterWaypointFile *file, const char *mesh, GError **error)
{
  g_autoptr (MusterSolid) solid = load_mesh_now (file, mesh);
  const double height = solid != NULL ? solid->bounds.max.y - solid->bounds.min.y : 0;
  const double scale = height >= MIN_MESH_HEIGHT ? MUSTER_PERSON_HEIGHT / height : 1;
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  /* Three digits are exact enough, and easy to read in the form. */
  g_ascii_formatd (digits, sizeof digits, "%.3g", scale);
  return muster_selected_agents_dress (
    file, (MusterCostume){ .mesh = (char *) mesh, .scale = g_ascii_strtod (digits, NULL) }, error);
}

/* Checks whether the mesh folders have the file @path under @name. */
static gboolean
finds_mesh (MusterWaypointFile *file, const char *name, const char *path)
{
  g_auto (GStrv) folders = muster_waypoint_file_list_mesh_folders (file);
  g_autoptr (GArray) sources = muster_sources_new ();
  g_autoptr (MusterMeshFinder) finder =
    muster_mesh_finder_new ((const char *const *) folders, sources);
  g_autofree char *found = muster_mesh_finder_find (finder, name);

  return g_strcmp0 (found, path) == 0;
}

gboolean
muster_selected_agents_dress_as_file (MusterWaypointFile *file, const char *path, GError **error)
{
  MusterHistory *history = muster_document_get_history (muster_waypoint_file_get_document (file));
  g_autoptr (MusterSidecar) sidecar = muster_waypoint_file_read_sidecar (file, error);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *relative = muster_waypoint_file_relativize (file, folder);
  gboolean is_dressed;

  if (sidecar == NULL)
    return FALSE;
  if (!g_utf8_validate (path, -1, NULL))
    return muster_fail (error, MUSTER_ERROR_REFUSED, _ ("Its path is not valid UTF-8"));
  muster_history_begin (history, NULL);
  if (!finds_mesh (file, name, path)) {
    muster_sidecar_use_mesh_folder (sidecar, relative[0] != '\0' ? relative : ".", TRUE);
    muster_waypoint_file_commit_sidecar (file, sidecar);
  }
  /* An earlier folder may have another file of that name. */
  is_dressed =
    muster_selected_agents_dress_as_mesh (file, finds_mesh (file, name, path) ? name : path, error);
  muster_history_end (history);
  return is_dressed;
}

static void
turn_mesh (MusterSidecar *sidecar, const char *agent, MusterCostume worn, gconstpointer degrees)
{
  worn.turn = fmod (fmod (worn.turn + *(const double *) degrees, 360) + 360, 360);
  muster_sidecar_set_costume (sidecar, agent, worn);
}

gboolean
muster_selected_agents_turn_mesh (MusterWaypointFile *file, double degrees, GError **error)
{
  return edit_agents (file, turn_mesh, &degrees, error);
}

static void
fit_mesh (MusterSidecar *sidecar, const char *agent, MusterCostume worn, gconstpointer data)
{
  const MusterCostume *fit = data;

  worn.scale = isnan (fit->scale) ? worn.scale : fit->scale;
  worn.turn = isnan (fit->turn) ? worn.turn : fit->turn;
  muster_sidecar_set_costume (sidecar, agent, worn);
}

gboolean
muster_selected_agents_fit_mesh (MusterWaypointFile *file, double scale, double turn,
                                 GError **error)
{
  return edit_agents (file, fit_mesh, &(MusterCostume){ .scale = scale, .turn = turn }, error);
}
