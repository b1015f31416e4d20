check_PROGRAMS += tests/term/test_pacer tests/term/test_ready tests/term/test_renderer
TESTS += tests/term/test_pacer tests/term/test_ready tests/term/test_renderer
tests_term_test_pacer_LDADD = libterm.a $(E2E_LIBS)
tests_term_test_ready_LDADD = libterm.a $(SUITE_LIBS)
tests_term_test_renderer_LDADD = libterm.a libview.a $(E2E_LIBS) $(CURSES_LIBS)

check_PROGRAMS += tests/term/test_presenter
TESTS += tests/term/test_presenter
tests_term_test_presenter_LDADD = libterm.a libview.a $(E2E_LIBS) $(CURSES_LIBS)

check_PROGRAMS += tests/term/test_graphics
TESTS += tests/term/test_graphics
tests_term_test_graphics_LDADD = $(E2E_LIBS)

check_PROGRAMS += tests/term/test_rescue
TESTS += tests/term/test_rescue
tests_term_test_rescue_LDADD = $(E2E_LIBS)
EXTRA_tests_term_test_rescue_DEPENDENCIES = tests/term/mishap$(EXEEXT)
tests_term_test_rescue_CPPFLAGS = $(AM_CPPFLAGS) -DBUILD_DIRECTORY='"$(abs_top_builddir)"'
check_PROGRAMS += tests/term/mishap
tests_term_mishap_LDADD = libterm.a libview.a libinput.a libbase.a $(CURSES_LIBS) $(ZLIB_LIBS)
