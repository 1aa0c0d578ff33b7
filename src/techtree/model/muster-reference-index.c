/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-reference-index.h"

#include "muster-parallel.h"

/* The tables map to files, not to mentions, which are fetched from each file's own references. So
 * an edit that changes no name or path leaves the tables valid. */
struct _MusterReferenceIndex {
  const GPtrArray *files;
  GMutex lock;
  GHashTable *by_name;    /* Name → GPtrArray of MusterTreeFile; NULL until it is needed */
  GHashTable *by_path;    /* path → GPtrArray of MusterTreeFile; NULL until it is needed */
  GHashTable *tech_graph; /* MusterFaction → MusterTechGraph, for those that were asked for */
};

typedef struct {
  const MusterFaction *faction; /* NULL for a name that the whole tree shares */
  MusterRole role;
  char *name;
} Name;

static Name
make_name (const MusterFaction *faction, MusterRole role, const char *name)
{
  return (Name){ .faction = muster_role_traits[role].reach == MUSTER_REACH_FACTION ? faction : NULL,
                 .role = role,
                 .name = (char *) name };
}

static guint
name_hash (gconstpointer key)
{
  const Name *self = key;

  return g_str_hash (self->name) + g_direct_hash (self->faction) + self->role;
}

static gboolean
name_equal (gconstpointer a, gconstpointer b)
{
  const Name *left = a, *right = b;

  return left->faction == right->faction && left->role == right->role &&
         g_str_equal (left->name, right->name);
}

static gpointer
name_copy (gconstpointer key)
{
  Name *copy = g_memdup2 (key, sizeof (Name));

  copy->name = g_strdup (copy->name);
  return copy;
}

static void
name_free (gpointer key)
{
  g_free (((Name *) key)->name);
  g_free (key);
}

static gpointer
path_copy (gconstpointer path)
{
  return g_strdup (path);
}

static void
add_file (GHashTable *table, gconstpointer key, gpointer (*copy_key) (gconstpointer),
          MusterTreeFile *file)
{
  GPtrArray *files = g_hash_table_lookup (table, key);

  if (files == NULL) {
    files = g_ptr_array_sized_new (1);
    g_hash_table_insert (table, copy_key (key), files);
  }
  if (files->len == 0 || g_ptr_array_index (files, files->len - 1) != file)
    g_ptr_array_add (files, file);
}

static void
collect_nth_file (guint position, gpointer files)
{
  muster_tree_file_get_references (g_ptr_array_index ((GPtrArray *) files, position));
}

static void
build_names (MusterReferenceIndex *self)
{
  self->by_name =
    g_hash_table_new_full (name_hash, name_equal, name_free, (GDestroyNotify) g_ptr_array_unref);
  muster_parallel_for (self->files->len, collect_nth_file, (gpointer) self->files);
  for (guint f = 0; f < self->files->len; f++) {
    MusterTreeFile *file = g_ptr_array_index (self->files, f);
    const MusterFaction *faction = muster_faction_of (file);
    const GPtrArray *references = muster_references_list (muster_tree_file_get_references (file));

    for (guint i = 0; i < references->len; i++) {
      const MusterReference *reference = g_ptr_array_index (references, i);
      const MusterReach reach = muster_role_traits[reference->role].reach;
      const Name name = make_name (faction, reference->role, reference->target);

      if (reach == MUSTER_REACH_FACTION || reach == MUSTER_REACH_TREE)
        add_file (self->by_name, &name, name_copy, file);
    }
  }
}

static void
build_paths (MusterReferenceIndex *self)
{
  self->by_path =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  for (guint f = 0; f < self->files->len; f++) {
    MusterTreeFile *file = g_ptr_array_index (self->files, f);
    const GPtrArray *references = muster_references_list (muster_tree_file_get_references (file));

    for (guint i = 0; i < references->len; i++) {
      g_autofree char *path =
        muster_mention_dup_path ((MusterMention){ file, g_ptr_array_index (references, i) });

      if (path != NULL)
        add_file (self->by_path, path, path_copy, file);
    }
  }
}

MusterReferenceIndex *
muster_reference_index_new (const GPtrArray *files)
{
  MusterReferenceIndex *self = g_new0 (MusterReferenceIndex, 1);

  self->files = files;
  self->tech_graph =
    g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) muster_tech_graph_free);
  g_mutex_init (&self->lock);
  return self;
}

