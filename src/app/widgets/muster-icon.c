/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-icon.h"

#include "muster-asset.h"
#include "muster-compat.h"

struct _MusterIcon {
  GtkImage *image;    /* unowned */
  MusterAsset *asset; /* nullable */
  const char *stand_in;
};

static const char *const stand_ins[MUSTER_N_TREE_FILE_KINDS] = {
  [MUSTER_TREE_FILE_UNIT] = "avatar-default-symbolic",
  [MUSTER_TREE_FILE_UPGRADE] = "go-up-symbolic",
  [MUSTER_TREE_FILE_FACTION] = "system-users-symbolic",
  [MUSTER_TREE_FILE_RESOURCE] = "package-x-generic-symbolic",
  [MUSTER_TREE_FILE_TECH] = "security-high-symbolic",
  [MUSTER_TREE_FILE_PARTICLES] = "weather-snow-symbolic",
  [MUSTER_TREE_FILE_TEXT] = "text-x-generic-symbolic",
};

static void
show_asset (MusterIcon *self)
{
  GdkPixbuf *pixbuf = muster_asset_get_image (self->asset);
  g_autoptr (GdkTexture) texture = pixbuf != NULL ? muster_compat_new_texture (pixbuf) : NULL;

  if (texture != NULL)
    gtk_image_set_from_paintable (self->image, GDK_PAINTABLE (texture));
  else
    gtk_image_set_from_icon_name (self->image, self->stand_in);
}

static void
drop_asset (MusterIcon *self)
{
  if (self->asset != NULL)
    g_signal_handlers_disconnect_by_data (self->asset, self);
  g_clear_object (&self->asset);
}

static void
on_image_gone (gpointer self, GObject *image)
{
  drop_asset (self);
  g_free (self);
}

MusterIcon *
muster_icon_new (GtkImage *image)
{
  MusterIcon *self = g_new0 (MusterIcon, 1);

  self->image = image;
  g_object_weak_ref (G_OBJECT (image), on_image_gone, self);
  return self;
}

void
muster_icon_show_file (MusterIcon *self, const char *path, const char *stand_in)
{
  self->stand_in = g_intern_string (stand_in);
  if (self->asset != NULL && g_strcmp0 (muster_asset_get_path (self->asset), path) == 0)
    return;
  drop_asset (self);
  if (path != NULL) {
    self->asset = muster_asset_get (MUSTER_ASSET_IMAGE, path);
    g_signal_connect_swapped (self->asset, "loaded", G_CALLBACK (show_asset), self);
  }
  show_asset (self);
}

void
muster_icon_show_item (MusterIcon *self, MusterTreeFile *file)
{
  g_autofree char *path = muster_tree_file_dup_icon (file);

  muster_icon_show_file (self, path, stand_ins[muster_tree_file_get_kind (file)]);
}
