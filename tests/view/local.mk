check_PROGRAMS += tests/view/test_projection
TESTS += tests/view/test_projection
tests_view_test_projection_SOURCES = tests/view/test_projection.c
tests_view_test_projection_LDADD = libview.a $(SUITE_LIBS)

check_PROGRAMS += tests/view/test_view
TESTS += tests/view/test_view
tests_view_test_view_SOURCES = tests/view/test_view.c
tests_view_test_view_LDADD = libview.a libgame.a libsim.a $(SUITE_LIBS)
