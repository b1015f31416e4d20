#include "base/error.h"
#include "base/memory.h"
#include "tests/support/suite.h"

static const char *const shown_as[][2] = {
    {"caf\xc3\xa9", "caf\xc3\xa9"},
    {"\x1b[2J", "\\x1b[2J"},
    {"\xc2\x9b", "\\xc2\\x9b"},
    {"\xc0\x9b", "\\xc0\\x9b"},
    {"\xe2\x82", "\\xe2\\x82"},
    {"a\n", "a\\x0a"},
    {"👩\u200d🔬", "👩\u200d🔬"},
    {"a\u200cb", "a\u200cb"},
    {"\u200b", "\\xe2\\x80\\x8b"},
    {"123456789012345", "123456789012345"},
    {"1234567890123456", "123456789012..."},
    {"12345678901\xc3\xa9xyz", "12345678901..."},
};

START_TEST(foreign_text_is_shown_as_text)
{
    char out[16];
    text_printable(out, sizeof out, shown_as[_i][0]);
    ck_assert_str_eq(out, shown_as[_i][1]);
}
END_TEST

START_TEST(a_error_can_wrap_itself)
{
    struct error error;
    ck_assert(!error_set(&error, "bad '%s'", "\a"));
    error_set(&error, "line %d: %s", 3, error.text);
    ck_assert_str_eq(error.text, "line 3: bad '\\x07'");
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests;
    Suite *suite = suite_of("text", &tests);
    tcase_add_loop_test(tests, foreign_text_is_shown_as_text, 0, (int)COUNT_OF(shown_as));
    tcase_add_test(tests, a_error_can_wrap_itself);
    return suite;
}
