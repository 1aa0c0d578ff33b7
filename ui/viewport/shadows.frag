/* A fragment shader that receives shadows begins with this. */
#define SHADOWS
uniform highp sampler2DShadow shadow_map;

in vec3 sun_spot;

/* Returns 0 in full shadow and 1 in full light. Shadows fade out towards the edge of the map. */
float find_sunlight ()
{
  vec3 at = sun_spot * 0.5 + 0.5;
  float spread = 1.4 / float (textureSize (shadow_map, 0).x);
  float sum = 0.0;

  for (int x = -1; x <= 1; x++) {
    for (int y = -1; y <= 1; y++)
      sum += texture (shadow_map, vec3 (at.xy + vec2 (x, y) * spread, min (at.z, 1.0)));
  }
  return mix (sum / 9.0, 1.0, smoothstep (0.75, 1.0, max (abs (sun_spot.x), abs (sun_spot.y))));
}
