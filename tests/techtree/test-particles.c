/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The arithmetic of particle systems, against what was measured in MegaGlest 3.13.0. */

#include "fixture.h"
#include "muster-kind.h"
#include "muster-replay.h"
#include "muster-tree-fields.h"

#define MG MUSTER_ENGINE_MEGAGLEST
#define PLAIN_UNIT_SYSTEM "<radius value='1'/><radiusBasedStartenergy value='false'/>"
#define PARABOLA                                                                                   \
  "<offset x='0' y='1.5' z='0'/><trajectory type='parabolic'><speed value='20'/><scale value='1.5'/></trajectory>"

typedef struct {
  gint64 age;
  guint alive;
} Count;

static MusterParticleValues *
parse (MusterEngine engine, MusterParticleKind kind, double rate, int life, const char *rest)
{
  g_autofree char *text = g_strdup_printf (
    "<p><emission-rate value='%g'/><energy-max value='%d'/>%s</p>", rate, life, rest);
  g_auto (MusterParticleSource) source = { .kind = kind,
                                           .base = { .engine = engine, .folder = "/" },
                                           .document = muster_document_new (text) };

  return muster_particle_values_read (&source, NULL, NULL);
}

static MusterAnchor
aim (const MusterParticleValues *values)
{
  return (MusterAnchor){ .flight = muster_flight_compute (values->engine, values->trajectory,
                                                          MUSTER_UP, (MusterPoint){ 10, 1, 0 }) };
}

static MusterParticleSystem *
run (const MusterParticleValues *values, const MusterAnchor *anchor, gint64 age)
{
  MusterParticleSystem *system = muster_particle_system_new (values, anchor);

  while (system->age < age)
    muster_particle_system_update (system);
  return system;
}

static const MusterParticle *
first_of (const MusterParticleSystem *system)
{
  g_assert_cmpuint (system->particles->len, >, 0);
  return &g_array_index (system->particles, MusterParticle, 0);
}

/* Takes @values. @counts ends with an age of 0. */
static void
assert_counts (MusterParticleValues *values, const Count *counts)
{
  const MusterAnchor anchor = aim (values);

  for (const Count *count = counts; count->age > 0; count++) {
    g_autoptr (MusterParticleSystem) system = run (values, &anchor, count->age);

    g_assert_cmpuint (system->particles->len, ==, count->alive);
  }
  muster_particle_values_free (values);
}

static void
assert_near (MusterPoint place, double x, double y, double z)
{
  g_assert_cmpfloat_with_epsilon (place.x, x, 0.001);
  g_assert_cmpfloat_with_epsilon (place.y, y, 0.001);
  g_assert_cmpfloat_with_epsilon (place.z, z, 0.001);
}

static void
test_generator (void)
{
  MusterRandom random = { 0 };

  g_assert_cmpuint (muster_random_next (&random), ==, 150889);
  g_assert_cmpuint (muster_random_next (&random), ==, 626063);
  g_assert_cmpuint (muster_random_next (&random), ==, 665022);
}

