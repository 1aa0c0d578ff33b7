/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "fuzz.h"
#include "muster-g3d.h"

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (MusterG3d) model = muster_g3d_parse (data, size, MUSTER_G3D_MEGAGLEST, NULL);

  for (guint m = 0; model != NULL && m < model->meshes->len; m++) {
    const MusterMesh *mesh = &g_array_index (model->meshes, MusterMesh, m);

    for (guint32 i = 0; mesh->indices != NULL && i < mesh->n_indices; i++)
      g_assert_cmpuint (mesh->indices[i], <, mesh->n_vertices);
    if (mesh->positions != NULL)
      g_assert_cmpuint (muster_mesh_get_pose (mesh, 1, MUSTER_PLAY_ONCE).to, <, mesh->n_frames);
  }
  return 0;
}
