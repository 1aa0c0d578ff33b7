in vec4 tint;
in vec2 texel;

uniform sampler2D image;
uniform vec3 team;
uniform mediump int shading;

out vec4 result;

const int TEAM = 2;

void main ()
{
  vec4 surface = texture (image, texel);

  /* In a team-coloured mesh, the texture's alpha is not transparency. */
  result = tint * (shading == TEAM ? vec4 (mix (team, surface.rgb, surface.a), 1.0) : surface);
  if (result.a <= 0.02)
    discard;
}
