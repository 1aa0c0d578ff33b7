/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "muster-document.h"

G_BEGIN_DECLS

/* A MusterFileNode is a file, a folder or a link that a workspace tracks. It has up to two
 * places: where it is on disk, and where it will be after the next save. All unsaved work on
 * folders is the difference between the two. A path without a node is read from the disk as it
 * is. */
typedef struct _MusterFileNode MusterFileNode;

typedef struct {
  MusterFileNode *folder; /* NULL for nowhere */
  const char *name;       /* interned */
} MusterFileSpot;

typedef enum {
  MUSTER_FILE_ABSENT,
  MUSTER_FILE_REGULAR,
  MUSTER_FILE_FOLDER,
  MUSTER_FILE_LINK,
  MUSTER_FILE_SPECIAL,    /* such as a FIFO */
  MUSTER_FILE_UNREADABLE, /* the disk did not say what it is */
} MusterFileKind;

struct _MusterFileNode {
  MusterFileSpot on_disk, planned;
  GHashTable *children_on_disk; /* a name → the node that is there on disk */
  GHashTable *arrivals;         /* a name → the node that will be there, and is not on disk yet */
  MusterFileNode *covered;      /* an earlier arrival of the same name, which stops a save */
  gboolean is_root;

  /* A node that is not on disk is created from one of these three. With none, it is a folder. */
  MusterDocument *document;
  char *bytes_path;
  char *link;

  char *source;        /* nullable: the file of which it is a copy */
  gboolean is_version; /* it replaces a file or is replaced, so Undo needs its bytes after a save */
  char *spelling;      /* nullable: the path, with links, by which it was last placed */
  guint serial;        /* higher for a node that was placed later */
};

MusterFileNode *muster_file_node_new (void);
void muster_file_node_free (MusterFileNode *self);

gboolean muster_file_node_is_on_disk (const MusterFileNode *self);
/* Checks whether the node is on disk, and will stay in that folder under that name. */
gboolean muster_file_node_stays (const MusterFileNode *self);
/* Checks whether the node and all folders above it will exist after the save. */
gboolean muster_file_node_will_exist (const MusterFileNode *self);
/* Checks whether anything will be created in or moved into this folder, at any depth. Deletions
 * do not count. */
gboolean muster_file_node_holds_changes (const MusterFileNode *self);
/* Both return (transfer full) (nullable) a real path, or NULL if the node has no such place. */
char *muster_file_node_dup_path_on_disk (const MusterFileNode *self);
char *muster_file_node_dup_planned_path (const MusterFileNode *self);

/* Both return (transfer none) (nullable) a child that has a node. */
MusterFileNode *muster_file_node_get_child_on_disk (const MusterFileNode *self, const char *name);
MusterFileNode *muster_file_node_get_planned_child (const MusterFileNode *self, const char *name);

void muster_file_node_plan (MusterFileNode *self, MusterFileSpot spot);
void muster_file_node_set_on_disk (MusterFileNode *self, MusterFileSpot spot);

/* A MusterFileLookup says what will be at a path after the save. */
typedef struct {
  MusterFileKind kind;
  char *path;           /* the real path that it will have */
  char *on_disk;        /* nullable: where it is now, if it comes from the disk */
  MusterFileNode *node; /* nullable */
  gboolean is_changed;  /* unsaved work affects some part of the path */
} MusterFileLookup;

typedef enum {
  MUSTER_FOLLOW_LAST_LINK,
  MUSTER_KEEP_LAST_LINK,
} MusterLastLink;

/* Walks @path from @root as the kernel will after the save, through links and "..". */
MusterFileLookup muster_file_node_look_up (MusterFileNode *root, const char *path,
                                           MusterLastLink last_link);
void muster_file_lookup_clear (MusterFileLookup *self);
/* Returns: (transfer full) (nullable): the link's target, as it is written in the link. */
char *muster_file_lookup_read_link (const MusterFileLookup *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MusterFileLookup, muster_file_lookup_clear)

G_END_DECLS
