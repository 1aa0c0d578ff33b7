layout (location = 0) in vec3 position;

uniform mat4 camera;
uniform mat4 model;
uniform vec3 eye;

out vec3 from_eye;

void main ()
{
  vec4 place = model * vec4 (position, 1.0);

  gl_Position = camera * place;
  from_eye = place.xyz - eye;
#ifdef SHADOWS
  sun_spot = (sun * place).xyz;
#endif
}
