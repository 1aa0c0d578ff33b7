/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-boost-type.h"
#include "muster-effect-type.h"
#include "muster-reach.h"
#include "muster-skill-timing.h"

G_BEGIN_DECLS

/* A MusterUnitType holds all that a match needs of a unit's file, as plain values that any thread
 * may use. */

typedef struct {
  char *name;
  guint position;           /* among the type's skills */
  guint32 offset;           /* of its <skill>; MUSTER_NO_OFFSET if the file has none */
  MusterSkillValues base;   /* as written, with its trajectories */
  MusterSkillTiming timing; /* with the type's enhancements */
  int unboosted_strength;
  GPtrArray *effects;     /* of MusterEffectType */
  MusterBoostType *boost; /* nullable */
} MusterSkillSpec;

typedef struct {
  MusterCommandType type;
  guint32 offset; /* of its <command> */
  /* The skills are nullable. @work is the one that attacks, builds, produces and so on. */
  const MusterSkillSpec *stop, *move, *work, *move_loaded, *stop_loaded;
  GStrv targets; /* what it builds, harvests, repairs, produces, researches, becomes or carries */
  MusterHarvestValues harvest;
  int max_distance;             /* of a guard */
  int capacity;                 /* of a carrier */
  int batch;                    /* the units that one order produces */
  int time;                     /* of what it generates */
  gboolean repeats, is_on_self; /* of a spell */
} MusterCommandSpec;

typedef struct {
  char *name;
  MusterUnit *source;  /* unowned, and only for the main thread; NULL for a stand-in or a deposit */
  gboolean is_deposit; /* a tile of the resource @name, whose hit points are its amount */
  MusterUnitValues base, values; /* as written, and with @enhancements */
  MusterEnhancements enhancements;
  GPtrArray *skills;  /* of MusterSkillSpec, in the order of the file */
  GPtrArray *attacks; /* those that attack, in the order in which the engine would pick */
  GArray *commands;   /* of MusterCommandSpec */
  GPtrArray *emanations;
  GArray *levels;   /* of MusterLevel, with those that @enhancements already have */
  GStrv boost_keys; /* of the boosts that @enhancements already have */
  GStrv stored, tags;
  gboolean can_move, is_rooted, has_boosts;
} MusterUnitType;

MusterUnitType *muster_unit_type_read (MusterUnit *unit, MusterBasis basis);
/* Reads @unit with @bonuses (nullable) in place of those of its faction. */
MusterUnitType *muster_unit_type_read_with (MusterUnit *unit, const MusterBonuses *bonuses);
/* Makes a type that only stands there, in place of one that a tree lacks. */
MusterUnitType *muster_unit_type_new_stand_in (const char *name, MusterEngine engine, int size,
                                               int hp);
/* Makes a tile of the resource whose file has @root (nullable). It holds @usual_amount if the file
 * gives none. */
MusterUnitType *muster_unit_type_new_deposit (const char *name, MusterEngine engine,
                                              const MusterNode *root, int usual_amount);
/* Adds a skill that is in no file. Returns: (transfer none) */
const MusterSkillSpec *muster_unit_type_add_skill (MusterUnitType *self, MusterSkillType type,
                                                   int speed);
void muster_unit_type_free (MusterUnitType *self);

/* These find functions return (transfer none) (nullable). Every type has a stop skill, though. */
const MusterSkillSpec *muster_unit_type_find_skill (const MusterUnitType *self,
                                                    MusterSkillType type);
const MusterSkillSpec *muster_unit_type_find_skill_at (const MusterUnitType *self, guint32 offset);
/* Finds the first attack that can hit the field of @target. */
const MusterSkillSpec *muster_unit_type_find_attack (const MusterUnitType *self,
                                                     const MusterUnitValues *target);
/* Finds the first command of @type that lists @target, or any of that type if @target is NULL. */
const MusterCommandSpec *muster_unit_type_find_command (const MusterUnitType *self,
                                                        MusterCommandType type, const char *target);

const MusterCommandSpec *muster_unit_type_find_command_at (const MusterUnitType *self,
                                                           guint32 offset);
/* Finds the element of one of the type's skills or effects, whose file must not have changed since
 * it was read. */
const MusterNode *muster_unit_type_find_node (const MusterUnitType *self, guint32 offset);

/* Checks whether @command has the skills that a match needs to carry it out. */
gboolean muster_command_spec_is_playable (const MusterCommandSpec *command);
/* Returns the type of command whose work skill a command of @type needs. */
MusterCommandType muster_command_type_get_kin (MusterCommandType type);
/* Returns the command that a skill of @type does the work of, or else a stop. */
MusterCommandType muster_command_type_for_skill (MusterSkillType type);

/* These two work out the type's values with what a unit has @gained during a match. */
MusterUnitValues muster_unit_type_affect (const MusterUnitType *self,
                                          const MusterEnhancements *gained);
MusterSkillTiming muster_unit_type_affect_skill (const MusterUnitType *self,
                                                 const MusterSkillSpec *skill,
                                                 const MusterEnhancements *gained);

/* Returns: (transfer none) (nullable): the skill that an order to attack uses first. */
const MusterNode *muster_unit_find_main_attack (MusterUnit *unit);
/* Returns the first attack skill that can hit @target, or the main attack if none can. */
const MusterNode *muster_unit_find_attack_on (MusterUnit *unit, MusterUnit *target);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MusterUnitType, muster_unit_type_free)

G_END_DECLS
