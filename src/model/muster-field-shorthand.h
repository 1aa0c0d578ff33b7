/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-field.h"

G_BEGIN_DECLS

/* These short macros keep the rows of a field table readable. Only the tables should use them. */

#define GROUP MUSTER_VALUE_NONE
#define INT MUSTER_VALUE_INT
#define FLOAT MUSTER_VALUE_FLOAT
#define REAL MUSTER_VALUE_REAL
#define FIXED MUSTER_VALUE_FIXED
#define BOOL MUSTER_VALUE_BOOL
#define NAME MUSTER_VALUE_NAME
#define PATH MUSTER_VALUE_PATH
#define KEYWORD MUSTER_VALUE_KEYWORD
#define TEXT MUSTER_VALUE_TEXT

#define REPEATS MUSTER_FIELD_REPEATS
#define SWITCH MUSTER_FIELD_SWITCH
#define STRICT MUSTER_FIELD_STRICT
#define OPEN MUSTER_FIELD_OPEN
#define FLAG_LIST MUSTER_FIELD_FLAG_LIST
#define BARE_FLAG_LIST (MUSTER_FIELD_FLAG_LIST | MUSTER_FIELD_BARE_FLAGS)
#define LOOSE MUSTER_FIELD_LOOSE
#define IDENTIFIER MUSTER_FIELD_IDENTIFIER
#define HIDDEN MUSTER_FIELD_HIDDEN
#define ADVANCED MUSTER_FIELD_ADVANCED
#define IN_TEMPLATE MUSTER_FIELD_IN_TEMPLATE
#define VALUE_OPTIONAL MUSTER_FIELD_VALUE_OPTIONAL
#define FATAL MUSTER_FIELD_FATAL
#define NEEDS_FILE MUSTER_FIELD_NEEDS_FILE
#define LATE MUSTER_FIELD_LATE
#define COLOR MUSTER_FIELD_COLOR
#define BESIDE MUSTER_FIELD_BESIDE

#define REQUIRED .required = MUSTER_ALWAYS
#define FORGIVEN .forgiven = MUSTER_ALWAYS
#define READ_IF(test, why) .is_read = (test), .why_unread = (why)
/* clang-format off */
#define CHILDREN(...) .children = (const MusterField[]){ __VA_ARGS__, { 0 } }
#define CHOICES(...) .choices = (const MusterChoice[]){ __VA_ARGS__, { 0 } }
#define WITHIN(least, most) .range = &(const MusterRange){ least, most }
/* clang-format on */

G_END_DECLS
