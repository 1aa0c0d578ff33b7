/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-rig-reader.h"
#include "muster-team-choice.h"
#include "support.h"

/* Import Again is offered only when this checksum changes. */
static void
test_named_materials_count (void)
{
  g_autoptr (Scratch) scratch = scratch_new ();
  const char *path = scratch_write (
    scratch, "flag.obj", "mtllib all colors.mtl\r\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\nf 1 2 3\n");
  g_autoptr (MusterSourceModel) red = NULL;
  g_autoptr (MusterSourceModel) blue = NULL;

  scratch_write (scratch, "all colors.mtl", "newmtl m\nKd 1 0 0\n");
  red = muster_source_model_load (path, NULL, NULL);
  scratch_write (scratch, "all colors.mtl", "newmtl m\nKd 0 0 1\n");
  blue = muster_source_model_load (path, NULL, NULL);
  g_assert_cmphex (muster_source_model_sample_color (blue, muster_rig_get_part (blue->rig, 0), 0),
                   ==, 0x0000ff);
  g_assert_cmpstr (red->checksum, !=, blue->checksum);
}

int
main (int argc, char **argv)
{
  muster_rig_reader_serve (argc, argv);
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/sources/named-materials-count", test_named_materials_count);
  return g_test_run ();
}
