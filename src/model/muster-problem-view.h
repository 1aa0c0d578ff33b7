/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-model.h"

G_BEGIN_DECLS

/* These functions turn the problems of several files into the lines of a list, filtered and grouped
 * under headings. */

typedef struct {
  MusterModel *model;
  const char *group; /* nullable: such as its faction. The files of one group are adjacent. */
  const char *name;
} MusterListedFile;

typedef struct {
  gboolean severities[MUSTER_N_SEVERITIES];
  const char *text; /* each word must be in the message, the code, or the names of the place */
  gboolean unfolds; /* list the problems of a summary line below it */
  gboolean is_flat; /* leave out the headings, and give each line its source instead */
} MusterProblemFilter;

/* A MusterProblemLine is a problem, a heading or a summary line. Its fields are read-only. */
#define MUSTER_TYPE_PROBLEM_LINE (muster_problem_line_get_type ())
G_DECLARE_FINAL_TYPE (MusterProblemLine, muster_problem_line, MUSTER, PROBLEM_LINE, GObject)

struct _MusterProblemLine {
  GObject parent_instance;

  MusterProblem *problem; /* NULL in a heading */
  MusterModel *model;     /* whose problems these are; NULL in the heading of a group */
  char *title;            /* of a heading */
  char *source;           /* nullable: its group and file, in a flat list of several files */
  guint n_faults;         /* errors and warnings below a heading, unfiltered */
  GPtrArray *folded;      /* nullable: the problems of one rule that this line sums up */
  gboolean is_unfolded;   /* the lines of @folded follow this one */
};

/* Lists the known problems of @files (of MusterListedFile), without running a check. Groups, files
 * and problems are each sorted worst first. Returns: (transfer full): of MusterProblemLine. */
GPtrArray *muster_problem_lines_list (const GArray *files, const MusterProblemFilter *filter);
gboolean muster_problem_line_equal (gconstpointer a, gconstpointer b);

typedef struct {
  const MusterProblem *first; /* borrowed from its line */
  guint count;
} MusterCurableKind;

/* Returns: (transfer full): of MusterCurableKind: the kinds among @lines that have a safe fix. */
GArray *muster_problem_lines_list_curable (const GPtrArray *lines);

/* Returns: (transfer none) (nullable): the document that @problem is in. */
typedef MusterDocument *(*MusterFindDocumentFunc) (const MusterProblem *problem, gpointer data);

/* Fixes all problems with the @code that pass @filter, checking again until none is left that has a
 * safe fix. The caller makes it one undo step. Returns how many fixes it applied. */
guint muster_problems_fix_all (const GArray *files, const MusterProblemFilter *filter,
                               const char *code, MusterFindDocumentFunc find, gpointer data);

G_END_DECLS
