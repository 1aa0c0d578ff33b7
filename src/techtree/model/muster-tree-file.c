/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-tree-file.h"

#include <string.h>

#include "muster-captions.h"

typedef struct {
  MusterTreeFileKind kind;
  MusterTreeContainer *container; /* unowned: the tree detaches us when it goes */
  char *name, *path, *folder, *failure;
  gboolean is_extra;
  MusterParticleKind particle_kind;
  char *asset_folder, *absolute_asset_folder;
  MusterIndex *last_good; /* the latest text that was not broken; or the first, if none was */
} MusterTreeFilePrivate;

G_DEFINE_TYPE_WITH_PRIVATE (MusterTreeFile, muster_tree_file, MUSTER_TYPE_MODEL)

enum {
  PROP_NAME = 1
};

static guint names_changed_signal, paths_changed_signal, captions_changed_signal;

static MusterTreeFilePrivate *
private_of (MusterTreeFile *self)
{
  return muster_tree_file_get_instance_private (self);
}

static void
on_document_changed (MusterTreeFile *self)
{
  MusterTreeFilePrivate *priv = private_of (self);
  const MusterIndex *index = muster_document_get_index (muster_tree_file_get_document (self));
  const MusterSchema schema = muster_model_get_schema (MUSTER_MODEL (self));
  g_autoptr (MusterIndex) before = NULL;

  if (muster_index_is_broken (index))
    return;
  before = priv->last_good;
  priv->last_good = muster_index_ref (index);
  if (!muster_references_name_the_same (muster_references_of (before, schema),
                                        muster_references_of (index, schema)))
    g_signal_emit (self, names_changed_signal, 0);
  if (!muster_references_have_the_same_paths (muster_references_of (before, schema),
                                              muster_references_of (index, schema)))
    g_signal_emit (self, paths_changed_signal, 0);
  if (!muster_captions_are_the_same (muster_index_get_root (before), muster_index_get_root (index)))
    g_signal_emit (self, captions_changed_signal, 0);
}

/* A unit has a form for each skill and command, but any other file has only one. */
static const char *
muster_tree_file_get_own_title (MusterModel *model)
{
  const MusterTreeFilePrivate *priv = private_of (MUSTER_TREE_FILE (model));

  return priv->kind != MUSTER_TREE_FILE_UNIT || priv->failure != NULL ? priv->name : NULL;
}

static guint
muster_tree_file_get_dialect (MusterModel *model)
{
  return muster_tree_file_get_asset_base (MUSTER_TREE_FILE (model)).engine;
}

static GStrv
muster_tree_file_list_names (MusterModel *model, const MusterField *field, const MusterNode *node)
{
  MusterTreeContainer *container = private_of (MUSTER_TREE_FILE (model))->container;

  return container != NULL ? muster_tree_container_list_names (container, field->role) : NULL;
}

/* A unit or an upgrade may produce or require itself, but a new field is seldom meant for that. So
 * the file's own name is suggested only if there is no other. */
static GStrv
muster_tree_file_suggest_names (MusterModel *model, const MusterField *field,
                                const MusterNode *node)
{
  const MusterTreeFilePrivate *priv = private_of (MUSTER_TREE_FILE (model));
  const gboolean names_own_kind =
    (field->role == MUSTER_ROLE_UNIT && priv->kind == MUSTER_TREE_FILE_UNIT) ||
    (field->role == MUSTER_ROLE_UPGRADE && priv->kind == MUSTER_TREE_FILE_UPGRADE);
  g_auto (GStrv) names = muster_model_list_names (model, field, node);
  g_autoptr (GStrvBuilder) others = NULL;

  if (!names_own_kind || names == NULL || g_strv_length (names) < 2)
    return g_steal_pointer (&names);
  others = g_strv_builder_new ();
  for (char **name = names; *name != NULL; name++) {
    if (!g_str_equal (*name, priv->name))
      g_strv_builder_add (others, *name);
  }
  return g_strv_builder_end (others);
}

static MusterNamePool *
muster_tree_file_list_taken_names (MusterModel *model, const MusterField *field)
{
  MusterTreeContainer *container = private_of (MUSTER_TREE_FILE (model))->container;

  return container != NULL && field->role == MUSTER_ROLE_EFFECT
           ? muster_tree_container_list_effect_names (container)
           : NULL;
}

