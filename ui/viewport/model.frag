in vec3 spot;

uniform sampler2D image;
uniform vec4 color;
uniform vec3 team;
uniform bool has_team;
/* How much brighter than their texture the darkest parts are drawn. */
uniform float lift;

out vec4 result;

void main ()
{
  vec4 surface = texture (image, spot.xy);
  float brightest;

  /* In a team-coloured mesh, the texture's alpha is not transparency. */
  if (has_team)
    surface = vec4 (mix (team, surface.rgb, surface.a), 1.0);
  surface *= color;
  brightest = max (surface.r, max (surface.g, surface.b));
  result = vec4 (surface.rgb * (spot.z * (1.0 + lift) / (1.0 + lift * brightest)), surface.a);
  if (result.a <= 0.02)
    discard;
}
