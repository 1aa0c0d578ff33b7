/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The field table of particle files. */

#include <math.h>

#include "muster-tree-fields.h"
#include "muster-unit-fields-private.h"

#define OF(kind) (1U << MUSTER_PARTICLES_##kind)

static guint32
unit_variant (const MusterNode *root, guint dialect)
{
  return OF (UNIT);
}

static guint32
projectile_variant (const MusterNode *root, guint dialect)
{
  return OF (PROJECTILE);
}

static guint32
splash_variant (const MusterNode *root, guint dialect)
{
  return OF (SPLASH);
}

static gboolean
lacks_textures (const MusterNode *root)
{
  return muster_node_child (root, "textures") == NULL;
}

static gboolean
is_curved (const MusterNode *trajectory)
{
  return muster_node_has_value (trajectory, "type", "parabolic") ||
         muster_node_has_value (trajectory, "type", "spiral") ||
         muster_node_has_value (trajectory, "type", "random");
}

static gboolean
is_spiral (const MusterNode *trajectory)
{
  return muster_node_has_value (trajectory, "type", "spiral");
}

static gboolean
is_conical (const MusterNode *shape)
{
  return muster_node_has_value (shape, "value", "conical");
}

static gboolean
has_direction (const MusterNode *root)
{
  return !muster_node_has_value (muster_node_child (root, "shape"), "value", "spherical");
}

static gboolean
is_orbit (const MusterNode *path)
{
  return muster_node_has_value (path, "type", "orbit");
}

/* clang-format off */
static const MusterFieldGroup look = { N_("Look"), .rank = 10 };
static const MusterFieldGroup motion = { N_("Motion"), .rank = 20 };
static const MusterFieldGroup flight = { N_("Flight"), .rank = -1 };

#define AXIS(name, label) { name, FLOAT, label, N_("In cells"), REQUIRED }
static const MusterField vector_fields[] = { AXIS ("@x", "X"), AXIS ("@y", "Y"), AXIS ("@z", "Z"), { 0 } };

static const MusterField color_fields[] = {
  RED_GREEN_BLUE,
  CHANNEL ("@alpha", N_("Alpha")),
  { "@rgba", TEXT, "RGBA", N_("The color in hexadecimal digits"), .dialects = GAE, .flags = ADVANCED, .initial = "ffffffff" },
  { 0 },
};

#define LUMINANCE { "@luminance", BOOL, N_("Gray Only"), N_("The image gives the shape, and the colors tint it"), REQUIRED }
static const MusterField texture_fields[] = {
  { "@path", PATH, N_("Image File"), N_("Drawn on each particle"), REQUIRED, ROLE (IMAGE), .flags = NEEDS_FILE },
  LUMINANCE,
  { 0 },
};

static const MusterField spread_fields[] = {
  { "@a", FLOAT, N_("Width"), FROM_0_TO_1, REQUIRED, .initial = "1" },
  { "@b", FLOAT, N_("Bias"), N_("From −1 to 1"), WITHIN (-1, 1), REQUIRED },
  { 0 },
};

#define TRAJECTORY "@type", KEYWORD, N_("Curve"), N_("The shape of the flight"), REQUIRED, \
  CHOICES ({ "linear" }, { "parabolic" }, { "spiral" }, { "random", GAE })

static const MusterField trajectory_fields[] = {
  { TRAJECTORY, .dialects = MG, .flags = LATE },
  { TRAJECTORY, .dialects = GAE },
  { "speed", FLOAT, N_("Flight Speed"), N_("In cells a second"), REQUIRED, .initial = "10" },
  { "scale", FLOAT, N_("Curve Size"), N_("How far it leaves the straight line"), REQUIRED, .initial = "1",
    READ_IF (is_curved, N_("A straight flight has no curve")) },
  { "frequency", FLOAT, N_("Frequency"), N_("How tightly it winds"), REQUIRED, .initial = "1",
    READ_IF (is_spiral, N_("Only a spiral flight winds")) },
  { "start", KEYWORD, N_("Starts At"), N_("Where the flight begins"), .dialects = GAE, .default_value = "self",
    CHOICES ({ "self" }, { "target" }, { "sky" }) },
  { "tracking", BOOL, N_("Follows the Target"), N_("Otherwise it flies to where the target was"), .dialects = GAE,
    .default_value = "false" },
  { 0 },
};

static const MusterChoice blend_factors[] = {
  { "zero" }, { "one" }, { "src-color" }, { "one-minus-src-color" }, { "dst-color" }, { "one-minus-dst-color" },
  { "src-alpha" }, { "one-minus-src-alpha" }, { "dst-alpha" }, { "one-minus-dst-alpha" }, { "constant-color" },
  { "one-minus-constant-color" }, { "constant-alpha" }, { "one-minus-constant-alpha" }, { "src-alpha-saturate" }, { 0 },
};

