/* Each test program defines test_suite(); suite.c supplies main(). */
#ifndef TESTS_SUPPORT_SUITE_H
#define TESTS_SUPPORT_SUITE_H

#include <check.h>

Suite *test_suite(void);

/* Creates a suite of one case with a generous time limit, and returns the case in `tests`. */
Suite *suite_of(const char *name, TCase **tests);

#endif