static gboolean
muster_tree_file_is_exempt (MusterModel *model, const MusterField *field, const char *value)
{
  return muster_asset_path_is_exempt (muster_tree_file_get_dialect (model), field, value);
}

static void
muster_tree_file_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_string (value, muster_tree_file_get_name (MUSTER_TREE_FILE (object)));
}

static void
muster_tree_file_finalize (GObject *object)
{
  MusterTreeFilePrivate *priv = private_of (MUSTER_TREE_FILE (object));

  muster_index_unref (priv->last_good);
  g_free (priv->name);
  g_free (priv->path);
  g_free (priv->folder);
  g_free (priv->failure);
  g_free (priv->asset_folder);
  g_free (priv->absolute_asset_folder);
  G_OBJECT_CLASS (muster_tree_file_parent_class)->finalize (object);
}

static void
muster_tree_file_class_init (MusterTreeFileClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  MusterModelClass *model_class = MUSTER_MODEL_CLASS (klass);

  object_class->get_property = muster_tree_file_get_property;
  object_class->finalize = muster_tree_file_finalize;
  model_class->get_dialect = muster_tree_file_get_dialect;
  model_class->get_own_title = muster_tree_file_get_own_title;
  model_class->list_names = muster_tree_file_list_names;
  model_class->suggest_names = muster_tree_file_suggest_names;
  model_class->list_taken_names = muster_tree_file_list_taken_names;
  model_class->is_exempt = muster_tree_file_is_exempt;

  g_object_class_install_property (
    object_class, PROP_NAME,
    g_param_spec_string ("name", NULL, NULL, NULL, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));
  paths_changed_signal = g_signal_new ("paths-changed", MUSTER_TYPE_TREE_FILE, G_SIGNAL_RUN_LAST, 0,
                                       NULL, NULL, NULL, G_TYPE_NONE, 0);
  captions_changed_signal = g_signal_new ("captions-changed", MUSTER_TYPE_TREE_FILE,
                                          G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  names_changed_signal = g_signal_new ("names-changed", MUSTER_TYPE_TREE_FILE, G_SIGNAL_RUN_LAST, 0,
                                       NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
muster_tree_file_init (MusterTreeFile *self)
{
}

MusterTreeFile *
muster_tree_file_new (GType type, MusterDocument *document, const MusterFormat *format,
                      MusterTreePlace place)
{
  MusterTreeFile *self = g_object_new (type, "document", document, "format", format, NULL);
  MusterTreeFilePrivate *priv = private_of (self);
  char *dot;

  priv->kind = place.kind;
  priv->container = place.container;
  priv->path = g_strdup (place.path);
  priv->folder = g_path_get_dirname (place.path);
  priv->failure = g_strdup (place.failure);
  priv->is_extra = place.is_extra;
  priv->particle_kind = place.particle_kind;
  priv->asset_folder = g_strdup (place.asset_folder);
  if (place.asset_folder != NULL)
    priv->absolute_asset_folder = g_canonicalize_filename (place.asset_folder, priv->folder);
  priv->name = g_path_get_basename (place.path);
  dot = strrchr (priv->name, '.');
  if (dot != NULL && dot != priv->name)
    *dot = '\0';
  priv->last_good = muster_index_ref (muster_document_get_index (document));
  g_signal_connect_object (document, "changed", G_CALLBACK (on_document_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}

void
muster_tree_file_detach (MusterTreeFile *self)
{
  private_of (self)->container = NULL;
}

MusterTreePlace
muster_tree_file_get_place (MusterTreeFile *self)
{
  const MusterTreeFilePrivate *priv = private_of (self);

  return (MusterTreePlace){ .kind = priv->kind,
                            .path = priv->path,
                            .container = priv->container,
                            .failure = priv->failure,
                            .is_extra = priv->is_extra,
                            .particle_kind = priv->particle_kind,
                            .asset_folder = priv->asset_folder };
}

MusterTreeFileKind
muster_tree_file_get_kind (MusterTreeFile *self)
{
  return private_of (self)->kind;
}

gboolean
muster_tree_file_has_own_place (MusterTreeFile *self)
{
  return private_of (self)->kind != MUSTER_TREE_FILE_PARTICLES &&
         private_of (self)->kind != MUSTER_TREE_FILE_TEXT;
}

const char *
muster_tree_file_get_name (MusterTreeFile *self)
{
  return private_of (self)->name;
}

const char *
muster_tree_file_get_path (MusterTreeFile *self)
{
  return private_of (self)->path;
}

const char *
muster_tree_file_get_folder (MusterTreeFile *self)
{
  return private_of (self)->folder;
}

const char *
muster_tree_file_get_failure (MusterTreeFile *self)
{
  return private_of (self)->failure;
}

gboolean
muster_tree_file_is_unsaved (MusterTreeFile *self)
{
  const MusterFileView *view = muster_tree_file_get_asset_base (self).view;
  g_autofree char *on_disk =
    view != NULL ? muster_file_view_locate (view, private_of (self)->path) : NULL;

  return muster_document_is_modified (muster_tree_file_get_document (self)) ||
         (view != NULL && g_strcmp0 (on_disk, private_of (self)->path) != 0);
}

MusterTreeContainer *
muster_tree_file_get_container (MusterTreeFile *self)
{
  return private_of (self)->container;
}

MusterDocument *
muster_tree_file_get_document (MusterTreeFile *self)
{
  return muster_model_get_document (MUSTER_MODEL (self));
}

const MusterNode *
muster_tree_file_get_root (MusterTreeFile *self)
{
  return self != NULL ? muster_document_get_root (muster_tree_file_get_document (self)) : NULL;
}

const MusterNode *
muster_tree_file_get_price_holder (MusterTreeFile *self)
{
  const MusterNode *root = muster_tree_file_get_root (self);

  return root != NULL && muster_tree_file_get_kind (self) == MUSTER_TREE_FILE_UNIT
           ? muster_node_child (root, "parameters")
           : root;
}

const MusterReferences *
muster_tree_file_get_references (MusterTreeFile *self)
{
  return muster_references_of (private_of (self)->last_good,
                               muster_model_get_schema (MUSTER_MODEL (self)));
}

MusterAssetBase
muster_tree_file_get_asset_base (MusterTreeFile *self)
{
  const MusterTreeFilePrivate *priv = private_of (self);
  MusterAssetBase base = { .engine = MUSTER_ENGINE_MEGAGLEST };

  if (priv->container != NULL)
    base = muster_tree_container_get_asset_base (priv->container);
  base.folder = priv->asset_folder != NULL ? priv->absolute_asset_folder : priv->folder;
  base.is_in_resource = priv->kind == MUSTER_TREE_FILE_RESOURCE;
  base.is_in_particles = priv->kind == MUSTER_TREE_FILE_PARTICLES;
  return base;
}

char *
muster_tree_file_dup_asset (MusterTreeFile *self, const MusterNode *node, const char *key)
{
  const MusterTarget target =
    muster_key_resolve_known (muster_model_get_schema (MUSTER_MODEL (self)), node, key);
  g_autofree char *value = muster_node_dup (target.node, target.attribute);

  if (value == NULL || value[0] == '\0' || target.field == NULL)
    return NULL;
  return muster_asset_path_locate (muster_tree_file_get_asset_base (self), target.field->role,
                                   value);
}

char *
muster_tree_file_dup_icon (MusterTreeFile *self)
{
  const MusterNode *root = muster_tree_file_get_root (self);

  if (root == NULL)
    return NULL;
  switch (muster_tree_file_get_kind (self)) {
  case MUSTER_TREE_FILE_UNIT:
    return muster_tree_file_dup_asset (self, muster_node_child (root, "parameters"), "image");
  case MUSTER_TREE_FILE_UPGRADE:
  case MUSTER_TREE_FILE_RESOURCE:
    return muster_tree_file_dup_asset (self, root, "image");
  default:
    return NULL;
  }
}

GStrv
muster_tree_file_list_declared (MusterTreeFile *self, const char *list, const char *item)
{
  const MusterNode *root = muster_tree_file_get_root (self);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  if (root == NULL)
    return NULL;
  MUSTER_FOREACH_NAMED (node, muster_node_child (root, list), item) {
    g_autofree char *name = muster_node_dup (node, "name");

    if (name != NULL)
      g_strv_builder_add (names, name);
  }
  return g_strv_builder_end (names);
}
