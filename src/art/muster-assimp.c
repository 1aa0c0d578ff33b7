/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-assimp.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <dlfcn.h>
#include <glib/gi18n.h>

#include "muster-assimp-clips.h"
#include "muster-error.h"
#include "muster-file.h"

#define STEPS (aiProcess_Triangulate | aiProcess_GlobalScale | aiProcess_TransformUVCoords)
#define OBJ_MATERIALS "mtllib "
#define LOOK_UP(library, name) ((__typeof__ (&(name))) dlsym (library, #name))

typedef struct {
  gpointer library;
  const struct aiScene *scene;
  const MusterGltfNotes *notes; /* NULL unless the file is glTF */
  MusterRig *rig;
  GPtrArray *nodes;       /* of aiNode, in the order of the rig's */
  GHashTable *positions;  /* a node's name → its position, from 1 */
  GHashTable *part_names; /* a name → how many parts have wanted it */
  guint64 n_triangles;
} Reading;

static void
add_node (Reading *self, const struct aiNode *node, guint32 parent)
{
  MusterRigNode row = { .name = muster_rig_append_text (self->rig, node->mName.data),
                        .parent = parent };
  struct aiVector3D scale, translation;
  struct aiQuaternion rotation;

  LOOK_UP (self->library, aiDecomposeMatrix)
  (&node->mTransformation, &scale, &rotation, &translation);
  memcpy (row.matrix, &node->mTransformation, sizeof row.matrix);
  memcpy (row.translation, &translation, sizeof row.translation);
  memcpy (row.rotation, (const float[]){ rotation.x, rotation.y, rotation.z, rotation.w },
          sizeof row.rotation);
  memcpy (row.scale, &scale, sizeof row.scale);
  muster_rig_append (self->rig, MUSTER_RIG_NODES, &row, 1);
  g_ptr_array_add (self->nodes, (gpointer) node);
  /* Of a mesh's node and a bone with one name, clips and skins mean the bone. */
  if (node->mNumMeshes == 0 || !g_hash_table_contains (self->positions, node->mName.data))
    g_hash_table_insert (self->positions, (gpointer) node->mName.data,
                         GUINT_TO_POINTER (self->nodes->len));
}

static void
add_nodes (Reading *self)
{
  add_node (self, self->scene->mRootNode, MUSTER_RIG_NONE);
  for (guint i = 0; i < self->nodes->len; i++) {
    const struct aiNode *node = g_ptr_array_index (self->nodes, i);

    for (guint child = 0; child < node->mNumChildren; child++)
      add_node (self, node->mChildren[child], i);
  }
}

static struct aiString
read_text (const Reading *self, const struct aiMaterial *material, const char *key, guint type,
           guint index)
{
  struct aiString text = { 0 };

  LOOK_UP (self->library, aiGetMaterialString) (material, key, type, index, &text);
  return text;
}

static float
read_number (const Reading *self, const struct aiMaterial *material, const char *key, guint type,
             guint index, float otherwise)
{
  LOOK_UP (self->library, aiGetMaterialFloatArray) (material, key, type, index, &otherwise, NULL);
  return otherwise;
}

/* A glTF file names an image that it holds by a star and a number, and an FBX file by its path.
 * Returns: (transfer none) (nullable) */
static const struct aiTexture *
find_embedded (const struct aiScene *scene, const char *name)
{
  for (guint i = 0; i < scene->mNumTextures; i++) {
    const gboolean is_named = name[0] == '*'
                                ? g_ascii_strtoull (name + 1, NULL, 10) == i
                                : g_str_equal (name, scene->mTextures[i]->mFilename.data);

    if (is_named && scene->mTextures[i]->mHeight == 0 && name[0] != '\0')
      return scene->mTextures[i];
  }
  return NULL;
}

