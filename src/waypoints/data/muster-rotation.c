/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-rotation.h"

#include "muster-path-geometry.h"
#include "muster-value.h"

#define WRITTEN_DECIMALS 6
#define SHOWN_DECIMALS 2
/* A difference below this does not show in the written decimals. */
#define TINY 5e-7
/* The threshold of gimbal lock, where two of the three angles turn about the same axis. */
#define LOCKED 1e-5

#define X_AXIS ((MusterPoint){ .x = 1 })
#define Z_AXIS ((MusterPoint){ .z = 1 })

typedef enum {
  FORM_QUATERNION,
  FORM_AXIS_AND_ANGLE,
  FORM_EULER, /* in radians, in OGRE's order: about Z first, and about X last */
} Form;

typedef struct {
  Form form;
  const char *names[4]; /* for X, Y and Z, and for W or the angle */
} Spelling;

typedef struct {
  MusterPoint vector;
  double fourth;
} Numbers;

/* Descriptions of the format disagree on what "axisx" and "anglex" mean, so only the presence of
 * "angle" tells axis-and-angle from Euler angles. */
static const Spelling spellings[] = {
  { FORM_QUATERNION, { "qx", "qy", "qz", "qw" } },
  { FORM_QUATERNION, { "x", "y", "z", "w" } },
  { FORM_AXIS_AND_ANGLE, { "axisx", "axisy", "axisz", "angle" } },
  { FORM_AXIS_AND_ANGLE, { "axisX", "axisY", "axisZ", "angle" } },
  { FORM_AXIS_AND_ANGLE, { "anglex", "angley", "anglez", "angle" } },
  { FORM_AXIS_AND_ANGLE, { "angleX", "angleY", "angleZ", "angle" } },
  { FORM_AXIS_AND_ANGLE, { "x", "y", "z", "angle" } },
  { FORM_EULER, { "axisx", "axisy", "axisz" } },
  { FORM_EULER, { "axisX", "axisY", "axisZ" } },
  { FORM_EULER, { "anglex", "angley", "anglez" } },
  { FORM_EULER, { "angleX", "angleY", "angleZ" } },
  { FORM_EULER, { "x", "y", "z" } },
};

/* The angles are in radians. A node is turned by its roll about Z, then by its pitch about X, and
 * then by its heading about Y. */
typedef struct {
  double heading; /* clockwise on the canvas */
  double pitch, roll;
} Angles;

static gboolean
has (const MusterNode *node, const char *attribute)
{
  return muster_node_attribute (node, attribute) != NULL;
}

static const Spelling *
find_spelling (const MusterNode *node)
{
  for (gsize i = 0; i < G_N_ELEMENTS (spellings); i++) {
    const char *const *names = spellings[i].names;

    if ((names[3] == NULL || has (node, names[3])) &&
        (spellings[i].form == FORM_QUATERNION || has (node, names[0]) || has (node, names[1]) ||
         has (node, names[2])))
      return &spellings[i];
  }
  return &spellings[0];
}

static double
read_number (const MusterNode *node, const char *attribute, double absent)
{
  const double value = attribute != NULL ? muster_node_read_number (node, attribute) : NAN;

  return fabs (value) <= MUSTER_MAX_MAGNITUDE ? value : absent;
}

/* For a NULL @node, returns the numbers that mean no rotation. */
static Numbers
read_numbers (const MusterNode *node, const Spelling *spelling)
{
  const char *const *names = spelling->names;

  return (Numbers){
    .vector = { read_number (node, names[0], 0), read_number (node, names[1], 0),
                read_number (node, names[2], 0) },
    .fourth = read_number (node, names[3], spelling->form == FORM_QUATERNION ? 1 : 0),
  };
}

static MusterOrientation
combine_three (MusterOrientation last, MusterOrientation second, MusterOrientation first)
{
  return muster_orientation_combine (last, muster_orientation_combine (second, first));
}

static MusterOrientation
from_euler (MusterPoint angles)
{
  return combine_three (muster_orientation_about (X_AXIS, angles.x),
                        muster_orientation_about (MUSTER_UP, angles.y),
                        muster_orientation_about (Z_AXIS, angles.z));
}

static MusterOrientation
read_rotation (const MusterNode *node)
{
  const Spelling *spelling = find_spelling (node);
  const Numbers numbers = read_numbers (node, spelling);
  const MusterPoint vector = numbers.vector;

  if (spelling->form == FORM_QUATERNION)
    return muster_orientation_normalize (
      (MusterOrientation){ vector.x, vector.y, vector.z, numbers.fourth });
  if (spelling->form == FORM_AXIS_AND_ANGLE)
    return muster_orientation_about (vector, numbers.fourth);
  return from_euler (vector);
}

