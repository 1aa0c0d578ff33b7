/* X and Z on a disc, and the share of haze as Y. */
layout (location = 0) in vec3 position;

uniform mat4 camera;
/* The disc's centre in X and Z, and its scale. */
uniform vec3 disc;
/* The centre's place in the texture, and how much ground the texture covers. */
uniform vec3 tiling;

out vec3 spot;

void main ()
{
  vec2 way = position.xz * disc.z;
  vec4 place = vec4 (disc.x + way.x, 0.0, disc.y + way.y, 1.0);

  gl_Position = camera * place;
  spot = vec3 (tiling.xy + way / tiling.z, position.y);
#ifdef SHADOWS
  sun_spot = (sun * place).xyz;
#endif
}
