/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib/gi18n.h>

#include "muster-enhancement.h"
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
#define GUESS MUSTER_FIX_GUESS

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
  MusterTreeFile *owner;         /* that is being checked */
  GPtrArray *nested; /* within a particle file: receives the problems of those that it names */
} MusterAssetCheck;

MusterAssetCheck muster_asset_check_begin (MusterTreeFile *file, MusterAssetFindings *findings);
/* Adds the problems inside the particle files to @problems. */
void muster_asset_check_finish (MusterAssetCheck *self, GPtrArray *problems);
/* Checks the file that @field of @node names. */
void muster_asset_check_file (MusterAssetCheck *self, MusterReport *report, MusterSeverity severity,
                              const MusterField *field, const MusterNode *node);
/* Warns if @path, which is the file that @field of @node names, will not go with the tree. */
void muster_asset_check_reach (MusterAssetCheck *self, MusterReport *report,
                               const MusterField *field, const MusterNode *node, const char *path);
/* Returns: (transfer none) (nullable): where on disk the textures of the model at @path are. */
const char *const *muster_asset_check_list_textures (MusterAssetCheck *self, const char *path);
/* Checks the particle file at @path, which @field of @node names. */
void muster_asset_check_particles (MusterAssetCheck *self, MusterReport *report,
                                   const MusterField *field, const MusterNode *node,
                                   const char *path);

/* One pass over a file's elements. */
typedef struct {
  MusterFieldCheck fields;
  MusterTreeFile *file; /* while a particle file is checked, the file that names it */
  MusterUnit *unit;     /* the same, if its own elements are checked and it is a unit; else NULL */
  MusterEngine engine;
  MusterAssetCheck *assets;
  const MusterNode *root;
  MusterNamePool *free_names; /* for skills; made when first needed */
  gboolean skills_in_doubt;   /* a skill's type or name is wrong, which explains much else */
  GHashTable *unknown_skills;
  GHashTable *skill_names; /* a type → the names of its skills; filled as needed */
} MusterFileCheck;

/* Without @findings, it skips the assets. Returns: (transfer full): of MusterProblem. */
GPtrArray *muster_check_file (MusterTreeFile *file, MusterAssetFindings *findings);
/* A check of the field table's part, with the hooks that lead to the other rules. */
MusterFileCheck muster_file_check_begin (MusterAssetCheck *assets, MusterReport *report,
                                         const MusterNode *root);

/* The rules beyond the field table for an upgrade, a faction, a resource or the tech file. */
void muster_check_other_file (MusterFileCheck *self);
/* Whether the faction can play a match: it must start with a building, and with storage. */
void muster_check_faction_start (MusterFileCheck *self);
/* The rules for the elements that several kinds of file have, and for a particle system. */
void muster_check_shared_element (MusterFileCheck *self, const MusterNode *node);
void muster_check_particle_system (MusterFileCheck *self, MusterScope scope,
                                   const MusterNode *root);
void muster_check_unused_files (MusterFileCheck *self);
/* Does its work in advance, until the monotonic time @deadline. Returns whether all is done. */
gboolean muster_prepare_unused_files (MusterTreeFile *tech_file, gint64 deadline);

void muster_check_upgrade_traps (MusterFileCheck *self);
/* @holder (nullable) is an upgrade or a boost. */
void muster_check_attack_speed_modifier (MusterFileCheck *self, const MusterNode *holder);
/* The unit's most hit points or energy. Upgrades count, and then levels and boosts until it is
 * @enough. *@causes receives a new list of their names. */
int muster_check_find_maximum (MusterFileCheck *self, MusterStat stat, int enough, char **causes);

/* Returns: (transfer none) (nullable): the first file in the faction of @near, a MusterTreeFile,
 * that has this use for the unit or the upgrade @name. */
MusterTreeFile *muster_check_find_user (gpointer near, MusterUse use, const char *name);
void muster_check_reference (MusterFileCheck *self, const MusterField *field,
                             const MusterNode *node, const char *value);
/* Returns: (transfer none): the names of the skills that @field may refer to. */
const char *const *muster_check_list_skills (MusterFileCheck *self, const MusterField *field);
gboolean muster_check_is_used_by_command (MusterFileCheck *self, const MusterNode *skill);
void muster_check_skill (MusterFileCheck *self, const MusterNode *skill);
/* The rules that span a unit's skills and commands, or its faction. */
void muster_check_whole_unit (MusterFileCheck *self);

/* Whether the value at @key is an integer, as written or by default. */
gboolean muster_check_read_int (MusterFileCheck *self, const MusterNode *node, const char *key,
                                int *value);
/* Reports at the element of @key, or at @node if that is absent. */
void muster_check_report_at (MusterFileCheck *self, const MusterRule *rule, MusterSeverity severity,
                             const MusterNode *node, const char *key, const char *format, ...)
  G_GNUC_PRINTF (6, 7);

G_END_DECLS
