/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Figures from plain values, and figures in words. */

#include "fixture.h"
#include "muster-describe.h"

static void
test_changed_values_change_the_figures (void)
{
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);
  MusterUnit *guard = outpost_get_unit (&outpost, "guard");
  MusterSkillValues attack =
    muster_skill_values_read (unit_skill (guard, "attack_skill"), MUSTER_ENGINE_GAE);
  const MusterUnitValues target = { .engine = MUSTER_ENGINE_GAE, .max_hp = 450, .armor = 50 };
  g_auto (MusterSkillTiming) timing = { 0 };
  MusterDamage damage;

  attack.strength = 200;
  attack.variance = 0;
  attack.anim_speed = 100;
  timing = muster_skill_timing_compute (muster_unit_get_values (guard), attack);
  damage = muster_damage_compute (&timing, &target, 1);
  g_assert_cmpfloat (damage.per_second, ==, 150);
}

static void
test_descriptions (void)
{
  static const char *const rows[][3] = {
    { "move_skill", "speed", "2.11 cells a second" },
    { "stop_skill", "ep-cost", "free" },
    { "attack_skill", "anim-speed", "a hit every 1.25 s" },
    { "attack_skill", "attack-start-time", "at 0.62 s (25 frames)" },
    { "attack_skill", "attack-range", "1 cell" },
    { "attack_skill", "attack-type", NULL },
  };
  g_auto (Outpost) outpost = outpost_open (MUSTER_ENGINE_AUTOMATIC);
  MusterUnit *guard = outpost_get_unit (&outpost, "guard");
  g_autofree char *figure = muster_describe_skill (guard, unit_skill (guard, "attack_skill"));

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++) {
    const MusterTarget target = muster_key_resolve (muster_model_get_schema (MUSTER_MODEL (guard)),
                                                    unit_skill (guard, rows[i][0]), rows[i][1]);
    g_autofree char *text = muster_model_describe (MUSTER_MODEL (guard), &target);

    g_assert_cmpstr (text, ==, rows[i][2]);
  }
  g_assert_cmpstr (figure, ==, "96 damage/s");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/values/changed-values", test_changed_values_change_the_figures);
  g_test_add_func ("/values/descriptions", test_descriptions);
  return g_test_run ();
}