void
muster_reference_index_free (MusterReferenceIndex *self)
{
  muster_reference_index_forget_names (self);
  muster_reference_index_forget_paths (self);
  g_hash_table_unref (self->tech_graph);
  g_mutex_clear (&self->lock);
  g_free (self);
}

void
muster_reference_index_prepare (MusterReferenceIndex *self)
{
  g_mutex_lock (&self->lock);
  if (self->by_name == NULL)
    build_names (self);
  g_mutex_unlock (&self->lock);
}

void
muster_reference_index_forget_names (MusterReferenceIndex *self)
{
  g_clear_pointer (&self->by_name, g_hash_table_unref);
  g_hash_table_remove_all (self->tech_graph);
}

void
muster_reference_index_forget_paths (MusterReferenceIndex *self)
{
  g_clear_pointer (&self->by_path, g_hash_table_unref);
}

GArray *
muster_reference_index_find_name (MusterReferenceIndex *self, const MusterFaction *faction,
                                  MusterRole role, const char *name)
{
  const Name key = make_name (faction, role, name);
  GArray *mentions = g_array_new (FALSE, FALSE, sizeof (MusterMention));
  const GPtrArray *files;

  muster_reference_index_prepare (self);

  files = g_hash_table_lookup (self->by_name, &key);
  for (guint f = 0; files != NULL && f < files->len; f++) {
    MusterTreeFile *file = g_ptr_array_index (files, f);
    const GPtrArray *references =
      muster_references_find (muster_tree_file_get_references (file), role, name);

    for (guint i = 0; i < references->len; i++)
      g_array_append_vals (mentions, &(MusterMention){ file, g_ptr_array_index (references, i) },
                           1);
  }
  return mentions;
}

GArray *
muster_reference_index_find_path (MusterReferenceIndex *self, const char *path)
{
  GArray *mentions = g_array_new (FALSE, FALSE, sizeof (MusterMention));
  const GPtrArray *files;

  g_mutex_lock (&self->lock);
  if (self->by_path == NULL)
    build_paths (self);
  g_mutex_unlock (&self->lock);

  files = g_hash_table_lookup (self->by_path, path);
  for (guint f = 0; files != NULL && f < files->len; f++) {
    MusterTreeFile *file = g_ptr_array_index (files, f);
    const GPtrArray *references = muster_references_list (muster_tree_file_get_references (file));

    for (guint i = 0; i < references->len; i++) {
      const MusterMention mention = { file, g_ptr_array_index (references, i) };
      g_autofree char *named = muster_mention_dup_path (mention);

      if (g_strcmp0 (named, path) == 0)
        g_array_append_val (mentions, mention);
    }
  }
  return mentions;
}

MusterTreeFile *
muster_reference_index_find_user (MusterReferenceIndex *self, const MusterFaction *faction,
                                  MusterUse use, const char *name)
{
  const MusterRole role = use == MUSTER_USE_RESEARCH ? MUSTER_ROLE_UPGRADE : MUSTER_ROLE_UNIT;
  g_autoptr (GArray) mentions = muster_reference_index_find_name (self, faction, role, name);

  for (guint i = 0; i < mentions->len; i++) {
    const MusterMention *mention = &g_array_index (mentions, MusterMention, i);

    if (mention->reference->is_read && mention->reference->field->use == (int) use)
      return mention->file;
  }
  return NULL;
}

const MusterTechGraph *
muster_reference_index_get_tech_graph (MusterReferenceIndex *self, const MusterFaction *faction)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (!g_hash_table_contains (self->tech_graph, faction))
    g_hash_table_insert (self->tech_graph, (gpointer) faction,
                         muster_tech_graph_new (self->files, faction));
  return g_hash_table_lookup (self->tech_graph, faction);
}

char *
muster_mention_dup_path (MusterMention mention)
{
  const MusterReference *reference = mention.reference;
  g_autofree char *path = NULL;

  if (muster_role_traits[reference->role].reach == MUSTER_REACH_DISK &&
      reference->target[0] != '\0')
    path = muster_asset_path_resolve (muster_tree_file_get_asset_base (mention.file),
                                      reference->role, reference->target);
  return path != NULL ? g_canonicalize_filename (path, NULL) : NULL;
}
