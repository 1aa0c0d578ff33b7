/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A MusterProblem is one finding of a check, with its place and perhaps a fix. A MusterReport
 * collects the problems of one text. */

#pragma once

#include <gio/gio.h>

#include "muster-document.h"
#include "muster-point.h"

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
  /* Optional. A list folds the problems of this rule into one line. Returns: (transfer full): the
   * title of that line. */
  char *(*dup_fold_title) (guint count);
} MusterRule;

typedef enum {
  MUSTER_FIX_GUESS, /* it may not be what the author meant, so only they can choose it */
  MUSTER_FIX_SAFE,  /* it cannot change the meaning, so it needs no review */
} MusterFixKind;

/* What a fix does besides editing the text, such as copying a file. @run may still change what
 * the problem's splices insert. If it fails, the text is left as it is. */
typedef struct {
  gboolean (*run) (gpointer data);
  gpointer data;
  GDestroyNotify free_data;
  /* Optional. Does the slow part of @run ahead of it, on any thread. */
  gboolean (*prepare) (gpointer data, GCancellable *cancellable, GError **error);
  /* With @prepare: static and translated, the headings of its progress and of its failure. */
  const char *heading, *failure;
} MusterFixStep;

extern const MusterRule muster_too_many_problems_rule, muster_unfinished_save_rule;

/* The fields of a MusterProblem are read-only. */
#define MUSTER_TYPE_PROBLEM (muster_problem_get_type ())
G_DECLARE_FINAL_TYPE (MusterProblem, muster_problem, MUSTER, PROBLEM, GObject)

struct _MusterProblem {
  GObject parent_instance;

  const MusterRule *rule;
  MusterSeverity severity;
  char *message;
  gboolean lacks_outcome; /* the report will add to @message what happens in the game */
  const char *outcome;    /* that sentence, untranslated; NULL for the usual one of its severity */
  char *path;             /* NULL in a document that has no file yet */
  MusterPosition position;
  const char *attribute; /* the one at fault in the element at @position, or NULL; static */
  const char *missing;   /* the child that this element lacks, or NULL; static */
  double time;           /* when it happens in the preview, if its rule is about a time */
  MusterPoint place;     /* where it is in the scene, if its rule is about a place */

  /* These two are set for a problem in a file that another file names, as a unit names a particle
   * file. They give the text of the naming file and the places in it. Otherwise both are NULL. */
  GBytes *referring_text;
  GArray *referrers; /* of guint32: the elements there that name it */

  char *subject; /* nullable: the path of a file that it is about, and that no text names */

  char *fix_label; /* NULL if there is no fix */
  MusterFixKind fix_kind;
  MusterEdit *fix;
  MusterFixStep fix_step;
  GBytes *text; /* what @position and @fix refer to; NULL if the file cannot be read */
};

gboolean muster_severity_is_error (MusterSeverity severity);
/* The translated name. */
const char *muster_severity_get_label (MusterSeverity severity);
gboolean muster_problem_has_safe_fix (const MusterProblem *self);
/* Applies the fix as an undo step. Fails if the text has changed since the check. */
gboolean muster_problem_apply_fix (MusterProblem *self, MusterDocument *document);

/* Applies, as one undo step, the safe fixes of those @problems that are in @document as it is now.
 * One that touches the bytes of an earlier fix is left for the next check.
 * Returns: (transfer full): the problems that it has fixed. */
GPtrArray *muster_problems_apply_safe_fixes (const GPtrArray *problems, MusterDocument *document);

/* Notes that the element at @offset in @index, which is another file's, leads to this problem. */
void muster_problem_add_referrer (MusterProblem *self, const MusterIndex *index, guint32 offset);
/* Whether the problem, or an element that leads to it, is within @span of @index. */
gboolean muster_problem_is_within (const MusterProblem *self, const MusterIndex *index,
                                   MusterSpan span);

/* A file lists at most this many problems of each severity. Any more are only counted. */
#define MUSTER_MAX_PROBLEMS 10000
/* Guessing a fix can cost a pass over all names, so only this many problems of a file get a
 * guess. */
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
/* Adds a problem. The message must say what happens in the game, except for a load error, where the
 * report appends that. Returns: (transfer none) */
MusterProblem *muster_report_add (MusterReport *self, const MusterRule *rule,
                                  MusterSeverity severity, guint32 offset, const char *format, ...)
  G_GNUC_PRINTF (5, 6);
/* Adds a problem whose message names only the cause. The report appends what happens in the
 * game. */
MusterProblem *muster_report_add_cause (MusterReport *self, const MusterRule *rule,
                                        MusterSeverity severity, guint32 offset, const char *format,
                                        ...) G_GNUC_PRINTF (5, 6);
/* Checks whether the caller may search for a likely fix. Each call uses up one of the report's
 * MUSTER_MAX_GUESSES. */
gboolean muster_report_may_guess (MusterReport *self);
/* Gives the latest problem a fix. Returns: (transfer none): the batch to fill in. */
MusterEdit *muster_report_offer_fix (MusterReport *self, MusterFixKind kind,
                                     const char *label_format, ...) G_GNUC_PRINTF (3, 4);
/* Offers to set an attribute to @value, unless that is NULL. */
void muster_report_offer_value (MusterReport *self, MusterFixKind kind, const MusterNode *node,
                                const char *attribute, const char *value);
/* Returns MUSTER_FIX_SAFE if @mended (nullable) is only another spelling of the name @written. */
MusterFixKind muster_fix_kind_for_name (const char *written, const char *mended);
/* Returns: (transfer full): the problems in the order of the text, with lines and columns. */
GPtrArray *muster_report_finish (MusterReport *self);

guint muster_problems_count (const GPtrArray *problems, MusterSeverity severity);

/* Counts the errors and warnings, which is the number that badges show. */
guint muster_problems_count_faults (const GPtrArray *problems);

G_END_DECLS
