/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-icon.h"

#include "muster-asset.h"
#include "muster-compat.h"

#define ASSET_KEY "muster-asset"
#define STAND_IN_KEY "muster-stand-in"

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
show_asset (GtkImage *image)
{
  GdkPixbuf *pixbuf = muster_asset_get_image (g_object_get_data (G_OBJECT (image), ASSET_KEY));
  g_autoptr (GdkTexture) texture = pixbuf != NULL ? muster_compat_new_texture (pixbuf) : NULL;

  if (texture != NULL)
    gtk_image_set_from_paintable (image, GDK_PAINTABLE (texture));
  else
    gtk_image_set_from_icon_name (image, g_object_get_data (G_OBJECT (image), STAND_IN_KEY));
}

void
muster_image_show_file (GtkImage *image, const char *path, const char *stand_in)
{
  MusterAsset *asset = g_object_get_data (G_OBJECT (image), ASSET_KEY);

  g_object_set_data (G_OBJECT (image), STAND_IN_KEY, (gpointer) g_intern_string (stand_in));
  if (asset != NULL && g_strcmp0 (muster_asset_get_path (asset), path) == 0)
    return;
  if (asset != NULL)
    g_signal_handlers_disconnect_by_data (asset, image);
  asset = path != NULL ? muster_asset_get (MUSTER_ASSET_IMAGE, path) : NULL;
  g_object_set_data_full (G_OBJECT (image), ASSET_KEY, asset, g_object_unref);
  if (asset != NULL)
    g_signal_connect_object (asset, "loaded", G_CALLBACK (show_asset), image, G_CONNECT_SWAPPED);
  show_asset (image);
}

void
muster_image_show_icon_of (GtkImage *image, MusterTreeFile *file)
{
  g_autofree char *path = muster_tree_file_dup_icon (file);

  muster_image_show_file (image, path, stand_ins[muster_tree_file_get_kind (file)]);
}
