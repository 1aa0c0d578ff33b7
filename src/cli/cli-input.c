/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Opens a PATH argument as the models of its files. */

#include "cli.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "muster-error.h"
#include "muster-folder.h"
#include "muster-kind.h"
#include "muster-syntax.h"
#include "muster-tree-locate.h"
#include "muster-unfinished-save.h"
#include "muster-waypoint-format.h"

/* Recovers from unfinished saves in @folder alone. It is for folders found by a search, as
 * cli_input_open() has already handled the folders around the argument. */
static gboolean
settle_saves_in (const Cli *cli, const char *folder, GError **error)
{
  g_autoptr (GString) notes = g_string_new (NULL);
  const gboolean ok = !cli->is_writing ||
                      muster_unfinished_saves_settle (folder, MUSTER_DELETE_TO_TRASH, notes, error);

  cli_warn (notes->str);
  return ok;
}

/* A tree is read once, however many arguments lead into it. */
static MusterTree *
open_tree (Cli *cli, const char *path, MusterDocument *document, GError **error)
{
  const MusterTreeOptions options = { .engine = cli->engine, .skip_assets = cli->skip_assets };
  g_autofree char *folder = muster_tree_locate (path);
  MusterTree *tree = folder != NULL ? g_hash_table_lookup (cli->trees, folder) : NULL;

  if (tree != NULL)
    return tree;
  if (folder == NULL)
    folder = g_strdup_printf ("%u", g_hash_table_size (cli->trees));
  tree = muster_tree_open (path, document, &options, error);
  if (tree != NULL)
    g_hash_table_insert (cli->trees, g_steal_pointer (&folder), tree);
  return tree;
}

static gboolean
add_document (CliInput *self, Cli *cli, MusterDocument *document, GError **error)
{
  /* Opening the tree may give the document another path, and free this one. */
  g_autofree char *path = g_strdup (muster_document_get_path (document));
  const MusterKind kind = muster_kind_detect (document, error);
  MusterTree *tree = kind == MUSTER_KIND_UNIT ? open_tree (cli, path, document, error) : NULL;
  MusterUnit *unit = tree != NULL ? muster_tree_ensure_unit (tree, path, error) : NULL;

  if (kind == MUSTER_KIND_WAYPOINTS)
    g_ptr_array_add (self->models, muster_waypoint_file_open (document));
  else if (unit != NULL)
    g_ptr_array_add (self->models, g_object_ref (unit));
  return kind == MUSTER_KIND_WAYPOINTS || unit != NULL;
}

static gboolean
add_file (CliInput *self, Cli *cli, const char *path, GError **error)
{
  g_autoptr (MusterDocument) document = muster_document_load (path, error);

  return document != NULL && add_document (self, cli, document, error);
}

/* Returns: (transfer none) (nullable): the model of a @document that is not a unit: another file of
 * a tree, or a particle file anywhere. */
static MusterTreeFile *
find_other_file (Cli *cli, MusterDocument *document)
{
  const char *path = muster_document_get_path (document);
  g_autofree char *folder = muster_tree_locate_around (path);
  MusterTree *tree = NULL;

  if (folder != NULL)
    tree = open_tree (cli, folder, NULL, NULL);
  else if (muster_kind_is_particle_system (document))
    tree = open_tree (cli, path, document, NULL);
  return tree != NULL ? muster_tree_ensure_file (tree, path, NULL) : NULL;
}

static gboolean
add_named_file (CliInput *self, Cli *cli, GError **error)
{
  g_autoptr (MusterDocument) document = muster_document_load (self->argument, error);
  MusterTreeFile *other = NULL;

  if (document != NULL && muster_kind_detect (document, NULL) == MUSTER_KIND_UNKNOWN)
    other = find_other_file (cli, document);
  if (other == NULL || muster_tree_file_get_kind (other) == MUSTER_TREE_FILE_TEXT)
    return document != NULL && add_document (self, cli, document, error);
  g_ptr_array_add (self->models, g_object_ref (other));
  return TRUE;
}

