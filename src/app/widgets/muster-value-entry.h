/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* MusterValueEntry is an entry whose text takes effect on Enter, on losing the focus, and before a
 * save.
 * Signal "typed" (const char *text): the user has changed the text, or with NULL, has given it up.
 * Signal "entered" (const char *text): returns whether the text was accepted. */
#define MUSTER_TYPE_VALUE_ENTRY (muster_value_entry_get_type ())
G_DECLARE_FINAL_TYPE (MusterValueEntry, muster_value_entry, MUSTER, VALUE_ENTRY, GtkEntry)

/* Shows @value. Text that the user is typing is kept if @value is the same as in the last call. */
void muster_value_entry_show (MusterValueEntry *self, const char *value);
/* Shows @value with @decimals, or empties the entry if @value is not finite. */
void muster_value_entry_show_number (MusterValueEntry *self, double value, int decimals);
/* Fails, and tells the user why, unless the text is a number of at least @least. */
gboolean muster_value_entry_read_number (MusterValueEntry *self, double least, double *value);

G_END_DECLS
