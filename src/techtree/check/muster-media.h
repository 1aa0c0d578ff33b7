/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

#include "muster-engine.h"
#include "muster-field.h"
#include "muster-role.h"
#include "muster-workspace.h"

G_BEGIN_DECLS

/* The media functions turn any sound or image into a file that an engine loads, and add such a
 * file to a tree's unsaved work. */

typedef enum {
  MUSTER_MEDIA_SOUND,   /* becomes a WAV */
  MUSTER_MEDIA_MUSIC,   /* becomes Ogg Vorbis, since a WAV of it would be very large */
  MUSTER_MEDIA_ICON,    /* is cut and scaled to a PNG of 64 by 64 pixels */
  MUSTER_MEDIA_TEXTURE, /* becomes a PNG, and is scaled only if the engine needs that */
} MusterMediaKind;

gboolean muster_field_names_media (const MusterField *field);
/* @field must name media. @node (nullable) is its element, or the one that its key starts from. */
MusterMediaKind muster_media_get_kind (const MusterField *field, const MusterNode *node,
                                       const char *key);
const char *muster_media_get_suffix (MusterMediaKind kind);
/* Returns the subfolder of a unit's folder in which new files of this kind go. */
const char *muster_media_get_folder (MusterMediaKind kind);

/* Tells from its first bytes whether the file at @path can be decoded. */
gboolean muster_media_can_convert (MusterRole role, const char *path);
/* Any thread may call this. @cancellable is nullable. Returns: (transfer full) */
GBytes *muster_media_convert (MusterMediaKind kind, MusterEngine engine, const char *path,
                              GCancellable *cancellable, GError **error);

/* Puts @contents into @folder within the caller's undo step, under a name that is made of the stem
 * of @like and @suffix. The name gets a number if another file has it, and an identical file is
 * reused. Returns: (transfer full) (nullable): the name. */
char *muster_media_store (MusterWorkspace *workspace, const char *folder, const char *like,
                          const char *suffix, GBytes *contents, GError **error);

G_END_DECLS
