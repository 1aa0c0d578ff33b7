/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-key.h"
#include "muster-upgrades.h"

G_BEGIN_DECLS

/* A column of a balance table. A row is a MusterElement: a skill, or a unit's <parameters>. */
typedef struct _MusterColumn MusterColumn;

typedef enum {
  MUSTER_COLUMN_NAME, /* says which row it is, and stays in view */
  MUSTER_COLUMN_TEXT,
  MUSTER_COLUMN_NUMBER,
} MusterColumnKind;

/* Where a value is stored. */
typedef struct {
  const MusterNode *node; /* NULL if the row has no such value */
  char key[64];
} MusterCellPlace;

struct _MusterColumn {
  char *label;
  MusterColumnKind kind;
  gboolean leads; /* it is what rows are compared by, so a table shows it early */
  /* If not 0, a table shows it after the column at this position. In a CSV file it stays where it
   * is. */
  guint follows;
  int figure;      /* for the functions below */
  const char *key; /* likewise */

  /* All are optional. A column with a place can be edited. */
  char *(*dup_name) (MusterElement *row);
  MusterCellPlace (*find_place) (const MusterColumn *self, MusterElement *row);
  /* Adds the element that an absent value needs. */
  void (*prepare) (const MusterColumn *self, MusterElement *row);
  /* NAN where it does not apply, and infinite for never. Without it, the stored number counts. */
  double (*compute) (const MusterColumn *self, MusterElement *row, MusterBasis basis);
};

/* Returns: (transfer full): of MusterColumn: the faction and the unit, for a table to add to. */
GPtrArray *muster_columns_new (void);
/* Copies @column, with @label. */
void muster_columns_add (GPtrArray *columns, const char *label, MusterColumn column);
/* Returns: (transfer full) */
char *muster_columns_to_csv (const GPtrArray *columns, GListModel *rows);

MusterUnit *muster_row_get_unit (MusterElement *row);
/* It has no node unless the engine reads @key in @node (nullable), an element of @row's unit. */
MusterCellPlace muster_cell_place (MusterElement *row, const MusterNode *node, const char *key);

/* Both return (transfer full) (nullable) NULL where the column does not apply. The first follows
 * the faction's bonuses. */
char *muster_column_dup_text (const MusterColumn *self, MusterElement *row);
char *muster_column_dup_stored (const MusterColumn *self, MusterElement *row);
/* What a column of numbers is sorted by. */
double muster_column_get_rank (const MusterColumn *self, MusterElement *row);
gboolean muster_column_is_empty (const MusterColumn *self, GListModel *rows);

/* Assigns in those of @rows that have the value, as one undo step across their files. The
 * assignment's key does not count. On failure nothing changes. */
gboolean muster_column_assign (const MusterColumn *self, const GPtrArray *rows,
                               MusterAssignment assignment, GError **error);
/* Changes nothing, but has the journal keep what the assignment would make. */
void muster_column_draft (const MusterColumn *self, MusterElement *row,
                          MusterAssignment assignment);

G_END_DECLS
