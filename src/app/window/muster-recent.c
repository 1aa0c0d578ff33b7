/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "muster-recent.h"

#include <string.h>

#include "muster-context.h"
#include "muster-portal.h"
#include "muster-ui.h"

#define MAX_RECENT 8
#define MAX_PLACE_LENGTH 56

void
muster_recent_add (const char *path)
{
  g_auto (GStrv) before = g_settings_get_strv (muster_get_preferences (), "recent-files");
  g_autofree char *uri = g_filename_to_uri (path, NULL, NULL);
  const char *after[MAX_RECENT + 1] = { uri };
  guint count = 1;

  for (char **other = before; *other != NULL && count < MAX_RECENT; other++) {
    if (g_strcmp0 (*other, uri) != 0)
      after[count++] = *other;
  }
  if (uri != NULL)
    g_settings_set_strv (muster_get_preferences (), "recent-files", after);
}

GStrv
muster_recent_list (void)
{
  g_auto (GStrv) uris = g_settings_get_strv (muster_get_preferences (), "recent-files");
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  for (char **uri = uris; *uri != NULL; uri++) {
    g_autofree char *path = g_filename_from_uri (*uri, NULL, NULL);

    if (path != NULL && g_file_test (path, G_FILE_TEST_EXISTS))
      g_strv_builder_add (paths, path);
  }
  return g_strv_builder_end (paths);
}

void
muster_recent_fill_menu (GMenu *menu)
{
  g_auto (GStrv) paths = muster_recent_list ();

  g_menu_remove_all (menu);
  for (char **path = paths; *path != NULL; path++) {
    g_autofree char *name = g_filename_display_basename (*path);

    muster_ui_append_item (menu, name, "win.open-path", g_variant_new_bytestring (*path));
  }
}

char *
muster_recent_describe_place (const char *path)
{
  g_autofree char *visible = muster_portal_describe (path);
  g_autofree char *folder = g_path_get_dirname (visible);
  g_autofree char *home = g_strconcat (g_get_home_dir (), "/", NULL);
  g_autofree char *place = g_str_has_prefix (visible, home)
                             ? g_strconcat ("~", folder + strlen (home) - 1, NULL)
                             : g_strdup (folder);
  const char *tail = strlen (place) > MAX_PLACE_LENGTH
                       ? strchr (place + strlen (place) - MAX_PLACE_LENGTH, '/')
                       : NULL;

  if (g_str_equal (place, "…"))
    return g_strdup ("");
  return tail != NULL ? g_strconcat ("…", tail, NULL) : g_steal_pointer (&place);
}
