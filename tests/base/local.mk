check_PROGRAMS += tests/base/test_text
TESTS += tests/base/test_text
tests_base_test_text_LDADD = $(SUITE_LIBS)
