/* The place in the texture, and the share of haze. */
in vec3 spot;

uniform sampler2D image;
uniform vec3 haze;

out vec4 result;

void main ()
{
  vec3 color = texture (image, spot.xy).rgb;

#ifdef SHADOWS
  color *= mix (vec3 (0.52, 0.56, 0.66), vec3 (1.0), find_sunlight ());
#endif
  result = vec4 (mix (color, haze, spot.z), 1.0);
}