#define IF_ORBIT READ_IF (is_orbit, N_("It counts only in a path of the type orbit"))
#define AT_BIRTH N_("Of a new particle")
#define AT_DEATH N_("Of a particle at the end of its life")
#define TEXTURE "texture", BOOL, N_("Texture"), N_("Drawn on each particle"), .flags = SWITCH, REQUIRED, .children = texture_fields
#define MODEL "model", BOOL, N_("Model"), N_("Drawn at the head of the system"), CHILDREN ( \
  { "@path", PATH, N_("Model File"), N_("A G3D file"), REQUIRED, ROLE (MODEL) }, \
  { "cycles", FLOAT, N_("Cycles"), N_("How often its animation plays"), WITHIN (0, INFINITY), .dialects = MG, \
    .flags = ADVANCED, .default_value = "0" })
#define PRIMITIVE "primitive", KEYWORD, N_("Drawn As"), N_("A square or a streak"), REQUIRED, CHOICES ({ "quad" }, { "line" }), \
  .group = &look
#define PAINT(name, label, help) name, GROUP, label, help, .children = color_fields, .group = &look
#define RATE(type) "emission-rate", type, N_("Rate"), N_("New particles in each frame"), REQUIRED, .initial = "1"
#define FADE(type) "emission-rate-fade", type, N_("Rate Fade"), N_("Taken off the rate in each frame"), .initial = "1"
#define MODE "mode", KEYWORD, N_("Blending"), N_("normal glows, and black covers"), .default_value = "normal", \
  CHOICES ({ "normal" }, { "black" }), .group = &look
#define DIRECTION "direction", GROUP, N_("Direction"), N_("Multiplied by the speed"), .variants = OF (UNIT), REQUIRED, \
  .children = vector_fields, .group = &motion
#define RADIUS "radius", FLOAT, N_("Radius"), N_("Particles are born within it"), .variants = OF (UNIT), .initial = "0.5"
#define TURNS "relativeDirection", BOOL, N_("Direction Turns Too"), N_("As the unit turns"), .variants = OF (UNIT), .group = &motion
#define EXTRA(name, type, label, help, engines, usually) \
  name, type, label, help, .dialects = (engines), .flags = ADVANCED, .default_value = (usually)
#define SPREAD(name, label) \
  { name, GROUP, label, N_("Of the directions"), .variants = OF (SPLASH), REQUIRED, .children = spread_fields, .group = &motion }

