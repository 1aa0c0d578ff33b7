/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-path-geometry.h"
#include "muster-placement.h"

G_BEGIN_DECLS

/* A MusterProp is an entity or a light with its placement in the world. Props are read from a
 * scene's nodes and from waypoints. The props of a waypoint are called its markers. */

typedef struct {
  const MusterNode *node; /* an <entity> or a <light> */
  const char *mesh;       /* NULL for a light */
  MusterColor color;      /* of a light */
  MusterPlacement placement;
  guint waypoint; /* MUSTER_NONE in a scene */
} MusterProp;

typedef struct {
  GArray *list;  /* of MusterProp, in the order of the text */
  GArray *spots; /* of MusterPoint: where a scene's nodes are */
  GStringChunk *strings;
} MusterProps;

/* Reads the props below the @root of a .scene file. They must not outlive that file's index. */
MusterProps *muster_props_new_for_scene (const MusterNode *root);
/* Makes one prop, which has no node. */
MusterProps *muster_props_new_for_mesh (const char *mesh);
void muster_props_free (MusterProps *self);
/* Returns: (transfer none): of MusterProp. Any thread may call this. */
const GArray *muster_path_geometry_get_markers (const MusterPathGeometry *geometry);

/* A MusterEntityMaterials names the materials that an <entity> puts in place of its mesh's. */
typedef struct {
  char *whole;            /* nullable: for every submesh that has none in @by_submesh */
  GHashTable *by_submesh; /* a submesh's position → a name */
} MusterEntityMaterials;

MusterEntityMaterials muster_entity_materials_read (const MusterNode *entity);
void muster_entity_materials_clear (MusterEntityMaterials *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MusterEntityMaterials, muster_entity_materials_clear)

/* Checks whether the waypoint @node holds anything that a rotation would affect, such as an
 * entity. */
gboolean muster_node_has_marker (const MusterNode *node);

/* A @kind is an element name, or MUSTER_RENDER_OBJECTS for entities, lights and the like, which all
 * share one set of names. */
#define MUSTER_RENDER_OBJECTS NULL
gboolean muster_node_is_of_kind (const MusterNode *node, const char *kind);

G_END_DECLS
