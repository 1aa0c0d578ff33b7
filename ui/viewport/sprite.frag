in vec2 spot;
in vec4 tint;

uniform sampler2D image;

out vec4 result;

void main ()
{
  result = tint * texture (image, spot);
}