static void
test_live_counts (void)
{
  assert_counts (
    parse (MG, MUSTER_PARTICLES_UNIT, 2, 10, PLAIN_UNIT_SYSTEM),
    (Count[]){ { 1, 3 }, { 10, 21 }, { 11, 20 }, { 18, 20 }, { 19, 21 }, { 20, 22 }, { 0 } });
  assert_counts (parse (MG, MUSTER_PARTICLES_UNIT, 0.25, 20, PLAIN_UNIT_SYSTEM),
                 (Count[]){ { 1, 1 }, { 3, 1 }, { 4, 2 }, { 20, 6 }, { 21, 5 }, { 0 } });
  assert_counts (parse (MG, MUSTER_PARTICLES_UNIT, 10, 100, PLAIN_UNIT_SYSTEM),
                 (Count[]){ { 19, 191 }, { 20, 200 }, { 150, 200 }, { 0 } });
  assert_counts (parse (MG, MUSTER_PARTICLES_SPLASH, 50, 30, "<emission-rate-fade value='10'/>"),
                 (Count[]){ { 1, 51 },
                            { 2, 91 },
                            { 3, 121 },
                            { 4, 141 },
                            { 5, 151 },
                            { 30, 151 },
                            { 31, 100 },
                            { 32, 75 },
                            { 39, 1 },
                            { 40, 0 },
                            { 0 } });
  assert_counts (parse (MG, MUSTER_PARTICLES_PROJECTILE, 1, 20, PARABOLA),
                 (Count[]){ { 1, 2 }, { 19, 20 }, { 20, 18 }, { 38, 1 }, { 39, 0 }, { 0 } });
  assert_counts (parse (MUSTER_ENGINE_GAE_0_3_2, MUSTER_PARTICLES_SPLASH, 50, 30,
                        "<emission-rate-fade value='10'/>"),
                 (Count[]){ { 1, 50 }, { 9, 150 }, { 0 } });
  assert_counts (
    parse (MUSTER_ENGINE_GAE, MUSTER_PARTICLES_UNIT, 50, 900, "<max-particles value='70'/>"),
    (Count[]){ { 9, 70 }, { 0 } });
  assert_counts (parse (MG, MUSTER_PARTICLES_UNIT, 2, 10,
                        PLAIN_UNIT_SYSTEM "<particleSystemStartDelay value='5'/>"),
                 (Count[]){ { 5, 0 }, { 6, 3 }, { 0 } });
}

static void
test_flights (void)
{
  g_autoptr (MusterParticleValues) values =
    parse (MG, MUSTER_PARTICLES_PROJECTILE, 1, 20, PARABOLA);
  g_autoptr (MusterParticleValues) in_gae =
    parse (MUSTER_ENGINE_GAE, MUSTER_PARTICLES_PROJECTILE, 1, 20, PARABOLA);
  const MusterFlight flight = aim (values).flight, other = aim (in_gae).flight;
  const MusterPoint offset = { 0.3, -0.2, 0.7 };

  g_assert_cmpint (flight.frames, ==, 19);
  assert_near (muster_flight_get_place (&flight, 1), 0.494, 2.708, 0);
  assert_near (muster_flight_get_place (&flight, 5), 2.472, 3.246, 0);
  assert_near (muster_flight_get_place (&flight, 10), 4.945, 3.258, 0);
  assert_near (muster_flight_get_place (&flight, 20), 9.889, 1.082, 0);
  g_assert_cmpint (other.frames, ==, 19);
  assert_near (muster_flight_get_place (&other, 11), 5.263, 3.206, 0);

  assert_near (muster_axes_to_place (&flight.axes, offset), 0.7, 0.8, 0.3);
  assert_near (muster_axes_to_offset (&flight.axes, (MusterPoint){ 0.7, 0.8, 0.3 }), offset.x,
               offset.y, offset.z);
  g_assert_cmpint (muster_timing_flight (MG, 7, 14), ==, 18);
  g_assert_cmpint (muster_timing_flight (MG, 5, 60), ==, MUSTER_NEVER);
  g_assert_cmpint (muster_timing_flight (MG, 5, 0), ==, MUSTER_NEVER);
}

static void
test_particles_that_never_die (void)
{
  const MusterAnchor anchor = { 0 };
  g_autoptr (MusterParticleValues) pointlike =
    parse (MG, MUSTER_PARTICLES_UNIT, 1, 10, "<radius value='0'/>");
  g_autoptr (MusterParticleValues) lasting = parse (
    MG, MUSTER_PARTICLES_UNIT, 9, 10, PLAIN_UNIT_SYSTEM "<static-particle-count value='5'/>");
  g_autoptr (MusterParticleSystem) young = run (pointlike, &anchor, 2);
  g_autoptr (MusterParticleSystem) old = run (pointlike, &anchor, 100);
  g_autoptr (MusterParticleSystem) low = run (lasting, &anchor, 10);
  g_autoptr (MusterParticleSystem) high = run (lasting, &anchor, 19);

  g_assert_cmpfloat (first_of (young)->youth, ==, 0);
  g_assert_cmpfloat (first_of (old)->youth, ==, 1);
  g_assert_cmpuint (old->particles->len, ==, 101);
  g_assert_cmpuint (high->particles->len, ==, 1);
  g_assert_cmpint (first_of (low)->energy, ==, 1);
  g_assert_cmpint (first_of (high)->energy, ==, 10);
}

