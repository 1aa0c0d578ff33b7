/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

#include "muster-thing.h"

G_BEGIN_DECLS

/* The questions before something in a tree is made, renamed or deleted. @near is in that tree's
 * page, and a refusal shows as a message. */

/* @thing has its kind and its place, and needs no name. */
void muster_thing_ask_new (GtkWidget *near, MusterThing thing);
void muster_thing_ask_duplicate (GtkWidget *near, MusterThing thing);
void muster_thing_ask_rename (GtkWidget *near, MusterThing thing);
void muster_thing_ask_delete (GtkWidget *near, MusterThing thing);
void muster_thing_show_uses (GtkWidget *near, MusterThing thing);

G_END_DECLS
