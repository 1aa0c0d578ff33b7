/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Reads the whole numbers of binary formats, at any alignment. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

static inline guint32
muster_little_16 (gconstpointer at)
{
  return ((const guint8 *) at)[0] | (guint32) ((const guint8 *) at)[1] << 8;
}

static inline guint32
muster_little_32 (gconstpointer at)
{
  return muster_little_16 (at) | muster_little_16 ((const guint8 *) at + 2) << 16;
}

static inline guint32
muster_big_16 (gconstpointer at)
{
  return (guint32) ((const guint8 *) at)[0] << 8 | ((const guint8 *) at)[1];
}

static inline guint32
muster_big_32 (gconstpointer at)
{
  return muster_big_16 (at) << 16 | muster_big_16 ((const guint8 *) at + 2);
}

G_END_DECLS
