/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib/gi18n.h>

#include "muster-asset-findings.h"
#include "muster-enhancement.h"
#include "muster-field-check.h"
#include "muster-name-pool.h"
#include "muster-rules.h"
#include "muster-tree.h"

G_BEGIN_DECLS

/* This header declares what the source files of the tech tree checker share. */

#define RULE(name) (&muster_unit_rules[MUSTER_RULE_##name])
#define CORE_RULE(name) (&muster_core_rules[MUSTER_RULE_##name])
#define LOAD_ERROR MUSTER_SEVERITY_LOAD_ERROR
#define PLAY_ERROR MUSTER_SEVERITY_PLAY_ERROR
#define WARNING MUSTER_SEVERITY_WARNING
#define NOTE MUSTER_SEVERITY_NOTE
#define GUESS MUSTER_FIX_GUESS

typedef void (*MusterContentCheck) (MusterReport *report, const MusterNode *root, gpointer data);

/* Reports the problems that @engine's XML parser has with @document, and calls @check on its
 * root. If the engine sees a different text from Muster, @check runs on both.
 * Returns: (transfer full): of MusterProblem. */
GPtrArray *muster_check_as_engine (MusterEngine engine, MusterDocument *document, const char *path,
                                   MusterContentCheck check, gpointer data);

/* The search for unused files. It runs in steps, since a large tree would keep the window
 * waiting. */
typedef struct _MusterFileSurvey MusterFileSurvey;

typedef struct {
  MusterTree *tree;
  MusterAssetBase base;
  MusterShortcut shortcut;       /* to the folder of the file that is being checked */
  MusterAssetFindings *findings; /* NULL if assets are skipped */
  const MusterIndex *index;      /* of the file that is being checked */
  GHashTable *particle_verdicts; /* a particle file and its overrides → the problems inside it */
  GHashTable *particle_problems; /* "path:offset:message" → MusterProblem, each once */
  MusterTreeFile *owner;         /* the file that is being checked */
  GPtrArray *nested; /* while in a particle file: collects the problems of the files it names */
  MusterFileSurvey *survey; /* nullable: a finished one, for the tech file */
} MusterAssetCheck;

MusterAssetCheck muster_asset_check_begin (MusterTreeFile *file, MusterAssetFindings *findings);
/* Adds the problems found inside particle files to @problems, and clears @self. */
void muster_asset_check_finish (MusterAssetCheck *self, GPtrArray *problems);
/* Checks the file that @field of @node names. */
void muster_asset_check_file (MusterAssetCheck *self, MusterReport *report, MusterSeverity severity,
                              const MusterField *field, const MusterNode *node);
/* Warns if @path, the file that @field of @node names, would not be distributed with the tree. */
void muster_asset_check_reach (MusterAssetCheck *self, MusterReport *report,
                               const MusterField *field, const MusterNode *node, const char *path);
/* Both offer, if they can, to fix the latest problem by converting the file at @path. That is what
 * @field of @node names, or the texture @name of the model at @model. */
void muster_asset_check_offer_conversion (MusterAssetCheck *self, MusterReport *report,
                                          const MusterField *field, const MusterNode *node,
                                          const char *path);
void muster_asset_check_offer_texture_conversion (MusterAssetCheck *self, MusterReport *report,
                                                  const char *model, const char *name,
                                                  const char *path);
/* Checks the particle file at @path, which @field of @node names. */
void muster_asset_check_particles (MusterAssetCheck *self, MusterReport *report,
                                   const MusterField *field, const MusterNode *node,
                                   const char *path);

/* One pass over a file's elements. */
typedef struct {
  MusterFieldCheck fields;
  MusterTreeFile *file; /* while a particle file is checked, the file that names it */
  MusterUnit *unit;     /* @file, if it is a unit and its own elements are checked; else NULL */
  MusterEngine engine;
  MusterAssetCheck *assets;
  const MusterNode *root;
  MusterNamePool *free_names; /* for skills; made when first needed */
  gboolean skills_in_doubt;   /* a skill's type or name is wrong, which may cause other problems */
  GHashTable *unknown_skills;
  GHashTable *skill_names; /* a type → the names of its skills; filled as needed */
} MusterFileCheck;

/* Checks @file, but not its assets if @findings is NULL.
 * Returns: (transfer full): of MusterProblem. */
GPtrArray *muster_check_file (MusterTreeFile *file, MusterAssetFindings *findings,
                              MusterFileSurvey *survey);
/* Sets up a check of @root against the field table, with the hooks that run the other rules. */
MusterFileCheck muster_file_check_begin (MusterAssetCheck *assets, MusterReport *report,
                                         const MusterNode *root);

/* Checks the rules beyond the field table for an upgrade, a faction, a resource or the tech
 * file. */
void muster_check_other_file (MusterFileCheck *self);
/* Checks that the faction can play a match: it must start with a building, and with storage. */
void muster_check_faction_start (MusterFileCheck *self);
/* The first checks an element that several kinds of file have, and the second a particle system. */
void muster_check_shared_element (MusterFileCheck *self, const MusterNode *node);
void muster_check_particle_system (MusterFileCheck *self, MusterScope scope,
                                   const MusterNode *root);
void muster_check_words (MusterFileCheck *self);
void muster_check_unused_files (MusterFileCheck *self);
/* @findings is nullable. */
MusterFileSurvey *muster_file_survey_new (MusterTreeFile *tech_file, MusterAssetFindings *findings);
/* Searches until the monotonic time @deadline. Returns whether the search is done. */
gboolean muster_file_survey_advance (MusterFileSurvey *self, gint64 deadline);
void muster_file_survey_free (MusterFileSurvey *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterFileSurvey, muster_file_survey_free)

void muster_check_upgrade_traps (MusterFileCheck *self);
/* @holder (nullable) is an upgrade or a boost. */
void muster_check_attack_speed_modifier (MusterFileCheck *self, const MusterNode *holder);
/* Returns the highest maximum of hit points or energy that the unit can reach. Upgrades count,
 * and then levels and boosts until it is @enough. *@causes receives their names, in a new
 * string. */
int muster_check_find_maximum (MusterFileCheck *self, MusterStat stat, int enough, char **causes);

/* Returns: (transfer none) (nullable): the first file in the faction of @near, a MusterTreeFile,
 * that refers to the unit or the upgrade @name for @use, such as to produce it. */
MusterTreeFile *muster_check_find_user (gpointer near, MusterUse use, const char *name);
void muster_check_reference (MusterFileCheck *self, const MusterField *field,
                             const MusterNode *node, const char *value);
/* Returns: (transfer none): the names of the skills that @field may refer to. */
const char *const *muster_check_list_skills (MusterFileCheck *self, const MusterField *field);
gboolean muster_check_is_used_by_command (MusterFileCheck *self, const MusterNode *skill);
void muster_check_skill (MusterFileCheck *self, const MusterNode *skill);
/* Checks the rules that span a unit's skills and commands, or its faction. */
void muster_check_whole_unit (MusterFileCheck *self);

/* Reads the integer at @key, or its default, into @value. Returns FALSE if there is no integer. */
gboolean muster_check_read_int (MusterFileCheck *self, const MusterNode *node, const char *key,
                                int *value);
/* Reports a problem at the element of @key, or at @node if that element is absent. */
void muster_check_report_at (MusterFileCheck *self, const MusterRule *rule, MusterSeverity severity,
                             const MusterNode *node, const char *key, const char *format, ...)
  G_GNUC_PRINTF (6, 7);

G_END_DECLS
