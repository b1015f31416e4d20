#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "input/decoder.h"
#include "sim/random.h"
#include "tests/support/suite.h"

#include <stdarg.h>
#include <stdio.h>

#define ESC "\033"
#define CSI "\033["

/* A decoder on a fake clock, and what it has said, in words. */
struct bench {
    struct decoder decoder;
    int64_t now_us;
    char said[512];
};

static void say(struct bench *bench, const char *format, ...) PRINTF_LIKE(2, 3);
static void say(struct bench *bench, const char *format, ...)
{
    const size_t length = strlen(bench->said);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(bench->said + length, sizeof bench->said - length, format, arguments);
    va_end(arguments);
}

static void say_key(struct bench *bench, const struct key_event *key)
{
    static const char *const names[] = {"left",   "right",    "up",   "down", "backtab", "delete",
                                        "pageup", "pagedown", "home", "end",  "other"};
    static const char *const phases[] = {"", ":press", ":repeat", ":release"};
    say(bench, "%s", key->control ? "^" : "");
    if (key->key >= EVENT_KEY_LEFT)
        say(bench, "%s%s", key->shift ? "shift-" : "", names[key->key - EVENT_KEY_LEFT]);
    else if (key->key > ' ' && key->key <= '~')
        say(bench, "%c", (char)key->key);
    else
        say(bench, "#%x", (unsigned)key->key);
    if (key->base != 0 && key->base != key->key)
        say(bench, "/%c", (char)key->base);
    if (key->text != 0 && key->text != key->key)
        say(bench, "=%x", (unsigned)key->text);
    say(bench, "%s", phases[key->phase]);
}

static void say_token(struct bench *bench, const struct token *token)
{
    static const char *const actions[] = {"press", "move",    "release",
                                          "hover", "wheelup", "wheeldown"};
    const struct event *event = &token->event;
    say(bench, "%s", bench->said[0] ? " " : "");
    if (token->kind == TOKEN_KEYBOARD)
        say(bench, "flags=%u", (unsigned)token->keyboard_flags);
    else if (token->kind == TOKEN_KITTY_GRAPHICS)
        say(bench, "kitty");
    else if (token->kind == TOKEN_FOREGROUND || token->kind == TOKEN_BACKGROUND)
        say(bench, "%s=%d,%d,%d", token->kind == TOKEN_FOREGROUND ? "fg" : "bg", token->color.red,
            token->color.green, token->color.blue);
    else if (token->kind == TOKEN_CELL_SIZE)
        say(bench, "cell=%ux%u", (unsigned)token->cell.width, (unsigned)token->cell.height);
    else if (token->kind == TOKEN_SIXEL_COLORS)
        say(bench, "colors=%u", (unsigned)token->sixel_colors);
    else if (token->kind == TOKEN_IDENTITY && token->has_sixel)
        say(bench, "sixel");
    else if (token->kind == TOKEN_MODEL)
        say(bench, "model=%u,%u", (unsigned)token->model.type, (unsigned)token->model.version);
    else if (token->kind != TOKEN_EVENT)
        say(bench, "%s", token->kind == TOKEN_STATUS ? "status" : "identity");
    else if (event->kind == EVENT_KEY)
        say_key(bench, &event->key);
    else if (event->kind == EVENT_MOUSE)
        say(bench, "%s%d@%d,%d", actions[event->mouse.kind], (int)event->mouse.button,
            event->mouse.column, event->mouse.row);
    else
        say(bench, "blur");
}

static void drain(struct bench *bench)
{
    struct token token;
    while (decoder_next(&bench->decoder, bench->now_us, &token))
        say_token(bench, &token);
}

static void pass_ms(struct bench *bench, int64_t ms)
{
    const int64_t end_us = bench->now_us + ms * US_PER_MS;
    while (bench->now_us < end_us) {
        bench->now_us = clock_earlier(end_us, decoder_deadline(&bench->decoder));
        drain(bench);
    }
}

static void feed_bytes(struct bench *bench, const void *bytes, size_t length)
{
    decoder_feed(&bench->decoder, bytes, length, bench->now_us);
    drain(bench);
}

static void feed(struct bench *bench, const char *text)
{
    feed_bytes(bench, text, strlen(text));
}

