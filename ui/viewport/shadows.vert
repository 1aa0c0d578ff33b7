/* A vertex shader that receives shadows begins with this. */
#define SHADOWS
uniform mat4 sun;

out vec3 sun_spot;
