/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib/gi18n.h>

#include "muster-field-check.h"
#include "muster-name-pool.h"
#include "muster-rules.h"
#include "muster-tree.h"

G_BEGIN_DECLS

/* What the files of the checker share. */

#define RULE(name) (&muster_unit_rules[MUSTER_RULE_##name])
#define CORE_RULE(name) (&muster_core_rules[MUSTER_RULE_##name])
#define LOAD_ERROR MUSTER_SEVERITY_LOAD_ERROR
#define PLAY_ERROR MUSTER_SEVERITY_PLAY_ERROR
#define WARNING MUSTER_SEVERITY_WARNING
#define NOTE MUSTER_SEVERITY_NOTE

typedef void (*MusterContentCheck) (MusterReport *report, const MusterNode *root, gpointer data);

/* Reports what @engine's XML parser makes of @document, and has @check look at the elements. Where
 * the engine reads another text than we do, @check runs on both. Returns: (transfer full): of
 * MusterProblem. */
GPtrArray *muster_check_as_engine (MusterEngine engine, MusterDocument *document, const char *path,
                                   MusterContentCheck check, gpointer data);

/* What is known of the assets, for as long as one check lasts. Several threads may share one. */
typedef struct _MusterAssetFindings MusterAssetFindings;
MusterAssetFindings *muster_asset_findings_new (void);
void muster_asset_findings_free (MusterAssetFindings *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterAssetFindings, muster_asset_findings_free)

typedef struct {
  MusterTree *tree;
  MusterAssetBase base;
  MusterAssetFindings *findings; /* NULL if assets are skipped */
  const MusterIndex *index;      /* of the file that is being checked */
  GHashTable *particle_verdicts; /* a particle file and its overrides → the problems inside it */
  GHashTable *particle_problems; /* "path:offset:message" → MusterProblem, each once */
  GPtrArray *nested; /* within a particle file: receives the problems of those that it names */
} MusterAssetCheck;

MusterAssetCheck muster_asset_check_begin (MusterTreeFile *file, MusterAssetFindings *findings);
/* Adds the problems inside the particle files to @problems. */
void muster_asset_check_finish (MusterAssetCheck *self, GPtrArray *problems);
/* Checks the file that the static @attribute of @node names. */
void muster_asset_check_file (MusterAssetCheck *self, MusterReport *report, MusterSeverity severity,
                              MusterRole role, const MusterNode *node, const char *attribute);
/* The same for an element such as <texture value="true" path="…"/>, which may be absent or off. */
void muster_asset_check_element (MusterAssetCheck *self, MusterReport *report, MusterRole role,
                                 const MusterNode *node);

/* One pass over a unit's elements. */
typedef struct {
  MusterFieldCheck fields;
  MusterUnit *unit;
  MusterEngine engine;
  MusterAssetCheck *assets;
  const MusterNode *root;
  MusterNamePool *free_names; /* for skills; made when first needed */
  gboolean skills_in_doubt;   /* a skill's type or name is wrong, which explains much else */
  GHashTable *unknown_skills;
  GHashTable *skill_names; /* a type → the names of its skills; filled as needed */
} MusterUnitCheck;

/* Both return (transfer full) an array of MusterProblem. Without @findings, they skip the assets.
 */
GPtrArray *muster_check_unit (MusterUnit *unit, MusterAssetFindings *findings);
GPtrArray *muster_check_other_file (MusterTreeFile *file, MusterAssetFindings *findings);

/* Returns: (transfer none) (nullable): the first file in the faction of @near, a MusterTreeFile,
 * that has this use for the unit or the upgrade @name. */
MusterTreeFile *muster_check_find_user (gpointer near, MusterUse use, const char *name);
void muster_check_reference (MusterUnitCheck *self, const MusterField *field,
                             const MusterNode *node, const char *value);
/* Returns: (transfer none): the names of the skills that @field may refer to. */
const char *const *muster_check_list_skills (MusterUnitCheck *self, const MusterField *field);
gboolean muster_check_is_used_by_command (MusterUnitCheck *self, const MusterNode *skill);
void muster_check_skill (MusterUnitCheck *self, const MusterNode *skill);
/* The rules that span a unit's skills and commands, or its faction. */
void muster_check_whole_unit (MusterUnitCheck *self);

/* Whether the value at @key is an integer, as written or by default. */
gboolean muster_check_read_int (MusterUnitCheck *self, const MusterNode *node, const char *key,
                                int *value);
/* Reports at the element of @key, or at @node if that is absent. */
void muster_check_report_at (MusterUnitCheck *self, const MusterRule *rule, MusterSeverity severity,
                             const MusterNode *node, const char *key, const char *format, ...)
  G_GNUC_PRINTF (6, 7);

G_END_DECLS