static const MusterField particle_fields[] = {
  { TEXTURE, .dialects = MG | G3 },
  { TEXTURE, .dialects = GM, READ_IF (lacks_textures, N_("It reads <textures> instead")) },
  { "textures", GROUP, N_("Several Textures"), N_("At most four"), .dialects = GM, .flags = ADVANCED,
    CHILDREN ({ "texture", PATH, N_("Image File"), N_("One is picked at random"), FILE_AT_PATH (IMAGE), .flags = REPEATS | NEEDS_FILE,
                CHILDREN (LUMINANCE) }) },
  { MODEL, .flags = SWITCH },
  { PRIMITIVE, .dialects = MG, .flags = LATE },
  { PRIMITIVE, .dialects = GAE },
  { "offset", GROUP, N_("Offset"), N_("From the unit"), REQUIRED, .children = vector_fields, .group = &motion },
  { PAINT ("color", N_("Color"), AT_BIRTH), .flags = COLOR, REQUIRED },
  { PAINT ("color-no-energy", N_("Last Color"), AT_DEATH), .flags = COLOR, REQUIRED },
  { PAINT ("color2", N_("Tail Color"), AT_BIRTH), .flags = COLOR | ADVANCED, .dialects = GAE },
  { PAINT ("color2-no-energy", N_("Last Tail Color"), AT_DEATH), .flags = COLOR | ADVANCED, .dialects = GAE },
  { "size", FLOAT, N_("Size"), AT_BIRTH, REQUIRED, .initial = "0.5", .group = &look },
  { "size-no-energy", FLOAT, N_("Last Size"), AT_DEATH, REQUIRED, .initial = "0.5", .group = &look },
  { EXTRA ("size-var", FLOAT, N_("Size Variance"), AT_BIRTH, GM, "0"), .group = &look },
  { EXTRA ("size-no-energy-var", FLOAT, N_("Last Size Variance"), AT_DEATH, GM, "0"), .group = &look },
  { "speed", FLOAT, N_("Particle Speed"), N_("In cells a second"), REQUIRED, .group = &motion },
  { "speedUp", GROUP, N_("Acceleration"), .dialects = MG, .flags = ADVANCED, .group = &motion,
    CHILDREN ({ "@relative", FLOAT, N_("Relative"), N_("A share of the speed in each frame"), .default_value = "0" },
              { "@constant", FLOAT, N_("Constant"), N_("Added to the speed in each frame"), .default_value = "0" }) },
  { "gravity", FLOAT, N_("Gravity"), N_("A negative one lifts"), REQUIRED, .group = &motion },
  { EXTRA ("radial-velocity", FLOAT, N_("Spin"), N_("In radians a second"), GM, "0"), .group = &motion },
  { EXTRA ("radial-velocity-var", FLOAT, N_("Spin Variance"), N_("In radians a second"), GM, "0"), .group = &motion },
  { RATE (FLOAT), .dialects = MG | GM },
  { RATE (INT), .dialects = G3 },
  { "energy-max", INT, N_("Life"), N_("How long a particle lasts"), REQUIRED, .initial = "40", ROLE (FRAMES) },
  { "energy-var", INT, N_("Life Variance"), N_("A particle lasts up to this much longer or shorter"), REQUIRED, ROLE (FRAMES) },
  { "teamcolorEnergy", BOOL, N_("Team Color"), AT_BIRTH, .flags = ADVANCED, .default_value = "false", .group = &look },
  { "teamcolorNoEnergy", BOOL, N_("Last Team Color"), AT_DEATH, .flags = ADVANCED, .default_value = "false", .group = &look },
  { EXTRA ("alternations", INT, N_("Alternations"), N_("How often the colors swing to and fro"), MG, "0"), .group = &look },
  { EXTRA ("particleSystemStartDelay", INT, N_("Start Delay"), N_("Before the first particle"), MG, "0"), ROLE (FRAMES) },
  { MODE, .dialects = MG, .flags = LATE },
  { MODE, .dialects = GAE, .variants = OF (UNIT), FORGIVEN },
  { "blend-func", GROUP, N_("Blend Factors"), N_("As in OpenGL"), .dialects = GAE, .flags = ADVANCED, .group = &look,
    CHILDREN ({ "@src", KEYWORD, N_("Of the Particle"), N_("As in OpenGL"), REQUIRED, .flags = LOOSE, .initial = "src-alpha",
                .choices = blend_factors },
              { "@dest", KEYWORD, N_("Of the Background"), N_("As in OpenGL"), REQUIRED, .flags = LOOSE, .initial = "one",
                .choices = blend_factors }) },
  { "blend-equation", KEYWORD, N_("Blend Equation"), N_("As in OpenGL"), "mode", .dialects = GAE, .flags = ADVANCED | LOOSE,
    CHOICES ({ "func-add" }, { "func-subtract" }, { "func-reverse-subtract" }, { "min" }, { "max" }), .group = &look },
  { EXTRA ("draw-count", INT, N_("Draw Count"), N_("Read, but has no effect in play"), GAE, "1"), .group = &look },
  { EXTRA ("overwrite-old", BOOL, N_("Replaces Old Particles"), N_("When the system is full"), GM, "true") },
  { "child-particles", BOOL, N_("Child Systems"), N_("They run with this one"), .dialects = MG,
    .flags = SWITCH | STRICT | ADVANCED, .initial = "true", .children = muster_particle_file_fields },

  { "trajectory", GROUP, N_("Trajectory"), .variants = OF (PROJECTILE), REQUIRED, .children = trajectory_fields, .group = &flight },

  { FADE (FLOAT), .variants = OF (SPLASH), .dialects = MG | GM, REQUIRED },
  { FADE (INT), .variants = OF (SPLASH), .dialects = G3, REQUIRED },
  SPREAD ("vertical-spread", N_("Vertical Spread")),
  SPREAD ("horizontal-spread", N_("Horizontal Spread")),

  { "shape", KEYWORD, N_("Shape"), N_("Where the particles fly"), .variants = OF (UNIT), .dialects = MG, .default_value = "linear",
    CHOICES ({ "linear" }, { "conical" }, { "spherical" }), .group = &motion,
    CHILDREN ({ "angle", FLOAT, N_("Angle"), N_("Of the cone, in degrees"), REQUIRED, .initial = "30",
                READ_IF (is_conical, N_("Only a conical shape has an angle")) }) },
  { DIRECTION, .dialects = MG, READ_IF (has_direction, N_("The particles of a spherical shape fly in all directions")) },
  { DIRECTION, .dialects = GAE },
  { FADE (FLOAT), .variants = OF (UNIT), .dialects = MG, .flags = ADVANCED, .default_value = "0" },
  { RADIUS, .dialects = MG, REQUIRED },
  { RADIUS, .dialects = GAE, .default_value = "0.5" },
  { EXTRA ("min-radius", FLOAT, N_("Inner Radius"), N_("No particle is born within it"), MG, "0"), .variants = OF (UNIT) },
  { "relative", BOOL, N_("Offset Turns"), N_("As the unit turns"), .variants = OF (UNIT), REQUIRED, .group = &motion },
  { TURNS, .dialects = MG, .default_value = "true" },
  { TURNS, .dialects = GAE, .default_value = "false" },
  { "fixed", BOOL, N_("Moves With the Unit"), N_("Otherwise it leaves a trail"), .variants = OF (UNIT), REQUIRED, .group = &motion },
  { EXTRA ("meshName", TEXT, N_("Mesh"), N_("The part of the model that it starts from"), MG, NULL), .variants = OF (UNIT) },
  { EXTRA ("static-particle-count", INT, N_("Lasting Particles"), N_("So many are born, and they never die"), MG, "0"),
    .variants = OF (UNIT) },
  { EXTRA ("max-particles", INT, N_("Capacity"), N_("How many fit in"), GAE, NULL), .variants = OF (UNIT) },
  { EXTRA ("isVisibleAtNight", BOOL, N_("At Night"), N_("Whether the player sees it"), MG, "true"), .variants = OF (UNIT) },
  { EXTRA ("isVisibleAtDay", BOOL, N_("By Day"), N_("Whether the player sees it"), MG, "true"), .variants = OF (UNIT) },
  { EXTRA ("isDaylightAffected", BOOL, N_("Lit by the Sun"), N_("Darker at night"), MG, "false"), .variants = OF (UNIT) },
  { EXTRA ("radiusBasedStartenergy", BOOL, N_("Life by Distance"), N_("Particles near the middle die sooner"), MG, "true"),
    .variants = OF (UNIT) },
  { EXTRA ("delay", FLOAT, N_("Delay"), N_("Of a child system, in whole seconds"), MG, "0"), WITHIN (0, INFINITY),
    .variants = OF (UNIT) },
  { EXTRA ("lifetime", FLOAT, N_("Duration"), N_("Of a child system, in whole seconds; −1 for no end"), MG, "-1"),
    .variants = OF (UNIT) },
  { "emitter-path", KEYWORD, N_("Emitter Path"), N_("The place of birth can circle an axis"), "type", .variants = OF (UNIT),
    .dialects = GM, .flags = ADVANCED, CHOICES ({ "none" }, { "orbit" }), .group = &motion,
    CHILDREN ({ "axis", GROUP, N_("Axis"), REQUIRED, IF_ORBIT, .children = vector_fields },
              { "distance", FLOAT, N_("Radius"), N_("In cells"), REQUIRED, IF_ORBIT },
              { "speed", FLOAT, N_("Speed"), N_("In radians a second"), REQUIRED, IF_ORBIT }) },
  { 0 },
};

