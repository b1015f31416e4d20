/* Programs that some tests need and that ./bootstrap does not install. */
#ifndef TESTS_SUPPORT_NEEDS_H
#define TESTS_SUPPORT_NEEDS_H

/* Looks in PATH and in /usr/sbin. NULL if it is in neither; else valid until the next call. */
const char *needs_path_of(const char *program);

/* Call it from test_suite(). If any is missing, it says which and ends the suite as skipped. */
void needs_programs(const char *const *programs);

_Noreturn void needs_skip_without(const char *what);

#endif
