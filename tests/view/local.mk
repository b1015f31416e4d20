view_tests = \
	tests/view/test_camera \
	tests/view/test_cells \
	tests/view/test_readouts \
	tests/view/test_raster \
	tests/view/test_toolbar \
	tests/view/test_view
check_PROGRAMS += $(view_tests)
TESTS += $(view_tests)

tests_view_test_camera_LDADD = libview.a $(SUITE_LIBS)
VIEW_LIBS = libview.a libgame.a libsim.a $(SUITE_LIBS)
tests_view_test_cells_LDADD = $(VIEW_LIBS)
tests_view_test_readouts_LDADD = $(VIEW_LIBS)
tests_view_test_toolbar_LDADD = $(VIEW_LIBS)
tests_view_test_view_SOURCES = tests/view/test_view.c tests/view/fixture.h
tests_view_test_raster_LDADD = libview.a $(SUITE_LIBS)
tests_view_test_view_LDADD = $(VIEW_LIBS)
