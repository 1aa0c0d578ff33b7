/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "fuzz.h"
#include "muster-ogre-mesh.h"

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (MusterSolid) solid = muster_ogre_mesh_parse (data, size, &error);

  if (solid == NULL) {
    g_assert_true (g_utf8_validate (error->message, -1, NULL));
    return 0;
  }
  g_assert_true (isfinite (muster_point_distance (solid->bounds.min, solid->bounds.max)));
  for (guint i = 0; i < solid->triangles->len; i++) {
    for (guint corner = 0; corner < 3; corner++)
      g_assert_cmpuint (g_array_index (solid->triangles, MusterTriangle, i).corners[corner], <,
                        solid->vertices->len);
  }
  return 0;
}
