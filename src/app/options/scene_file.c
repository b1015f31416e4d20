#include "app/options/scene_file.h"

#include "app/options/lines.h"
#include "app/options/normalize.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char *skip_blanks(char *text)
{
    return text + (words_skip_blanks(text) - text);
}

static bool is_quote(char c)
{
    return c == '"' || c == '\'';
}

/* Cuts the name off at its end, and returns where the value starts. */
static char *split_name(char *name, bool *has_sign)
{
    char *end = name;
    while (*end != '\0' && *end != '=' && *end != ':' && *end != '#' && !words_is_blank(*end))
        end++;
    /* Cutting there would lose the mark, and the comment would pass for a value. */
    if (*end == '#')
        *end = '\0';
    char *value = skip_blanks(end);
    *has_sign = *value == '=' || *value == ':';
    if (*has_sign)
        value = skip_blanks(value + 1);
    *end = '\0';
    return value;
}

/* Returns the value without its quotes, or NULL if they do not enclose all of it. */
static char *unquote(char *value)
{
    char *close = strchr(value + 1, *value);
    if (close == NULL)
        return NULL;
    const char after = *skip_blanks(close + 1);
    if (after != '\0' && after != '#')
        return NULL;
    *close = '\0';
    return value + 1;
}

static void cut_comment(const struct option_row *row, char *value)
{
    const bool is_hex_color =
        row->type == TYPE_COLOR && value[0] == '#' && words_hex_digit(value[1]) >= 0;
    char *end = value + is_hex_color;
    end += strcspn(end, "#");
    while (end > value && words_is_blank(end[-1]))
        end--;
    *end = '\0';
}

static bool refuse_name(const struct unresolved *unresolved, const char *name, struct origin origin,
                        struct error *error)
{
    struct message why = {0};
    if (*name == '\0')
        return unresolved_refuse(unresolved, origin, "no option", NULL, "expected NAME = VALUE",
                                 error);
    message_add(&why, "unknown option");
    options_guess(name, false, &why);
    if (*name == '[')
        message_add(&why, "; the format has no sections");
    return unresolved_refuse(unresolved, origin, name, NULL, why.text, error);
}

static bool check_declarations(const struct unresolved *unresolved, const char *value,
                               struct origin origin, struct error *error)
{
    if (unresolved->values.settings.is_recording && origin.source == SOURCE_CONFIG)
        return unresolved_refuse(unresolved, origin, "recording", value,
                                 "only a scene can be a recording", error);
    if (unresolved->values.format <= OPTIONS_FORMAT)
        return true;
    struct message why = {0};
    message_add(&why, "format %" PRIu32 " needs a newer happyball; this one reads format %d",
                unresolved->values.format, OPTIONS_FORMAT);
    return unresolved_refuse(unresolved, origin, "format", value, why.text, error);
}

/* A name such as a device's must match to the letter, curly apostrophe and all. */
static char *as_typed(char *typed, size_t start, size_t length)
{
    typed[normalize_origin(typed, start + length)] = '\0';
    return typed + normalize_origin(typed, start);
}

static bool read_line(struct unresolved *unresolved, char *typed, struct origin origin,
                      struct error *error)
{
    char text[LINES_MAX_LINE_BYTES + 1];
    normalize_copy(text, typed);
    char *name = skip_blanks(text);
    if (*name == '\0' || *name == '#' || *name == ';')
        return true;
    name += strspn(name, "-");
    bool has_sign = false;
    char *value = split_name(name, &has_sign);

    const struct option_name option = options_find(name);
    if (option.row == NULL)
        return refuse_name(unresolved, name, origin, error);
    if (option.row->flags & OPTION_COMMAND_LINE_ONLY)
        return unresolved_refuse(unresolved, origin, name, NULL,
                                 "allowed only on the command line, so that files are safe to open",
                                 error);
    if (is_quote(*value)) {
        char *inside = unquote(value);
        if (inside == NULL)
            return unresolved_refuse(unresolved, origin, option.row->name, value,
                                     "quotes must enclose the whole value", error);
        value = inside;
    } else {
        cut_comment(option.row, value);
        if (*value == '\0' && !has_sign)
            value = NULL;
    }
    if (option.row->type == TYPE_TEXT && value != NULL)
        value = as_typed(typed, (size_t)(value - text), strlen(value));
    return unresolved_set(unresolved, option, value, origin, error) &&
           check_declarations(unresolved, value, origin, error);
}

/* People leave off the last newline, but the recorder never does: its line was cut short. */
static bool is_cut_short(const struct unresolved *unresolved, const struct line *line)
{
    if (line->is_whole)
        return false;
    return unresolved->values.settings.is_recording ||
           (line->number == 1 &&
            strncmp(line->text, SCENE_FILE_RECORDING_LINE, strlen(line->text)) == 0);
}

static bool read_lines(struct unresolved *unresolved, enum source source, const char *name,
                       struct lines *lines, struct error *error)
{
    unresolved->file_names[source] = name;
    struct line line;
    enum lines_news news = LINES_END;
    bool ok = true;
    while (ok && (news = lines_next(lines, &line)) == LINES_LINE &&
           !is_cut_short(unresolved, &line))
        ok = read_line(unresolved, line.text, (struct origin){source, line.number}, error);
    if (news == LINES_FAILED)
        ok = error_set(error, "%s: %s", name, lines_failure(lines));
    lines_close(lines);
    if (ok && unresolved->values.settings.is_recording)
        unresolved_forget_config(unresolved);
    return ok;
}

bool scene_file_read_memory(struct unresolved *unresolved, const char *name,
                            const unsigned char *bytes, size_t length, struct error *error)
{
    return read_lines(unresolved, SOURCE_SCENE, name, lines_from_memory(bytes, length), error);
}

bool scene_file_read(struct unresolved *unresolved, enum source source, const char *path,
                     struct error *error)
{
    const int fd = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (fd < 0)
        return error_set(error, "%s: %s", path, strerror(errno));
    struct stat status;
    bool ok = false;
    if (fstat(fd, &status) == 0 && S_ISDIR(status.st_mode))
        error_set(error, "%s: is a directory, not a text file", path);
    else if (isatty(fd))
        error_set(error, "%s: is a terminal, not a text file", path);
    else
        ok = read_lines(unresolved, source, path, lines_from_descriptor(fd), error);
    close(fd);
    return ok;
}