static gboolean
add_tree (CliInput *self, Cli *cli, const char *folder, GError **error)
{
  g_autofree char *located = muster_tree_locate (folder);
  g_autofree char *around = located == NULL ? muster_tree_locate_around (folder) : NULL;
  MusterTree *tree = open_tree (cli, around != NULL ? around : folder, NULL, error);
  g_autoptr (GPtrArray) units = tree != NULL ? muster_tree_list_units (tree, folder) : NULL;

  if (tree == NULL)
    return FALSE;
  g_ptr_array_add (self->trees, tree);
  for (guint i = 0; i < units->len; i++)
    g_ptr_array_add (self->models, g_object_ref (g_ptr_array_index (units, i)));
  return TRUE;
}

static gboolean
add_folder (CliInput *self, Cli *cli, GError **error)
{
  g_autofree char *located = muster_tree_locate (self->argument);
  g_autofree char *around = muster_tree_locate_around (self->argument);
  g_autoptr (GPtrArray) trees = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) settled = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  if (access (self->argument, R_OK | X_OK) != 0)
    return muster_fail (error, MUSTER_ERROR_REFUSED, "%s", g_strerror (errno));
  if (located != NULL)
    return add_tree (self, cli, self->argument, error);
  muster_tree_search (self->argument, trees, files);
  for (guint i = 0; i < trees->len; i++) {
    if (!settle_saves_in (cli, g_ptr_array_index (trees, i), error) ||
        !add_tree (self, cli, g_ptr_array_index (trees, i), error))
      return FALSE;
  }
  for (guint i = 0; i < files->len; i++) {
    g_autofree char *folder = g_path_get_dirname (g_ptr_array_index (files, i));
    g_autoptr (GError) cause = NULL;

    if (g_hash_table_add (settled, g_strdup (folder)) && !settle_saves_in (cli, folder, error))
      return FALSE;
    /* XML of an unknown kind is skipped. An unreadable file is an error, as it may be a unit or
     * waypoint file. */
    if (!add_file (self, cli, g_ptr_array_index (files, i), &cause) &&
        !g_error_matches (cause, MUSTER_ERROR, MUSTER_ERROR_UNKNOWN_KIND))
      return muster_fail (error, MUSTER_ERROR_REFUSED, "%s: %s",
                          (const char *) g_ptr_array_index (files, i), cause->message);
  }
  /* The argument is some other folder in a tree, such as that of an upgrade or of the resources. */
  if (self->models->len + self->trees->len == 0 && around != NULL)
    return add_tree (self, cli, self->argument, error);
  return self->models->len + self->trees->len > 0 ||
         muster_fail (error, MUSTER_ERROR_UNKNOWN_KIND,
                      _ ("The folder holds no tech tree, unit file or waypoint file"));
}

/* Adds @path to @tree if it is a particle file. The tree lacks those that no other file names. */
static void
add_particle_file (const char *path, gboolean is_link, gpointer tree)
{
  g_autoptr (MusterDocument) document = NULL;

  if (g_str_has_suffix (path, ".xml") && muster_tree_find_file (tree, path) == NULL)
    document = muster_document_load (path, NULL);
  if (document != NULL && muster_kind_is_particle_system (document))
    muster_tree_ensure_file (tree, path, NULL);
}

static CliInput *
input_new (const char *argument)
{
  CliInput *self = g_new (CliInput, 1);

  *self = (CliInput){ .argument = g_strdup (argument),
                      .is_folder = g_file_test (argument, G_FILE_TEST_IS_DIR),
                      .models = g_ptr_array_new_with_free_func (g_object_unref),
                      .trees = g_ptr_array_new () };
  return self;
}

gboolean
cli_settle_saves_around (const Cli *cli, const char *path, GError **error)
{
  g_autoptr (GString) notes = g_string_new (NULL);
  const gboolean ok =
    !cli->is_writing || muster_unfinished_saves_settle_around (path, notes, error);

  cli_warn (notes->str);
  return ok;
}

CliInput *
cli_input_open (Cli *cli, const char *argument)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (CliInput) self =
    cli_settle_saves_around (cli, argument, &error) ? input_new (argument) : NULL;

  if (self != NULL &&
      (self->is_folder ? add_folder (self, cli, &error) : add_named_file (self, cli, &error)))
    return g_steal_pointer (&self);
  cli_fail (cli, CLI_MISUSED, "%s: %s", argument, error->message);
  return NULL;
}

CliInput *
cli_input_new_for_model (const char *argument, MusterModel *model)
{
  CliInput *self = input_new (argument);

  g_ptr_array_add (self->models, model);
  return self;
}