/* Outside glTF, a texture replaces the material's color, and is not tinted by it. */
static void
add_material (Reading *self, const struct aiMaterial *material)
{
  const struct aiString name = read_text (self, material, AI_MATKEY_NAME),
                        texture = read_text (self, material, AI_MATKEY_TEXTURE_DIFFUSE (0)),
                        alpha = read_text (self, material, "$mat.gltf.alphaMode", 0, 0);
  const struct aiTexture *image = find_embedded (self->scene, texture.data);
  struct aiColor4D color = { 1, 1, 1, 1 };
  int is_two_sided = self->notes == NULL;
  g_autofree char *stand_in =
    g_strdup_printf ("material %u", muster_rig_count (self->rig, MUSTER_RIG_MATERIALS));
  MusterRigMaterial row = {
    .name = muster_rig_append_text (self->rig, name.length > 0 ? name.data : stand_in),
    .texture = muster_rig_append_text (self->rig, image != NULL && image->mFilename.length > 0
                                                    ? image->mFilename.data
                                                    : texture.data),
    .is_opaque = g_str_equal (alpha.data, "OPAQUE")
  };

  if (self->notes != NULL || texture.length == 0)
    LOOK_UP (self->library, aiGetMaterialColor) (material, AI_MATKEY_COLOR_DIFFUSE, &color);
  if (self->notes == NULL)
    color.a = read_number (self, material, AI_MATKEY_OPACITY, 1);
  LOOK_UP (self->library, aiGetMaterialIntegerArray)
  (material, AI_MATKEY_TWOSIDED, &is_two_sided, NULL);
  memcpy (row.color, (const float[]){ color.r, color.g, color.b, row.is_opaque ? 1 : color.a },
          sizeof row.color);
  row.is_two_sided = is_two_sided != 0;
  if (image != NULL)
    row.image = (MusterRigRows){
      muster_rig_append (self->rig, MUSTER_RIG_BYTES, image->pcData, image->mWidth), image->mWidth
    };
  muster_rig_append (self->rig, MUSTER_RIG_MATERIALS, &row, 1);
}

static guint32
add_vectors (Reading *self, const struct aiVector3D *vectors, guint count)
{
  return vectors != NULL
           ? muster_rig_append (self->rig, MUSTER_RIG_FLOATS, vectors, 3 * (gsize) count)
           : MUSTER_RIG_NONE;
}

static guint32
add_uvs (Reading *self, const struct aiMesh *mesh)
{
  const guint32 first = muster_rig_count (self->rig, MUSTER_RIG_FLOATS);
  int set = 0;

  LOOK_UP (self->library, aiGetMaterialIntegerArray)
  (self->scene->mMaterials[mesh->mMaterialIndex], AI_MATKEY_UVWSRC_DIFFUSE (0), &set, NULL);
  if (set < 0 || set >= AI_MAX_NUMBER_OF_TEXTURECOORDS || mesh->mTextureCoords[set] == NULL)
    set = 0;
  for (guint i = 0; mesh->mTextureCoords[set] != NULL && i < mesh->mNumVertices; i++)
    muster_rig_append (self->rig, MUSTER_RIG_FLOATS, &mesh->mTextureCoords[set][i], 2);
  return mesh->mTextureCoords[set] != NULL ? first : MUSTER_RIG_NONE;
}

static void
add_skin (Reading *self, const struct aiMesh *mesh, MusterRigPart *part)
{
  part->bones.first = muster_rig_count (self->rig, MUSTER_RIG_BONES);
  part->weights.first = muster_rig_count (self->rig, MUSTER_RIG_WEIGHTS);
  for (guint b = 0; b < mesh->mNumBones; b++) {
    const struct aiBone *bone = mesh->mBones[b];
    MusterRigBone row = {
      .node = GPOINTER_TO_UINT (g_hash_table_lookup (self->positions, bone->mName.data)) - 1
    };

    if (row.node == MUSTER_RIG_NONE)
      continue;
    memcpy (row.offset, &bone->mOffsetMatrix, sizeof row.offset);
    muster_rig_append (self->rig, MUSTER_RIG_BONES, &row, 1);
    for (guint i = 0; i < bone->mNumWeights; i++)
      muster_rig_append (self->rig, MUSTER_RIG_WEIGHTS,
                         &(MusterRigWeight){ bone->mWeights[i].mVertexId, part->bones.count,
                                             bone->mWeights[i].mWeight },
                         1);
    part->bones.count++;
    part->weights.count += bone->mNumWeights;
  }
}

