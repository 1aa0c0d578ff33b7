/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-color-value.h"

#include <math.h>

#include "muster-value.h"

#define N_CHANNELS 4
#define DECIMALS 3

static const char *const channel_keys[N_CHANNELS] = { "@red", "@green", "@blue", "@alpha" };
/* Scene files use these short names for the channels. */
static const char *const short_keys[N_CHANNELS] = { "@r", "@g", "@b", "@a" };

static const char *
find_digits_attribute (const MusterNode *node)
{
  if (muster_node_attribute (node, "rgba") != NULL)
    return "rgba";
  return muster_node_attribute (node, "rgb") != NULL ? "rgb" : NULL;
}

static double
read_channel (const MusterNode *node, gsize channel)
{
  const char *digits = find_digits_attribute (node);
  const char *key = muster_node_attribute (node, short_keys[channel] + 1) != NULL
                      ? short_keys[channel]
                      : channel_keys[channel];
  g_autofree char *text = muster_node_dup (node, digits != NULL ? digits : key + 1);
  const char *pair = digits != NULL && strlen (text) >= 2 * channel + 2 ? text + 2 * channel : NULL;
  double number;

  if (pair != NULL && g_ascii_isxdigit (pair[0]) && g_ascii_isxdigit (pair[1]))
    return (g_ascii_xdigit_value (pair[0]) * 16 + g_ascii_xdigit_value (pair[1])) / 255.0;
  return digits == NULL && muster_parse_float (text, &number) && !isnan (number)
           ? CLAMP (number, 0, 1)
           : 1;
}

static guint
to_byte (double channel)
{
  return (guint) lround (channel * 255);
}

static void
write_color (MusterEdit *edit, MusterScope scope, const MusterNode *node, const double *channels)
{
  const char *digits = find_digits_attribute (node);
  const char *const *keys =
    muster_scope_find (scope, short_keys[0]) != NULL ? short_keys : channel_keys;
  g_autoptr (GString) hex = g_string_new (NULL);

  for (gsize i = 0; i < N_CHANNELS && muster_scope_find (scope, keys[i]) != NULL; i++) {
    g_autofree char *number = muster_format_decimal (channels[i], DECIMALS);

    g_string_append_printf (hex, "%02x", to_byte (channels[i]));
    if (digits == NULL && to_byte (channels[i]) != to_byte (read_channel (node, i)))
      muster_edit_set_attribute (edit, node, keys[i] + 1, number);
  }
  if (digits != NULL)
    muster_edit_set_attribute (edit, node, digits, hex->str);
}

MusterColorValue
muster_color_value_read (const MusterNode *node)
{
  return (MusterColorValue){ .color = { .red = read_channel (node, 0),
                                        .green = read_channel (node, 1),
                                        .blue = read_channel (node, 2) },
                             .alpha = read_channel (node, 3) };
}

void
muster_model_set_color (MusterModel *self, const GPtrArray *nodes, const char *key,
                        MusterColorValue value)
{
  const double channels[N_CHANNELS] = { value.color.red, value.color.green, value.color.blue,
                                        value.alpha };
  const MusterSchema schema = muster_model_get_schema (self);
  g_autoptr (MusterEdit) edit = muster_document_new_edit (muster_model_get_document (self));

  for (guint i = 0; i < nodes->len; i++) {
    const MusterNode *node = muster_key_resolve (schema, g_ptr_array_index (nodes, i), key).node;

    if (node != NULL)
      write_color (edit, muster_schema_find_scope (schema, node), node, channels);
  }
  muster_document_apply (muster_model_get_document (self), edit);
}
