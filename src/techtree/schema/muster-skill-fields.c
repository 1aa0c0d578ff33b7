/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The part of the field table that describes a <skill>. */

#include "muster-unit-fields-private.h"

#define OF(type) (1U << MUSTER_SKILL_##type)

static gboolean
has_both_or_no_min_hp (const MusterNode *node)
{
  return muster_node_attribute (node, "maxHp") != NULL ||
         muster_node_attribute (node, "minHp") == NULL;
}

static gboolean
has_both_or_no_max_hp (const MusterNode *node)
{
  return muster_node_attribute (node, "minHp") != NULL ||
         muster_node_attribute (node, "maxHp") == NULL;
}

static gboolean
lacks_path (const MusterNode *animation)
{
  return animation != NULL && muster_node_attribute (animation, "path") == NULL;
}

static gboolean
lacks_particle_systems (const MusterNode *skill)
{
  return muster_node_child (skill, "particle-systems") == NULL;
}

static gboolean
lacks_projectile (const MusterNode *skill)
{
  return muster_node_child (skill, "projectile") == NULL;
}

static gboolean
has_self_or_team (const MusterNode *shake)
{
  return muster_node_child (shake, "self") != NULL || muster_node_child (shake, "team") != NULL;
}

/* clang-format off */
#define IF_NO_PATH READ_IF (lacks_path, N_("It takes the path of <animation> instead"))
#define IF_NO_SINGLE_PROJECTILE READ_IF (lacks_projectile, N_("It reads the single <projectile> instead"))

const MusterChoice muster_skill_types[] = {
  { "stop" }, { "move" }, { "attack" }, { "build" }, { "harvest" }, { "repair" }, { "be_built" }, { "produce" },
  { "upgrade" }, { "morph" }, { "load", GAE }, { "unload", GAE }, { "die" }, { "cast-spell", GAE },
  { "build-self", GM }, { "fog_of_war", MG }, { 0 },
};

#define SOUND_FILE \
  { "sound-file", PATH, N_("Sound File"), N_("A WAV or Ogg file; of several, one is picked at random"), \
    FILE_AT_PATH (SOUND), .flags = REPEATS }

#define HP_BAND \
  { "@minHp", INT, N_("From Hit Points"), N_("Used only in this range, if both ends are set"), .dialects = MG, \
    .flags = ADVANCED, .is_read = has_both_or_no_min_hp, ROLE (HP) }, \
  { "@maxHp", INT, N_("Up to Hit Points"), N_("Used only in this range, if both ends are set"), .dialects = MG, \
    .flags = ADVANCED, .is_read = has_both_or_no_max_hp, ROLE (HP) }

#define PARTICLE_TIMES \
  { "@start-time", FLOAT, N_("Start Time"), N_("A fraction of the animation cycle"), .dialects = MG, \
    .flags = ADVANCED, ROLE (START_TIME) }, \
  { "@end-time", FLOAT, N_("End Time"), N_("A fraction of the animation cycle"), .dialects = MG, \
    .flags = ADVANCED, .initial = "1", ROLE (START_TIME) }

#define MODEL_LABELS N_("Model"), N_("The G3D file that plays during this skill")

#define SHAKE_AUDIENCE \
  { "@visible", BOOL, N_("Only If Visible"), N_("The player must be able to see the cell"), REQUIRED }, \
  { "@in-camera-view", BOOL, N_("Only If on Screen"), N_("The camera must be looking at it"), REQUIRED }, \
  { "@camera-distance-affected", BOOL, N_("Weaker from Afar"), N_("Fades with the camera’s distance"), REQUIRED }

#define SHAKE_SIZE \
  { "@intensity", INT, N_("Intensity"), N_("How far the camera moves"), REQUIRED, .initial = "100" }, \
  { "@duration", INT, N_("Duration"), N_("How long the camera shakes"), REQUIRED, .initial = "40" }

#define SPAWNED_UNIT \
  "unit", TEXT, N_("Spawned Unit"), N_("A unit that the attack creates"), .dialects = MG, ROLE (UNIT), \
  .use = MUSTER_USE_SPAWN, \
  CHILDREN ({ "@amount", INT, N_("Amount"), N_("How many appear"), REQUIRED, .initial = "1", ROLE (UNITS) }, \
            { "@spawnAtTarget", BOOL, N_("At the Target"), N_("Otherwise beside the attacker"), .default_value = "false" })