/* In an FBX file, assimp gives each morph a weight of 1, whatever it has at rest. */
static void
add_morphs (Reading *self, const struct aiMesh *mesh, MusterRigPart *part)
{
  part->morphs =
    (MusterRigRows){ muster_rig_count (self->rig, MUSTER_RIG_MORPHS), mesh->mNumAnimMeshes };
  for (guint i = 0; i < mesh->mNumAnimMeshes; i++) {
    const struct aiAnimMesh *target = mesh->mAnimMeshes[i];
    const gboolean fits = target->mNumVertices == mesh->mNumVertices && target->mVertices != NULL;
    const MusterRigMorph row = {
      .positions =
        fits ? add_vectors (self, target->mVertices, mesh->mNumVertices) : part->positions,
      .normals = add_vectors (self, fits ? target->mNormals : NULL, mesh->mNumVertices),
      .weight = self->notes != NULL ? target->mWeight : 0
    };

    muster_rig_append (self->rig, MUSTER_RIG_MORPHS, &row, 1);
  }
}

static guint32
name_part (Reading *self, const struct aiNode *node, const struct aiMesh *mesh)
{
  const char *material = muster_rig_get_text (
    self->rig, muster_rig_get_material (self->rig, mesh->mMaterialIndex)->name);
  g_autofree char *name =
    g_strconcat (node->mName.data, node->mNumMeshes > 1 ? ": " : NULL, material, NULL);
  const guint count = GPOINTER_TO_UINT (g_hash_table_lookup (self->part_names, name)) + 1;
  g_autofree char *numbered = g_strdup_printf ("%s (%u)", name, count);

  g_hash_table_insert (self->part_names, g_strdup (name), GUINT_TO_POINTER (count));
  return muster_rig_append_text (self->rig, count > 1 ? numbered : name);
}

static void
add_part (Reading *self, guint32 node, const struct aiMesh *mesh)
{
  MusterRigPart part = { .node = node,
                         .material = mesh->mMaterialIndex,
                         .n_vertices = mesh->mNumVertices,
                         .corners.first = muster_rig_count (self->rig, MUSTER_RIG_INDICES) };

  for (guint i = 0; i < mesh->mNumFaces; i++) {
    if (mesh->mFaces[i].mNumIndices == 3)
      part.corners.count =
        muster_rig_append (self->rig, MUSTER_RIG_INDICES, mesh->mFaces[i].mIndices, 3) + 3 -
        part.corners.first;
  }
  if (part.corners.count == 0 || mesh->mVertices == NULL ||
      mesh->mMaterialIndex >= self->scene->mNumMaterials)
    return;
  self->n_triangles += part.corners.count / 3;
  part.name = name_part (self, g_ptr_array_index (self->nodes, node), mesh);
  part.positions = add_vectors (self, mesh->mVertices, mesh->mNumVertices);
  part.normals = add_vectors (self, mesh->mNormals, mesh->mNumVertices);
  part.uvs = add_uvs (self, mesh);
  for (guint i = 0; i < mesh->mNumVertices; i++) {
    const struct aiColor4D color =
      mesh->mColors[0] != NULL ? mesh->mColors[0][i] : (struct aiColor4D){ 1, 1, 1, 1 };

    for (int c = 0; c < 3; c++)
      part.tint[c] +=
        ((const float[]){ color.r, color.g, color.b }[c] - part.tint[c]) / (float) (i + 1);
  }
  add_skin (self, mesh, &part);
  add_morphs (self, mesh, &part);
  muster_rig_append (self->rig, MUSTER_RIG_PARTS, &part, 1);
}

