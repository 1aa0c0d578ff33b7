/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-engine.h"
#include "muster-file.h"

G_BEGIN_DECLS

/* A MusterVerdict says whether an engine can load an image or a sound, judged from the file's
 * header. The engines have small readers of their own, which refuse much of what common programs
 * export. */

typedef enum {
  MUSTER_VERDICT_LOADS,
  MUSTER_VERDICT_MISREADS, /* it loads, but looks or sounds wrong */
  MUSTER_VERDICT_REFUSES,
  MUSTER_VERDICT_ABSENT,
} MusterVerdictKind;

typedef struct {
  MusterVerdictKind kind;
  char *reason;           /* owned; why it is misread or refused, and how to export it instead */
  gboolean has_lost_data; /* it is cut short, so no conversion can mend it */
} MusterVerdict;

/* Both judge the file at @path as the engine would if it were called @name. @shortcut is
 * nullable. */
MusterVerdict muster_judge_image (MusterEngine engine, const MusterShortcut *shortcut,
                                  const char *path, const char *name);
MusterVerdict muster_judge_sound (const MusterShortcut *shortcut, const char *path,
                                  const char *name);
/* Whether @error, from opening a path, means that no file is there. */
gboolean muster_error_means_absent (const GError *error);
/* Returns the verdict on a file that could not be opened or read because of @error. */
MusterVerdict muster_verdict_from_error (const GError *error);

G_END_DECLS
