/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* An Expectation is the simple model that Muster is compared with: what two trees hold in the
 * editor and on disk, and what Undo and Redo lead to. It knows nothing of Muster.
 *
 * The tree "a" has the factions "f" and "g". The tree "b" has an "f" of its own, and its "g" is a
 * link to that of "a". */

#define N_ACTIONS 40
#define MAX_UNITS (N_ACTIONS + 8)
#define NAME_SIZE 8
#define N_NAMES 7
/* New units get one of the first few names, so that each is taken and given up again and again. */
#define N_REUSED_NAMES 4
/* The icon that a new unit starts with is not modelled. */
#define PLACEHOLDER (-1)

enum {
  TREE_A,
  TREE_B,
  N_TREES
};
enum {
  A_F,
  A_G,
  B_F,
  N_FACTIONS
};
/* The first units. The file of SOFT is a symbolic link to that of ANCHOR, and the file of HARD is a
 * hard link to that of CART. */
enum {
  ANCHOR,
  SOFT,
  CART,
  HARD
};

extern const char *const unit_names[N_NAMES];

/* What a unit's XML says. */
typedef struct {
  int sight;
  char required[NAME_SIZE];
  int cancel; /* the number of its converted Cancel icon, or 0 */
  int model;  /* the number of its imported model, or 0 */
} Text;

/* A unit keeps its position in a State for good. */
typedef struct {
  gboolean exists;
  int faction;
  char name[NAME_SIZE];
  Text text;
  int icon;
  guint64 additions; /* a bit for each conversion or import that has added to its folder */
  gboolean is_link;  /* it reads the text of ANCHOR */
  int copy;          /* tells the private copies that have replaced its link from each other */
} Unit;

/* A tree's one language. */
typedef struct {
  int file; /* tells the files that were made for it from each other; 0 if it has none */
  char words[N_NAMES][NAME_SIZE]; /* the text of each of unit_names, or empty */
} Language;

typedef struct {
  Unit units[MAX_UNITS];
  Language languages[N_TREES];
  gboolean is_misnamed; /* the tech file and the language of "a" are not named after its folder */
} State;

typedef struct {
  State shown, saved;
  GArray *undo, *redo; /* of State */
  int n_units;
  /* These are on disk only, and no undo step changes them. */
  gboolean has_notes[MAX_UNITS]; /* its folder has a file that Muster knows nothing of */
  gboolean has_archive[N_TREES]; /* the tree was packed into its own folder */
  char scenarios[N_REUSED_NAMES][NAME_SIZE]; /* the unit in the kept scenario of that name */
} Expectation;

gboolean texts_equal (Text a, Text b);
int unit_get_tree (const Unit *unit);
/* Returns: (transfer none): the NAME_SIZE bytes of the text for the unit called @name. */
char *language_get_word (Language *self, const char *name);

/* Returns: (transfer none): the text that the unit reads, which a link shares with its target. */
Text *state_get_text (State *self, int id);
/* Returns the unit's position, or -1. */
int state_find_unit (const State *self, int faction, const char *name);
guint state_count_units (const State *self, int faction);

void expectation_init (Expectation *self);
void expectation_clear (Expectation *self);
/* Call this before the change of the shown state that the step makes. */
void expectation_begin_step (Expectation *self);
void expectation_forget_steps (Expectation *self);
/* Moves one step from @from to @to, which are the two stacks. */
void expectation_take_step (Expectation *self, GArray *from, GArray *to);

/* Each of these is one step. @original is the position of the unit that @unit is a copy of, or -1.
 */
void expectation_add_unit (Expectation *self, Unit unit, int original);
void expectation_rename_unit (Expectation *self, int id, const char *name);
void expectation_delete_unit (Expectation *self, int id);

void expectation_save_tree (Expectation *self, int tree);
/* Checks whether the tree "b" sees the linked faction as "a" shows it. Until a save, it sees the
 * edits of its files, but not the work on its folders. */
gboolean expectation_is_link_current (const Expectation *self);
/* Checks whether each unit that a unit of @tree requires is there. */
gboolean expectation_tree_loads (const Expectation *self, int tree);

G_END_DECLS
