/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Checks whether @contents is a PNG of 8 bits a sample, with no transparency, within the limit of
 * sizes, and with every checksum right. That takes a hundredth of the time to decode it. */
gboolean muster_png_is_whole_and_opaque (GBytes *contents);

G_END_DECLS
