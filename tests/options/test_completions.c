/* Tab, pressed in real shells, completes the options and choices of the table. */
#include "app/options/options.h"
#include "base/memory.h"
#include "tests/support/needs.h"
#include "tests/support/session.h"
#include "tests/support/suite.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Each defines Ctrl-T to show the line between brackets and start a new one. */
static const struct {
    const char *name;
    const char *file, *start_up;
    const char *args[5];
} shells[] = {
    {"bash",
     "bashrc",
     "source \"$COMPLETIONS/bash/happyball\"\nPS1='ready> '\nunset HISTFILE\n"
     "bind -x '\"\\C-t\": echo \"[$READLINE_LINE]\"; READLINE_LINE='\n",
     {"--rcfile", "bashrc", "-i"}},
    {"zsh",
     ".zshrc",
     "fpath=($COMPLETIONS/zsh $fpath)\nautoload compinit\ncompinit -u -D\nPS1='ready> '\n"
     "unsetopt auto_menu auto_list\nshow() { zle -I; print -r \"[$BUFFER]\"; BUFFER= }\n"
     "zle -N show\nbindkey -e '^T' show\n",
     {"-d", "-i"}},
};

static void prepare(void)
{
    ck_assert_int_eq(symlink(process_happyball(), scratch_path("happyball")), 0);
    const char *usual_path = getenv("PATH");
    const char *const parts[] = {scratch_enter(), ":",
                                 usual_path != NULL ? usual_path : "/usr/bin"};
    struct bytes path = {0};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        bytes_append(&path, parts[i], strlen(parts[i]));
    setenv("PATH", path.data, 1);
    bytes_free(&path);
    setenv("COMPLETIONS", scratch_source_path("completions"), 1);
    unsetenv("ZDOTDIR");
    ck_assert(mkdir("data", 0700) == 0 && mkdir("data/happyball", 0700) == 0 &&
              mkdir("data/happyball/scenes", 0700) == 0);
    setenv("XDG_DATA_HOME", scratch_path("data"), 1);
    scratch_write("data/happyball/scenes/my ramp", "");
    scratch_write("data/happyball/scenes/$(touch expanded)", "");
    scratch_write("saved.txt", "");
}

/* `session` is NULL for fish, which can complete a line without a terminal. */
static void assert_completes(struct session *session, const char *before, const char *typed,
                             const char *whole)
{
    struct message line = {0};
    struct message expected = {0};
    if (session != NULL) {
        message_add(&line, "happyball %s%s\t\x14", before, typed);
        message_add(&expected, "[happyball %s%s", before, whole);
        session->output.length = 0;
        session_send(session, line.text);
        WAIT_UNTIL(session, bytes_count(&session->output, "]\r\n") > 0);
        ck_assert_msg(bytes_count(&session->output, expected.text) > 0, "no %s in %s",
                      expected.text, session->output.data);
        return;
    }
    message_add(&line, "source $COMPLETIONS/fish/happyball.fish; complete -C 'happyball %s%s'",
                before, typed);
    struct process run =
        process_run(&(struct launch){.program = "fish", .args = ARGS("-N", "-c", line.text)});
    ck_assert_msg(run.err.length == 0, "%s", run.err.data);
    ck_assert_msg(bytes_count(&run.out, whole) > 0, "no %s after %s%s", whole, before, typed);
    process_free(&run);
}

static void assert_completes_last_letter(struct session *session, const char *before,
                                         const char *whole)
{
    struct message typed = {0};
    message_add(&typed, "%.*s", (int)strlen(whole) - 1, whole);
    assert_completes(session, before, typed.text, whole);
}

/* A shell stops at "--ball" for "--balls", and at "--tra" for what could be "--trail". */
static bool is_unambiguous(const struct option_row *row)
{
    for (const struct option_row *other = options; other < options + option_count; other++)
        if (other != row && strncmp(other->name, row->name, strlen(row->name) - 1) == 0 &&
            words_after(other->name, row->name) == NULL)
            return false;
    return true;
}

static void assert_completes_all(struct session *session)
{
    for (const struct option_row *row = options; row < options + option_count; row++) {
        if (row->flags & OPTION_FILE_ONLY)
            continue;
        struct message option = {0};
        message_add(&option, "--%s", row->name);
        if (session == NULL || is_unambiguous(row))
            assert_completes_last_letter(session, "", option.text);
        message_add(&option, " ");
        for (size_t i = 0; row->choices != NULL && row->choices[i] != NULL; i++)
            assert_completes_last_letter(session, option.text, row->choices[i]);
        if (row->word != NULL)
            assert_completes_last_letter(session, option.text, row->word);
    }
    assert_completes(session, "", "--no-conf", "--no-config");
    assert_completes(session, "", "--theme=pa", "--theme=paper");
    assert_completes(session, "--record ", "sav", "saved.txt");
    assert_completes(session, "--trail ", "sav", "saved.txt");
    assert_completes(session, "--fps 30 ", "dri", "drift");
    assert_completes(session, "", "my", session != NULL ? "my\\ ramp" : "my ramp");
    ck_assert_int_ne(access("expanded", F_OK), 0);
}

START_TEST(bash_and_zsh_complete)
{
    prepare();
    scratch_write(shells[_i].file, shells[_i].start_up);
    struct session *session = session_start(&(struct session_options){
        .launch = {.program = shells[_i].name, .args = shells[_i].args}, .columns = 200});
    session_wait_for_text(session, "ready>");
    assert_completes_all(session);
    session_free(session);
}
END_TEST

START_TEST(fish_completes)
{
    prepare();
    assert_completes_all(NULL);
}
END_TEST

Suite *test_suite(void)
{
    needs_programs(ARGS("bash", "zsh", "fish"));
    TCase *tests = NULL;
    Suite *suite = suite_of("completions", &tests);
    tcase_add_loop_test(tests, bash_and_zsh_complete, 0, COUNT_OF(shells));
    tcase_add_test(tests, fish_completes);
    return suite;
}
