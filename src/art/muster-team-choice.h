/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-source-model.h"

G_BEGIN_DECLS

/* A MusterTeamChoice says what of a source model takes the team's color. */

typedef enum {
  MUSTER_TEAM_NONE,
  MUSTER_TEAM_MATERIAL, /* all of one material */
  MUSTER_TEAM_COLOR,    /* whatever is near one color, in any texture or material */
} MusterTeamKind;

typedef struct {
  MusterTeamKind kind;
  guint material;
  guint32 color; /* as 0xRRGGBB */
} MusterTeamChoice;

/* Reads @text, which is the name of a material, a color as #rrggbb, or NULL for none. Returns FALSE
 * if it is none of these. */
gboolean muster_team_choice_parse (const MusterRig *rig, const char *text,
                                   MusterTeamChoice *choice);

/* Checks whether all of the material at @position takes the team's color. */
gboolean muster_team_choice_takes_material (MusterTeamChoice self, const MusterSourceModel *model,
                                            guint position);
/* Makes the pixels of @image that take the team's color transparent, and all others opaque.
 * Returns whether any takes it. */
gboolean muster_team_choice_cut_out (MusterTeamChoice self, GdkPixbuf *image);

/* Returns: (transfer full): of guint32: up to @count colors that cover most of the model, the
 * largest first. */
GArray *muster_source_model_list_colors (const MusterSourceModel *model, guint count);
/* Returns the color in the middle of a @triangle of @part, as 0xRRGGBB. */
guint32 muster_source_model_sample_color (const MusterSourceModel *model, const MusterRigPart *part,
                                          guint triangle);

G_END_DECLS
