/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A problem that a check found, with its place and perhaps a fix, and the report that gathers them.
 */

#pragma once

#include <gio/gio.h>

#include "muster-document.h"

G_BEGIN_DECLS

typedef enum {
  MUSTER_SEVERITY_LOAD_ERROR, /* the engine refuses the file */
  MUSTER_SEVERITY_PLAY_ERROR, /* it loads, and the game crashes or stops later */
  MUSTER_SEVERITY_WARNING,    /* it runs, but surely not as meant */
  MUSTER_SEVERITY_NOTE,       /* harmless */
  MUSTER_N_SEVERITIES
} MusterSeverity;

/* A kind of problem. Scripts rely on @code, so it never changes. */
typedef struct {
  const char *code;
  const char *summary; /* for the reference in the docs */
} MusterRule;

extern const MusterRule muster_too_many_problems_rule, muster_unfinished_save_rule;

/* One finding. Its fields are for reading. */
#define MUSTER_TYPE_PROBLEM (muster_problem_get_type ())
G_DECLARE_FINAL_TYPE (MusterProblem, muster_problem, MUSTER, PROBLEM, GObject)

struct _MusterProblem {
  GObject parent_instance;

  const MusterRule *rule;
  MusterSeverity severity;
  char *message;
  char *path; /* NULL in a document that has no file yet */
  MusterPosition position;
  const char *attribute; /* the one at fault in the element at @position, or NULL; static */
  const char *missing;   /* the child that this element lacks, or NULL; static */
  double time;           /* when it happens in the preview, if its rule is about a time */

  /* Of a problem in a file that another names, as a unit names a particle file; else both NULL. */
  GBytes *referring_text;
  GArray *referrers; /* of guint32: the elements there that name it */

  char *fix_label; /* NULL if there is no plain cure */
  MusterEdit *fix;
  GBytes *text; /* what @position and @fix refer to; NULL if the file cannot be read */
};

gboolean muster_severity_is_error (MusterSeverity severity);
/* The translated name. */
const char *muster_severity_get_label (MusterSeverity severity);
/* Applies the cure as an undo step. Fails if the text has changed since the check. */
gboolean muster_problem_apply_fix (MusterProblem *self, MusterDocument *document);

/* Applies, as one batch, the cures of those @problems that are in @document as it is now. One that
 * touches the bytes of an earlier cure is left for the next check. Returns how many it applied. */
guint muster_problems_apply_fixes (const GPtrArray *problems, MusterDocument *document);

/* Notes that the element at @offset in @index, which is another file's, leads to this problem. */
void muster_problem_add_referrer (MusterProblem *self, const MusterIndex *index, guint32 offset);
/* Whether the problem, or an element that leads to it, is within @span of @index. */
gboolean muster_problem_is_within (const MusterProblem *self, const MusterIndex *index,
                                   MusterSpan span);

/* Of each severity, in one file. Any more are only counted. */
#define MUSTER_MAX_PROBLEMS 10000
/* A likely cure can cost a pass over all names, so only so many problems of a file get one. */
#define MUSTER_MAX_GUESSES 50

/* Collects the problems of one text. */
typedef struct {
  const MusterIndex *index;
  const char *path;
  GPtrArray *problems;
  guint counts[MUSTER_N_SEVERITIES];
  guint n_guesses;
} MusterReport;

MusterReport muster_report_begin (const MusterIndex *index, const char *path);
/* Returns: (transfer none) */
MusterProblem *muster_report_add (MusterReport *self, const MusterRule *rule,
                                  MusterSeverity severity, guint32 offset, const char *format, ...)
  G_GNUC_PRINTF (5, 6);
/* Whether there is still time to look for a likely cure. Each call counts. */
gboolean muster_report_may_guess (MusterReport *self);
/* Gives the latest problem a cure. Returns: (transfer none): the batch to fill in. */
MusterEdit *muster_report_offer_fix (MusterReport *self, const char *label_format, ...)
  G_GNUC_PRINTF (2, 3);
/* Offers to set an attribute to @value, unless that is NULL. */
void muster_report_offer_value (MusterReport *self, const MusterNode *node, const char *attribute,
                                const char *value);
/* Returns: (transfer full): the problems in the order of the text, with lines and columns. */
GPtrArray *muster_report_finish (MusterReport *self);

guint muster_problems_count (const GPtrArray *problems, MusterSeverity severity);

/* The errors and warnings, which is the number that badges show. */
guint muster_problems_count_faults (const GPtrArray *problems);

G_END_DECLS
