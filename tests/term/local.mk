check_PROGRAMS += tests/term/test_pacer tests/term/test_ready tests/term/test_renderer
TESTS += tests/term/test_pacer tests/term/test_ready tests/term/test_renderer
tests_term_test_pacer_SOURCES = tests/term/test_pacer.c
tests_term_test_pacer_LDADD = libterm.a $(E2E_LIBS)
tests_term_test_ready_SOURCES = tests/term/test_ready.c
tests_term_test_ready_LDADD = libterm.a $(SUITE_LIBS)
tests_term_test_renderer_SOURCES = tests/term/test_renderer.c
tests_term_test_renderer_LDADD = libterm.a $(E2E_LIBS) $(CURSES_LIBS)
