layout (location = 0) in vec3 position;

uniform mat4 camera;
uniform mat4 model;
uniform vec3 eye;
/* The mesh's lowest point, and its height. */
uniform vec2 heights;

/* The way from the eye, and the share of the height. */
out vec4 spot;

void main ()
{
  vec4 place = model * vec4 (position, 1.0);

  gl_Position = camera * place;
  spot = vec4 (place.xyz - eye, (position.y - heights.x) / heights.y);
}