void
cli_input_free (CliInput *self)
{
  g_ptr_array_unref (self->models);
  g_ptr_array_unref (self->trees);
  g_free (self->argument);
  g_free (self);
}

void
cli_input_choose_kind (CliInput *self, MusterTreeFileKind kind)
{
  g_autofree char *folder = g_canonicalize_filename (self->argument, NULL);

  for (guint i = self->models->len; i > 0; i--) {
    gpointer model = g_ptr_array_index (self->models, i - 1);

    if (!MUSTER_IS_TREE_FILE (model) || muster_tree_file_get_kind (model) != kind)
      g_ptr_array_remove_index (self->models, i - 1);
  }
  for (guint i = 0; i < self->trees->len && kind != MUSTER_TREE_FILE_UNIT; i++) {
    MusterTree *tree = g_ptr_array_index (self->trees, i);
    const char *own = muster_tree_get_folder (tree);
    g_autoptr (GPtrArray) files = NULL;

    if (kind == MUSTER_TREE_FILE_PARTICLES) {
      muster_tree_prepare_for_edits (tree);
      muster_folder_walk (muster_filename_is_within (folder, own) ? folder : own, add_particle_file,
                          tree);
    }
    files = muster_tree_list_files (tree, self->argument);
    for (guint f = 0; f < files->len; f++) {
      MusterTreeFile *file = g_ptr_array_index (files, f);

      if (muster_tree_file_get_kind (file) == kind && muster_tree_file_get_failure (file) == NULL)
        g_ptr_array_add (self->models, g_object_ref (MUSTER_MODEL (file)));
    }
  }
}

MusterTree *
cli_input_get_tree (const CliInput *self, const Cli *cli)
{
  if (self->trees->len == 1)
    return g_ptr_array_index (self->trees, 0);
  if (!self->is_folder && MUSTER_IS_TREE_FILE (g_ptr_array_index (self->models, 0)))
    return muster_tree_of (g_ptr_array_index (self->models, 0));
  cli_fail (cli, CLI_MISUSED, _ ("%s: one tech tree or faction is needed here"), self->argument);
  return NULL;
}

char *
cli_input_display (const CliInput *self, const char *path)
{
  g_autofree char *base = g_canonicalize_filename (self->argument, NULL);
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  const gsize length = strlen (base);

  if (g_str_equal (base, absolute))
    return g_strdup (self->argument);
  if (strncmp (base, absolute, length) == 0 && absolute[length] == '/' &&
      !g_str_equal (self->argument, "."))
    return g_build_filename (self->argument, absolute + length, NULL);
  return g_path_is_absolute (self->argument) ? g_steal_pointer (&absolute)
                                             : muster_filename_relative_to (absolute, ".");
}

const char *
cli_model_get_path (MusterModel *model)
{
  return MUSTER_IS_TREE_FILE (model) ? muster_tree_file_get_path (MUSTER_TREE_FILE (model))
                                     : muster_document_get_path (muster_model_get_document (model));
}

CliInput *
cli_input_open_single (Cli *cli, const char *argument, GType type, CliStatus *status)
{
  g_autoptr (CliInput) self = cli_input_open (cli, argument);
  const MusterIndex *index;
  g_autofree char *cause = NULL;
  MusterPosition position;

  *status = CLI_MISUSED;
  if (self == NULL)
    return NULL;
  if (self->models->len != 1 ||
      !G_TYPE_CHECK_INSTANCE_TYPE (g_ptr_array_index (self->models, 0), type)) {
    cli_fail (cli, CLI_MISUSED, "%s: %s", self->argument,
              type == MUSTER_TYPE_UNIT ? _ ("One unit file is needed here")
                                       : _ ("One waypoint file is needed here"));
    return NULL;
  }
  index =
    muster_document_get_index (muster_model_get_document (g_ptr_array_index (self->models, 0)));
  if (!muster_index_is_broken (index))
    return g_steal_pointer (&self);
  cause = muster_syntax_describe_fault (index);
  position = muster_index_locate (index, index->fault.start);
  *status = cli_fail (cli, CLI_FAILED, "%s:%u:%u: %s", self->argument, position.line,
                      position.column, cause);
  return NULL;
}

gboolean
cli_is_same_file (const char *a, const char *b)
{
  struct stat first, second;

  return stat (a, &first) == 0 && stat (b, &second) == 0 && first.st_dev == second.st_dev &&
         first.st_ino == second.st_ino;
}
