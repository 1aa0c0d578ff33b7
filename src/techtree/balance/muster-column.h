/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-key.h"
#include "muster-upgrades.h"

G_BEGIN_DECLS

/* A MusterColumn is a column of a balance table. Each row is a MusterElement: a skill, or a
 * unit's <parameters>. */
typedef struct _MusterColumn MusterColumn;

typedef enum {
  MUSTER_COLUMN_NAME, /* identifies the row, and stays in view */
  MUSTER_COLUMN_TEXT,
  MUSTER_COLUMN_NUMBER,
} MusterColumnKind;

/* Where the value of a table cell is stored in the XML. */
typedef struct {
  const MusterNode *node; /* NULL if the row has no such value */
  char key[64];
} MusterCellPlace;

struct _MusterColumn {
  char *label;
  MusterColumnKind kind;
  gboolean leads; /* a main figure for comparing rows, so a table shows it early */
  /* If not 0, a table shows this column after the one at this position. A CSV file ignores that
   * and keeps the order of the array. */
  guint follows;
  int figure;      /* tells the callbacks below which figure the column shows */
  const char *key; /* the key of the stored value, for the callbacks */
  gpointer data;   /* likewise for the callbacks; it must outlast the column */

  /* All callbacks are optional. A column that has find_place() can be edited. */
  char *(*dup_name) (MusterElement *row);
  MusterCellPlace (*find_place) (const MusterColumn *self, MusterElement *row);
  /* Adds the element that an absent value needs. */
  void (*prepare) (const MusterColumn *self, MusterElement *row);
  /* Returns the cell's number: NAN if it does not apply, and infinity for "never". Without this
   * callback, the stored number is used. */
  double (*compute) (const MusterColumn *self, MusterElement *row, MusterBasis basis);
};

/* Returns: (transfer full): of MusterColumn: the Faction and Unit columns, which every table
 * starts with. */
GPtrArray *muster_columns_new (void);
/* Appends a copy of @column to @columns, with @label as its title. */
void muster_columns_add (GPtrArray *columns, const char *label, MusterColumn column);
/* Returns: (transfer full) */
char *muster_columns_to_csv (const GPtrArray *columns, GListModel *rows);

/* Converts @frames to a cell's number, which is infinity for MUSTER_NEVER. */
double muster_column_seconds (gint64 frames);
MusterUnit *muster_row_get_unit (MusterElement *row);
/* Returns the place of @key below @node (nullable), an element of @row's unit. The place's node
 * is NULL if the engine does not read that key there. */
MusterCellPlace muster_cell_place (MusterElement *row, const MusterNode *node, const char *key);

/* Both return (transfer full) (nullable) a cell's text, or NULL if the column does not apply.
 * The first gives what is shown, with the faction's bonuses, and the second what the file has. */
char *muster_column_dup_text (const MusterColumn *self, MusterElement *row);
char *muster_column_dup_stored (const MusterColumn *self, MusterElement *row);
/* Returns the number that @row is sorted by, or minus infinity if it has none. */
double muster_column_get_rank (const MusterColumn *self, MusterElement *row);
gboolean muster_column_is_empty (const MusterColumn *self, GListModel *rows);

/* Applies @assignment to each of @rows that has this column's value, as one undo step across
 * their files. The assignment's key is ignored. On failure nothing changes. */
gboolean muster_column_assign (const MusterColumn *self, const GPtrArray *rows,
                               MusterAssignment assignment, GError **error);
/* Records the result of @assignment as a draft in the journal, without changing the document. */
void muster_column_draft (const MusterColumn *self, MusterElement *row,
                          MusterAssignment assignment);

G_END_DECLS
