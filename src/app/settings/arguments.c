#include "app/settings/arguments.h"

#include "base/memory.h"

#include <getopt.h>
#include <stdio.h>
#include <string.h>

enum { FOUND_OPERAND = 1, FOUND_LONG_OPTION = 256, NAME_BYTES = 32, SHOWN_BYTES = 100 };

/* The option table, as getopt_long() wants it. */
struct syntax {
    struct option long_options[2 * OPTIONS_MAX + 1];
    char negated_names[OPTIONS_MAX][NAME_BYTES];
    struct phrase letters;
};

static void build_syntax(struct syntax *syntax)
{
    *syntax = (struct syntax){0};
    /* Operands come back in their place, so that argv is left as it is. */
    phrase_add(&syntax->letters, "-:");
    struct option *next = syntax->long_options;
    for (size_t i = 0; i < option_count; i++) {
        const struct option_row *row = &options[i];
        const int takes = row->type == TYPE_SWITCH ? optional_argument : required_argument;
        if (row->flags & OPTION_FILE_ONLY)
            continue;
        if (row->letter != '\0')
            phrase_add(&syntax->letters, "%c", row->letter);
        *next++ = (struct option){row->name, takes, NULL, FOUND_LONG_OPTION};
        if (row->type == TYPE_SWITCH) {
            snprintf(syntax->negated_names[i], NAME_BYTES, "no-%s", row->name);
            *next++ = (struct option){syntax->negated_names[i], takes, NULL, FOUND_LONG_OPTION};
        }
    }
}

static bool add_scene(struct arguments *arguments, const char *scene, struct problem *problem)
{
    if (arguments->scene != NULL)
        return problem_set(problem, "only one scene can be played, but '%s' and '%s' were given",
                           arguments->scene, scene);
    arguments->scene = scene;
    return true;
}

static const struct option_row *row_of_letter(int letter)
{
    for (size_t i = 0; i < option_count; i++)
        if (options[i].letter == letter)
            return &options[i];
    return NULL;
}

static bool refuse_option(const char *word, const char *name, struct problem *problem)
{
    char shown[SHOWN_BYTES];
    text_printable(shown, sizeof shown, word);
    struct phrase hint = {0};
    options_guess(name, true, &hint);
    return problem_set(problem, "unknown option '%s'%s", shown,
                       hint.length > 0 ? hint.text : "; --help lists them all");
}

/* `word` is what the user typed, and `found` what getopt_long() made of it. */
static bool add_option(struct arguments *arguments, const char *word, int found,
                       struct problem *problem)
{
    const char *start = word + (word[1] == '-' ? 2 : 1);
    struct phrase name = {0};
    phrase_add(&name, "%.*s", (int)strcspn(start, "="), start);

    /* Looked up again in full: an abbreviation would stop working when an option is added. */
    struct argument argument = {options_find(name.text), found == ':' ? NULL : optarg};
    if (word[1] != '-')
        argument = (struct argument){{word[2] == '\0' ? row_of_letter(found) : NULL, false}, NULL};
    const struct option_row *row = argument.name.row;
    if (found == '?' || row == NULL || (row->flags & OPTION_FILE_ONLY))
        return refuse_option(word, name.text, problem);
    /* In "--trace --headless" the name was forgotten. */
    if (row->type == TYPE_TEXT && argument.value != NULL && strchr(word, '=') == NULL &&
        strncmp(argument.value, "--", 2) == 0)
        argument.value = NULL;
    arguments->items[arguments->count++] = argument;
    return true;
}

bool arguments_parse(struct arguments *arguments, int argc, char *const *argv,
                     struct problem *problem)
{
    *arguments = (struct arguments){.items = memory_zeroed((size_t)argc, sizeof *arguments->items)};
    struct syntax syntax;
    build_syntax(&syntax);
    /* 0 starts a fresh scan in glibc, musl, macOS and the BSDs alike. */
    optind = 0;
    opterr = 0;
    for (int at = 1; at < argc; at = optind) {
        const int found = getopt_long(argc, argv, syntax.letters.text, syntax.long_options, NULL);
        if (found == -1)
            break;
        if (found == FOUND_OPERAND ? !add_scene(arguments, optarg, problem)
                                   : !add_option(arguments, argv[at], found, problem))
            return false;
    }
    for (int at = optind; at > 0 && at < argc; at++)
        if (!add_scene(arguments, argv[at], problem))
            return false;
    return true;
}
