/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-engine.h"

G_BEGIN_DECLS

/* What an engine makes of an image or a sound, told from the file's header. The engines have small
 * readers of their own, which refuse much of what common programs export. */

typedef enum {
  MUSTER_VERDICT_LOADS,
  MUSTER_VERDICT_MISREADS, /* it loads, but looks or sounds wrong */
  MUSTER_VERDICT_REFUSES,
  MUSTER_VERDICT_ABSENT,
} MusterVerdictKind;

typedef struct {
  MusterVerdictKind kind;
  char *reason; /* owned; the cause and how to export instead, unless it loads or is absent */
} MusterVerdict;

MusterVerdict muster_judge_image (MusterEngine engine, const char *path);
MusterVerdict muster_judge_sound (const char *path);
/* For a file that could not be opened or read because of @error. */
MusterVerdict muster_verdict_from_error (const GError *error);

G_END_DECLS
