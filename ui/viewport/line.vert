layout (location = 0) in vec3 position;
layout (location = 5) in vec4 color;

uniform mat4 camera;
uniform float opacity;

out vec4 tint;

void main ()
{
  gl_Position = camera * vec4 (position, 1.0);
  tint = vec4 (color.rgb, color.a * opacity);
}