/* Each form can write one rotation in two ways. The next three conversions choose the way that is
 * nearer to @old. */

static Numbers
to_quaternion (MusterOrientation turn, Numbers old)
{
  const MusterPoint vector = { turn.x, turn.y, turn.z };
  const double sign = muster_point_dot (vector, old.vector) + turn.w * old.fourth < -TINY ? -1 : 1;

  return (Numbers){ muster_point_scale (vector, sign), turn.w * sign };
}

static Numbers
to_axis_and_angle (MusterOrientation turn, Numbers old)
{
  const MusterPoint vector = { turn.x, turn.y, turn.z };
  const double angle = remainder (2 * atan2 (muster_point_length (vector), turn.w), 2 * G_PI);
  const MusterPoint axis = muster_point_normalize (vector);
  const MusterPoint old_axis = muster_point_length (old.vector) > 0 ? old.vector : MUSTER_UP;
  const double likeness = muster_point_dot (axis, muster_point_normalize (old_axis));
  const double sign = likeness < 0 ? -1 : 1;

  if (fabs (angle) < TINY || fabs (likeness) > 1 - TINY * TINY)
    return (Numbers){ old_axis, angle * sign };
  return (Numbers){ muster_point_scale (axis, sign), angle * sign };
}

static double
measure_apart (MusterPoint a, MusterPoint b)
{
  return fabs (remainder (a.x - b.x, 2 * G_PI)) + fabs (remainder (a.z - b.z, 2 * G_PI));
}

static Numbers
to_euler (MusterOrientation turn, Numbers old)
{
  const MusterPoint x = muster_orientation_apply (turn, X_AXIS);
  const MusterPoint y = muster_orientation_apply (turn, MUSTER_UP);
  const MusterPoint z = muster_orientation_apply (turn, Z_AXIS);
  const double about_y = atan2 (z.x, hypot (z.y, z.z));
  const MusterPoint first = { atan2 (-z.y, z.z), about_y, atan2 (-y.x, x.x) };
  const MusterPoint second = { remainder (first.x + G_PI, 2 * G_PI),
                               remainder (G_PI - about_y, 2 * G_PI),
                               remainder (first.z + G_PI, 2 * G_PI) };

  if (hypot (z.y, z.z) < LOCKED)
    return (Numbers){ .vector = { 0, about_y, atan2 (x.y, y.y) } };
  return (Numbers){ .vector = measure_apart (second, old.vector) < measure_apart (first, old.vector)
                                ? second
                                : first };
}

static Numbers
to_numbers (MusterOrientation turn, Form form, Numbers old)
{
  if (form == FORM_QUATERNION)
    return to_quaternion (turn, old);
  return form == FORM_AXIS_AND_ANGLE ? to_axis_and_angle (turn, old) : to_euler (turn, old);
}

static double
get_number (Numbers numbers, guint position)
{
  return (const double[]){ numbers.vector.x, numbers.vector.y, numbers.vector.z,
                           numbers.fourth }[position];
}

static char *
format (double value, int decimals)
{
  return muster_format_decimal (fabs (value) < pow (10, -decimals) / 2 ? 0 : value, decimals);
}

static void
write_rotation (MusterEdit *edit, const MusterNode *node, MusterOrientation turn)
{
  const Spelling *spelling = find_spelling (node);
  const Numbers old = read_numbers (node, spelling);
  const Numbers numbers = to_numbers (turn, spelling->form, old);

  for (guint i = 0; i < 4 && spelling->names[i] != NULL; i++) {
    g_autofree char *text = format (get_number (numbers, i), WRITTEN_DECIMALS);

    if (fabs (get_number (numbers, i) - get_number (old, i)) > TINY)
      muster_edit_set_attribute (edit, node, spelling->names[i], text);
  }
}

static gpointer
find_first_rotation (const MusterIndex *index, gconstpointer data)
{
  const MusterNode **first = g_new0 (const MusterNode *, 1);

  for (guint32 i = 1; i < index->n_nodes && *first == NULL; i++) {
    if (muster_node_is_rotation (&index->nodes[i]))
      *first = &index->nodes[i];
  }
  return first;
}

static char *
dup_markup (const MusterIndex *index, MusterOrientation turn)
{
  const MusterNode *const *first = muster_index_derive (
    index, g_quark_from_static_string ("muster-first-rotation"), find_first_rotation, NULL, g_free);
  const Spelling *spelling = find_spelling (*first);
  const Numbers numbers = to_numbers (turn, spelling->form, read_numbers (NULL, spelling));
  GString *markup =
    g_string_new (muster_node_is (*first, "quaternion") ? "<quaternion" : "<rotation");

  for (guint i = 0; i < 4; i++) {
    /* A quaternion is written with W first. */
    const guint position = spelling->form == FORM_QUATERNION ? (i + 3) % 4 : i;
    g_autofree char *text = format (get_number (numbers, position), WRITTEN_DECIMALS);

    if (spelling->names[position] != NULL)
      g_string_append_printf (markup, " %s=\"%s\"", spelling->names[position], text);
  }
  return g_string_free (g_string_append (markup, "/>\n"), FALSE);
}