const MusterField muster_particles_file_fields[MUSTER_N_PARTICLE_KINDS] = {
  [MUSTER_PARTICLES_UNIT] =
    { "unit-particle-system", GROUP, N_("Unit Particles"), .variant_of = unit_variant, .children = particle_fields },
  [MUSTER_PARTICLES_PROJECTILE] =
    { "projectile-particle-system", GROUP, N_("Projectile"), .variant_of = projectile_variant, .children = particle_fields },
  [MUSTER_PARTICLES_SPLASH] =
    { "splash-particle-system", GROUP, N_("Splash"), .variant_of = splash_variant, .children = particle_fields },
};
/* clang-format on */

MusterParticleKind
muster_particle_kind_guess (const MusterNode *root)
{
  if (muster_node_child (root, "trajectory") != NULL ||
      muster_node_is (root, "projectile-particle-system"))
    return MUSTER_PARTICLES_PROJECTILE;
  if (muster_node_child (root, "vertical-spread") != NULL ||
      muster_node_is (root, "splash-particle-system"))
    return MUSTER_PARTICLES_SPLASH;
  return MUSTER_PARTICLES_UNIT;
}

MusterScope
muster_particle_scope_of_overrides (const MusterField *naming, guint dialect)
{
  const MusterScope none = { .dialect = dialect };

  if (dialect != MG || naming->role != MUSTER_ROLE_PARTICLES)
    return none;
  return muster_scope_enter (none, &muster_particles_file_fields[naming->wanted_type], NULL);
}