static gboolean
add_parts (Reading *self, GError **error)
{
  for (guint i = 0; i < self->nodes->len; i++) {
    const struct aiNode *node = g_ptr_array_index (self->nodes, i);

    for (guint m = 0; m < node->mNumMeshes && node->mMeshes[m] < self->scene->mNumMeshes; m++) {
      add_part (self, i, self->scene->mMeshes[node->mMeshes[m]]);
      if (self->n_triangles > MUSTER_MAX_RIG_TRIANGLES ||
          muster_rig_count (self->rig, MUSTER_RIG_PARTS) > MUSTER_MAX_RIG_PARTS)
        return muster_fail (error, MUSTER_ERROR_LIMIT,
                            _ ("It is too large: the limit is 500,000 triangles in 2,000 parts"));
    }
  }
  return self->n_triangles > 0 ||
         muster_fail (error, MUSTER_ERROR_CORRUPT, _ ("It has no triangles"));
}

static void
add_file (MusterRig *rig, const char *name)
{
  muster_rig_append (rig, MUSTER_RIG_FILES, &(guint32){ muster_rig_append_text (rig, name) }, 1);
}

/* assimp does not tell which files of materials an OBJ model names. */
static void
add_material_files (MusterRig *rig, const char *path)
{
  gsize length;
  g_autofree char *text = muster_file_read (path, &length, NULL, NULL);

  for (const char *at = text; at != NULL && (at = strstr (at, OBJ_MATERIALS)) != NULL;) {
    const gboolean starts_line = at == text || at[-1] == '\n' || at[-1] == '\r';
    const char *rest = at + strlen (OBJ_MATERIALS);
    g_autofree char *name = g_strndup (rest, strcspn (rest, "\r\n"));

    at = rest + strlen (name);
    if (starts_line)
      add_file (rig, g_strstrip (name));
  }
}

static gboolean
fail_with_message (gpointer library, GError **error)
{
  g_autofree char *message = g_utf8_make_valid (LOOK_UP (library, aiGetErrorString) (), -1);

  if (strstr (message, "bad_alloc") != NULL || strstr (message, "bad_array") != NULL)
    return muster_fail (
      error, MUSTER_ERROR_LIMIT,
      _ ("It is damaged or too large: reading it takes more memory than the limit"));
  return muster_fail (error, MUSTER_ERROR_CORRUPT, _ ("It is damaged, or lacks a file: %s"),
                      g_strstrip (message));
}

/* The scene and the library are left to the end of the process. */
MusterRig *
muster_assimp_read (const char *path, GError **error)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);
  const gboolean is_gltf = g_str_has_suffix (lower, ".glb") || g_str_has_suffix (lower, ".gltf");
  g_autoptr (MusterGltfNotes) notes = is_gltf ? muster_gltf_notes_read (path, error) : NULL;
  g_autoptr (MusterRig) rig = muster_rig_new ();
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();
  g_autoptr (GHashTable) positions = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) part_names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Reading self = {
    .notes = notes, .rig = rig, .nodes = nodes, .positions = positions, .part_names = part_names
  };

  if (is_gltf && notes == NULL)
    return NULL;
  self.library = dlopen (ASSIMP_FILE, RTLD_LAZY);
  if (self.library == NULL) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                 _ ("assimp, which reads such models, cannot be loaded: %s"), dlerror ());
    return NULL;
  }
  self.scene = LOOK_UP (self.library, aiImportFile) (path, STEPS);
  if (self.scene == NULL || self.scene->mRootNode == NULL) {
    fail_with_message (self.library, error);
    return NULL;
  }
  add_nodes (&self);
  for (guint i = 0; i < self.scene->mNumMaterials; i++)
    add_material (&self, self.scene->mMaterials[i]);
  if (!add_parts (&self, error))
    return NULL;
  muster_rig_add_clips (rig, self.scene, positions, notes);
  for (guint i = 0; notes != NULL && i < muster_gltf_notes_get_buffers (notes)->len; i++)
    add_file (rig, muster_gltf_notes_get_buffers (notes)->pdata[i]);
  if (g_str_has_suffix (lower, ".obj"))
    add_material_files (rig, path);
  return g_steal_pointer (&rig);
}
