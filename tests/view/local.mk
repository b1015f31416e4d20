view_tests = \
	tests/view/test_camera \
	tests/view/test_view
check_PROGRAMS += $(view_tests)
TESTS += $(view_tests)

tests_view_test_camera_LDADD = libview.a $(SUITE_LIBS)
tests_view_test_view_LDADD = libview.a libgame.a libsim.a $(SUITE_LIBS)
