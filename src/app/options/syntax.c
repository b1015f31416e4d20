#include "app/options/syntax.h"

#include "app/options/number.h"
#include "audio/click.h"
#include "game/command.h"

#include <string.h>

#define MIN_RADIUS_PX 0.1F

/* A pointer can be dragged well outside the world. Whether a ball fits is checked later. */
#define MAX_PLACE_PX (10.0F * WORLD_MAX_SIDE_PX)

#define FIELD(label, low, high) (&(const struct field){label, low, high, false})

static const struct field x = {"X", -MAX_PLACE_PX, MAX_PLACE_PX, false};
static const struct field y = {"Y", -MAX_PLACE_PX, MAX_PLACE_PX, false};
static const struct field dx = {"DX", -WORLD_MAX_SPEED_PX, WORLD_MAX_SPEED_PX, false};
static const struct field dy = {"DY", -WORLD_MAX_SPEED_PX, WORLD_MAX_SPEED_PX, false};
static const struct field radius = {"RADIUS", MIN_RADIUS_PX, WORLD_MAX_SIDE_PX / 2.0F, false};
static const struct field friction = {"F", 0, 1, true};

const struct syntax syntax_world = {
    'x', 2, {FIELD("W", 1, WORLD_MAX_SIDE_PX), FIELD("H", 1, WORLD_MAX_SIDE_PX)}};
const struct syntax syntax_tick = {',', 1, {FIELD("MS", 1, 100)}};
const struct syntax syntax_slow = {',', 1, {FIELD("N", 1, COMMAND_MAX_SLOW)}};
const struct syntax syntax_friction = {',', 1, {&friction}};
const struct syntax syntax_speed = {',', 1, {FIELD("PX", 0, WORLD_MAX_SPEED_PX)}};
const struct syntax syntax_radius = {',', 1, {&radius}};
const struct syntax syntax_place = {',', 2, {&x, &y}};
const struct syntax syntax_velocity = {',', 2, {&dx, &dy}};
const struct syntax syntax_gravity = {',', 1, {FIELD("G", -100, 100)}};
const struct syntax syntax_restitution = {',', 1, {FIELD("E", 0, 1)}};
const struct syntax syntax_ball = {
    ',', 4, {&x, &y, &dx, &dy, &radius, FIELD("MASS", 1e-6F, 1e12F)}};
const struct syntax syntax_peg = {',', 3, {&x, &y, &radius}};
const struct syntax syntax_pitch = {',', 1, {FIELD("HZ", CLICK_MIN_PITCH_HZ, CLICK_MAX_PITCH_HZ)}};

static size_t field_count(const struct syntax *syntax)
{
    size_t count = 0;
    while (syntax->fields[count] != NULL)
        count++;
    return count;
}

void syntax_spell(const struct syntax *syntax, struct message *out)
{
    const size_t count = field_count(syntax);
    for (size_t i = 0; i < count; i++)
        message_add(out, "%s%.*s%s", i < syntax->required ? "" : "[", i > 0, &syntax->separator,
                    syntax->fields[i]->name);
    for (size_t i = syntax->required; i < count; i++)
        message_add(out, "]");
}

static void describe_range(const struct field *field, struct message *out)
{
    message_add(out, "%s", field->excludes_min ? "above " : "");
    number_write(out, field->min);
    message_add(out, "%s", field->excludes_min ? ", up to " : " to ");
    number_write(out, field->max);
}

void syntax_describe(const struct syntax *syntax, struct message *out)
{
    if (field_count(syntax) == 1) {
        describe_range(syntax->fields[0], out);
        return;
    }
    for (size_t i = 0; syntax->fields[i] != NULL; i++) {
        const struct field *field = syntax->fields[i];
        const struct field *next = syntax->fields[i + 1];
        const bool shares_range =
            next != NULL && next->min == field->min && next->max == field->max;
        message_add(out, "%s %s", field->name, shares_range ? "and " : "");
        if (shares_range)
            continue;
        if (field == &y)
            message_add(out, "in the world");
        else
            describe_range(field, out);
        message_add(out, "%s", next != NULL ? ", " : "");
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
        message_add(why, "a number %s", syntax->fields[0]->excludes_min ? "" : "from ");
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
    if (field == &x || field == &y) {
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
    for (size_t count = 0; syntax->fields[count] != NULL; text++) {
        text = number_scan_float(text, &values[count++]);
        if (text != NULL && *text == '\0')
            return count;
        if (text == NULL || words_fold(*text) != syntax->separator)
            break;
    }
    return 0;
}

bool syntax_parse(const struct syntax *syntax, const char *text, void *floats, struct message *why)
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
    for (size_t i = 0; i < count; i++)
        if (!in_range(syntax->fields[i], values[i]))
            return refuse_field(syntax, syntax->fields[i], why);
    memcpy(floats, values, field_count(syntax) * sizeof *values);
    return true;
}

void syntax_write(const struct syntax *syntax, const void *floats, struct message *out)
{
    float values[SYNTAX_MAX_FIELDS] = {0};
    memcpy(values, floats, field_count(syntax) * sizeof *values);
    for (size_t i = 0; syntax->fields[i] != NULL && (i < syntax->required || values[i] != 0); i++) {
        if (i > 0)
            message_add(out, "%c", syntax->separator);
        number_write(out, values[i]);
    }
}
