/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-folder.h"
#include "muster-tree-loader.h"
#include "muster-tree-save.h"
#include "support.h"

G_BEGIN_DECLS

/* A whole unit particle system. */
#define DUST(texture)                                                                               \
  "<p><texture value=\"true\" path=\"" texture                                                      \
  "\" luminance=\"true\"/><primitive value=\"quad\"/>"                                              \
  "<offset x=\"0\" y=\"0\" z=\"0\"/><direction x=\"0\" y=\"1\" z=\"0\"/><color rgba=\"ffffffff\"/>" \
  "<color-no-energy rgba=\"ffffff00\"/><size value=\"1\"/><size-no-energy value=\"1\"/>"            \
  "<speed value=\"1\"/><gravity value=\"0\"/><emission-rate value=\"1\"/><energy-max value=\"9\"/>" \
  "<energy-var value=\"0\"/><relative value=\"true\"/><fixed value=\"false\"/></p>"

/* A writable copy of the example tree. */
typedef struct {
  Scratch *scratch;
  MusterTree *tree;
} Outpost;

static inline Outpost
outpost_open (MusterEngine engine)
{
  g_autofree char *example = support_find_example ("outpost");
  Outpost self = { scratch_new () };
  const char *copy = scratch_path (self.scratch, "outpost");

  g_assert_true (muster_file_copy (example, copy, NULL, NULL));
  self.tree = muster_tree_open (copy, NULL, &(MusterTreeOptions){ engine }, NULL);
  return self;
}

static inline void
outpost_close (Outpost *self)
{
  g_object_unref (self->tree);
  scratch_free (self->scratch);
}

static inline MusterUnit *
outpost_get_unit (const Outpost *self, const char *name)
{
  return muster_faction_find_unit (g_ptr_array_index (muster_tree_get_factions (self->tree), 0),
                                   name);
}

static inline const char *
unit_text (MusterUnit *unit)
{
  return muster_document_get_index (muster_unit_get_document (unit))->text;
}

static inline const MusterNode *
unit_skill (MusterUnit *unit, const char *name)
{
  return muster_skill_find (muster_unit_get_section (unit, "skills"), name);
}

/* Replaces the first @before. */
static inline void
unit_replace (MusterUnit *unit, const char *before, const char *after)
{
  g_autoptr (GString) text = g_string_new (unit_text (unit));

  g_assert_cmpuint (g_string_replace (text, before, after, 1), ==, 1);
  muster_document_set_text (muster_unit_get_document (unit), text->str);
}

static inline gboolean
save_document (MusterDocument *document, GError **error)
{
  g_autoptr (MusterSave) save = muster_save_new ();

  muster_save_add_document (save, document);
  return muster_save_run (save, NULL, error);
}

static inline void
save_tree (MusterTree *tree)
{
  g_autoptr (MusterSave) save = muster_save_new ();
  g_autoptr (GError) error = NULL;

  muster_tree_add_to_save (tree, save);
  muster_save_run (save, &(MusterSaveOptions){ .deletion = MUSTER_DELETE_FOR_GOOD }, &error);
  g_assert_no_error (error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Outpost, outpost_close)

G_END_DECLS
