in vec3 spot;

uniform sampler2D image;
uniform vec4 color;
uniform vec3 team;
uniform bool has_team;

out vec4 result;

void main ()
{
  vec4 surface = texture (image, spot.xy);

  /* In a team-coloured mesh, the texture's alpha is not transparency. */
  if (has_team)
    surface = vec4 (mix (team, surface.rgb, surface.a), 1.0);
  result = vec4 (color.rgb * spot.z, color.a) * surface;
  if (result.a <= 0.02)
    discard;
}
