/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "muster-unit.h"

G_BEGIN_DECLS

/* The reimport job makes a unit's models again in a thread, and tells the user how that went. */

/* @origins are of MusterModelOrigin, and must not change any more. */
void muster_reimport_job_run (GtkWidget *near, MusterUnit *unit, GPtrArray *origins);

G_END_DECLS