/* Returns the track of a unit that walks along Z for ever, at @speed cells a frame. */
static GArray *
make_walk (double heading, double speed)
{
  const gint64 frames = (gint64) 1 << 31;
  const MusterStep step = { .end = frames,
                            .to = { .z = speed * (double) frames },
                            .first_heading = heading,
                            .heading = heading };

  return g_array_append_val (g_array_new (FALSE, FALSE, sizeof step), step);
}

static void
test_turning_and_following (void)
{
  g_autoptr (GArray) track = make_walk (G_PI_2, 0.5);
  const MusterAnchor anchor = { .heading = G_PI_2, .track = track };
  const char *common =
    "<offset x='0' y='0' z='2'/><radius value='0.0001'/><radiusBasedStartenergy value='false'/>";
  g_autofree char *fixed_text =
    g_strconcat (common, "<relative value='true'/><fixed value='true'/>", NULL);
  g_autoptr (MusterParticleValues) loose = parse (MG, MUSTER_PARTICLES_UNIT, 0, 50, common);
  g_autoptr (MusterParticleValues) fixed = parse (MG, MUSTER_PARTICLES_UNIT, 0, 50, fixed_text);
  g_autoptr (MusterParticleSystem) behind = run (loose, &anchor, 11);
  g_autoptr (MusterParticleSystem) along = run (fixed, &anchor, 11);

  assert_near (first_of (behind)->position, 0, 0, 2);
  assert_near (first_of (along)->position, 2, 0, 5);
}

static void
test_a_child_waits_and_ends (void)
{
  const MusterAnchor anchor = { .place = MUSTER_UP };
  g_autoptr (MusterParticleValues) parent =
    parse (MG, MUSTER_PARTICLES_UNIT, 1, 10, PLAIN_UNIT_SYSTEM "<offset x='3' y='0' z='0'/>");
  g_autoptr (MusterParticleSystem) system = NULL;
  const MusterParticleSystem *child;

  g_ptr_array_add (parent->children,
                   parse (MG, MUSTER_PARTICLES_UNIT, 1, 500,
                          PLAIN_UNIT_SYSTEM "<delay value='1.9'/><lifetime value='1.5'/>"));
  system = run (parent, &anchor, 40);
  child = g_ptr_array_index (system->children, 0);
  g_assert_cmpuint (child->particles->len, ==, 0);
  while (system->age < 120)
    muster_particle_system_update (system);
  g_assert_cmpuint (child->particles->len, ==, 40);
  assert_near (child->place, -3, 1, 0);
}

static void
assert_same_particles (const MusterParticleSystem *a, const MusterParticleSystem *b)
{
  g_assert_cmpuint (a != NULL ? a->particles->len : 0, ==, b->particles->len);
  if (a != NULL)
    g_assert_cmpmem (a->particles->data, a->particles->len * sizeof (MusterParticle),
                     b->particles->data, b->particles->len * sizeof (MusterParticle));
}

static void
test_scrubbing_equals_playing (void)
{
  g_autoptr (GRand) chance = g_rand_new_with_seed (16);
  const char *rest =
    PARABOLA "<radius value='1'/><speed value='3'/><gravity value='0.1'/><energy-var value='7'/>"
             "<direction x='1' y='1' z='0'/><emission-rate-fade value='0.05'/><size-var value='1'/>"
             "<vertical-spread a='1' b='0'/><horizontal-spread a='1' b='0'/>";

  for (MusterEngine engine = MG; engine <= MUSTER_ENGINE_GAE_0_3_2; engine <<= 1) {
    for (MusterParticleKind kind = 0; kind < MUSTER_N_PARTICLE_KINDS; kind++) {
      g_autoptr (MusterParticleValues) values = parse (engine, kind, 7.3, 60, rest);
      const MusterAnchor anchor = aim (values);
      g_autoptr (MusterReplay) replay = muster_replay_new (values, anchor);

      for (guint i = 0; i < 12; i++) {
        const gint64 age = g_rand_int_range (chance, 1, 160);
        g_autoptr (MusterParticleSystem) played = run (values, &anchor, age);
        MusterPoint shift;

        assert_same_particles (muster_replay_seek (replay, age, &shift), played);
      }
    }
  }
}

