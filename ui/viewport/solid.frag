in vec3 from_eye;

uniform vec3 color;

out vec4 result;

void main ()
{
  /* Each face is flat, so its normal follows from how the place changes from pixel to pixel. */
  vec3 across = normalize (cross (normalize (dFdx (from_eye)), normalize (dFdy (from_eye))));
  vec3 normal = faceforward (across, from_eye, across);
  float sunlight = max (dot (normal, SUN), 0.0);

#ifdef SHADOWS
  sunlight *= find_sunlight ();
#endif
  result = vec4 (color * (0.58 + 0.14 * normal.y + 0.04 * normal.z + 0.36 * sunlight), 1.0);
}
