#include "scene/syntax.h"

#include "scene/command.h"
#include "scene/number.h"

#include <string.h>

#define MIN_RADIUS_PX 0.1F

/* A pointer can be dragged well outside the world. Whether a ball fits is checked later. */
#define MAX_PLACE_PX (10.0F * WORLD_MAX_SIDE_PX)

#define FIELD(name, min, max, offset)                                                              \
    {                                                                                              \
        name, min, max, offset, false                                                              \
    }
#define PLACE(name, offset) FIELD(name, -MAX_PLACE_PX, MAX_PLACE_PX, offset)
#define VELOCITY(name, offset) FIELD(name, -WORLD_MAX_SPEED_PX, WORLD_MAX_SPEED_PX, offset)
#define RADIUS(offset) FIELD("RADIUS", MIN_RADIUS_PX, WORLD_MAX_SIDE_PX / 2.0F, offset)
#define POINT(member) offsetof(struct point, member)
#define THING(member) offsetof(struct thing, member)

const struct syntax syntax_world = {
    'x', 2, {FIELD("W", 1, WORLD_MAX_SIDE_PX, 0), FIELD("H", 1, WORLD_MAX_SIDE_PX, POINT(y))}};
const struct syntax syntax_tick = {',', 1, {FIELD("MS", 1, 100, 0)}};
const struct syntax syntax_slow = {',', 1, {FIELD("N", 1, COMMAND_MAX_SLOW, 0)}};
const struct syntax syntax_friction = {',', 1, {{"F", 0, 1, .excludes_min = true}}};
const struct syntax syntax_speed = {',', 1, {FIELD("PX", 0, WORLD_MAX_SPEED_PX, 0)}};
const struct syntax syntax_radius = {',', 1, {RADIUS(0)}};
const struct syntax syntax_place = {',', 2, {PLACE("X", 0), PLACE("Y", POINT(y))}};
const struct syntax syntax_velocity = {',', 2, {VELOCITY("DX", 0), VELOCITY("DY", POINT(y))}};
const struct syntax syntax_gravity = {',', 1, {FIELD("G", -100, 100, 0)}};
const struct syntax syntax_restitution = {',', 1, {FIELD("E", 0, 1, 0)}};
/* clang-format off */
const struct syntax syntax_ball = {',', 4, {
    PLACE("X", THING(x)), PLACE("Y", THING(y)), VELOCITY("DX", THING(dx)), VELOCITY("DY", THING(dy)),
    RADIUS(THING(radius)), FIELD("MASS", 1e-6F, 1e12F, THING(mass))}};
/* clang-format on */
const struct syntax syntax_peg = {
    ',', 3, {PLACE("X", THING(x)), PLACE("Y", THING(y)), RADIUS(THING(radius))}};

static size_t field_count(const struct syntax *syntax)
{
    size_t count = 0;
    while (syntax->fields[count].name != NULL)
        count++;
    return count;
}

void syntax_spell(const struct syntax *syntax, struct message *out)
{
    const size_t count = field_count(syntax);
    for (size_t i = 0; i < count; i++)
        message_add(out, "%s%.*s%s", i < syntax->required ? "" : "[", i > 0, &syntax->separator,
                    syntax->fields[i].name);
    for (size_t i = syntax->required; i < count; i++)
        message_add(out, "]");
}

static void describe_range(const struct field *field, struct message *out)
{
    message_add(out, field->excludes_min ? "above %s, up to %s" : "%s to %s",
                number_text(field->min).text, number_text(field->max).text);
}

void syntax_describe(const struct syntax *syntax, struct message *out)
{
    if (field_count(syntax) == 1) {
        describe_range(syntax->fields, out);
        return;
    }
    for (const struct field *field = syntax->fields; field->name != NULL; field++) {
        const struct field *next = field + 1;
        const bool shares_range = next->min == field->min && next->max == field->max;
        message_add(out, "%s %s", field->name, shares_range ? "and " : "");
        if (shares_range)
            continue;
        if (field->max == MAX_PLACE_PX)
            message_add(out, "in the world");
        else
            describe_range(field, out);
        message_add(out, "%s", next->name != NULL ? ", " : "");
    }
}

static bool in_range(const struct field *field, float value)
{
    return (field->excludes_min ? value > field->min : value >= field->min) && value <= field->max;
}

/* Counts the commas between two digits, which much of the world writes for a decimal point. */
static size_t count_tight_commas(const char *text)
{
    size_t count = 0;
    for (const char *at = strchr(text, ','); at != NULL; at = strchr(at + 1, ','))
        count += at > text && words_is_digit(at[-1]) && words_is_digit(at[1]);
    return count;
}

static bool refuse_shape(const struct syntax *syntax, const char *text, struct message *why)
{
    const size_t count = field_count(syntax);
    if (count_tight_commas(text) >= (syntax->separator == ',' ? count : 1))
        message_add(why, "a number takes a decimal point, as in 0.5, and no comma; ");
    message_add(why, "expected ");
    if (count == 1) {
        message_add(why, "a number %s", syntax->fields[0].excludes_min ? "" : "from ");
    } else {
        syntax_spell(syntax, why);
        message_add(why, " with ");
    }
    syntax_describe(syntax, why);
    return false;
}

static bool refuse_field(const struct syntax *syntax, const struct field *field,
                         struct message *why)
{
    if (field_count(syntax) == 1)
        return refuse_shape(syntax, "", why);
    if (field->max == MAX_PLACE_PX) {
        message_add(why, "%s must be in the world", field->name);
    } else {
        message_add(why, "%s must be from ", field->name);
        describe_range(field, why);
    }
    return false;
}

/* Returns how many, or 0 if the text is not a list of that many numbers at most. */
static size_t scan_numbers(const struct syntax *syntax, const char *text, float *values)
{
    for (size_t count = 0; syntax->fields[count].name != NULL; text++) {
        text = number_scan_float(text, &values[count++]);
        if (text != NULL && *text == '\0')
            return count;
        if (text == NULL || words_fold(*text) != syntax->separator)
            break;
    }
    return 0;
}

bool syntax_parse(const struct syntax *syntax, const char *text, void *value, struct message *why)
{
    float values[SYNTAX_MAX_FIELDS] = {0};
    const size_t count = scan_numbers(syntax, text, values);
    if (count < syntax->required)
        return refuse_shape(syntax, text, why);
    /* "400, 300, 1,5, 2" is five numbers, or four with a decimal comma. */
    const size_t tight_commas = count_tight_commas(text);
    if (tight_commas > 0 && count - tight_commas >= syntax->required) {
        message_add(why, "unclear whether each comma parts two numbers; use a decimal point, as in "
                         "0.5, and a space after every comma or after none");
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (!in_range(&syntax->fields[i], values[i]))
            return refuse_field(syntax, &syntax->fields[i], why);
        memcpy((char *)value + syntax->fields[i].offset, &values[i], sizeof *values);
    }
    return true;
}

void syntax_write(const struct syntax *syntax, const void *value, struct message *out)
{
    for (size_t i = 0; syntax->fields[i].name != NULL; i++) {
        float number = 0;
        memcpy(&number, (const char *)value + syntax->fields[i].offset, sizeof number);
        if (i >= syntax->required && number == 0)
            break;
        message_add(out, "%.*s%s", i > 0, &syntax->separator, number_text(number).text);
    }
}