static const struct example {
    bool kitty;
    const char *bytes, *meaning;
} examples[] = {
    {false, CSI "A" CSI "B" CSI "C" CSI "D", "up down right left"},
    {false, ESC "OA" ESC "OB" ESC "OC" ESC "OD", "up down right left"},
    {false, ESC "Ox" ESC "Or" ESC "Ov" ESC "Ot" ESC "Ok" ESC "OM", "up down right left + #d"},
    {false, CSI "1;2A" CSI "1;129C" CSI "1;5D", "shift-up right ^left"},
    {false, CSI "a" CSI "3~" CSI "5~" CSI "6~" CSI "F" CSI "7~",
     "shift-up delete pageup pagedown end home"},
    {false, "gG? \t\r\n\b" CSI "Z", "g G ? #20 #9 #d #d #7f backtab"},
    {false, "\f\003\023", "^l ^c ^s"},
    {false, "\xc3\xa9\xe2\x82\xac\xf0\x9f\x8e\xbe", "other=e9 other=20ac other=1f3be"},
    {false, "\xc3q\xff\x9b\xe2\x82q", "q q"},
    {false, CSI "15~" ESC "OP" CSI "[A" CSI "H", "other other other home"},
    {false, CSI "23$q", "q"},
    {false, ESC "q", "#1b q"},
    {false, ESC CSI "C", "#1b right"},
    {false, CSI "0n" CSI "?62;22c" CSI "?0u", "status identity flags=0"},
    {false, CSI "?63;1;2;4;6c" CSI "?4;6c" CSI "6;18;9t" CSI "?1;0;256S",
     "sixel identity cell=9x18 colors=256"},
    {false, ESC "]10;rgb:ffff/8080/0000\a" ESC "]11;rgb:f/80/000" ESC "\\",
     "fg=255,128,0 bg=255,128,0"},
    {false, ESC "]11;rgb:ff/ff\a" ESC "_Gi=31;ENOTSUP:q" ESC "\\", ""},
    {false, CSI "O" CSI "I", "blur"},
    {false, CSI "<0;1;2M" CSI "<32;300;4M" CSI "<2;5;6m", "press0@0,1 move0@299,3 release2@4,5"},
    {false, CSI "<64;1;1M" CSI "<65;1;1M" CSI "<35;1;1M", "wheelup3@0,0 wheeldown3@0,0 hover3@0,0"},
    {false, CSI "<66;1;1M" CSI "<128;1;1M" CSI "<0;99999999999;1M" CSI "<0;-3;7M", ""},
    {false, CSI "<3;50;12m" CSI "<2;1;1M" CSI "<3;1;1M", "release0@49,11 press2@0,0 release2@0,0"},
    {false, CSI "M \xc3\xa9q" CSI "M q\xc3\xa9" CSI "M \xf1\xf1m", "m"},
    {false, CSI "M \xc3\xa9" CSI "C" CSI "M \xc3q" CSI "32;81;81M", "right"},
    {false, CSI "tqq" CSI "Tqqqqqq" CSI "2;4;9;9;1&w", ""},
    {false,
     "\x9b?64;1c\x9b"
     "0n\x90"
     "1$rq\x9c\x8f"
     "A",
     "identity status up"},
    {false, "\xc2\x9b<0;1;1M\xc2\x9dlq\xe2\x80\x9cq\xc2\x9cm", "press0@0,0 m"},
    {false, CSI "M qr", ""},
    {false, CSI "12;40R" CSI "?2026;2$y" CSI "1 q" CSI ">0;1;0c" CSI "8;24;80t", "model=0,1"},
    {false, ESC "]11;rgb:qq\a" ESC "P>|quirk" ESC "\\" ESC "_q" ESC "\\m", "m"},
    {false, ESC "]unfinished" CSI "C", "right"},
    {false, CSI "1;\rq", "#d q"},
    {false, CSI "200~qr" CSI "C\f" CSI "0n" CSI "201~m", "status m"},
    {true, CSI "A" CSI "1;1:2A" CSI "1;1:3A", "up:press up:repeat up:release"},
    {true, CSI "1;193C" CSI "1;65:3C", "right:press right:release"},
    {true, CSI "57417u" CSI "57418u" CSI "57419u" CSI "57420;129:3u",
     "left:press right:press up:press down:release"},
    {true, CSI "57413u" CSI "57414u", "+:press #d:press"},
    {true, CSI "99;5u" CSI "122;69u" CSI "99:67;6u", "^c:press ^z:press ^c:press"},
    {true, CSI "103;;103u" CSI "103:71;2;71u" CSI "103;65;71u", "g:press G:press g=47:press"},
    {true, CSI "47:63;2;63u" CSI "61:43;2u" CSI "9;2u", "?:press +:press shift-backtab:press"},
    {true, CSI "1081::113;;1081u", "q=439:press"},
    {true, CSI "59::113;;59u" CSI "91::102;;91u" CSI "39::119;;39u",
     "q=3b:press [/f:press '/w:press"},
    {true, CSI "1089::99;5u" CSI "1102:1070:46;2;1070u", "^c:press >=42e:press"},
    {true, CSI "97;;261u" CSI "1094;;1094u" CSI "0;;233u",
     "other=105:press other=446:press other=e9:press"},
    {true, CSI "113;9u" CSI "113;17u" CSI "99;37u" CSI "100;9:3u",
     "other:press other:press other:press d:release"},
    {true, CSI "3~" CSI "57426u" CSI "127u" CSI "115;5u",
     "delete:press delete:press #7f:press ^s:press"},
    {true, CSI "57441;2u" CSI "57358u" CSI "97;1:9u", ""},
    {true,
     CSI "27u"
         "q",
     "#1b:press q"},
    {true, CSI "200~" CSI "1;1:3C" CSI "113u" CSI "201~", "right:release"},
};

