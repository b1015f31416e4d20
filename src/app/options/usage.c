#include "app/options/usage.h"

#include "app/options/user_scenes.h"
#include "app/options/value.h"
#include "scene/kinds.h"

#include <stdlib.h>
#include <string.h>

enum { HELP_COLUMN = 26, LAST_COLUMN = 79, NAME_COLUMNS = 10 };

static void print_wrapped(FILE *out, const char *text)
{
    while (*text != '\0') {
        size_t length = strlen(text);
        if (length > LAST_COLUMN - HELP_COLUMN)
            for (length = LAST_COLUMN - HELP_COLUMN; text[length] != ' ';)
                length--;
        fprintf(out, "%*s%.*s\n", HELP_COLUMN, "", (int)length, text);
        text = words_skip_blanks(text + length);
    }
}

/* The shell completions read these lines, so that they always offer what this binary takes. */
static void print_option(FILE *out, const struct option_row *row)
{
    struct message usage = {0};
    message_add(&usage, "  ");
    value_write_usage(row, &usage);
    if (usage.length + 2 > HELP_COLUMN)
        fprintf(out, "%s\n%*s%s\n", usage.text, HELP_COLUMN, "", row->help);
    else
        fprintf(out, "%-*s%s\n", HELP_COLUMN, usage.text, row->help);

    struct message limits = {0};
    value_describe(row, &limits);
    if (row->initial != NULL)
        message_add(&limits, "%sdefault: %s", limits.length > 0 ? "; " : "", row->initial);
    if (row->type == TYPE_THING && kinds[row->thing].properties != 0) {
        message_add(&limits, "; then NAME=VALUE for ");
        kind_list_properties(row->thing, &limits);
    }
    print_wrapped(out, limits.text);
}

void usage_help(FILE *out)
{
    fputs("Usage: happyball [OPTION]... [SCENE]\n"
          "Kick a ball about the terminal and hear it bounce.\n"
          "Arrows steer, ? shows every key, q quits. SCENE is a scene's name or a file.\n",
          out);
    for (size_t i = 0; i < option_count; i++) {
        if (options[i].heading != NULL)
            fprintf(out, "\n%s:\n", options[i].heading);
        if (!(options[i].flags & OPTION_FILE_ONLY))
            print_option(out, &options[i]);
    }
    fputs("\nThe last value wins, but --at, --bind and the things in the world add up.\n"
          "For actions, scene files and sound over SSH, see: man happyball\n",
          out);
}

void usage_version(FILE *out)
{
    fputs("happyball " PACKAGE_VERSION "\n", out);
}

void usage_scenes(FILE *out)
{
    size_t count = 0;
    struct listed_scene *list = scenes_list(&count);
    /* The completions take a name to end at two spaces. */
    for (size_t i = 0; i < count; i++)
        fprintf(out, "%-*s  %s%s\n", NAME_COLUMNS, list[i].name,
                list[i].is_broken ? "Broken: " : "", list[i].summary);
    free(list);
}
