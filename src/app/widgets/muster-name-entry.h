/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* MusterNameEntry asks for a name in a dialog, and says below it why that is refused. Enter
 * activates the dialog's default button.
 * Signal "changed". */
#define MUSTER_TYPE_NAME_ENTRY (muster_name_entry_get_type ())
G_DECLARE_FINAL_TYPE (MusterNameEntry, muster_name_entry, MUSTER, NAME_ENTRY, GtkBox)

const char *muster_name_entry_get_text (MusterNameEntry *self);
/* @text need not be valid UTF-8. */
void muster_name_entry_set_text (MusterNameEntry *self, const char *text);
/* @refusal is nullable. It is not shown while the entry is empty. */
void muster_name_entry_show_refusal (MusterNameEntry *self, const GError *refusal);

G_END_DECLS
