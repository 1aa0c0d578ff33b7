layout (location = 0) in vec3 position;
layout (location = 4) in vec2 uv;
layout (location = 5) in vec4 color;

uniform mat4 camera;

out vec2 spot;
out vec4 tint;

void main ()
{
  gl_Position = camera * vec4 (position, 1.0);
  spot = uv;
  tint = color;
}
