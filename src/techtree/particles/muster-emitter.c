/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-emitter.h"

#include "muster-value.h"

#define DECIMALS 2

static MusterAxes
get_unit_axes (const MusterParticleValues *values, const MusterAnchor *anchor)
{
  const double heading = values->offset_turns ? anchor->heading : 0;

  return (MusterAxes){ .origin = anchor->place,
                       .x = muster_point_turn ((MusterPoint){ .x = 1 }, heading),
                       .y = MUSTER_UP,
                       .z = muster_point_turn ((MusterPoint){ .z = 1 }, heading) };
}

/* Sets one coordinate. If its rounded value is unchanged, the attribute keeps its spelling. */
static void
set_part (MusterEdit *edit, const MusterNode *node, const char *name, double before, double after)
{
  g_autofree char *old = muster_format_decimal (before, DECIMALS);
  g_autofree char *text = muster_format_decimal (after, DECIMALS);

  if (!g_str_equal (old, text))
    muster_edit_set_attribute (edit, node, name, text);
}

gboolean
muster_emitter_init (MusterEmitter *self, const MusterParticleSource *source, MusterDocument *user,
                     const MusterParticleValues *values, const MusterAnchor *anchor)
{
  const MusterNode *node = muster_particle_source_find (source, "offset");
  const gboolean is_override = node != NULL && muster_node_parent (node) == source->overrides;

  if (node == NULL || values->kind == MUSTER_PARTICLES_SPLASH ||
      (!is_override && muster_tree_find_file (source->tree, source->path) == NULL))
    return FALSE;
  *self = (MusterEmitter){
    .path = g_strdup (source->path),
    .axes =
      values->kind == MUSTER_PARTICLES_UNIT ? get_unit_axes (values, anchor) : anchor->flight.axes,
    .offset = values->offset,
    .document = g_object_ref (is_override ? user : source->document),
    .element = node->start,
  };
  return TRUE;
}

void
muster_emitter_clear (MusterEmitter *self)
{
  g_clear_pointer (&self->path, g_free);
  g_clear_object (&self->document);
}

MusterPoint
muster_emitter_get_place (const MusterEmitter *self)
{
  return muster_axes_to_place (&self->axes, self->offset);
}

void
muster_emitter_move (const MusterEmitter *self, MusterPoint place)
{
  g_autoptr (MusterDocument) document = g_object_ref (self->document);
  g_autoptr (MusterEdit) edit = muster_document_new_edit (document);
  const MusterNode *node =
    muster_index_node_at (muster_document_get_index (document), self->element);
  const MusterPoint offset = muster_axes_to_offset (&self->axes, place);

  if (!muster_node_is (node, "offset") || muster_document_get_root (document) == NULL)
    return;
  set_part (edit, node, "x", self->offset.x, offset.x);
  set_part (edit, node, "y", self->offset.y, offset.y);
  set_part (edit, node, "z", self->offset.z, offset.z);
  muster_document_apply (document, edit);
}
