/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-edit.h"
#include "muster-path-geometry.h"

G_BEGIN_DECLS

/* How Muster writes waypoints, agents and their numbers. New markup is for muster_edit_insert(). */

/* For what the pointer or a shape has placed: millimetres. */
#define MUSTER_DRAWN_DECIMALS 3
/* For what the user has typed or measured, and which must come back as it was. */
#define MUSTER_EXACT_DECIMALS 9
#define MUSTER_DEFAULT_SPEED 2.0

typedef struct {
  char *name;
  MusterPoint position;
  double speed, wait;
} MusterNewWaypoint;

typedef struct {
  GString *text;
  const char *charset; /* of the edit that it is for */
  const char *indent;
  int decimals;
} MusterMarkup;

MusterMarkup muster_markup_new (const MusterEdit *edit);
void muster_markup_clear (MusterMarkup *self);
/* All that is added until the end is inside that path. */
void muster_markup_begin_path (MusterMarkup *self, const char *name);
void muster_markup_end_path (MusterMarkup *self);
void muster_markup_add_waypoint (MusterMarkup *self, const MusterNewWaypoint *waypoint);
/* @target is nullable. */
void muster_markup_add_agent (MusterMarkup *self, const char *name, const char *target,
                              MusterPoint start);

/* Moves the point in the child @element of @owner, which is added if it is missing. */
void muster_edit_move_point (MusterEdit *edit, const MusterNode *owner, const char *element,
                             MusterPoint from, MusterPoint to);
/* Both add what is missing in the waypoint @node. */
void muster_edit_set_speed (MusterEdit *edit, const MusterNode *node, double speed);
void muster_edit_set_wait (MusterEdit *edit, const MusterNode *node, double wait);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MusterMarkup, muster_markup_clear)

G_END_DECLS
