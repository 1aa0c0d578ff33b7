/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* An entry whose text takes effect on Enter, when it loses the focus, and before a save.
 *
 * Signal "entered" (const char *text): returns whether the text was accepted. */
#define MUSTER_TYPE_VALUE_ENTRY (muster_value_entry_get_type ())
G_DECLARE_FINAL_TYPE (MusterValueEntry, muster_value_entry, MUSTER, VALUE_ENTRY, GtkEntry)

/* What is being typed stays, unless the value is another than before. */
void muster_value_entry_show (MusterValueEntry *self, const char *value);
/* It is empty for a number that is not finite. */
void muster_value_entry_show_number (MusterValueEntry *self, double value, int decimals);
/* Fails, and tells the user why, unless the text is a number of at least @least. */
gboolean muster_value_entry_read_number (MusterValueEntry *self, double least, double *value);

G_END_DECLS
