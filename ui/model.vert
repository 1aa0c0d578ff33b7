layout (location = 0) in vec3 from_position;
layout (location = 1) in vec3 to_position;
layout (location = 2) in vec3 from_normal;
layout (location = 3) in vec3 to_normal;
layout (location = 4) in vec2 uv;
layout (location = 5) in vec4 line_color;

uniform mat4 camera;
uniform mat4 model;
uniform float blend;
uniform vec4 color;
uniform mediump int shading;

out vec4 tint;
out vec2 texel;

const int LINE = 0;
const int GLOW = 3;
const vec3 SUN = vec3 (0.36, 0.75, 0.55);

void main ()
{
  vec3 normal = mat3 (model) * mix (from_normal, to_normal, blend);
  float light = 0.7 + 0.6 * max (dot (normal, SUN) / max (length (normal), 1e-6), 0.0);

  gl_Position = camera * model * vec4 (mix (from_position, to_position, blend), 1.0);
  tint = shading == LINE ? line_color : vec4 (color.rgb * (shading == GLOW ? 1.0 : light), color.a);
  /* A model's texture has its origin at the bottom left, and an image at the top left. */
  texel = vec2 (uv.x, 1.0 - uv.y);
}