static void
test_the_replay_is_bounded (void)
{
  g_autoptr (MusterParticleValues) flood =
    parse (MG, MUSTER_PARTICLES_UNIT, 1e9, 0, "<radius value='1'/>");
  g_autoptr (GArray) track = make_walk (0, 1);
  g_autoptr (MusterReplay) replay = muster_replay_new (flood, (MusterAnchor){ .track = track });
  const gint64 age = 1000000000;
  MusterPoint shift;
  const MusterParticleSystem *system = muster_replay_seek (replay, age, &shift);

  g_assert_cmpint (system->age, <=, MUSTER_REPLAY_HORIZON);
  g_assert_cmpuint (system->particles->len, ==, 200);
  g_assert_cmpfloat (system->place.z + shift.z, ==, age - 1);
}

static void
test_timed_frames (void)
{
  g_assert_cmpint (muster_timing_particles (100, 0.25), ==, 11);
  g_assert_cmpint (muster_timing_particles (100, 0.5), ==, 21);
  g_assert_cmpint (muster_timing_particles (300, 0.99), ==, MUSTER_NEVER);
  for (int speed = 7; speed < 400; speed += 31) {
    for (gint64 frame = 1; (frame - 1) * speed < 3960; frame++) {
      g_autofree char *time = muster_timing_dup_particle_time (speed, frame);

      g_assert_cmpint (muster_timing_particles (speed, g_ascii_strtod (time, NULL)), ==, frame);
    }
  }
}

static guint
play_files_below (const char *folder)
{
  g_autoptr (GPtrArray) paths = support_list_files (folder, ".xml");
  guint count = 0;

  for (guint i = 0; i < paths->len; i++) {
    g_autoptr (MusterDocument) document = muster_document_load (g_ptr_array_index (paths, i), NULL);

    if (document == NULL || !muster_kind_is_particle_system (document))
      continue;
    for (MusterEngine engine = MG; engine <= MUSTER_ENGINE_GAE; engine <<= 1) {
      const MusterParticleSource source = { .kind = muster_particle_kind_guess (
                                              muster_document_get_root (document)),
                                            .base = { .engine = engine, .folder = folder },
                                            .document = document };
      g_autoptr (MusterParticleValues) values = muster_particle_values_read (&source, NULL, NULL);
      const MusterAnchor anchor = values != NULL ? aim (values) : (MusterAnchor){ 0 };
      g_autoptr (MusterParticleSystem) system = values != NULL ? run (values, &anchor, 400) : NULL;

      for (guint slot = 0; system != NULL && slot < system->particles->len; slot++)
        g_assert_true (isfinite (
          muster_point_length (g_array_index (system->particles, MusterParticle, slot).position)));
      g_assert_true (system == NULL || system->particles->len <= values->capacity);
    }
    count++;
  }
  g_test_message ("%u particle files in %s", count, folder);
  return count;
}

static void
test_the_files_of_the_game (void)
{
  g_autofree char *folder = support_find_game_data (".");

  if (folder != NULL)
    g_assert_cmpuint (play_files_below (folder), >=, 233);
}

static void
test_the_files_of_the_corpus (void)
{
  g_autofree char *folder = support_find_test_data ("corpus");

  if (folder != NULL)
    g_assert_cmpuint (play_files_below (folder), >=, 249);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/particles/generator", test_generator);
  g_test_add_func ("/particles/live-counts", test_live_counts);
  g_test_add_func ("/particles/flights", test_flights);
  g_test_add_func ("/particles/particles-that-never-die", test_particles_that_never_die);
  g_test_add_func ("/particles/turning-and-following", test_turning_and_following);
  g_test_add_func ("/particles/a-child-waits-and-ends", test_a_child_waits_and_ends);
  g_test_add_func ("/particles/scrubbing-equals-playing", test_scrubbing_equals_playing);
  g_test_add_func ("/particles/the-replay-is-bounded", test_the_replay_is_bounded);
  g_test_add_func ("/particles/timed-frames", test_timed_frames);
  g_test_add_func ("/particles/the-files-of-the-game", test_the_files_of_the_game);
  g_test_add_func ("/particles/the-files-of-the-corpus", test_the_files_of_the_corpus);
  return g_test_run ();
}
