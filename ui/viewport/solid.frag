in vec4 spot;

uniform vec3 low_color;
uniform vec3 high_color;

out vec4 result;

const vec3 SUN = vec3 (0.56, 0.75, 0.35);

void main ()
{
  /* Each face is flat, so its normal follows from how the place changes from pixel to pixel. */
  vec3 across = normalize (cross (normalize (dFdx (spot.xyz)), normalize (dFdy (spot.xyz))));
  vec3 normal = faceforward (across, spot.xyz, across);
  float light = 0.62 + 0.42 * dot (normal, SUN);

  result = vec4 (mix (low_color, high_color, sqrt (clamp (spot.w, 0.0, 1.0))) * light, 1.0);
}
