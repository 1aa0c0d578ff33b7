/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-edit.h"
#include "muster-path-geometry.h"

G_BEGIN_DECLS

/* A MusterMarkup builds the XML of new paths, waypoints and agents for muster_edit_insert(). The
 * muster_edit functions here change the numbers of existing ones. */

/* Points that the pointer or a shape has placed are written to the millimetre. */
#define MUSTER_DRAWN_DECIMALS 3
/* Numbers that the user has typed or measured get more decimals, so that they read back
 * unchanged. */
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
/* Everything added between these two calls goes inside the new path. */
void muster_markup_begin_path (MusterMarkup *self, const char *name);
void muster_markup_end_path (MusterMarkup *self);
void muster_markup_add_waypoint (MusterMarkup *self, const MusterNewWaypoint *waypoint);
/* @target is nullable. */
void muster_markup_add_agent (MusterMarkup *self, const char *name, const char *target,
                              MusterPoint start);

void muster_markup_add_condition (MusterMarkup *self, const char *agent, const char *state,
                                  double level);

/* Moves the point in the child @element of @owner, which is added if it is missing. */
void muster_edit_move_point (MusterEdit *edit, const MusterNode *owner, const char *element,
                             MusterPoint from, MusterPoint to);
/* Both setters add any element that the waypoint @node lacks for the value. */
void muster_edit_set_speed (MusterEdit *edit, const MusterNode *node, double speed);
void muster_edit_set_wait (MusterEdit *edit, const MusterNode *node, double wait);
/* Gives the waypoint @node the waitstates in @conditions, after any that it has. */
void muster_edit_add_conditions (MusterEdit *edit, const MusterNode *node,
                                 const MusterMarkup *conditions);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MusterMarkup, muster_markup_clear)

G_END_DECLS
