/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-effects.h"

#include <glib/gi18n.h>

#include "muster-replay.h"

/* With more replays than this in memory, those that do not show are freed. */
#define MAX_IDLE_REPLAYS 64

/* The runnings of a file that differ only in when they start. */
typedef struct {
  const MusterParticleValues *values;
  MusterAnchor anchor;
  MusterReplay *replay; /* NULL until it is needed */
  gint64 last_age;      /* a running is surely over after this */
  GArray *starts;       /* of gint64, rising */
} Effect;

typedef struct {
  MusterReplay *replay;
  gint64 start;
} Running;

struct _MusterEffects {
  GPtrArray *values;  /* of MusterParticleValues */
  GPtrArray *effects; /* of Effect */
  GPtrArray *assets;
  GArray *emitters;
  GHashTable *texts; /* a file's path → the GBytes that was read, or NULL */
  guint n_replays;
  char *problem;
  gboolean depend_on_daylight;
};

static void
effect_free (gpointer data)
{
  Effect *self = data;

  g_clear_pointer (&self->replay, muster_replay_free);
  g_clear_pointer (&self->anchor.track, g_array_unref);
  g_clear_pointer (&self->anchor.mesh_track, g_array_unref);
  g_array_unref (self->starts);
  g_free (self);
}

static void
note_source (const MusterParticleSource *source, gpointer data)
{
  MusterEffects *self = data;
  g_autofree char *name = NULL;

  if (source->path == NULL)
    return;
  g_hash_table_insert (self->texts, g_strdup (source->path),
                       source->document != NULL
                         ? g_bytes_ref (muster_document_get_index (source->document)->bytes)
                         : NULL);
  name = g_filename_display_basename (source->path);
  if (self->problem == NULL && muster_particle_source_get_root (source) == NULL)
    self->problem = g_strdup_printf (_ ("The particle file “%s” cannot be read"), name);
}

static void
load_asset (MusterEffects *self, MusterAssetKind kind, const char *path, GStrv textures)
{
  if (path != NULL && muster_effects_get_asset (self, path) == NULL)
    g_ptr_array_add (self->assets,
                     muster_asset_get_with_textures (kind, path, (const char *const *) textures));
}

static void
prepare_system (MusterEffects *self, const MusterParticleValues *values)
{
  for (guint i = 0; i < values->n_textures; i++)
    load_asset (self, MUSTER_ASSET_IMAGE, values->textures[i].path, NULL);
  load_asset (self,
              values->engine == MUSTER_ENGINE_MEGAGLEST ? MUSTER_ASSET_MEGAGLEST_MODEL
                                                        : MUSTER_ASSET_GAE_MODEL,
              values->model, values->model_textures);
  self->depend_on_daylight |= !values->shows_by_day || !values->shows_at_night || values->is_lit;
  for (guint i = 0; i < values->children->len; i++)
    prepare_system (self, g_ptr_array_index (values->children, i));
}

static gboolean
is_same_anchor (const MusterAnchor *a, const MusterAnchor *b)
{
  return a->stop_age == b->stop_age && a->heading == b->heading && a->track == NULL &&
         b->track == NULL && muster_point_distance (a->place, b->place) == 0 &&
         muster_point_distance (a->flight.start, b->flight.start) == 0 &&
         muster_point_distance (a->flight.end, b->flight.end) == 0;
}

static Effect *
find_effect (const MusterEffects *self, const MusterParticleValues *values, MusterAnchor anchor)
{
  for (guint i = self->effects->len; i > 0 && anchor.track == NULL; i--) {
    Effect *effect = g_ptr_array_index (self->effects, i - 1);

    if (effect->values == values && is_same_anchor (&effect->anchor, &anchor))
      return effect;
  }
  return NULL;
}

/* Returns a generous bound on the frames for which particles outlast their stopped system. */
static gint64
bound_afterglow (const MusterParticleValues *values)
{
  gint64 longest_child = 0;

  for (guint i = 0; i < values->children->len; i++)
    longest_child = MAX (longest_child, bound_afterglow (g_ptr_array_index (values->children, i)));
  return 2 * (ABS ((gint64) values->life) + ABS ((gint64) values->life_variance)) +
         MUSTER_FRAMES_PER_SECOND + longest_child;
}