START_TEST(a_sequence_means_the_same_wherever_it_is_split)
{
    const struct example *example = &examples[_i];
    const size_t length = strlen(example->bytes);
    for (size_t piece = 1; piece <= length; piece++) {
        struct bench bench = {.decoder.releases = example->kitty};
        for (size_t done = 0; done < length; done += piece) {
            feed_bytes(&bench, example->bytes + done,
                       piece < length - done ? piece : length - done);
            pass_ms(&bench, 5);
        }
        pass_ms(&bench, 5000);
        ck_assert_str_eq(bench.said, example->meaning);
    }
}
END_TEST

static const struct {
    const char *pieces[4];
    int gap_ms;
    const char *meaning;
} slow_examples[] = {
    {{ESC}, 60, "#1b"},
    {{ESC, "q"}, 10, "#1b q"},
    {{ESC, "q"}, 2000, "#1b q"},
    {{ESC, "P", "q"}, 100, "#1b P q"},
    {{ESC, "[C"}, 2000, "#1b right"},
    {{ESC, "[", "C"}, 200, "#1b right"},
    {{ESC, "O", "C"}, 200, "#1b right"},
    {{ESC, "[", "G"}, 400, "#1b [ G"},
    {{ESC, "[", "[", "q"}, 100, "#1b [ [ q"},
    {{CSI, "C"}, 2000, "right"},
    {{CSI "0", "n"}, 2000, "status"},
    {{CSI "8;24;80", "t"}, 2000, ""},
    {{CSI "M ", "q", "q", "m"}, 500, "m"},
    {{CSI "M \xc3\xa9", "q"}, 100, "q"},
    {{ESC, "_Gi=1;OK" ESC "\\"}, 2000, "#1b kitty"},
    {{ESC "_Gi", "=1;OK" ESC "\\m"}, 2000, "kitty m"},
    {{CSI, "q"}, 100, "q"},
    {{ESC "O", "q"}, 100, "q"},
    {{ESC "]", "q"}, 600, "q"},
    {{CSI "200~text", "q"}, 1500, "q"},
    {{CSI "200~text", "quite", "q" CSI "201~"}, 900, ""},
    {{CSI "200~text", "quite", "quirky" CSI "201~m"}, 5000, "m"},
};

START_TEST(a_pause_loses_no_key_and_no_arrow)
{
    struct bench bench = {0};
    for (size_t i = 0; i < COUNT_OF(slow_examples[_i].pieces) && slow_examples[_i].pieces[i]; i++) {
        feed(&bench, slow_examples[_i].pieces[i]);
        pass_ms(&bench, slow_examples[_i].gap_ms);
    }
    ck_assert_str_eq(bench.said, slow_examples[_i].meaning);
    ck_assert_int_eq(decoder_deadline(&bench.decoder), CLOCK_NEVER);
}
END_TEST

START_TEST(an_endless_sequence_is_skipped_with_its_last_byte)
{
    struct bench bench = {0};
    uint8_t digits[DECODER_MAX_FEED];
    memset(digits, '1', sizeof digits);
    feed(&bench, CSI);
    for (int i = 0; i < 100; i++)
        feed_bytes(&bench, digits, sizeof digits);
    feed(&bench, "qm");
    ck_assert_str_eq(bench.said, "m");
}
END_TEST

START_TEST(q_gets_through_after_any_noise)
{
    static const char *const scraps[] = {ESC, "[", "O", "]",    "200~", "1",
                                         ";", "M", "<", "\xe2", "x"};
    uint64_t random = 1;
    for (int round = 0; round < 2000; round++) {
        struct bench bench = {0};
        for (int i = 0; i < 12; i++)
            feed(&bench, scraps[random_next(&random) % COUNT_OF(scraps)]);
        pass_ms(&bench, 1500);
        bench.said[0] = 0;
        feed(&bench, "q");
        ck_assert_str_eq(bench.said, "q");
    }
}
END_TEST

START_TEST(no_character_outside_ascii_is_a_key)
{
    for (uint32_t codepoint = 0xa0; codepoint < 0x800; codepoint++) {
        struct bench bench = {0};
        char expected[16];
        feed_bytes(&bench, (uint8_t[]){(uint8_t)(0xc0 | codepoint >> 6), 0x80 | (codepoint & 0x3f)},
                   2);
        snprintf(expected, sizeof expected, "other=%x", (unsigned)codepoint);
        ck_assert_str_eq(bench.said, expected);
    }
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests;
    Suite *suite = suite_of("decoder", &tests);
    tcase_add_loop_test(tests, a_sequence_means_the_same_wherever_it_is_split, 0,
                        COUNT_OF(examples));
    tcase_add_loop_test(tests, a_pause_loses_no_key_and_no_arrow, 0, COUNT_OF(slow_examples));
    tcase_add_test(tests, an_endless_sequence_is_skipped_with_its_last_byte);
    tcase_add_test(tests, q_gets_through_after_any_noise);
    tcase_add_test(tests, no_character_outside_ascii_is_a_key);
    return suite;
}