static Angles
to_angles (MusterOrientation turn)
{
  const MusterPoint x = muster_orientation_apply (turn, X_AXIS);
  const MusterPoint z = muster_orientation_apply (turn, Z_AXIS);
  const double pitch = atan2 (-z.y, hypot (z.x, z.z));

  if (hypot (z.x, z.z) < LOCKED)
    return (Angles){ .heading = atan2 (x.z, x.x), .pitch = pitch };
  return (Angles){ .heading = atan2 (-z.x, z.z),
                   .pitch = pitch,
                   .roll = atan2 (x.y, muster_orientation_apply (turn, MUSTER_UP).y) };
}

static double *
find_angle (Angles *angles, const MusterField *field)
{
  if (g_str_equal (field->name, "@heading"))
    return &angles->heading;
  return g_str_equal (field->name, "@pitch") ? &angles->pitch : &angles->roll;
}

static char *
read_angle (const MusterField *field, const MusterNode *node)
{
  Angles angles = to_angles (read_rotation (node));
  const double degrees = *find_angle (&angles, field) * 180 / G_PI;

  return format (degrees < -179.995 ? 180 : degrees, SHOWN_DECIMALS);
}

static void
write_angle (MusterEdit *edit, const MusterField *field, const MusterNode *node, const char *value)
{
  Angles angles = to_angles (read_rotation (node));
  double degrees;

  if (!muster_parse_float (value, &degrees) || !isfinite (degrees))
    return;
  *find_angle (&angles, field) = remainder (degrees, 360) * G_PI / 180;
  write_rotation (edit, node,
                  combine_three (muster_orientation_about (MUSTER_UP, -angles.heading),
                                 muster_orientation_about (X_AXIS, angles.pitch),
                                 muster_orientation_about (Z_AXIS, angles.roll)));
}

static char *
dup_unturned (const MusterIndex *index)
{
  return dup_markup (index, MUSTER_UNTURNED);
}

const MusterConversion muster_rotation_as_angles = { .read = read_angle,
                                                     .write = write_angle,
                                                     .dup_new = dup_unturned };

static const MusterNode *
find_rotation (const MusterNode *owner)
{
  const MusterNode *rotation = muster_node_child (owner, "rotation");

  return rotation != NULL ? rotation : muster_node_child (owner, "quaternion");
}

gboolean
muster_node_is_rotation (const MusterNode *node)
{
  return muster_node_is (node, "rotation") || muster_node_is (node, "quaternion");
}

MusterOrientation
muster_node_read_orientation (const MusterNode *owner)
{
  const MusterNode *rotation = find_rotation (owner);

  return rotation != NULL ? read_rotation (rotation) : MUSTER_UNTURNED;
}

MusterOrientation
muster_node_read_ogre_orientation (const MusterNode *owner)
{
  const MusterNode *rotation = find_rotation (owner);
  const Spelling *spelling = find_spelling (rotation);

  if (spelling->form != FORM_EULER || !g_str_equal (spelling->names[0], "angleX"))
    return muster_node_read_orientation (owner);
  return from_euler (muster_point_scale (read_numbers (rotation, spelling).vector, G_PI / 180));
}

double
muster_rotation_find_largest_angle (const MusterNode *rotation)
{
  const Spelling *spelling = find_spelling (rotation);
  const Numbers numbers = read_numbers (rotation, spelling);
  double largest = spelling->form == FORM_AXIS_AND_ANGLE ? numbers.fourth : 0;

  for (guint i = 0; i < 3 && spelling->form == FORM_EULER; i++) {
    if (fabs (get_number (numbers, i)) > fabs (largest))
      largest = get_number (numbers, i);
  }
  return largest;
}

void
muster_edit_turn_node (MusterEdit *edit, const MusterNode *owner, double angle)
{
  const MusterNode *rotation = find_rotation (owner);
  const MusterOrientation turn = muster_orientation_combine (
    muster_orientation_about (MUSTER_UP, -angle), muster_node_read_orientation (owner));
  g_autofree char *markup = NULL;

  if (fabs (remainder (angle, 2 * G_PI)) < TINY)
    return;
  if (rotation != NULL) {
    write_rotation (edit, rotation, turn);
    return;
  }
  markup = dup_markup (owner->index, turn);
  muster_edit_insert (edit, (MusterPlace){ owner, muster_node_child (owner, "position") }, markup);
}