static void
list_runnings (MusterEffects *self, Effect *effect, gint64 frame, GArray *runnings)
{
  const guint n_started = muster_count_started (effect->starts, (double) frame),
              n_before = runnings->len;

  for (guint i = n_started - MIN (n_started, MUSTER_MAX_RUNNINGS); i < n_started; i++) {
    const gint64 start = g_array_index (effect->starts, gint64, i), age = frame - start + 1;

    if (age <= effect->last_age && effect->replay == NULL) {
      effect->replay = muster_replay_new (effect->values, effect->anchor);
      self->n_replays++;
    }
    if (age <= effect->last_age && muster_replay_may_last (effect->replay, age))
      g_array_append_vals (runnings, &(Running){ .replay = effect->replay, .start = start }, 1);
  }
  if (runnings->len == n_before && effect->replay != NULL && effect->anchor.stop_age > 0 &&
      self->n_replays > MAX_IDLE_REPLAYS) {
    g_clear_pointer (&effect->replay, muster_replay_free);
    self->n_replays--;
  }
}

static int
compare_starts (gconstpointer a, gconstpointer b)
{
  const Running *left = a, *right = b;

  return (left->start > right->start) - (left->start < right->start);
}

static void
visit_system (const MusterParticleSystem *system, MusterPoint shift, gboolean is_night,
              MusterSystemFunc func, gpointer data)
{
  if (system->age > 0 && (is_night ? system->values->shows_at_night : system->values->shows_by_day))
    func (system, shift, data);
  for (guint i = 0; i < system->children->len; i++)
    visit_system (g_ptr_array_index (system->children, i), shift, is_night, func, data);
}

/* @values are those of @effect itself, or of one of its child systems. */
static void
add_warnings (GStrvBuilder *warnings, const Effect *effect, const MusterParticleValues *values)
{
  const guint wanted = muster_particle_values_count_wanted (values, effect->anchor);
  const gboolean can_miss =
    values->kind == MUSTER_PARTICLES_PROJECTILE && values->engine == MUSTER_ENGINE_MEGAGLEST;
  g_autofree char *overflow = g_strdup_printf (
    wanted < MUSTER_MAX_WANTED
      ? _ ("It needs %u particles at once, and the engine holds %u. Lower the rate or the life.")
      : _ (
          "It needs over %u particles at once, and the engine holds %u. Lower the rate or the life."),
    wanted, values->capacity);

  if (can_miss && values->trajectory.speed <= 0)
    g_strv_builder_add (warnings, _ ("With no flight speed, it can never hit."));
  else if (can_miss && effect->anchor.flight.frames == MUSTER_NEVER)
    g_strv_builder_add (warnings, _ ("At this distance it flies past the target, and never hits."));
  else if (can_miss && values->trajectory.speed > MUSTER_FRAMES_PER_SECOND)
    g_strv_builder_add (warnings,
                        _ ("Above 40 cells a second, it flies past the target at some distances."));
  if (wanted > values->capacity)
    g_strv_builder_add (warnings, overflow);
}

static const MusterParticleValues *
find_values (const MusterParticleValues *values, const char *path)
{
  const MusterParticleValues *found = g_str_equal (values->path, path) ? values : NULL;

  for (guint i = 0; i < values->children->len && found == NULL; i++)
    found = find_values (g_ptr_array_index (values->children, i), path);
  return found;
}

MusterEffects *
muster_effects_new (void)
{
  MusterEffects *self = g_new0 (MusterEffects, 1);

  self->values = g_ptr_array_new_with_free_func ((GDestroyNotify) muster_particle_values_free);
  self->effects = g_ptr_array_new_with_free_func (effect_free);
  self->assets = g_ptr_array_new_with_free_func (g_object_unref);
  self->emitters = g_array_new (FALSE, FALSE, sizeof (MusterEmitter));
  g_array_set_clear_func (self->emitters, (GDestroyNotify) muster_emitter_clear);
  self->texts =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);
  return self;
}

void
muster_effects_free (MusterEffects *self)
{
  g_ptr_array_unref (self->effects);
  g_ptr_array_unref (self->values);
  g_ptr_array_unref (self->assets);
  g_array_unref (self->emitters);
  g_hash_table_unref (self->texts);
  g_free (self->problem);
  g_free (self);
}

const MusterParticleValues *
muster_effects_read (MusterEffects *self, const MusterParticleSource *source)
{
  MusterParticleValues *values = muster_particle_values_read (source, note_source, self);

  if (values != NULL) {
    g_ptr_array_add (self->values, values);
    prepare_system (self, values);
  }
  return values;
}

