layout (location = 0) in vec3 from_position;
layout (location = 1) in vec3 to_position;
layout (location = 2) in vec3 from_normal;
layout (location = 3) in vec3 to_normal;
layout (location = 4) in vec2 uv;

uniform mat4 camera;
uniform mat4 model;
uniform float blend;
uniform bool glows;

/* The place in the texture, and the light. Software GL pays for each number that it interpolates. */
out vec3 spot;

/* A weak second light keeps the side that is turned from the sun readable. */
const vec3 FILL = vec3 (0.87, 0.3, 0.39);

void main ()
{
  vec3 normal = mat3 (model) * mix (from_normal, to_normal, blend);
  vec2 lit = max (vec2 (dot (normal, SUN), dot (normal, FILL)) / max (length (normal), 1e-6), 0.0);
  float light = 0.7 + 0.4 * lit.x + 0.2 * lit.y;

  gl_Position = camera * (model * vec4 (mix (from_position, to_position, blend), 1.0));
  /* A model's texture has its origin at the bottom left, and an image at the top left. */
  spot = vec3 (uv.x, 1.0 - uv.y, glows ? 1.0 : light);
}