const MusterField muster_sound_file_fields[] = { SOUND_FILE, { 0 } };

const MusterField muster_particle_file_fields[] = {
  { "particle-file", PATH, PARTICLE_FILE_LABELS, FILE_AT_PATH (PARTICLES), .flags = REPEATS | OPEN },
  { 0 },
};

static const MusterField timed_sound_fields[] = {
  { "@start-time", FLOAT, N_("Sound Start Time"), N_("A fraction of the animation cycle"), REQUIRED, ROLE (START_TIME) },
  SOUND_FILE,
  { 0 },
};

#define PARTICLE_PATH(kind) \
  CHILDREN ({ "@path", PATH, PARTICLE_FILE_LABELS, REQUIRED, ROLE (PARTICLES), .wanted_type = MUSTER_PARTICLES_##kind })

static const MusterChoice surfaces[] = { { "land" }, { "fordable" }, { "deep-water" }, { 0 } };

static const MusterField surface_animation_fields[] = {
  { "anim-file", PATH, MODEL_LABELS, FILE_AT_PATH (MODEL), .flags = REPEATS, IF_NO_PATH },
  { "surface", PATH, N_("Model on a Surface"), N_("Plays on one kind of ground"), FILE_AT_PATH (MODEL),
    .flags = REPEATS, IF_NO_PATH,
    CHILDREN ({ "@type", KEYWORD, N_("Surface"), N_("A kind of ground"), .flags = LOOSE, REQUIRED, .choices = surfaces }) },
  { "surface-change", PATH, N_("Model Between Surfaces"), N_("Plays on the step from one kind of ground to another"),
    FILE_AT_PATH (MODEL), .flags = REPEATS, IF_NO_PATH,
    CHILDREN ({ "@from", KEYWORD, N_("From"), N_("A kind of ground"), .flags = LOOSE, REQUIRED, .choices = surfaces },
              { "@to", KEYWORD, N_("To"), N_("A kind of ground"), .flags = LOOSE, REQUIRED, .choices = surfaces }) },
  { 0 },
};

static const MusterField projectile_fields[] = {
  { "particle", BOOL, N_("Flies"), N_("Without a particle file the hit is immediate"), .flags = SWITCH | OPEN,
    PARTICLE_PATH (PROJECTILE) },
  { "sound", BOOL, N_("Impact Sound"), N_("Plays where the projectile lands"), SOUND_BLOCK, .flags = SWITCH | STRICT,
    .required = MG },
  { 0 },
};

static const MusterField projectile_list_fields[] = {
  { "projectile", GROUP, N_("Projectile"), .flags = REPEATS | IN_TEMPLATE, CHILDREN (
    { "@damage-percentage", INT, N_("Share of the Damage"), N_("All the projectiles must add up to 100"), REQUIRED,
      .initial = "100", ROLE (PERCENT) },
    { "@attack-start-time", FLOAT, N_("Launch Time"), N_("A fraction of the animation cycle"), .default_value = "0",
      ROLE (START_TIME) },
    { "particle", PATH, PARTICLE_FILE_LABELS, FILE_AT_PATH (PARTICLES), .flags = OPEN, REQUIRED,
      .wanted_type = MUSTER_PARTICLES_PROJECTILE },
    { "hitsound", BOOL, N_("Impact Sound"), N_("Plays where the projectile lands"), SOUND_BLOCK, .flags = SWITCH | STRICT },
    { SPAWNED_UNIT, .flags = ADVANCED },
    { "hitshake", BOOL, N_("Shake on Impact"), N_("Shakes the camera"), "enabled", .flags = SWITCH | ADVANCED,
      CHILDREN (SHAKE_SIZE, SHAKE_AUDIENCE) }) },
  { 0 },
};

static const MusterField splash_fields[] = {
  { "radius", INT, N_("Radius"), N_("Damage falls off with the distance from the impact"), REQUIRED, .initial = "1",
    ROLE (CELLS) },
  { "damage-all", BOOL, N_("Hurts Allies"), N_("GAE always hurts them"), .required = MG, .default_value = "true" },
  { "particle", BOOL, N_("Particles"), N_("Particle systems to show"), .flags = SWITCH | OPEN, .required = MG,
    PARTICLE_PATH (SPLASH) },
  { 0 },
};

static const MusterField shake_fields[] = {
  SHAKE_SIZE,
  { "@start-time", FLOAT, N_("Start Time"), N_("A fraction of the animation cycle"), .default_value = "0", ROLE (START_TIME) },
  { "self", GROUP, N_("For the Owner"), CHILDREN (SHAKE_AUDIENCE) },
  { "team", GROUP, N_("For Allies"), CHILDREN (SHAKE_AUDIENCE) },
  { "enemy", BOOL, N_("For Enemies"), N_("This switch also counts for the owner and allies"), "enabled", REQUIRED,
    .is_needed = has_self_or_team, .initial = "true", CHILDREN (SHAKE_AUDIENCE) },
  { 0 },
};

static const MusterField spawn_fields[] = {
  { "@start-time", FLOAT, N_("Start Time"), N_("A fraction of the animation cycle"), REQUIRED, ROLE (START_TIME) },
  { "unit", TEXT, N_("Unit"), N_("A unit of this faction"), REQUIRED, ROLE (UNIT), .use = MUSTER_USE_SPAWN },
  { "amount", INT, N_("Amount"), N_("How many appear"), .flags = IN_TEMPLATE, .default_value = "0", .initial = "1", ROLE (UNITS) },
  { "health-percent", GROUP, N_("Health"), N_("Picked at random from this range"),
    CHILDREN ({ "@min", INT, N_("At Least"), N_("A share of full health"), REQUIRED, .default_value = "100", ROLE (PERCENT) },
              { "@max", INT, N_("At Most"), N_("A share of full health"), REQUIRED, .default_value = "100", ROLE (PERCENT) }) },
  { "probability", INT, N_("Probability"), N_("From 1 to 99, the chance to skip each unit; 0 and 100 always spawn"),
    .default_value = "100", ROLE (PERCENT) },
  { 0 },
};

static const MusterFieldGroup timing = { N_("Timing"), .rank = 10 };
static const MusterFieldGroup cost = { N_("Cost"), .rank = 15, .starts_folded = TRUE };
static const MusterFieldGroup model = { N_("Model"), .rank = 20, .starts_folded = TRUE };

#define SPEED(types, value, advice) \
  { "speed", INT, N_("Speed"), advice, .variants = (types), .required = GAE, .flags = IN_TEMPLATE, .default_value = "0", \
    .initial = (value), ROLE (SPEED), .group = &timing }

#define PROGRESS_BOUND \
  "anim-progress-bound", BOOL, N_("Animation Follows Progress"), N_("The model plays once over the whole job"), \
  .default_value = "false", .group = &timing

#define ANIMATION "animation", PATH, MODEL_LABELS, FILE_AT_PATH (MODEL), .group = &model
#define SOUND "sound", BOOL, N_("Sound"), N_("Plays once in every animation cycle"), "enabled", .children = timed_sound_fields
#define PROJECTILE "projectile", BOOL, N_("Projectile"), N_("Something flies to the target"), .children = projectile_fields
#define SPLASH "splash", BOOL, N_("Splash"), N_("The hit also hurts those nearby"), .children = splash_fields
#define TYPE "type", KEYWORD, N_("Type"), N_("What the unit does"), REQUIRED, .choices = muster_skill_types, NAMING
#define ATTACK_FIELDS "attack-fields", GROUP, N_("Can Hit"), N_("Where its targets may be"), .variants = OF (ATTACK), REQUIRED

const MusterField muster_skill_fields[] = {
  { TYPE, .dialects = MG },
  { TYPE, .dialects = GAE, .flags = LOOSE },
  { "name", NAME, N_("Name"), N_("Commands refer to the skill by it"), .dialects = MG, .flags = IDENTIFIER, REQUIRED,
    NAMING },
  { "name", TEXT, N_("Name"), N_("Commands refer to the skill by it"), .dialects = GAE, .flags = IDENTIFIER, REQUIRED,
    NAMING },
  { "ep-cost", INT, N_("Energy Cost"), N_("Charged at the start of every skill cycle"), .default_value = "0", ROLE (EP_COST),
    .group = &cost },
  { "hp-cost", INT, N_("Hit Point Cost"), N_("Shown in tooltips, but never charged"), .dialects = MG, .flags = ADVANCED,
    .default_value = "0", ROLE (HP), .group = &cost },

  SPEED (OF (STOP), "250", N_("How soon the unit reacts to orders; 200 to 300 suits troops")),
  SPEED (OF (MOVE), "200", N_("One cycle crosses one cell")),
  SPEED (OF (ATTACK), "100", N_("Sets reaction and energy use; the hits follow the animation speed")),
  SPEED (OF (BUILD) | OF (BUILD_SELF), "150", N_("Each cycle adds hit points to the building")),
  SPEED (OF (HARVEST), "200", N_("Each cycle is one stroke towards a load")),
  SPEED (OF (REPAIR), "150", N_("Each cycle restores hit points")),
  SPEED (OF (BE_BUILT), "300", N_("Hardly matters: the builders set the pace")),
  SPEED (OF (PRODUCE) | OF (UPGRADE) | OF (MORPH), "150", N_("Each cycle earns a point towards the product’s time")),
  SPEED (OF (LOAD), "120", N_("One unit boards in each cycle")),
  SPEED (OF (UNLOAD), "120", N_("One unit leaves in each cycle")),
  SPEED (OF (DIE), "300", N_("Delays the corpse’s removal in MegaGlest; GAE ignores it")),
  SPEED (OF (CAST_SPELL) | OF (FOG_OF_WAR), "100", N_("Sets the length of a skill cycle")),

  { "anim-speed", INT, N_("Animation Speed"), N_("Drives the model, the sounds and the hits"), .required = GAE,
    .flags = IN_TEMPLATE, .default_value = "0", .initial = "100", ROLE (ANIM_SPEED), .group = &timing },
  { ANIMATION, .dialects = MG, .flags = REPEATS | IN_TEMPLATE,
    CHILDREN (HP_BAND) },
  { ANIMATION, .dialects = G3, REQUIRED },
  { ANIMATION, .dialects = GM, .flags = VALUE_OPTIONAL, REQUIRED,
    .children = surface_animation_fields },
  { "animation-random-cycle-maxcount", INT, N_("Model Changes"), N_("How often another model is picked; −1 for no limit"),
    .dialects = MG, .flags = ADVANCED, .default_value = "-1", .group = &model },
  { SOUND, .dialects = MG, .flags = SWITCH | STRICT | REPEATS | IN_TEMPLATE },
  { SOUND, .dialects = GAE, .flags = SWITCH | STRICT | IN_TEMPLATE },

  { "attack-strenght", INT, N_("Strength"), N_("The mean damage, before armor"), .alias = "attack-strength",
    .variants = OF (ATTACK), REQUIRED, .initial = "100", ROLE (STRENGTH) },
  { "attack-var", INT, N_("Variance"), N_("A hit is up to this much stronger or weaker"), .variants = OF (ATTACK),
    .dialects = MG, .flags = MUSTER_FIELD_NOT_NEGATIVE, REQUIRED, ROLE (VARIANCE) },
  { "attack-var", INT, N_("Variance"), N_("A hit is up to this much stronger or weaker"), .variants = OF (ATTACK),
    .dialects = GAE, REQUIRED, ROLE (VARIANCE) },
  { "attack-range", INT, N_("Range"), N_("How far the target may be"), .variants = OF (ATTACK), .required = MG,
    .flags = IN_TEMPLATE, .default_value = "0", .initial = "1", ROLE (CELLS) },
  { "attack-type", NAME, N_("Attack Type"), N_("Picks the tech tree’s damage multipliers"), .variants = OF (ATTACK),
    REQUIRED, ROLE (ATTACK_TYPE) },
  { "attack-start-time", FLOAT, N_("Hit Time"), N_("A fraction of the animation cycle"), .variants = OF (ATTACK),
    .required = MG, .flags = IN_TEMPLATE, .default_value = "0", .initial = "0.5", ROLE (START_TIME), .group = &timing },
  { ATTACK_FIELDS, .dialects = MG, .flags = FLAG_LIST | STRICT,
    CHILDREN ({ "field", KEYWORD, .flags = REPEATS | IN_TEMPLATE, CHOICES ({ "land" }, { "air" }) }) },
  { ATTACK_FIELDS, .dialects = GAE, .alias = "fields", .flags = BARE_FLAG_LIST,
    CHILDREN ({ "field", KEYWORD, .flags = REPEATS | IN_TEMPLATE, CHOICES ({ "land" }, { "air" }) }) },
  { "attack-percent-stolen", FIXED, N_("Life Stolen"), N_("Read, but has no effect in play"), .variants = OF (ATTACK),
    .dialects = GAE, .flags = ADVANCED, ROLE (PERCENT),
    CHILDREN ({ "@var", FIXED, N_("Variance"), N_("Read, but has no effect in play"), REQUIRED }) },
  { PROJECTILE, .variants = OF (ATTACK), .dialects = MG, .flags = SWITCH, REQUIRED, .unless = "projectiles" },
  { PROJECTILE, .variants = OF (ATTACK), .dialects = GAE, .flags = SWITCH },
  { PROJECTILE, .variants = ~OF (ATTACK), .dialects = GAE, .flags = SWITCH | ADVANCED },
  { "projectiles", GROUP, N_("Several Projectiles"), N_("Read only if there is no single projectile"),
    .variants = OF (ATTACK), .dialects = MG, .flags = ADVANCED, IF_NO_SINGLE_PROJECTILE,
    .children = projectile_list_fields },
  { "hitsound", BOOL, N_("Impact Sound"), N_("For the projectiles that have none of their own"), SOUND_BLOCK,
    .variants = OF (ATTACK), .dialects = MG, .flags = SWITCH | STRICT | ADVANCED, IF_NO_SINGLE_PROJECTILE },
  { SPLASH, .variants = OF (ATTACK), .flags = SWITCH, .required = MG },
  { SPLASH, .variants = ~OF (ATTACK), .dialects = GAE, .flags = SWITCH | ADVANCED },
  { SPAWNED_UNIT, .variants = OF (ATTACK), .flags = ADVANCED },

  { "visible-only", BOOL, N_("Visible Cells Only"), N_("Limits where a teleport may lead"), .variants = OF (MOVE),
    .dialects = GM, .default_value = "false" },
  { "fade", BOOL, N_("Fade Out"), N_("On, the unit fades during the animation; off, it leaves a corpse"),
    .variants = OF (DIE), REQUIRED },
  { "spawn", GROUP, N_("Spawn"), N_("Units that appear as this one dies"), .variants = OF (DIE), .dialects = MG,
    .flags = ADVANCED, .children = spawn_fields },
  { "amount", INT, N_("Amount"), N_("Hit points a cycle; 0 takes them from the target’s hit points and time"),
    .variants = OF (REPAIR), .dialects = GAE, .default_value = "0", ROLE (REPAIR) },
  { "multiplier", FIXED, N_("Multiplier"), N_("Scales the amount, in steps of 1/64"), .variants = OF (REPAIR),
    .dialects = GAE, .default_value = "1", ROLE (FACTOR) },
  { "pet-only", BOOL, N_("Pets Only"), N_("Changes only the tooltip"), .variants = OF (REPAIR), .dialects = GAE,
    .default_value = "false" },
  { "self-allowed", BOOL, N_("May Repair Itself"), N_("The unit can be its own target"), .variants = OF (REPAIR),
    .dialects = GAE, .default_value = "true" },
  { "self-only", BOOL, N_("Itself Only"), N_("The unit can repair no other"), .variants = OF (REPAIR), .dialects = GAE,
    .default_value = "false" },
  { "particle", BOOL, N_("Particles on the Target"), N_("Particle systems to show"), .variants = OF (REPAIR),
    .dialects = GAE, .flags = SWITCH | ADVANCED, PARTICLE_PATH (SPLASH) },
  { "pet", BOOL, N_("Makes Pets"), N_("Read, but has no effect in play"), .variants = OF (PRODUCE), .dialects = GAE,
    .default_value = "false",
    CHILDREN ({ "@max", INT, N_("Most Pets"), N_("Read, but has no effect in play"), REQUIRED, .default_value = "0", ROLE (UNITS) }) },
  { PROGRESS_BOUND, .variants = OF (BE_BUILT), .dialects = MG, .alias = "anim-hp-bound" },
  { PROGRESS_BOUND, .variants = OF (PRODUCE) | OF (UPGRADE) | OF (MORPH), .dialects = MG },
  { PROGRESS_BOUND, .variants = OF (BE_BUILT) | OF (BUILD_SELF), .dialects = GM, .alias = "anim-stretch" },
  { "enable-fog", BOOL, N_("Fog"), N_("Whether the fog of war is on meanwhile"), .variants = OF (FOG_OF_WAR), REQUIRED },
  { "apply-team", BOOL, N_("For Allies"), N_("Applies to the whole team"), .variants = OF (FOG_OF_WAR), REQUIRED },
  { "duration", FLOAT, N_("Duration"), N_("How long it lasts"), .variants = OF (FOG_OF_WAR), REQUIRED, ROLE (SECONDS) },
  { "max-range", INT, N_("Range"), N_("How far the target may be"), .variants = OF (REPAIR) | OF (LOAD) | OF (UNLOAD),
    .dialects = GAE, .default_value = "1", ROLE (CELLS) },
  { "max-range", INT, N_("Largest Range"), N_("Matters only for repair, load and unload"),
    .variants = ~(OF (REPAIR) | OF (LOAD) | OF (UNLOAD)), .dialects = GAE, .flags = ADVANCED, .default_value = "1", ROLE (CELLS) },
  { "min-range", INT, N_("Least Range"), N_("Matters only for automatic repair"), .dialects = GAE, .flags = ADVANCED,
    .default_value = "1", ROLE (CELLS) },
  { "start-time", FLOAT, N_("Spell Time"), N_("A fraction of the animation cycle"), .variants = OF (CAST_SPELL),
    .dialects = GAE, .default_value = "0", ROLE (START_TIME), .group = &timing },
  { "start-time", FLOAT, .variants = ~OF (CAST_SPELL), .dialects = GAE, .flags = HIDDEN },

  { "particles", BOOL, N_("Particles"), N_("Particle systems to show"), .dialects = MG, .flags = SWITCH | STRICT | ADVANCED,
    .initial = "true", CHILDREN (
      PARTICLE_TIMES,
      { "particle-file", PATH, PARTICLE_FILE_LABELS, FILE_AT_PATH (PARTICLES), .flags = REPEATS | OPEN,
        CHILDREN (PARTICLE_TIMES, HP_BAND,
                  { "@ispercentbased", BOOL, N_("Range in Percent"), N_("The hit point range is a share of full health"),
                    .flags = ADVANCED }) }) },
  { "particles", BOOL, N_("Particles"), N_("Particle systems to show"), .dialects = GAE, .flags = SWITCH | STRICT | ADVANCED,
    .initial = "true", READ_IF (lacks_particle_systems, N_("It reads <particle-systems> instead")), .children = muster_particle_file_fields },
  { "particle-systems", GROUP, N_("Particle Systems"), N_("Read instead of the plain particles"), .dialects = GAE,
    .flags = STRICT | ADVANCED,
    CHILDREN ({ "particle", PATH, PARTICLE_FILE_LABELS, FILE_AT_PATH (PARTICLES), .flags = REPEATS | OPEN }) },
  { "effects", GROUP, N_("Effects"), N_("What an attack or a spell does besides damage"), .dialects = GAE,
    .flags = STRICT | ADVANCED, .children = muster_effect_list_fields },
  { "attack-boost", GROUP, N_("Boost"), N_("An aura while this skill is active"), .dialects = MG, .flags = ADVANCED,
    .children = muster_boost_fields },
  { "shake", BOOL, N_("Shake"), N_("Shakes the camera"), "enabled", .dialects = MG, .flags = ADVANCED, .initial = "true",
    .children = shake_fields },
  { 0 },
};
/* clang-format on */