void
muster_effects_schedule (MusterEffects *self, const MusterParticleValues *values,
                         MusterAnchor anchor, gint64 frame)
{
  Effect *effect;

  if (values->kind == MUSTER_PARTICLES_PROJECTILE &&
      (anchor.flight.frames == MUSTER_NEVER || anchor.flight.frames > MUSTER_REPLAY_HORIZON / 2))
    anchor.stop_age = MUSTER_MAX_FLIGHT;
  effect = find_effect (self, values, anchor);
  if (effect == NULL) {
    effect = g_new (Effect, 1);
    *effect = (Effect){ .values = values,
                        .anchor = anchor,
                        .last_age = anchor.stop_age > 0 ? anchor.stop_age + bound_afterglow (values)
                                                        : G_MAXINT64,
                        .starts = g_array_new (FALSE, FALSE, sizeof (gint64)) };
    if (anchor.track != NULL)
      g_array_ref (anchor.track);
    if (anchor.mesh_track != NULL)
      g_array_ref (anchor.mesh_track);
    g_ptr_array_add (self->effects, effect);
  }
  g_array_insert_val (effect->starts, muster_count_started (effect->starts, (double) frame), frame);
}

void
muster_effects_add_emitter (MusterEffects *self, const MusterParticleSource *source,
                            MusterDocument *user, const MusterParticleValues *values,
                            const MusterAnchor *anchor)
{
  MusterEmitter emitter;

  if (muster_emitter_init (&emitter, source, user, values, anchor))
    g_array_append_val (self->emitters, emitter);
}

void
muster_effects_visit (MusterEffects *self, gint64 frame, gboolean is_night, MusterSystemFunc func,
                      gpointer data)
{
  g_autoptr (GArray) runnings = g_array_new (FALSE, FALSE, sizeof (Running));

  for (guint i = 0; i < self->effects->len; i++)
    list_runnings (self, g_ptr_array_index (self->effects, i), frame, runnings);
  g_array_sort (runnings, compare_starts);
  for (guint i = 0; i < runnings->len; i++) {
    const Running *running = &g_array_index (runnings, Running, i);
    MusterPoint shift;
    const MusterParticleSystem *system =
      muster_replay_seek (running->replay, frame - running->start + 1, &shift);

    if (system != NULL)
      visit_system (system, shift, is_night, func, data);
  }
}

MusterAsset *
muster_effects_get_asset (const MusterEffects *self, const char *path)
{
  for (guint i = 0; i < self->assets->len; i++) {
    if (g_strcmp0 (muster_asset_get_path (g_ptr_array_index (self->assets, i)), path) == 0)
      return g_ptr_array_index (self->assets, i);
  }
  return NULL;
}

const GPtrArray *
muster_effects_get_assets (const MusterEffects *self)
{
  return self->assets;
}

const GArray *
muster_effects_get_emitters (const MusterEffects *self)
{
  return self->emitters;
}

gboolean
muster_effects_has_file (const MusterEffects *self, const char *path)
{
  return g_hash_table_contains (self->texts, path);
}

gboolean
muster_effects_predate (const MusterEffects *self, MusterTreeFile *file)
{
  const char *path = muster_tree_file_get_path (file);

  return muster_effects_has_file (self, path) &&
         g_hash_table_lookup (self->texts, path) !=
           muster_document_get_index (muster_tree_file_get_document (file))->bytes;
}

gboolean
muster_effects_depend_on_daylight (const MusterEffects *self)
{
  return self->depend_on_daylight;
}

char *
muster_effects_dup_problem (const MusterEffects *self)
{
  const char *problem = self->problem;

  for (guint i = 0; i < self->assets->len && problem == NULL; i++)
    problem = muster_asset_get_problem (g_ptr_array_index (self->assets, i));
  return g_strdup (problem);
}

char *
muster_effects_dup_warning (const MusterEffects *self, const char *path)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  const MusterParticleValues *values = NULL;
  g_auto (GStrv) warnings = NULL;

  for (guint i = 0; i < self->effects->len && values == NULL; i++) {
    const Effect *effect = g_ptr_array_index (self->effects, i);

    values = find_values (effect->values, path);
    if (values != NULL)
      add_warnings (builder, effect, values);
  }
  warnings = g_strv_builder_end (builder);
  return warnings[0] != NULL ? g_strjoinv ("\n", warnings) : NULL;
}
