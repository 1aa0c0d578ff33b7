/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-unit.h"

G_BEGIN_DECLS

/* A MusterFaction is a faction of a tech tree, and the MusterTreeContainer of its files. Units
 * outside any faction are put into a MusterFaction that has no folder.
 *
 * Property: "name", read-only. */
#define MUSTER_TYPE_FACTION (muster_faction_get_type ())
G_DECLARE_FINAL_TYPE (MusterFaction, muster_faction, MUSTER, FACTION, GObject)

/* MusterBonuses holds the upgrades, level and boosts that the user assumes a player to have. They
 * change the computed figures, but not the files or the checks. */
typedef struct {
  GStrv upgrades; /* nullable; in the order of research */
  guint level;    /* the levels gained, by each unit that has that many */
  GStrv boosts;   /* nullable; each is "faction/unit/skill" */
} MusterBonuses;

gboolean muster_bonuses_are_empty (const MusterBonuses *self);

/* Only the tree and its loader write these fields. */
struct _MusterFaction {
  GObject parent_instance;

  MusterTreeContainer *tree; /* unowned; NULL once it has left the tree */
  char *name;
  char *folder;         /* in this tree; NULL for loose files */
  char *home;           /* where its files really are: another tree's folder, if it is a link */
  char *tech_folder;    /* the tree that @home is in, or NULL */
  MusterTreeFile *file; /* nullable: its own, or else the link that leads nowhere */
  GPtrArray *units;     /* of MusterUnit */
  GStrv unit_names, upgrade_names; /* NULL if they are not known */
  MusterBonuses bonuses;
};

MusterFaction *muster_faction_new (MusterTreeContainer *tree, const char *name, const char *folder);
/* Returns: (transfer none) (nullable): the faction of @file, a MusterTreeFile. */
MusterFaction *muster_faction_of (gpointer file);
/* Returns: (transfer none) (nullable). @self is nullable too. */
MusterUnit *muster_faction_find_unit (const MusterFaction *self, const char *name);

G_END_DECLS
